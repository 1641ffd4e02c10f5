"""The sample's locks: each chest refuses a party without its key, and nothing that opens a lock can be skipped."""

import re

import pytest

from ofrenda.game.run import Run
from ofrenda.i18n import choose_language
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.model.events import ChestLocked
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda.kinds.world.view.messages import message_for
from ofrenda_editor.kinds.world.proof.verdict import search
from tests.sample.support import PATHS, proof_with, proof_without, sample
from tests.support import SAMPLE, of_type

REFUSALS = {
    "llave_plata": {"en": "You need: Silver Key", "es": "Necesitas: Llave de Plata"},
    "llave_oro": {"en": "You need: Gold Key", "es": "Necesitas: Llave de Oro"},
    "llave_diamante": {"en": "You need: Diamond Key", "es": "Necesitas: Llave de Diamante"},
}
CHESTS = [
    ("pueblo", "Silver chest", "llave_plata"),
    ("pueblo", "Gold chest", "llave_oro"),
    ("panteon", "Silver chest", "llave_plata"),
    ("panteon", "Prize", "llave_oro"),
    ("mictlan", "Silver chest", "llave_plata"),
    ("mictlan", "Gold chest", "llave_oro"),
    ("mictlan", "Diamond chest", "llave_diamante"),
]
OPTIONAL_FIELDS = ("bubbles/02", "bubbles/03", "bubbles/04")
SPECIAL_GIFTS = [
    (world, item)
    for world, items in {
        "pueblo": "flor veladora copal agua llave_plata papel exp_ranuras_1",
        "panteon": "sal llave_oro exp_ranuras_1 retrato pase_mictlan",
        "mictlan": "llave_diamante exp_ranuras_1 guitarra cancion",
    }.items()
    for item in items.split()
]


@pytest.mark.parametrize(("world", "name", "key"), CHESTS)
def test_a_chest_opens_to_its_own_key_alone_and_says_which_that_is(world, name, key):
    run = Run(sample(), f"worlds/{world}.scene.toml", 1)
    level = run.level
    [chest] = [chest for chest in run.node.find_all(Chest) if chest.name == name]

    def try_to_open():
        chest.interact(level)
        return level.tick([])

    level.party.add_items(REFUSALS.keys() - {key})
    [refusal] = of_type(try_to_open(), "chest_locked")
    assert (refusal, chest.is_open(level.progress)) == (ChestLocked(chest.id, key), False)
    for language, words in REFUSALS[key].items():
        choose_language(language)
        assert message_for([refusal], level) == words
    level.party.add_item(key)
    assert sorted(event.item for event in of_type(try_to_open(), "item_found")) == sorted(chest.contents)


def can_end(proof):
    """The quick proof does not count, so where it finds a way, the search has the last word."""
    if not any(proof.holds(proof.used(ending)) for ending in proof.endings):
        return False
    verdict = search(proof)
    assert "gave-up" not in [problem.code for _, problem in verdict.problems]
    return verdict.is_good


@pytest.mark.parametrize("path", PATHS)
def test_the_ending_needs_every_board_and_the_first_field(path):
    assert can_end(proof_without(path)) == path.startswith(OPTIONAL_FIELDS)


@pytest.mark.parametrize(("world", "item"), SPECIAL_GIFTS)
def test_the_ending_needs_each_key_expander_and_access_object(world, item):
    path = f"worlds/{world}.scene.toml"
    gift = re.compile(rf'(?m)^((?:reward|contents) = .*)"{item}"')
    text, gifts = gift.subn(r'\1"atole"', (SAMPLE / path).read_text("utf-8"))
    assert (gifts, can_end(proof_with(path, text))) == (1, False)


def test_those_are_all_the_special_items():
    assert {item for _, item in SPECIAL_GIFTS} == {id for id, item in sample().table(ITEMS).items() if item.is_special}
