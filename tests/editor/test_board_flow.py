"""Painting walls, gravity, conveyors, solid holes and specials of a random colour, and seeing what they do."""

from PySide6.QtCore import QPointF

from ofrenda.kinds.board.model.directions import DOWN, LEFT, RIGHT, UP
from ofrenda.kinds.board.nodes.flow_layers import ConveyorLayer, GravityLayer, WallLayer
from ofrenda.kinds.board.nodes.spawners import Refills, Spawner
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.marks import CaptionPainter
from tests.editor import driver
from tests.editor.test_board_layers import marks
from tests.support import ONE_SWAP


def at(x, y):
    """A point of the scene, counted in cells from the board's corner."""
    return QPointF(x * CELL, y * CELL)


def wait_for_problem(qtbot, editor, text, is_there=True):
    qtbot.waitUntil(lambda: any(text in problem for problem in editor.problems()) == is_there)


def test_a_wall_goes_on_the_edge_that_is_clicked_and_stops_the_swap_there(open_board):
    editor = open_board(ONE_SWAP)
    swaps = editor.level_editor.preview.swap_count
    editor.brush("WallLayer")
    editor.drag(at(2.5, 4.1))
    editor.drag(at(2.9, 3.5))
    assert (marks(editor, WallLayer), editor.level_editor.preview.swap_count) == ([{(2, 3): "rb"}], swaps - 1)
    editor.drag(at(2.5, 3.9), button=driver.RIGHT)
    assert (marks(editor, WallLayer), editor.level_editor.preview.swap_count) == ([{(2, 3): "r"}], swaps)
    editor.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert marks(editor, WallLayer) == []


def test_a_drag_along_the_grid_lines_is_one_step_and_can_be_cancelled(board):
    board.brush("WallLayer")
    path = at(1.02, 1.1), at(1.5, 1.1), at(3.1, 0.95), at(3.05, 2)
    board.drag(*path, release=False)
    board.keys("Esc")
    assert marks(board, WallLayer) == []
    board.drag(*path)
    assert (marks(board, WallLayer), board.document.history.count()) == ([{(1, 0): "b", (2, 0): "b", (2, 1): "r"}], 1)


def test_a_dragged_belt_leads_nowhere_until_its_loop_is_closed(board, qtbot):
    plain = board.cell_image((2, 1))
    board.brush("ConveyorLayer")
    board.drag((1, 1), (3, 1), (3, 2), (2, 2))
    wait_for_problem(qtbot, board, "The conveyor at 2,2 leads nowhere")
    board.drag((2, 2), (1, 2), (1, 1))
    assert marks(board, ConveyorLayer) == [
        {(1, 1): ">", (2, 1): ">", (3, 1): "v", (3, 2): "<", (2, 2): "<", (1, 2): "^"}
    ]
    wait_for_problem(qtbot, board, "leads nowhere", is_there=False)
    board.hover((-3, 0))
    assert board.cell_image((2, 1)) != plain
    board.keys("Ctrl+Z", "Ctrl+Z")
    assert board.cell_image((2, 1)) == plain


def test_a_line_wraps_once_the_inspector_says_so_and_runs_in_try_mode(open_board, qtbot):
    editor = open_board(ONE_SWAP)
    editor.brush("ConveyorLayer:>")
    editor.drag((3, 0), (4, 0))
    wait_for_problem(qtbot, editor, "turn on Wraps")
    editor.select("Conveyors")
    editor.fields["wraps"].box.click()
    wait_for_problem(qtbot, editor, "leads nowhere", is_there=False)
    editor.run("level.try")
    editor.drag((2, 3), (2, 4))
    trial = editor.level_editor.trial
    qtbot.waitUntil(lambda: "Conveyors advance" in [step.caption for step in trial.animation.steps])


def test_a_click_turns_an_arrow_and_a_loop_of_them_is_a_problem(board, qtbot):
    board.brush("GravityLayer")
    board.drag((1, 1))
    board.drag((1, 1))
    assert marks(board, GravityLayer) == [{(1, 1): "v"}]
    board.drag((2, 1), (3, 1), (3, 2), (2, 2), (2, 1))
    wait_for_problem(qtbot, board, "Gravity loops at")
    board.drag((2, 1), (2, 2), button=driver.RIGHT)
    assert marks(board, GravityLayer) == [{(1, 1): "v", (3, 1): "v", (3, 2): "<"}]
    wait_for_problem(qtbot, board, "Gravity loops", is_there=False)


