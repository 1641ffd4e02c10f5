"""The palette: its search, its labels and its order."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.editor.test_board_tables import open_table


def found(editor):
    grid = editor.window.docks.palette.content.grid
    assert [swatch for swatch in grid.found if swatch.isVisible()] == grid.found
    return [swatch.brush.value for swatch in grid.found]


def test_a_search_narrows_the_palette_and_enter_takes_the_first_brush(board):
    palette, everything = board.window.docks.palette.content, found(board)
    board.keys("Ctrl+F")
    QTest.keyClicks(board.window.focusWidget(), "SKULL blue")
    assert found(board)[0] == "b"
    assert "r" not in found(board)
    assert not board.swatch("r").isVisible()
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    assert (board.page.toolbox.brush.value, found(board), board.page.view.hasFocus()) == ("b", everything, True)

    board.type(palette.search, "no such thing")
    assert (board.page.toolbox.brush.value, found(board)) == ("b", [])
    QTest.keyClick(palette.search, Qt.Key.Key_Escape)
    assert found(board) == everything


def test_labels_can_be_turned_off_and_stay_off(start_editor, folder):
    editor = start_editor()
    editor.window.projects.open(folder)
    assert (editor.swatch("#").words, editor.swatch("#").height()) == ("Hole", 64)
    editor.run("palette.labels")
    assert editor.swatch("#").height() == 36
    editor.window.close()
    assert not start_editor().action("palette.labels").isChecked()


def test_the_projects_own_things_come_first(editor, folder):
    (folder / "data").mkdir()
    (folder / "data/monsters.toml").write_text('format = 1\n[ghoul]\nname = "Ghoul"\n')
    editor.window.projects.open(folder / "world.scene.toml")
    first = editor.swatch(found(editor)[0])
    assert first.words == "Ghoul"
    assert first.y() < editor.swatch(found(editor)[1]).y()


def test_the_bottom_panel_is_put_away_and_comes_back_as_it_was(board, qtbot):
    dock, tabs = board.window.docks.panels["data"], board.window.tabs
    dock.reveal()
    qtbot.waitUntil(lambda: dock.is_up)
    height = tabs.height()
    board.keys("Ctrl+J")
    qtbot.waitUntil(lambda: tabs.height() > height + 200)
    board.keys("Ctrl+J")
    qtbot.waitUntil(lambda: dock.is_up and tabs.height() == height)


@pytest.mark.parametrize(
    ("query", "brush"),
    [
        ("bomb", "r*"),
        ("striped vertical", "r|"),
        ("tomb", "BlockerLayer:tomb"),
        ("tomb 2", "BlockerLayer:tomb:2"),
        ("clay", "BlockerLayer:1"),
        ("sun stone", "UnderlayLayer:sun_stone"),
    ],
)
def test_enter_takes_a_row_by_its_id_and_a_blocker_whole(board, query, brush):
    board.type(board.window.docks.palette.content.search, query)
    assert board.page.toolbox.brush.value == brush


def test_no_label_of_a_board_is_cut_short_in_spanish(spanish, board):
    swatches = board.window.docks.palette.content.swatches.values()
    assert [swatch.words for swatch in swatches if "…" in swatch.fitted_words()[1]] == []


def test_the_palette_keeps_its_place_when_a_table_is_edited(board):
    panel, palette = open_table(board, "Blockers"), board.window.docks.palette.content
    board.type(palette.search, "sun stone")
    QTest.qWait(20)
    top = palette.grid.y()
    board.type(panel.form.fields["name"].box, "Jelly")
    QTest.qWait(20)
    assert palette.swatches["UnderlayLayer:1"].words == "Jelly 1"
    assert palette.grid.y() == top < 0
