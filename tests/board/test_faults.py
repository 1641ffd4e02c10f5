"""Faults that have been reported against other match-3 engines."""

import pytest

from ofrenda.kinds.board.rules.inputs import Swap
from tests.board.support import layer
from tests.support import ONE_SWAP, board_text, of_type, problems, rows, start


def test_a_swap_that_makes_a_row_and_a_column_clears_both():
    level = start(board_text("r r o y\nb g r b\ny b o g\ng y o b", refill=False))
    events = level.tick([Swap((2, 0), (2, 1))])
    assert {match.pattern for match in of_type(events, "match")} == {"horizontal_line_3", "vertical_line_3"}
    assert len(of_type(events, "cleared")[0].cells) == 6


def test_specials_firing_at_once_count_each_piece_once():
    level = start(board_text("o y g\nr+ b* o\ny g b", refill=False))
    (cleared,) = of_type(level.tick([Swap((0, 1), (1, 1))]), "cleared")
    assert (len(cleared.cells), sum(level.engine.tally.collected), cleared.score) == (7, 7, 70 + 200)


def test_pieces_above_a_hole_come_to_rest_and_input_returns():
    level = start(board_text("@ y g b\n# # # #\no b r y\nr r g b", colors=4))
    level.tick([Swap((2, 2), (2, 3))])
    assert "_" not in [token for row in level.state()["grid"] for token in row]
    engine = level.engine
    assert level.tick([Swap(*engine.swaps.cells(engine.board.geometry)[0])])[0].type == "swap"


def test_the_top_row_refills():
    level = start(board_text("r r o\ny g r\nb y g"))
    fell = of_type(level.tick([Swap((2, 0), (2, 1))]), "fell")[0]
    assert (fell.moves, [cell for cell, _ in fell.entered]) == ((), [(0, 0), (1, 0), (2, 0)])


def test_the_opening_scores_nothing_and_breaks_nothing():
    level = start(board_text("r r r\n. . .\n. . .", layer("UnderlayLayer", "1 1 1\n. . .\n. . .")))
    assert (bool(of_type(level.opening(), "match")), level.score, len(level.state()["cover"])) == (True, 0, 3)


def test_a_shuffle_leaves_locks_and_offerings_where_they_are():
    grid = "$ y g b o\ng b o y g\no y g b o\ng b o y g\no y g b p"
    level = start(board_text(grid, layer("LockLayer", ". . . . .\n" * 4 + ". . . . x")))
    after = level.state()["grid"]
    assert (after != rows(grid), after[0][0], after[4][4], bool(level.engine.swaps)) == (True, "$", "p", True)


@pytest.mark.parametrize(
    ("scene", "tables"),
    [
        (board_text(". . .\n. . .\n. . .", colors=3), {}),
        (board_text(ONE_SWAP, layer("PortalLayer", "b a . . .\n" + ". . . . .\n" * 3 + "A B . . .")), {}),
        (board_text(ONE_SWAP).replace("grid", "weights = { o = 0, y = 0, g = 0, b = 0 }\ngrid"), {}),
        (board_text(ONE_SWAP, colors=3), {"patterns": "[a]\nmask = 'X x'\nrotate = true\nmakes = 'color_bomb'"}),
    ],
    ids=["three colours on 3×3", "a portal loop", "one colour", "a pattern that matches everything"],
)
def test_a_perverse_board_gives_a_result_or_a_message(scene, tables):
    level = start(scene, **tables)
    engine = level.engine
    while level.outcome == "playing":
        level.tick([Swap(*engine.swaps.cells(engine.board.geometry)[0])])
    assert level.loss_message
    assert problems(scene, **tables)
