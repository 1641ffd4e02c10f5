"""The sample's keys: each chest refuses a party without its own, and the boards that earn them cannot be skipped."""

import pytest

from ofrenda.game.opening import open_path
from ofrenda.game.run import Run
from ofrenda.i18n import choose_language
from ofrenda.kinds.world.model.events import ChestLocked
from ofrenda.kinds.world.nodes.objects import Chest
from ofrenda.kinds.world.nodes.places import Exit
from ofrenda.kinds.world.view.messages import message_for
from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder, Overlay
from ofrenda_editor.kinds.world.proof.prover import Prover
from tests.sample.support import puzzles
from tests.support import ONE_SWAP, SAMPLE, board_text, of_type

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
OPTIONAL_BOARDS = ("07", "12", "18")


@pytest.fixture(scope="module")
def project():
    return open_path(SAMPLE).project


@pytest.mark.parametrize(("world", "name", "key"), CHESTS)
def test_a_chest_opens_to_its_own_key_alone_and_says_which_that_is(project, world, name, key):
    run = Run(project, f"worlds/{world}.scene.toml", 1)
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


@pytest.mark.parametrize("puzzle", puzzles(), ids=lambda file: file.name)
def test_the_ending_needs_seventeen_boards_and_no_field(project, puzzle):
    [ending] = [exit for exit in project.load_scene(project.settings.main_scene).root.find_all(Exit) if not exit.to]
    unwinnable = {puzzle.relative_to(SAMPLE).as_posix(): board_text(ONE_SWAP).encode()}  # it has no goal
    problems = Prover(Project(Overlay(Folder(SAMPLE), unwinnable))).prove().problems
    is_needed = any(problem.node == ending.id for found in problems.values() for problem in found)
    assert is_needed == (puzzle.parent.name == "boards" and not puzzle.name.startswith(OPTIONAL_BOARDS))
