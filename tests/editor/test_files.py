import errno
import os
import sys
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog, QLineEdit, QPushButton

from ofrenda.game.opening import open_path
from ofrenda.theme.skin import skin
from tests.editor.conftest import BOARD
from tests.editor.driver import LEFT
from tests.support import SAMPLE


def on_disk(path):
    target = open_path(Path(path))
    return target.project.load_scene(target.first_scene()).root


def test_the_sample_opens_as_the_users_own_copy_and_is_then_a_recent_project(start_editor, home):
    editor = start_editor()
    editor.window.projects.welcome()
    QTest.mouseClick(editor.dialog.sample, LEFT)
    editor.window.tabs.open_scene("boards/01_cempasuchil.scene.toml")
    original = (SAMPLE / editor.document.path).read_bytes()
    editor.drag((1, 1))
    editor.keys("Ctrl+S")
    copy = home / "Documents/Ofrenda/sample" / editor.document.path
    assert copy.read_bytes() != original == (SAMPLE / editor.document.path).read_bytes()
    editor.window.close()

    again = start_editor()
    again.window.projects.welcome()
    again.click_item(again.dialog.recent, again.dialog.recent.item(0))
    assert again.root.grid[1, 1] == "r"


def test_a_new_project_begins_as_the_template_that_is_chosen(editor):
    editor.window.projects.welcome()
    QTest.mouseClick(editor.dialog.templates["sample"], LEFT)
    editor.dialog.name.setText("Mi juego")
    editor.confirm()
    assert (editor.window.tabs.workspace.project.name, editor.document.path) == ("Mi juego", "worlds/pueblo.scene.toml")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows makes up a home for any name")
def test_a_new_project_is_refused_in_the_home_of_a_user_who_does_not_exist(editor):
    editor.window.projects.welcome()
    QTest.mouseClick(editor.dialog.templates["blank"], LEFT)
    dialog = editor.dialog
    dialog.place.setText("~Documents/games")
    dialog.accept_button.click()
    assert (dialog.isVisible(), dialog.error.text()) == (True, "Create it in: Give the full path of a folder.")


def test_a_new_project_gets_scenes_and_the_first_is_its_main_scene(editor, home):
    editor.window.projects.welcome()
    QTest.mouseClick(editor.dialog.templates["blank"], LEFT)
    editor.dialog.findChild(QLineEdit).setText("Mi juego")
    editor.confirm()
    for name, kind in (("maps/town", "World"), ("first", "Board")):
        editor.keys("Ctrl+N")
        editor.dialog.findChild(QLineEdit).setText(name)
        editor.confirm(f"{kind}\n")
    folder = home / "Documents/Ofrenda/Mi juego"
    assert (on_disk(folder).type_name, editor.root.type_name) == ("World", "MatchBoard")
    assert editor.window.windowTitle() == "first – Mi juego – Ofrenda"
    assert [page.document.problems for page in editor.window.tabs.pages()] == [[], []]


@pytest.mark.parametrize(
    ("name", "cause"), [("world", "there already"), ("../out", "inside the project"), ("", "Give a name")]
)
def test_a_new_scene_overwrites_nothing_and_stays_in_the_project(board, name, cause):
    board.keys("Ctrl+N")
    board.dialog.findChild(QLineEdit).setText(name)
    board.confirm()
    assert cause in board.dialog.error.text()


def test_filesystem_opens_scenes_and_sets_the_main_one_undoably(board, folder):
    files = board.window.docks.files
    board.click_item(files, files.items_by_path["world.scene.toml"], double=True)
    assert board.root.type_name == "World"
    board.run("file.make_main")
    assert on_disk(folder).type_name == "World"
    board.keys("Ctrl+Z")
    assert on_disk(folder).type_name == "MatchBoard"


def test_project_settings_rename_the_game(board, folder):
    board.run("project.settings")
    QTest.keyClicks(board.dialog.findChild(QLineEdit), "My ")
    QTest.keyClick(board.dialog.findChild(QLineEdit), Qt.Key.Key_Return)
    assert open_path(folder).project.name == "My Test"


def test_saving_takes_a_value_that_is_still_being_typed(board, folder):
    board.type(board.fields["moves"].boxes[0], "42", confirm=False)
    board.keys("Ctrl+S")
    assert (on_disk(folder).moves, board.document.is_modified) == (42, False)


