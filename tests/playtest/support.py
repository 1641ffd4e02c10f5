"""Levels for bots, and a way to playtest them in this process."""

from ofrenda.game.opening import load_level
from ofrenda_editor.analysis.playtest.executors import InlineExecutor
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
from tests.board.support import layer
from tests.support import SCENE, board_text, node_text, project_of


def grid(token=lambda x, y: ".", size=7):
    return "\n".join(" ".join(token(x, y) for x in range(size)) for y in range(size))


def collect_goal_board(count=24, **properties):
    return board_text(grid(), node_text("goal", "CollectGoal", count=count), **{"moves": 10} | properties)


def underlay_goal_board(**properties):
    """Underlay to clear in the bottom two rows."""
    nodes = node_text("goal", "UnderlayGoal") + layer("UnderlayLayer", grid(lambda x, y: "1" if y > 4 else "."))
    return board_text(grid(), nodes, **{"moves": 14} | properties)


def job_of(scene, bot="greedy", runs=40, seed=0, detailed=True, **tables):
    project = project_of(scene, **tables)
    return PlaytestJob.of(load_level(project, SCENE), project, bot, seed, runs, detailed=detailed)


def finish(runner, test):
    runner.waiting.append(test)
    while not test.is_done:
        runner.advance(timeout=1)
    return test


def run_playtest(job):
    return finish(PlaytestRunner(InlineExecutor()), Playtest(job))
