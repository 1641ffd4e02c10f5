"""Nothing turns up in the sample's boards and fields before a lesson has spoken of it."""

from functools import cache
from itertools import takewhile

import pytest

from ofrenda.kinds.board.booster_table import BOOSTERS
from ofrenda.kinds.board.model.tokens import parse_piece
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.goals import GoalNode
from ofrenda.kinds.board.nodes.spawners import Spawner
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.kinds.board.tables import PATTERNS, SPECIALS
from ofrenda.kinds.bubbles.goal_nodes import FieldGoalNode
from ofrenda.kinds.bubbles.level import Shoot, Switch
from ofrenda.kinds.bubbles.tutorial import TutorialShot
from ofrenda.kinds.campaign.nodes import LevelStop
from ofrenda.kinds.world.nodes.places import Altar
from tests.sample.support import PATHS, proof_without, sample
from tests.support import of_type

LESSONS = TutorialStep | TutorialShot
WORDS = {
    "Veladora Rayada Horizontal": "striped candle",
    "Veladora Rayada Vertical": "striped candle",
    "Veladora Explosiva": "exploding candle",
    "Cruz de Cempasúchil": "marigold cross",
    "Copal Arcoíris": "rainbow copal",
    "Clay pot": "beside a pot",
    "Gravestone": "nothing to stone",
    "Exits": "down to the bottom",
    "Spawner": "drops from",
    "Portals": "comes into",
    "Limited shots": "shots are counted",
}
"""What a lesson says of each mechanic that it does not call by its name."""


@cache
def level(path):
    return sample().load_scene(path).root


def altar_of(path):
    worlds = (level(scene) for scene in sample().level_paths() if scene.startswith("worlds/"))
    [altar] = [altar for world in worlds for altar in world.find_all(Altar) if altar.destination == path]
    return altar


def mechanics(path):
    """What is painted in the level, what its matches and spawners make, and the boosters that winning it gives."""
    project, root = sample(), level(path)
    nodes = [node for node in root.walk() if not isinstance(node, LESSONS | GoalNode | FieldGoalNode)]
    found = {name for node in nodes for name in node.mechanics(project)}
    if isinstance(root, MatchBoard):
        made = {row.makes for id, row in project.table(PATTERNS).items() if id not in root.patterns_off}
        made |= {parse_piece(spawner.piece).special for spawner in root.find_all(Spawner)}
        found |= {row.title for id, row in project.table(SPECIALS).items() if id in made}
    return found | {project.table(BOOSTERS)[id].title for id in altar_of(path).boosters}


def untaught(path, won):
    """The mechanics of a level of which no lesson speaks, in it or in the levels that are `won`."""
    steps = (node for each in (*won, path) for node in level(each).walk() if isinstance(node, LESSONS))
    said = " ".join(step.text["en"] for step in steps).lower()
    return {name for name in mechanics(path) if WORDS.get(name, name.lower()) not in said}


@pytest.mark.parametrize("path", PATHS)
def test_in_the_worlds_a_level_holds_only_what_it_teaches_or_what_a_level_that_bars_its_way_taught(path):
    def bars_the_way(other):
        proof = proof_without(other)
        [altar] = [node for node in proof.entrances[path] if isinstance(node, Altar)]
        return not proof.holds(proof.used(altar))

    assert untaught(path, filter(bars_the_way, PATHS)) == set()


def test_on_the_campaign_a_level_holds_only_what_it_teaches_or_what_an_earlier_needed_stop_taught():
    won = []
    for stop in level("camino.scene.toml").find_all(LevelStop):
        assert untaught(stop.level, won) == set(), stop.name
        won += [] if stop.optional else [stop.level]


def test_without_the_earlier_lessons_much_would_be_untaught():
    assert untaught("boards/20_regreso.scene.toml", []) >= {"Pinwheel", "Coconut", "Cobweb", "Veladora Explosiva"}


@pytest.mark.parametrize(
    "path", [path for path in PATHS if path.startswith(("bubbles/01", "bubbles/03", "bubbles/04"))]
)
def test_each_shot_that_a_hand_shows_pops_bubbles(path):
    field = level(path).start(sample(), 1)
    for step in takewhile(lambda step: step.hand != "none", level(path).find_all(TutorialShot)):
        events = field.tick([Switch()] * (step.hand == "swap") + [Shoot(step.angle)])
        events += [event for _ in range(120) for event in field.tick([])]
        assert of_type(events, "popped"), step.name
