from collections import Counter

import pytest

from ofrenda.kinds.board import detectors, powers
from ofrenda.kinds.board.model.bits import iter_bits
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.rules.rng import Rng
from tests.board import naive
from tests.support import NO_SWAP, ONE_SWAP, board_text, node_text, of_type, problems, rows, start

THE_SWAP = Swap((2, 3), (2, 4))
BLOCK = "[block]\nmask = '''\nX x\nx x\n'''\npriority = 15\nmakes = 'bomb'\n"


def random_cells(width, height):
    return "\n".join([" ".join("." * width)] * height)


def test_the_generator_gives_its_test_vectors():
    # The first output of SplitMix64 from 0 is a published constant.
    rng = Rng(0)
    assert rng.state == 0xE220A8397B1DCDAF
    assert [rng.below(1000) for _ in range(5)] == [288, 202, 476, 719, 707]
    assert Rng(0).many_below(1000, 5) == [288, 202, 476, 719, 707]


def test_a_seed_fixes_the_deal_and_the_refills():
    level = start(board_text(". . .\n. . r\nr r ."), seed=7)
    assert level.state()["grid"] == rows("g y y\ny g r\nr r o")
    level.tick([Swap((2, 1), (2, 2))])
    assert (level.state()["grid"], level.hash()) == (rows("y o y\ng y y\ny g o"), "d3897871b46f1c10")


@pytest.mark.parametrize(("size", "colors"), [(3, 3), (3, 6), (9, 5), (20, 3)])
@pytest.mark.parametrize("seed", range(5))
def test_a_deal_has_no_match_and_a_legal_swap(size, colors, seed):
    level = start(board_text(random_cells(size, size), colors=colors), seed)
    board = naive.parse(level.state()["grid"])
    assert level.opening() == []
    assert not naive.matches(board)
    assert level.engine.swaps
    assert set(board.values()) <= set("roygbp"[:colors])


@pytest.mark.parametrize("seed", range(20))
def test_a_deal_completes_no_match_with_painted_pieces(seed):
    grid = ". . . . . .\nr r . o o .\n. . . . . .\n. . y . . y\n. . y . . y"
    assert of_type(start(board_text(grid, colors=4), seed).opening(), "match") == []


def test_the_opening_settles_for_no_score_and_no_goal():
    goal = node_text("goal", "CollectGoal", piece="r", count=3)
    level = start(board_text("o y @ b\nr r r r\n_ b o y", goal, refill=False))
    assert level.state() == {"grid": rows("_ y _ _\n_ r- @ b\no b o y"), "score": 0, "moves_left": 20}
    assert level.outcome == "playing"


@pytest.mark.parametrize(
    "cells", [((0, 0), (1, 0)), ((2, 3), (2, 3)), ((2, 2), (2, 4)), ((4, 0), (0, 1)), ((0, 0), (-1, 0))]
)
def test_an_illegal_swap_costs_nothing(cells):
    level = start(board_text(ONE_SWAP))
    before = level.hash()
    assert [event.type for event in level.tick([Swap(*cells)])] == ["swap_refused"]
    assert level.hash() == before


def test_all_goals_must_be_met_and_the_last_move_can_win():
    reds, points = node_text("reds", "CollectGoal", count=3), node_text("points", "ScoreGoal", score=1_000_000)
    won, lost = start(board_text(ONE_SWAP, reds, moves=1)), start(board_text(ONE_SWAP, reds + points, moves=1))
    assert (won.tick([THE_SWAP])[-1].type, won.outcome) == ("won", "won")
    assert (lost.tick([THE_SWAP])[-1].reason, lost.outcome) == ("out_of_moves", "lost")
    assert won.tick([]) == []


def test_a_dead_board_that_refills_is_shuffled_into_a_swap():
    level = start(board_text(NO_SWAP))
    board = naive.parse(level.state()["grid"])
    assert Counter(board.values()) == Counter(NO_SWAP.split())
    assert naive.swaps(board)
    assert not naive.matches(board)


@pytest.mark.parametrize(
    ("scene", "tables", "reason"),
    [
        (board_text(NO_SWAP, refill=False), {}, "no_swaps"),
        (board_text("r # o\n# y #\ng # b"), {}, "cannot_shuffle"),
        (board_text("# # #\n# # #\n# # #"), {}, "no_swaps"),
        (
            board_text(random_cells(4, 4), colors=3),
            {"patterns": "[a]\nmask = 'X x'\nrotate = true\n[b]\nmask = \"X .\\n. x\"\nrotate = true"},
            "never_rests",
        ),
    ],
)
def test_a_board_that_cannot_be_played_stops_with_a_message(scene, tables, reason):
    level = start(scene, **tables)
    assert level.tick([])[0].reason == reason
    assert level.loss_message
    assert any("No legal swap" in p.message or "never comes to rest" in p.message for p in problems(scene, **tables))


