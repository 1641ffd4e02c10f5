"""Exploring small games, and checking each finding by playing its inputs in a new run."""

from ofrenda.game.input_log import InputLog
from ofrenda.game.run import Run
from ofrenda_editor.analysis.explore.job import Exploration
from tests.support import SCENE, board_text, node_text
from tests.world.support import at, game, node, scene

HALL = " ".join(["." * 12] * 5)
TWO_ROOMS = "......#..... ......#..... ............ ......#..... ......#....."
"""With a doorway at 6,2."""
EASY_BOARD = board_text(". . . . . .\n" * 6, node_text("goal", "ScoreGoal", score=60), moves=5)


def ending(position=None, **properties):
    return node("end", "Exit", position or at(11, 2), name="Way out", **properties)


def room(*nodes, walls=TWO_ROOMS, hero=None):
    return scene(walls, hero or at(1, 2), *nodes)


def replayed(project, finding, seed=1):
    """The run at the end of its inputs, and all the events."""
    run, inputs = Run(project, project.main_scene, seed), InputLog.of(finding.inputs).inputs
    return run, [event for tick in range(finding.ticks) for event in run.tick(inputs.get(tick, ()))]


def explore(project, **options):
    return Exploration(project, project.main_scene, **options).findings()


def win(*nodes, tables=None, others=None, **place):
    """The run and the events of the only finding, which must be a win."""
    project = game(room(*nodes, **place), tables=tables, **others or {})
    findings = explore(project)
    assert [finding.kind for finding in findings] == ["win"], [finding.message for finding in findings]
    run, events = replayed(project, findings[0])
    assert run.outcome == "won"
    assert {action.verb for _, action in findings[0].inputs} <= {"press", "release", "swap", "tap", "retry", "leave"}
    return run, events


def nodes_of(events, type):
    return [event.node for event in events if event.type == type]


def write_game(folder):
    """A world whose ending needs the reward of its altar."""
    altar = node("altar", "Altar", at(3, 0), to="board.scene.toml", reward=["llave_oro"])
    folder.mkdir()
    (folder / "project.toml").write_text(f'format = 1\nid = "project-explore1"\nmain_scene = "{SCENE}"\n')
    (folder / SCENE).write_text(room(altar, ending(requires="llave_oro")))
    (folder / "board.scene.toml").write_text(EASY_BOARD)
    return folder
