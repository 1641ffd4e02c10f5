"""Work is never lost."""

import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QGuiApplication

from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.shell.preferences import Preferences
from tests.editor.conftest import BOARD
from tests.editor.support import answer, on_disk
from tests.support import ROOT

DOOMED = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from ofrenda.platforms.qt.application import application
app = application()
from tests.editor.driver import Editor
editor = Editor()
editor.window.projects.open(Path(sys.argv[1]))
editor.brush("r")
editor.drag((0, 0), (1, 0))
def die_once_kept():
    if list(editor.window.autosave.recovery.folder.glob("*.recovery")):
        os._exit(9)
watch = QTimer(interval=50, timeout=die_once_kept)
watch.start()
app.exec()
"""


def kept(editor):
    return list(editor.window.autosave.recovery.folder.glob("*.recovery"))


def leave_behind(editor, folder):
    """What a killed editor leaves, without the wait for one."""
    editor.window.projects.open(folder)
    editor.brush("r")
    editor.drag((0, 0))
    recovery = editor.window.autosave.recovery
    recovery.flush()
    (dead := recovery.folder.with_name("dead")).mkdir()
    (dead / "a.recovery").write_bytes(kept(editor)[0].read_bytes())
    editor.answers = ["Don't Save"]
    editor.window.close()


def test_after_kill_9_the_edits_are_offered_back_and_the_original_is_untouched(start_editor, folder):
    assert subprocess.run([sys.executable, "-c", DOOMED, folder], cwd=ROOT, timeout=120, check=False).returncode == 9
    editor = start_editor()
    editor.answers = ["Recover"]
    editor.window.projects.open(folder)
    assert ("board.scene.toml" in editor.asked[0], editor.grid[0], editor.document.is_modified) == (
        True,
        "r r . . .",
        True,
    )
    assert ((folder / "board.scene.toml").read_text(), len(kept(editor))) == (BOARD, 1)
    editor.keys("Ctrl+Z")
    assert (editor.grid[0], editor.window.autosave.recovery.recovery_files()) == (". . . . .", [])


def test_saving_recovered_edits_asks_before_it_replaces_a_file_that_changed_meanwhile(start_editor, folder):
    leave_behind(start_editor(), folder)
    (folder / "board.scene.toml").write_text(pulled := BOARD.replace(". . . . .", "g . . . .", 1))
    editor = start_editor()
    editor.answers = ["Recover", "Cancel"]
    editor.window.projects.open(folder)
    editor.run("scene.save")
    assert ("Overwrite" in editor.asked[1], (folder / "board.scene.toml").read_text()) == (True, pulled)


def test_the_open_tabs_are_remembered_before_the_editor_closes(board, qtbot):
    board.window.tabs.open_scene("world.scene.toml")
    qtbot.waitUntil(lambda: any("world.scene.toml" in tabs for tabs in Preferences().recent().values()))


def test_edits_are_kept_while_the_designer_never_pauses_and_forgotten_once_saved(board, qtbot):
    board.brush("r")
    board.drag((0, 0))

    def paint_on():
        board.drag((1, 1))
        board.keys("Ctrl+Z")
        return bool(kept(board))

    qtbot.waitUntil(paint_on, timeout=60_000)
    board.keys("Ctrl+S")
    qtbot.waitUntil(lambda: not kept(board))


def test_a_second_editor_does_not_take_the_edits_of_one_that_is_alive(board, start_editor, folder):
    board.drag((0, 0))
    board.window.autosave.recovery.flush()
    start_editor().window.projects.open(folder)  # any question fails the test
    assert len(kept(board)) == 1
    board.run("scene.save")  # or the question on closing might be put to the other editor's driver


def test_leftovers_wait_if_asked_to_and_outlive_their_original(start_editor, folder):
    leave_behind(start_editor(), folder)
    (later := start_editor()).answers = ["Ask Me Next Time"]
    later.window.projects.open(folder)
    later.window.close()
    (folder / "board.scene.toml").write_text("<<<<<<< HEAD\n")
    (last := start_editor()).answers = ["Recover"]
    last.window.projects.open(folder)
    assert "its file has changed since" in last.asked[0]
    assert (last.document.path, last.grid[0]) == ("board_2.scene.toml", "r . . . .")
    assert (folder / "board.scene.toml").read_text() == "<<<<<<< HEAD\n"


def test_an_unexpected_exception_keeps_the_edits_shows_a_report_and_leaves_the_editor_up(board, qtbot, monkeypatch):
    board.drag((0, 0))
    monkeypatch.setattr(sys, "excepthook", board.window.crash_handler.handle_exception)
    monkeypatch.setattr(board.page.view, "frame", lambda area: 1 / 0)
    board.answers = ["Copy the Report"]
    board.run("view.fit")
    assert len(kept(board)) == 1
    qtbot.waitUntil(lambda: "ZeroDivisionError" in QGuiApplication.clipboard().text())
    assert ("Traceback" in QGuiApplication.clipboard().text(), board.window.isVisible()) == (True, True)


@pytest.mark.parametrize(("choice", "moves", "corner"), [("Reload", 31, "."), ("Keep Mine", 20, "r")])
def test_a_file_that_changes_under_unsaved_edits_is_asked_about_once(board, folder, qtbot, choice, moves, corner):
    board.brush("r")
    board.drag((0, 0))
    board.answers = [choice]
    (folder / "board.scene.toml").write_text(BOARD.replace("colors", "moves = 31\ncolors"))
    qtbot.waitUntil(lambda: len(board.asked) == 1)
    (folder / "other.txt").write_text("")
    qtbot.waitUntil(lambda: "other.txt" in board.window.docks.files.items_by_path)
    assert (board.root.moves, board.grid[0][0], board.document.is_modified) == (moves, corner, choice != "Reload")
    if choice == "Reload":
        board.keys("Ctrl+Z")
        assert (board.root.moves, board.grid[0][0], board.document.is_modified) == (20, "r", True)


@pytest.mark.parametrize("has_edits", [False, True])
def test_saving_and_running_never_overwrite_a_background_tab_that_git_has_just_changed(
    board, folder, has_edits, monkeypatch
):
    if has_edits:
        board.drag((0, 0))
    board.window.tabs.open_scene("world.scene.toml")
    board.drag((3, 3))
    monkeypatch.setattr(board.window.games.runner, "play_bytes", lambda game, options: None)
    (file := folder / "board.scene.toml").write_text(theirs := BOARD.replace("colors", "moves = 31\ncolors"))
    board.answers = ["Cancel", "Keep Mine"] if has_edits else []
    for command in ("scene.save", "run.project", "scene.save_all"):  # before the watcher has noticed
        board.run(command)
    assert file.read_text() == theirs


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_edit_changes_only_its_own_lines(editor, folder, line_end):
    file = folder / "world.scene.toml"
    file.write_bytes(before := write_scene(on_disk(file)).replace(b"\n", line_end.encode()))
    editor.window.projects.open(file)
    assert editor.document.to_bytes() == before
    editor.keys("S")
    editor.drag((0, 0), (1, 0))
    editor.keys("Ctrl+S")
    assert file.read_bytes() == before.replace(b"[16, 16]", b"[48, 16]")


def test_two_branches_that_add_nodes_and_levels_get_different_ids(start_editor, folder):
    ids, original = [], (folder / "world.scene.toml").read_bytes()
    for _ in range(2):
        (folder / "world.scene.toml").write_bytes(original)
        (editor := start_editor()).window.projects.open(folder / "world.scene.toml")
        editor.brush("Chest")
        editor.drag((1, 1), (8, 1))
        editor.keys("Ctrl+S", "Ctrl+N")
        ids += [node.id for node in editor.root.children[2:]]
        answer(editor, "new")
        ids += [node.id for node in editor.root.walk()]
        editor.keys("Ctrl+W")
        editor.window.close()
        (folder / "new.scene.toml").unlink()
    assert len(set(ids)) == len(ids) > 16


SCALED = """
import sys
from ofrenda.platforms.qt.application import application
app = application()
from ofrenda_editor.widgets import theme
theme.apply_theme(app)
from tests.editor.driver import Editor
from pathlib import Path
from PySide6.QtCore import QSize
editor = Editor()
editor.window.projects.open(Path(sys.argv[1]))
ratio = editor.window.devicePixelRatioF()
editor.swatch("r").grab()
size = QSize(32, 32)
for icon in (editor.swatch("r")._picture, editor.action("tool.pencil").icon()):
    print(round(icon.pixmap(size, ratio).width() / size.width(), 2))
