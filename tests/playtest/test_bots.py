from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from ofrenda.kinds.board.bots import BOARD_BOTS
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.turn import BoardTurn
from ofrenda.kinds.bubbles.level import Shoot
from ofrenda.kinds.bubbles.shot import trace
from ofrenda.kinds.bubbles.turn import BubbleTurn
from ofrenda.rules.bots import Bot
from ofrenda.rules.rng import Rng
from ofrenda_editor.analysis.playtest.executors import InlineExecutor
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.results import Estimate, Results, percent
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
from tests.board.support import layer
from tests.playtest.support import collect_goal_board, finish, grid, job_of, run_playtest, underlay_goal_board
from tests.support import NO_SWAP, board_text, field_text, full_rows, node_text, start

DELIVERING = board_text(
    grid(lambda x, y: "$" if (x, y) in ((1, 0), (5, 0)) else "."),
    node_text("goal", "OfferingGoal") + layer("ExitLayer", grid(lambda x, y: "x" if y == 6 else ".")),
    moves=10,
)
FIELD = field_text(full_rows(5, 8), rows=9, colors=5, gems_to_win=4, first_gem=1, phase1_wait=3, row_seconds=8)


def wins(scene, bot, runs):
    job = job_of(scene, bot, runs, detailed=False)
    return run_playtest(job.with_options(horizon=job.options.limit or job.options.horizon)).results.estimate.wins


@pytest.mark.parametrize(
    "scene", [collect_goal_board(30), underlay_goal_board(moves=9), DELIVERING], ids=["colour", "underlay", "offering"]
)
def test_board_bots_rank_as_expected(scene):
    ranked = [wins(scene, bot, 70) for bot in ("random", "casual", "greedy", "expert")]
    assert all(worse < better for worse, better in pairwise(ranked)), ranked


def test_bubble_bots_with_better_aim_win_more():
    ranked = [wins(FIELD, bot, 30) for bot in ("random", "casual", "expert")]
    assert all(worse < better for worse, better in pairwise(ranked)), ranked


def test_a_bubble_bot_sees_where_shots_really_land():
    level = start(FIELD.replace(". . . . . . . .\n'''", "_ . _ _ . . _ _\n'''"), 3)
    openings = BubbleTurn(level, Random(0).random).openings()
    assert len(openings) > 5
    assert all(trace(level.field, opening.degrees).lands == cell for cell, opening in openings.items())


@pytest.mark.parametrize("bot", ["random", "casual", "greedy", "expert"])
def test_a_bot_cannot_tell_future_refills_or_the_moves_left(bot):
    scripts = "".join(node_text(f"c{n}", "Refills", column=n, pieces="r r r r r r") for n in range(7))
    for seed in range(6):
        plain, scripted = (
            start(collect_goal_board(), seed).engine,
            start(collect_goal_board(moves=1000) + scripts, seed).engine,
        )
        scripted.rng = Rng(999)
        assert scripted.board.tokens() == plain.board.tokens()
        choices = [BOARD_BOTS[bot].choose(BoardTurn(engine, Random(seed).random)) for engine in (plain, scripted)]
        assert choices[0] == choices[1]
        assert plain.board.tokens() == BoardEngine(plain.rules, seed).board.tokens()


def test_one_batch_gives_the_win_rate_for_every_limit():
    curve = run_playtest(job_of(collect_goal_board())).results.curve(60)
    for limit in (6, 10, 14):
        assert run_playtest(job_of(collect_goal_board(moves=limit))).results.estimate == curve[limit]
    assert curve[6].wins < curve[10].wins < curve[14].wins


@pytest.mark.parametrize(
    "scene", [underlay_goal_board(finale=True), underlay_goal_board(seed=5), FIELD], ids=["board", "fixed", "field"]
)
def test_a_run_comes_out_the_same_when_its_inputs_are_played_as_a_player_would(scene):
    job = job_of(scene, "casual", 8)
    for run in map(job.run, range(job.runs)):
        results, inputs, level = job.simulator.play([run]), job.simulator.inputs(run), start(scene, run.seed)
        for tick in range(inputs[-1][0] + 600):
            level.tick([action for at, action in inputs if at == tick])
        assert level.outcome == ("won" if results.estimate.wins else "lost")
        for score in results.of("score"):
            assert score <= level.score < score * 1.01


