"""Patterns, powers, combinations, effects and the theme, edited in the Data panel."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog, QLineEdit

from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.scene.tables import TABLES
from ofrenda_editor.widgets.plain import ScrollPane
from tests.editor.driver import LEFT, RIGHT
from tests.view.test_theme import png

BLOCK = "o y g b o\ng r r y g\no r r b o\ng b o y g\no y g b o"


def open_table(editor, title, new_row=None):
    panel = editor.window.docks.panels["data"].bring_up()
    editor.pick(panel.chooser, title)
    if new_row:
        editor.run("row.add")
        editor.type(editor.dialog.findChild(QLineEdit), new_row)
    return panel


def draw(panel, key, *cells, button=LEFT):
    for cell in cells:
        grid = panel.form.fields[key].grid
        QTest.mouseClick(grid, button, pos=grid.cell_area(cell).center().toPoint())


def test_a_drawn_pattern_lights_up_on_the_open_board_at_once_and_is_undone(open_board, folder):
    editor = open_board(BLOCK)
    panel = open_table(editor, "Patterns", "block")
    draw(panel, "mask", (4, 3), (3, 4), (4, 4))
    draw(panel, "mask", (4, 4), button=RIGHT)
    editor.pick(panel.form.fields["makes"].box, "Veladora Explosiva")
    (found,) = editor.level_editor.preview.matches
    assert (found.match.pattern, found.match.at, found.ghost) == ("block", (2, 2), "r*")
    assert panel.preview.caption == "Block → Veladora Explosiva"
    assert "mask = '''\nx x\nx X\n'''" in (folder / "data/patterns.toml").read_text()
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert editor.level_editor.preview.matches[0].ghost is None
    assert panel.form.fields["mask"].grid.text() == "X x\nx x"


def test_the_form_of_a_pattern_fits_its_narrowest_pane(board):
    panel = open_table(board, "Patterns", "block")
    draw(panel, "mask", (4, 3), (3, 4), (4, 4))
    board.pick(panel.form.fields["makes"].box, "Veladora Explosiva")
    assert panel.form.fields["at_swap"].isVisible()
    assert panel.form.minimumSizeHint().width() <= panel.findChild(ScrollPane).minimumWidth() - 16


def test_a_pattern_is_drawn_by_keys_and_its_preview_says_when_another_outranks_it(board):
    panel = open_table(board, "Patterns", "long")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Space) * 3:
        QTest.keyClick(panel.form.fields["mask"].grid, key)
    assert panel.preview.caption == "Row of 4 takes this shape: raise the priority"


def test_a_drawn_power_joins_the_palette_and_a_pair_is_given_its_own(board):
    panel = open_table(board, "Specials", "saltire")
    draw(panel, "area", (2, 2), (4, 4))
    QTest.keyClick(panel.form.fields["rays"].box, Qt.Key.Key_Space)
    assert panel.preview.caption == "Saltire hits 7 pieces"
    for brush, cell in (("r:saltire", (2, 2)), ("@", (3, 2))):
        board.brush(brush)
        board.drag(cell)
    board.hover((2, 2))
    assert set(board.level_editor.reach().waves) == {(n, n) for n in range(5)}

    panel = open_table(board, "Combinations", "everything")
    for key, choice in (("first", "Saltire"), ("second", "Copal Arcoíris"), ("power", "The whole board")):
        board.pick(panel.form.fields[key].box, choice)
    events = board.root.start(board.document.project, 0).tick([Swap((2, 2), (3, 2))])
    assert len(next(event.cells for event in events if event.type == "cleared")) == 25


def test_an_effects_preview_plays_and_follows_its_colours(board, monkeypatch):
    def blast():
        panel.preview.advance(1.4 - panel.preview.time)
        return panel.preview.grab().toImage()

    panel = open_table(board, "Board effects")
    usual = blast()
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#00ffff"))
    QTest.mouseClick(panel.form.fields["colors"].adder, LEFT)
    assert board.document.project.table(TABLES["effects"])["striped_horizontal"].colors == ("#00ffff",)
    assert blast() != usual
    QTest.mouseClick(panel.form.fields["colors"].remover, LEFT)
    assert blast() == usual


@pytest.mark.parametrize("name", ["patterns", "specials", "combinations", "effects"])
def test_every_built_in_row_has_a_preview(board, name):
    preview, project = open_table(board, TABLES[name].title).preview, board.document.project
    for row in project.table(TABLES[name]).values():
        preview.show_row(row, project)
        assert preview.caption.startswith(row.title) if name == "patterns" else preview.animation.effects
        preview.grab()


def test_a_theme_changes_the_open_board_at_once(open_board, folder):
    (folder / "own.png").write_bytes(png("lime"))
    editor = open_board(BLOCK)
    panel = open_table(editor, "Theme", "apple")
    editor.pick(panel.form.fields["replaces"].box, "pieces/r")
    editor.pick(panel.form.fields["file"].box, "own.png")
    for picture in (editor.cell_image((1, 1)), panel.preview.grab().toImage()):
        assert picture.pixelColor(picture.width() // 2, picture.height() // 2).name() == "#00ff00"
