import pytest
from PySide6.QtCore import QPointF

from ofrenda.kinds.board.nodes.blocker_layers import BlockerLayer
from ofrenda.kinds.board.nodes.spawners import Refills, Spawner
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.theme.palette import CREAM
from ofrenda_editor.document import edits
from tests.editor.driver import RIGHT


def marks(editor, kind):
    return [layer.marked() for layer in editor.root.find_all(kind)]


def test_a_layers_brush_adds_its_layer_paints_it_and_is_undone(board):
    plain = board.cell_image((1, 2))
    board.brush("BlockerLayer:s2")
    board.drag((1, 2), (2, 2))
    board.drag((2, 2), button=RIGHT)
    board.hover((-3, 0))
    assert (marks(board, BlockerLayer), board.cell_image((1, 2)) != plain) == ([{(1, 2): "s2"}], True)
    assert "Gravestone, 2 layers" in board.level_editor.hover(board.level_editor.lattice.cell_area((1, 2)).center())
    board.keys("Ctrl+Z", "Ctrl+Z")
    assert (marks(board, BlockerLayer), board.cell_image((1, 2))) == ([], plain)


@pytest.mark.parametrize("tool", ["pencil", "line", "rectangle"])
def test_the_stroke_that_adds_a_layer_is_one_step_and_leaves_nothing_if_it_is_cancelled(board, qtbot, tool):
    before, plain = board.document.to_bytes(), board.cell_image((0, 0))
    board.brush("TutorialStep:s")
    board.page.toolbox.use_tool(tool)
    board.drag((0, 0), (1, 0), (2, 0), release=False)
    qtbot.waitUntil(lambda: any("A forced move is two" in problem for problem in board.problems()))
    assert board.cell_image((0, 0)) != plain
    board.keys("Esc")
    board.drag((-2, 0))
    assert (board.document.to_bytes(), board.document.history.count()) == (before, 0)
    board.drag((0, 0), (1, 0), (2, 0))
    board.keys("Ctrl+Z")
    assert board.document.to_bytes() == before
    board.document.history.redo()
    assert marks(board, TutorialStep) == [{(0, 0): "s", (1, 0): "s", (2, 0): "s"}]


def test_a_piece_replaces_a_blocker_and_the_picker_takes_one_up(board):
    board.brush("BlockerLayer:w")
    board.drag((0, 0), (1, 0))
    board.brush("$")
    board.drag((0, 0))
    assert (marks(board, BlockerLayer), board.grid[0][0]) == ([{(1, 0): "w"}], "$")
    board.keys("P")
    board.drag((1, 0))
    assert board.page.toolbox.brush.value == "BlockerLayer:w"


def test_layers_and_scripts_follow_a_resize(board):
    board.brush("Spawner:x")
    board.drag((2, 0))
    edits.add(board.document, script := Refills.create(column=2), board.root)
    edits.resize(board.document, -1, -2, 6, 7)
    assert (marks(board, Spawner), script.column) == ([{(3, 2): "x"}], 3)


def test_the_selected_tutorial_step_is_the_one_that_is_painted(board):
    for name in ("First", "Second"):
        edits.add(board.document, TutorialStep.create(name), board.root)
    board.select("First")
    board.brush("TutorialStep:s")
    board.drag((0, 0), (1, 0))
    assert marks(board, TutorialStep) == [{(0, 0): "s", (1, 0): "s"}, {}]


def test_the_flow_shows_slides_and_portals_and_cells_that_never_fill_are_warned_of(open_board, qtbot):
    editor = open_board(". # . . .\n" * 5)
    for brush, cell in (("PortalLayer", (0, 1)), ("PortalLayer", (2, 0)), ("BlockerLayer:1", (4, 1))):
        editor.brush(brush)
        editor.drag(cell)
    editor.hover((-3, 0))
    before, preview = editor.cell_image((4, 2)), editor.level_editor.preview
    editor.keys("O")
    assert editor.cell_image((4, 2)) != before
    assert [(jump.start, jump.end) for jump in preview.flow.portals] == [((0, 1), (2, 0))]
    assert ((3, 1), (1, 1)) in preview.flow.slides
    assert preview.unreachable == ((0, 2), (0, 3), (0, 4))
    qtbot.waitUntil(lambda: any("No new piece can reach 3 cells" in problem for problem in editor.problems()))


def test_weights_and_scripted_refills_are_set_in_the_inspector(board):
    board.type(board.fields["weights"].numbers[1].boxes[0], "7")
    assert board.root.weights == (1, 7, 1, 1, 1, 1)
    edits.add(board.document, script := Refills.create("Script"), board.root)
    board.select("Script")
    board.type(board.fields["pieces"].box, "R o-")
    board.type(board.fields["pieces"].box, "r nonsense")
    board.fields["pieces"].menu.actions()[1].trigger()
    assert script.pieces == "r o- $"


def test_the_view_makes_room_for_scripted_refills(board):
    edits.add(board.document, Refills.create(), board.root)
    board.type(board.fields["pieces"].box, "r o y g b p")
    assert board.page.view.visible_area.top() < -1.6 * board.level_editor.lattice.size


def test_in_try_mode_a_lessons_words_are_in_view_and_cover_no_cell(board):
    edits.add(board.document, step := TutorialStep.create("Step"), board.root)
    edits.set_property(board.document, step, "text", "Swap two pieces to make a row of three, and watch what falls.")
    board.keys("T")
    board.hover((-9, -9))
    bubble, view = board.level_editor.bounds, board.page.view
    assert view.visible_area.contains(bubble)
    image = view.viewport().grab().toImage()
    x = view.mapFromScene(bubble.center()).x()
    rows = [y for y in range(image.height()) if image.pixelColor(x, y).name() == CREAM]
    assert view.mapFromScene(bubble.topLeft()).y() < rows[0] < board.pixel(QPointF(0, 0)).y()
