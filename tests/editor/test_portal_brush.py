"""The one brush for portals."""

from PySide6.QtCore import Qt

from tests.editor.driver import RIGHT


def portals(editor):
    return editor.node("Portals").marked()


def test_portals_are_dragged_out_or_clicked_end_by_end_and_get_their_own_letters(board):
    board.brush("PortalLayer")
    board.drag((0, 4), (1, 2), (2, 0))
    assert (portals(board), board.document.history.count()) == ({(0, 4): "A", (2, 0): "a"}, 1)
    board.drag((1, 4))
    board.drag((3, 0))
    assert portals(board) == {(0, 4): "A", (2, 0): "a", (1, 4): "B", (3, 0): "b"}

    board.drag((2, 0), (4, 0))  # an end is moved
    board.drag((3, 0), button=RIGHT)  # both ends are erased
    assert portals(board) == {(0, 4): "A", (4, 0): "a"}
    steps = board.document.history.count()
    board.drag((0, 4))
    board.drag((2, 2), (0, 4))
    assert (portals(board), board.document.history.count()) == ({(0, 4): "A", (4, 0): "a"}, steps)
    assert "one end of a portal at most" in board.page.notice.text()

    board.brush("r")
    board.drag((4, 0), modifiers=Qt.KeyboardModifier.ControlModifier)
    assert board.page.toolbox.brush.value == "PortalLayer"


def test_more_portals_than_letters_share_them_and_are_refused_if_they_would_cross(open_board):
    board = open_board("\n".join([" ".join("." * 9)] * 4))
    board.brush("PortalLayer")
    for column in range(1, 8):
        board.drag((column, 3), (column, 0))
    assert "".join(portals(board).values()) == "abcdefaABCDEFA"
    board.drag((0, 3), (8, 0))
    assert len(portals(board)) == 14
    assert "No letter is left" in board.page.notice.text()
