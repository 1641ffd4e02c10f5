"""Bots with extra moves, a clock, and tutorials that lend boosters."""

import json

import pytest
from click.testing import CliRunner

from ofrenda.game.run import Run
from ofrenda_editor.cli import main
from tests.board.support import layer
from tests.playtest.support import collect_goal_board, grid, job_of, run_playtest
from tests.support import SCENE, project_of

LESSONS = layer("TutorialStep", grid(lambda x, y: "s" if x == y == 3 else "."), "one", booster="hammer") + "".join(
    layer("TutorialStep", grid(), f"step{n}", booster=booster) for n, booster in enumerate(("", "glove", "shuffle"))
)
EXTRA = "{ extra_moves = 2 }"


def wins(scene, extra_moves=False):
    return run_playtest(job_of(scene, runs=30).with_options(extra_moves=extra_moves)).results.estimate.wins


def test_bots_use_the_extra_moves_that_a_board_grants_only_if_asked():
    scene = collect_goal_board(50, moves=4, boosters=EXTRA)
    assert (
        wins(scene) == wins(collect_goal_board(50, moves=4), extra_moves=True) == wins(collect_goal_board(50, moves=4))
    )
    assert wins(scene, extra_moves=True) == wins(collect_goal_board(50, moves=14)) > wins(scene)


def test_bots_take_three_seconds_a_move():
    assert wins(collect_goal_board(35, time_limit=31, moves=1)) == wins(collect_goal_board(35, moves=10)) > 0


@pytest.mark.parametrize(
    "scene",
    [
        collect_goal_board(45, moves=2, boosters=EXTRA),
        collect_goal_board(45, time_limit=7, boosters=EXTRA),
        collect_goal_board(30, moves=10) + LESSONS,
    ],
    ids=["extra moves", "timed", "lessons"],
)
def test_a_bots_inputs_end_in_the_game_as_its_run_did(scene):
    job = job_of(scene, "expert").with_options(extra_moves=True)
    job = job.with_options(horizon=job.options.limit)
    outcomes = set()
    for seeded in map(job.run, range(8)):
        run, inputs = Run(project_of(scene), SCENE, seeded.seed), job.simulator.inputs(seeded)
        events = [e for tick in range(inputs[-1][0] + 1) for e in run.tick([a for at, a in inputs if at == tick])]
        assert not [event for event in events if "refused" in event.type]
        assert (run.outcome == "won") == bool(job.simulator.play([seeded]).estimate.wins)
        outcomes.add(run.outcome == "won")
    assert outcomes == {True, False}


def test_the_command_takes_extra_moves_and_reports_a_levels_own_target(tmp_path):
    (file := tmp_path / SCENE).write_text(collect_goal_board(30, moves=2, boosters=EXTRA, target_win_rate=40))

    def row(*flags):
        arguments = ["playtest", str(file), "--runs", "10", "--jobs", "1", "--json", *flags]
        return json.loads(CliRunner().invoke(main, arguments).stdout)

    without, with_extra = row(), row("--extra-moves")
    assert (without["target"], without["extra_moves"], with_extra["extra_moves"]) == (0.4, False, True)
    assert with_extra["wins"] > without["wins"]