def test_the_mirrors_reflect_edges_and_directions(open_board):
    editor = open_board(". . . . .\n" * 5)
    editor.page.toolbox.set_mirrors(True, False)
    editor.brush("WallLayer")
    editor.drag(at(1, 0.5))
    editor.brush("WallLayer:b")
    editor.drag((0, 0))
    assert marks(editor, WallLayer) == [{(0, 0): "rb", (3, 0): "r", (4, 0): "b"}]
    editor.brush("GravityLayer:>")
    editor.page.toolbox.set_mirrors(True, True)
    editor.drag((0, 1))
    assert marks(editor, GravityLayer) == [{(0, 1): ">", (4, 1): "<", (0, 3): ">", (4, 3): "<"}]
    editor.brush("ConveyorLayer")
    editor.drag((2, 0), (2, 1))
    assert marks(editor, ConveyorLayer) == [{(2, 0): "v", (2, 1): "v", (2, 3): "^", (2, 4): "^"}]
    editor.page.toolbox.use_tool("eraser")
    editor.drag((2, 0))
    assert marks(editor, ConveyorLayer) == [{(2, 1): "v", (2, 3): "^"}]


def test_the_flow_follows_the_boards_gravity_and_shows_joins_and_jammed_belts(open_board):
    editor = open_board(". . . . .\n" * 5)
    editor.pick(editor.fields["gravity"].box, "Left")
    assert editor.level_editor.preview.flow.sources == [((4, y), LEFT) for y in range(5)]
    for brush, *cells in (("GravityLayer:v", (2, 0)), ("ConveyorLayer", (0, 3), (1, 3), (1, 4), (0, 4), (0, 3))):
        editor.brush(brush)
        editor.drag(*cells)
    flow = editor.level_editor.preview.flow
    assert (flow.joins, ((2, 0), DOWN) in flow.falls) == ([((3, 1), LEFT)], True)
    assert flow.carried == [((0, 3), RIGHT), ((1, 3), DOWN), ((1, 4), LEFT), ((0, 4), UP)]
    editor.brush("LockLayer:x")
    editor.drag((1, 4))
    editor.hover((-3, 0))
    before = editor.cell_image((0, 4))
    editor.keys("O")
    assert (len(editor.level_editor.preview.flow.jammed), editor.cell_image((0, 4)) != before) == (4, True)


def test_a_solid_hole_and_a_special_of_a_random_colour_are_painted(board):
    for brush, cell in (("GravityLayer:^", (1, 1)), ("%", (1, 1)), (".*", (3, 3))):
        board.brush(brush)
        board.drag(cell)
    assert (board.root.grid[1, 1], board.root.grid[3, 3], marks(board, GravityLayer)) == ("%", ".*", [{}])
    assert "Random colour" in board.level_editor.hover(at(3.5, 3.5))
    assert board.level_editor.preview.token_at((3, 3)) in ("r*", "o*", "y*", "g*", "b*")


def test_the_inspector_offers_a_spawners_count_in_place_of_its_chance_and_a_scripts_row(board):
    board.brush("Spawner:x")
    board.drag((2, 0))
    board.select("Spawner")
    assert (board.fields["rate"].isVisible(), board.fields["first"].isVisible()) == (True, False)
    board.type(board.fields["every"].boxes[0], "6")
    assert board.root.find_all(Spawner)[0].every == 6
    assert (board.fields["rate"].isVisible(), board.fields["first"].isVisible()) == (False, True)

    board.select(board.root.name)
    board.pick(board.fields["gravity"].box, "Right")
    edits.add(board.document, Refills.create("Script", pieces="r r"), board.root)
    board.select("Script")
    assert (board.fields["column"].isVisible(), board.fields["row"].isVisible()) == (False, True)
    assert board.level_editor.bounds.left() < 0 == board.level_editor.bounds.top()


def test_the_caption_of_cells_that_never_fill_stands_clear_of_a_loop_of_gravity(board, monkeypatch):
    board.brush("GravityLayer")
    board.drag((3, 1), (4, 1), (4, 2), (3, 2), (3, 1))
    places = {}
    monkeypatch.setattr(CaptionPainter, "add", lambda self, text, color, first, *_: places.update({text: first[0]}))
    board.page.view.grab()
    assert list(places) == ["Gravity loops", "Never fills"]
    assert places["Never fills"].y > 3 * CELL