def test_losses_say_which_goal_was_missed_and_which_cells_stood():
    job = job_of(underlay_goal_board(moves=5) + node_text("easy", "ScoreGoal", score=1))
    results = run_playtest(job).results
    missed = job.simulator.histograms(results)[-1].columns
    assert [(column.name, column.height) for column in missed] == [("Underlay", 40 - results.estimate.wins)]
    assert {row for _, row in results.standing} == {5, 6}
    assert results.standing[0, 6] > results.standing[3, 5]
    assert results.cleared[0, 6] < results.cleared[3, 5]


def test_results_add_up_alike_in_any_order_and_survive_json():
    job = job_of(underlay_goal_board(), runs=12)
    total = Results()
    for numbers in (range(7, 12), range(2), range(2, 7)):
        total.add(job.simulator.play(map(job.run, numbers)))
    assert total == run_playtest(job).results == Results.from_json(total.to_json())


def test_only_never_and_always_are_shown_as_0_and_100():
    shares = (0, 0.00001, 0.004, 0.4, 0.997, 0.99999, 1)
    assert list(map(percent, shares)) == ["0 %", "0.1 %", "0.4 %", "40 %", "99.7 %", "99.9 %", "100 %"]
    assert Estimate(1000, 1000).interval_text == "99.6–100 %"


def test_a_fixed_seed_gets_a_caveat():
    assert "seed is fixed" in job_of(collect_goal_board(seed=4)).simulator.caveat
    assert not job_of(collect_goal_board()).simulator.caveat


def test_skipping_idle_ticks_in_a_bubble_field_changes_nothing():
    slow, quick = start(FIELD), start(FIELD)
    skipped = 0
    for turn in range(60):
        shots = [Shoot(turn * 37 % 120 - 60)] * (turn % 6 == 0)
        assert quick.tick(shots) == slow.tick(shots)
        ticks = quick.skip(200)
        assert not any(slow.tick(()) for _ in range(ticks))
        assert quick.full_state() == slow.full_state()
        skipped += ticks
    assert skipped > 600


def test_the_interval_is_wilsons():
    assert Estimate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Estimate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert [Estimate(n, 10).difficulty for n in (9, 5, 3, 0)] == ["Easy", "Medium", "Hard", "Very hard"]


GOAL = node_text("goal", "CollectGoal", count=100_000)
EVERYTHING = "[pair]\nmask = 'X x'\nrotate = true\n"


@pytest.mark.parametrize(
    ("scene", "tables", "finding"),
    [
        (board_text(grid()), {}, "no goal"),
        (board_text(NO_SWAP, GOAL, refill=False), {}, "100 % of the runs were left with no legal move"),
        (board_text(". # .\n# . #\n. # .", GOAL), {}, "even after shuffling"),
        (board_text(grid(), GOAL, colors=3), {"patterns": EVERYTHING}, "endless cascades"),
        (board_text(grid(size=5), GOAL, moves=10**6, colors=4), {}, "gave up"),
    ],
)
def test_a_level_that_cannot_be_played_gets_a_finding(scene, tables, finding):
    results = run_playtest(job_of(scene, "random", 7, **tables)).results
    assert results.estimate.wins == 0
    assert finding in " ".join(findings(results))


@pytest.mark.parametrize("size", [1, 4])
def test_a_level_that_breaks_down_every_time_is_not_played_to_the_end(size):
    executor, job = InlineExecutor(), job_of(board_text(". # .\n# . #\n. # .", GOAL), runs=10**6)
    executor.size = size
    assert finish(PlaytestRunner(executor), Playtest(job)).results.runs == 6


def test_a_bot_that_cheats_or_raises_fails_the_playtest(monkeypatch):
    monkeypatch.setitem(BOARD_BOTS, "cheat", Bot("Cheat", lambda turn: (1, 1 << 20)))
    monkeypatch.setitem(BOARD_BOTS, "broken", Bot("Broken", lambda turn: 1 / 0))
    assert "not legal" in run_playtest(job_of(collect_goal_board(), "cheat")).failure
    assert "ZeroDivisionError" in run_playtest(job_of(collect_goal_board(), "broken")).failure


def test_a_worker_with_other_code_refuses_to_play():
    assert "another version" in run_playtest(replace(job_of(collect_goal_board()), installation="0.0")).failure
