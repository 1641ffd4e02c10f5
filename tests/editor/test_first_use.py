"""Small things that a newcomer tries at once."""

import shutil
import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from ofrenda.i18n import choose_language
from ofrenda_editor.shell.export.report import size_text
from ofrenda_editor.shell.manual import ManualWindow
from ofrenda_editor.widgets.plain import ElidedComboBox
from tests.editor.conftest import WORLD
from tests.editor.driver import LEFT, RIGHT
from tests.editor.test_tiles import SHIFT, drag_sheet
from tests.support import SAMPLE, node_text


def test_the_arrows_choose_a_new_scenes_kind_while_its_name_is_typed(board):
    board.keys("Ctrl+N")
    name = board.dialog.findChild(QLineEdit)
    QTest.keyClicks(name, "crypt")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(name, key)
    assert (board.document.path, board.root.type_name) == ("crypt.scene.toml", "World")


def test_a_worlds_music_has_its_picker_before_any_board_is_opened():
    code = """
from ofrenda.theme.table import MediaName
from ofrenda_editor.fields.catalogue import _CORE_FIELDS
assert MediaName in _CORE_FIELDS
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_choice_that_is_too_long_ends_in_an_ellipsis(themed, qtbot):
    qtbot.addWidget(box := ElidedComboBox())
    box.addItem("Calaca de Cartón")
    shown = []
    for width in (300, 90):
        box.setFixedWidth(width)
        shown.append(box.shown().currentText)
    assert (shown[0], shown[1][:3], shown[1][-1]) == ("Calaca de Cartón", "Cal", "…")


def test_the_manual_says_when_nothing_is_found_and_escape_closes_it(editor):
    editor.keys("F1")
    manual = editor.window.findChild(ManualWindow)
    said = []
    for words in ("xyzzy", "prefab"):
        manual.search.setText(words)
        said.append(manual.nothing.isVisible())
    manual.activateWindow()
    assert QTest.qWaitForWindowActive(manual)
    QTest.keyClick(manual.search, Qt.Key.Key_Escape)
    assert (said, manual.isVisible()) == ([True, False], False)


def test_sizes_have_a_decimal_point_in_spanish_like_every_other_number():
    choose_language("es")
    assert size_text(3200) == "3.2 kB"


def test_the_inspector_opens_the_level_of_an_altar(editor, folder):
    altar = node_text("altar", "Altar", position=[80, 80], to="board.scene.toml")
    (folder / "world.scene.toml").write_text(WORLD + altar)
    editor.window.projects.open(folder / "world.scene.toml")
    editor.select("altar")
    QTest.mouseClick(editor.fields["to"].go, LEFT)
    assert editor.document.path == "board.scene.toml"


def test_a_tileset_of_separate_pictures_shows_them_and_its_walls_can_be_marked(editor, tmp_path):
    editor.window.projects.open(shutil.copytree(SAMPLE, tmp_path / "sample"))
    panel = editor.window.docks.panels["tileset"].bring_up()
    assert (panel.file.path, panel.file.image) == ("art/edificios.tileset.toml", "")
    sheet, corners = panel.canvas.grab().toImage(), (panel.canvas.area(n).topLeft().toPoint() for n in (1, 2))
    blue, yellow = (sheet.pixelColor(corner.x() + 6, corner.y() + 31) for corner in corners)  # two houses' walls
    assert (blue.blue() > blue.red(), yellow.red() > yellow.blue()) == (True, True)
    drag_sheet(panel, 1, 12, button=RIGHT, modifiers=SHIFT)
    drag_sheet(panel, 21, 25)  # the last is 21
    assert panel.file.tileset.solid == (*range(3, 11), *range(13, 19), 21)