def test_a_long_cascade_is_ended_after_its_hundredth_step_and_its_multiplier_stops_at_ten():
    level = start(board_text(random_cells(20, 20), colors=3))
    events = level.tick([Swap(*level.engine.swaps.cells(level.engine.board.geometry)[-1])])
    multipliers = [event.multiplier for event in of_type(events, "cleared")]
    assert 100 < len(multipliers) < 120
    assert multipliers[:12] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10]
    assert level.outcome == "playing"


def test_a_copy_plays_on_alike_and_apart():
    level = start(board_text(ONE_SWAP), seed=3)
    clone, before = level.copy(), level.hash()
    events = clone.tick([THE_SWAP])
    assert level.hash() == before != clone.hash()
    assert (level.tick([THE_SWAP]), level.hash()) == (events, clone.hash())


def test_scoring_is_the_designers_to_change():
    level = start(board_text("r- g| o\no y b\ny b o", refill=False, piece_score=1, chain_bonus=1000))
    level.tick([Swap((0, 0), (1, 0))])
    assert level.state()["score"] == 9 + 4000


def test_each_of_the_ten_pairs_has_its_own_combination():
    kinds = ["r-", "o*", "y+", "@"]
    names = set()
    for one in kinds:
        for other in kinds:
            level = start(board_text(f"{one} {other} b\ng b g\nb g p", refill=False))
            names.add(
                next(e.combination for e in of_type(level.tick([Swap((0, 0), (1, 0))]), "power") if e.combination)
            )
    assert len(names) == 10


def test_a_drawn_pattern_counts_for_swaps_and_makes_its_special():
    level = start(board_text("r r o\nr y r\ng b o", refill=False), patterns=BLOCK)
    assert start(board_text("r r o\nr y r\ng b o")).tick([Swap((2, 1), (1, 1))])[0].type == "swap_refused"
    assert of_type(level.tick([Swap((2, 1), (1, 1))]), "match")[0].pattern == "block"
    assert level.state()["grid"] == rows("_ _ o\nr* _ y\ng b o")


def test_a_drawn_pattern_counts_for_dealing():
    assert start(board_text(random_cells(9, 9), colors=4), patterns=BLOCK).opening() == []


def test_a_detector_a_power_and_a_special_are_added_without_changing_the_engine(monkeypatch):
    class Diagonal(detectors.Detector):
        def stencils(self):
            return [((0, 0), (1, 1), (2, 2))]

        def find(self, match, touched):
            yield detectors.Shape(match, list(iter_bits(match))[-1])

    monkeypatch.setitem(detectors.DETECTORS, "diagonal", Diagonal)
    bottom = powers.Power("bottom", lambda board, at, color: board.geometry.rows(board.geometry.bit((0, 2))), False)
    monkeypatch.setitem(powers.POWERS, "bottom", bottom)
    level = start(
        board_text("r o y\ng r b\no r p", refill=False),
        patterns="[slope]\ndetector = 'diagonal'\nmakes = 'broom'",
        specials="[broom]\npower = 'bottom'",
    )
    assert of_type(level.tick([Swap((1, 2), (2, 2))]), "special_made")[0].token == "r:broom"
    assert of_type(level.fire((2, 2)), "cleared")[0].cells == ((0, 2), (1, 2), (2, 2))


@pytest.mark.parametrize(
    ("scene", "severity", "line", "words"),
    [
        (board_text(ONE_SWAP), "warning", 1, "no goal"),
        (board_text(". . .\nr r r\n. . ."), "warning", 5, "Row of 3 at 0,1 resolves before the first move"),
        (board_text(ONE_SWAP, node_text("g", "CollectGoal", piece="p", count=2)), "warning", 14, "can give none"),
        (board_text(". . .\n. . .\n. r:nope ."), "error", 6, "Unknown special `nope` at 1,2"),
    ],
)
def test_boards_report_their_problems(scene, severity, line, words):
    assert [(p.severity, p.line) for p in problems(scene) if words in p.message] == [(severity, line)]