"""


@pytest.mark.parametrize("scale", ["1.5", "2.0"])
def test_icons_have_a_pixel_for_each_of_the_screens(folder, scale):
    environment = os.environ | {"QT_SCALE_FACTOR": scale}
    said = subprocess.run(
        [sys.executable, "-c", SCALED, folder],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert said.stdout.split() == [scale, scale]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_window_fits_1366_by_768_with_every_dock_shown(start_editor, folder, language, monkeypatch):
    monkeypatch.setenv("OFRENDA_LANGUAGE", language)
    (editor := start_editor()).window.projects.open(folder / "world.scene.toml")
    editor.window.resize(1362, 736)
    for dock in editor.window.docks.all:
        dock.reveal()
        editor.activate()
        assert editor.window.size().toTuple() == (1362, 736), dock.objectName()


def test_a_tab_warns_while_its_file_is_broken_by_a_merge_or_gone(board, folder, qtbot):
    bar, file = board.window.tabs.bar, folder / "board.scene.toml"
    for spoil in (lambda: file.write_text("<<<<<<< HEAD\n" + BOARD), file.unlink):
        spoil()
        qtbot.waitUntil(lambda: "changed or deleted" in bar.tabToolTip(0))
        file.write_text(BOARD.replace(". . . . .", "g . . . .", 1))
        qtbot.waitUntil(lambda: "changed or deleted" not in bar.tabToolTip(0))
        assert board.grid[0] == "g . . . ."