def test_a_failed_save_keeps_the_file_the_edits_and_the_window(board, folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    board.drag((0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        board.answers = ["Save", "OK"]
        assert not board.window.close()
    assert "No space left" in board.asked[1]
    assert (folder / "board.scene.toml").read_text() == BOARD
    assert (board.grid[0][0], board.window.tabs.bar.tabText(0)) == ("r", "board (*)")


@pytest.mark.parametrize(
    ("answer", "closed", "saved"), [("Save", True, "r"), ("Don't Save", True, "."), ("Cancel", False, ".")]
)
@pytest.mark.parametrize("keys", ["Ctrl+W", "Ctrl+Q"])
def test_closing_with_unsaved_work_asks(board, folder, keys, answer, closed, saved):
    board.drag((0, 0))
    board.answers = [answer]
    board.keys(keys)
    assert (len(board.asked), board.page is None, on_disk(folder).grid[0, 0]) == (1, closed, saved)


def test_a_file_changed_outside_is_followed_if_clean_and_asked_about_if_not(board, folder, qtbot):
    file = folder / "board.scene.toml"
    file.write_text(BOARD.replace("colors = 4", "colors = 6"))
    qtbot.waitUntil(lambda: board.root.colors == 6)
    board.drag((0, 0))
    file.write_text(BOARD)
    board.answers = ["Cancel"]
    board.run("scene.save")  # with no turn of the event loop, in which the watcher might ask first
    assert ("changed on disk" in board.asked[0], file.read_text(), board.document.is_modified) == (True, BOARD, True)


def test_comments_are_dropped_only_by_a_save_that_has_said_so(editor, folder):
    (file := folder / "board.scene.toml").write_text(f"# mine\n{BOARD}")
    editor.window.projects.open(file)
    editor.keys("Ctrl+S")
    editor.drag((0, 0))
    editor.answers = ["Cancel"]
    editor.keys("Ctrl+S")
    assert ("comments" in editor.asked[0], file.read_text()) == (True, f"# mine\n{BOARD}")


def test_save_as_moves_the_tab_to_a_new_file(board, folder):
    board.drag((0, 0))
    board.answers = [folder / "other"]
    board.keys("Ctrl+Shift+S")
    assert (board.document.path, on_disk(folder / "other.scene.toml").grid[0, 0]) == ("other.scene.toml", "r")
    assert (folder / "board.scene.toml").read_text() == BOARD


def test_a_broken_scene_is_reported_and_left_alone(board, folder):
    (file := folder / "bad.scene.toml").write_text(BOARD.replace(". . . . .", ". ? . . .", 1))
    board.answers = [file, "OK"]
    board.keys("Ctrl+O")
    assert "bad.scene.toml:5\nUnknown token `?` at 1,0" in board.asked[0]
    assert board.document.path == "board.scene.toml"


def test_the_layout_is_remembered_and_can_be_reset(start_editor):
    editor = start_editor()
    editor.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, editor.window.docks.inspector)
    editor.window.close()
    window = (again := start_editor()).window
    assert window.dockWidgetArea(window.docks.inspector) == Qt.DockWidgetArea.LeftDockWidgetArea
    window.docks.palette.setFloating(True)
    again.run("layout.reset")
    again.activate()
    assert window.dockWidgetArea(window.docks.palette) == Qt.DockWidgetArea.RightDockWidgetArea
    assert not window.docks.palette.isFloating()
    assert window.dockWidgetArea(window.docks.inspector) == Qt.DockWidgetArea.RightDockWidgetArea


def test_the_editor_speaks_spanish(spanish, board):
    board.drag((0, 0))
    assert board.action("edit.undo").text() == "Deshacer: Pintar (Corazón rojo)"
    board.keys("Ctrl+Z")


def test_help_lists_the_keys(board):
    board.keys("Shift+F1")
    assert board.dialog.windowTitle() == "Keyboard Shortcuts"


def test_f6_plays_the_unsaved_scene_in_a_child_and_f8_stops_it(world, folder):
    before, runner = (folder / "world.scene.toml").read_text(), world.window.games.runner
    world.drag((3, 0))
    world.keys("F6")
    assert runner.process.waitForStarted()
    program, pid, game = runner.process.program(), runner.process.processId(), Path(runner.process.arguments()[-1])
    assert (program, on_disk(game).children[0].tiles[0, 3]) == (sys.executable, 1)
    assert (folder / "world.scene.toml").read_text() == before
    world.keys("F8")
    assert not psutil.pid_exists(pid)
    assert (game.exists(), world.action("run.stop").isEnabled()) == (False, False)


def test_f5_plays_the_main_scene_and_a_crash_is_reported(world, qtbot):
    world.keys("F5")
    process = world.window.games.runner.process
    assert on_disk(process.arguments()[-1]).type_name == "MatchBoard"
    world.answers = ["OK"]
    process.kill()
    qtbot.waitUntil(lambda: len(world.asked) == 1)
    assert world.asked[0].startswith("The game stopped unexpectedly")


def test_an_error_stops_play_and_says_why(world):
    world.drag((0, 0))
    world.answers = ["OK"]
    world.keys("F6")
    assert ("inside a wall" in world.asked[0], world.window.games.runner.process) == (True, None)


def test_a_scene_that_would_be_too_large_to_open_again_is_not_saved(board, folder, monkeypatch):
    before = (folder / "board.scene.toml").read_bytes()
    board.drag((1, 1))
    monkeypatch.setattr("ofrenda_editor.document.document.MAX_FILE_BYTES", 100)
    board.answers = ["OK"]
    board.keys("Ctrl+S")
    assert "larger than the limit" in board.asked[0]
    assert ((folder / "board.scene.toml").read_bytes(), board.document.is_modified) == (before, True)


def test_project_settings_colour_the_games_menus_at_once_and_undoably(board, monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#0044aa"))
    board.run("project.settings")
    next(each for each in board.dialog.findChildren(QPushButton) if each.text() == "#ffab2e").click()
    board.dialog.accept()
    assert skin().accent == "#0044aa"
    board.window.tabs.workspace.history.undo()
    assert skin().accent == "#ffab2e"
