"""Bots at fields that have a shot limit and goals."""

from random import Random

import pytest

from ofrenda.kinds.bubbles.bots import greedy
from ofrenda.kinds.bubbles.shot import trace
from ofrenda.kinds.bubbles.turn import BubbleTurn
from tests.bubbles.support import puzzle
from tests.playtest.support import job_of
from tests.support import start

GRID = ". . .:soul . . .\n. .:spare . @:crate .\n. . .:ice . .:spare ."


def replayed(scene, job, run):
    """The level itself, with its own limit, after the bot's inputs."""
    level, inputs = start(scene, run.seed), job.simulator.inputs(run)
    tick = 0
    while level.outcome == "playing":
        level.tick([action for at, action in inputs if at == tick])
        tick += 1
    return level


def test_one_batch_gives_the_wins_of_every_limit_though_bubbles_give_shots():
    jobs = {shots: job_of(puzzle(GRID, "FreeGoal", shots=shots, rows=8, colors=3), runs=20) for shots in (2, 3, 5)}
    results = {shots: job.simulator.play(map(job.run, range(20))) for shots, job in jobs.items()}
    wins = [results[shots].estimate.wins for shots in jobs]
    assert [results[2].curve(5)[shots].wins for shots in jobs] == wins
    assert 0 < wins[0] < wins[-1] < 20


def test_a_run_ends_and_scores_as_the_level_does():
    scene = puzzle(GRID, "FreeGoal", shots=4, rows=8, colors=3)
    job, endings = job_of(scene), set()
    for run in map(job.run, range(8)):
        results, level = job.simulator.play([run]), replayed(scene, job, run)
        endings.add(level.loss)
        assert list(results.of("ending")) == ["out_of_moves" if level.loss else "won"]
        assert list(results.of("score")) == ([] if level.loss else [level.score // 10 * 10])
        assert bool(results.standing) == bool(results.of("missed")) == bool(level.loss)
    assert endings == {"", "out_of_shots"}


def test_what_a_bot_remembers_changes_no_game():
    job = job_of(puzzle("r r g g b b\nr y:soul g y b", "FreeGoal", shots=9, rows=6, queue="b r g y y"), "casual")
    remembering = [job.simulator.inputs(job.run(number)) for number in range(12)]
    for number, inputs in enumerate(remembering):
        job.simulator._memory.clear()
        assert job.simulator.inputs(job.run(number)) == inputs


@pytest.mark.parametrize(
    ("goal", "columns"),
    [
        (("PopGoal", {"count": 99}), range(3)),
        ("FreeGoal", range(4, 9)),
        (("DropGoal", {"bubble": "bread"}), range(4, 9)),
    ],
)
def test_a_bot_prefers_a_goal_to_a_larger_pop(goal, columns):
    level = start(puzzle("r r r g b r r r:soul g\nr r r _ _ _ @:bread _", goal, queue="r", rows=6))
    assert trace(level.field, greedy(BubbleTurn(level, Random(0).random)).degrees).lands[0] in columns


def test_a_bot_breaks_what_only_a_shot_can_harm():
    job = job_of(puzzle("x @:crate x _ @:log _ x", ("FreeGoal", {"bubble": "log"}), shots=2, rows=6), "expert")
    assert job.simulator.play(map(job.run, range(5))).estimate.wins == 5
