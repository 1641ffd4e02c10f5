import random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from ofrenda_editor.viewport import edge_handles as resizing
from ofrenda_editor.viewport.lattice import Lattice
from tests.editor.driver import MIDDLE, NO_KEYS, RIGHT

BLANK = [". . . . ."] * 5


@pytest.mark.parametrize(
    ("keys", "path", "expected"),
    [
        ("D", [(0, 0), (4, 0), (4, 1)], "bbbbb ....b ..... ..... ....."),
        ("L", [(0, 0), (4, 0), (3, 3)], "b.... .b... ..b.. ...b. ....."),
        ("R", [(3, 3), (0, 0), (1, 2)], "..... ..... .bbb. .bbb. ....."),
        ("B", [(2, 2)], "bbbbb bbbbb bbbbb bbbbb bbbbb"),
        ("H", [(0, 0), (1, 0)], "bb.bb ..... ..... ..... ....."),
        ("H V", [(1, 0)], ".b.b. ..... ..... ..... .b.b."),
        ("D", [(3, 4), (6, 4)], "..... ..... ..... ..... ...bb"),
    ],
)
def test_a_stroke_paints_and_is_one_undo_step(board, keys, path, expected):
    board.brush("b")
    board.keys(*keys.split())
    board.drag(*path)
    painted = [" ".join(row) for row in expected.split()]
    assert board.grid == painted
    board.keys("Ctrl+Z")
    assert (board.grid, board.document.is_modified) == (BLANK, False)
    board.keys("Ctrl+Shift+Z")
    assert board.grid == painted


def test_specials_holes_and_empty_cells_are_painted_erased_and_picked(board):
    for column, token in enumerate(["g*", "@", "#", "_", "p|"]):
        board.brush(token)
        board.drag((column, 0))
    assert board.grid[0] == "g* @ # _ p|"
    board.drag((1, 0), button=RIGHT)
    board.keys("E")
    board.drag((2, 0))
    board.keys("P")
    board.drag((0, 0))
    assert board.swatch("g*").isChecked()
    board.drag((0, 1))
    board.drag((4, 0), modifiers=Qt.KeyboardModifier.ControlModifier)
    board.drag((1, 1))
    assert board.grid[:2] == ["g* . . _ p|", "g* p| . . ."]


def test_a_stroke_that_changes_nothing_is_no_step(board):
    board.brush(".")
    board.drag((0, 0), (4, 4))
    assert board.document.history.count() == 0


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_a_stroke_can_be_taken_back_while_it_is_being_made(board, key):
    board.drag((0, 0))
    board.drag((0, 2), (3, 2), release=False)
    board.keys(key)
    board.mouse(QEvent.Type.MouseMove, board.pixel((4, 4)))
    board.mouse(QEvent.Type.MouseButtonRelease, board.pixel((4, 4)))
    assert (board.grid, board.document.history.count()) == (["r . . . .", *BLANK[1:]], 1)


def drag_edge(editor, edge, cells):
    QApplication.processEvents()
    start = editor.page.view.handles.handles()[edge].center()
    step = QPointF(0, 1) if edge % 2 else QPointF(1, 0)
    editor.drag(start, start + step * cells * editor.level_editor.lattice.size)


def test_a_board_is_resized_at_its_edges_within_its_limits(board):
    board.drag((0, 0))
    drag_edge(board, resizing.LEFT, -2)
    drag_edge(board, resizing.BOTTOM, -4)
    assert board.grid == [". . r . . . .", ". . . . . . .", ". . . . . . ."]
    board.type(board.fields["extent"].boxes[0], "4")
    assert board.grid[0] == ". . r ."
    board.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert board.grid == ["r . . . .", *BLANK[1:]]


def test_resizing_a_world_keeps_things_on_their_tiles(world):
    world.brush(1)
    world.drag((1, 0))
    drag_edge(world, resizing.TOP, -2)
    assert (world.root.size, world.node("start").position) == ((12, 10), (16, 80))
    assert np.argwhere(world.node("walls").tiles).tolist() == [[2, 1]]
    world.type(world.fields["extent"].boxes[0], "5")
    world.type(world.fields["tile_size"].boxes[0], "16")
    assert (world.node("walls").tiles.shape, world.node("start").position) == ((10, 5), (8, 40))


def test_the_wheel_zooms_about_the_pointer_and_the_middle_button_pans(board):
    view, pixel = board.page.view, board.pixel((1, 1))
    zoom = view.zoom
    wheel = QWheelEvent(
        pixel, pixel, QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view.viewport(), wheel)
    assert view.zoom == pytest.approx(zoom * 1.25**2)
    assert (board.pixel((1, 1)) - pixel).manhattanLength() <= 2
    target = board.pixel((2, 2))
    board.drag((1, 1), (2, 2), button=MIDDLE)
    assert (board.pixel((1, 1)) - target).manhattanLength() <= 2
    assert board.grid == BLANK
    board.keys("F")
    assert (view.zoom, board.pixel((1, 1))) == (zoom, pixel)


@pytest.mark.parametrize("seed", range(30))
def test_fill_reaches_what_a_cell_by_cell_search_does(seed):
    rng = random.Random(seed)
    grid = np.array([[rng.random() < 0.62 for _ in range(9)] for _ in range(7)])
    reached = [(rng.randrange(9), rng.randrange(7))]
    for x, y in reached:
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= near[0] < 9 and 0 <= near[1] < 7 and near not in reached and grid[near[::-1]] == grid[y, x]:
                reached.append(near)
    assert sorted(zip(*Lattice((9, 7), 1).flood(grid, reached[0]), strict=True)) == sorted(reached)
