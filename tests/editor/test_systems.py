"""What Windows, macOS and Wayland do differently, acted out on whichever system runs the tests."""

import errno
import os
import plistlib
import subprocess
import sys
import time
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import PySide6
import pytest
from PySide6.QtCore import QFile, QFileSystemWatcher

from ofrenda import i18n
from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.junit import junit_report
from ofrenda.replay.suite import ReplayReport
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.document import file_commands
from ofrenda_editor.shell import shortcuts
from ofrenda_editor.transaction import write_files
from ofrenda_editor.widgets import actions
from tests.systems import needs_links


def access_denied():
    error = PermissionError(errno.EACCES, "Access is denied")
    error.winerror = 5
    return error


@pytest.fixture
def reader(monkeypatch):
    """Another program, which holds `a` open through that many attempts to replace it."""

    def hold(attempts):
        def replace(source, target):
            if Path(target).name == "a" and next(left, None) is not None:
                raise access_denied()
            real(source, target)

        left, real = iter(range(attempts)), os.replace
        monkeypatch.setattr(os, "replace", replace)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)

    return hold


@pytest.mark.parametrize("names", ["a", "ab"])
def test_a_save_waits_for_a_program_that_reads_the_file_for_a_moment(tmp_path, reader, names):
    reader(3)
    write_files(tmp_path, dict.fromkeys(names, b"new"))
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == dict.fromkeys(names, b"new")


def test_a_save_gives_up_on_a_file_that_stays_in_use(tmp_path, reader):
    reader(1000)
    with pytest.raises(OfrendaError, match="Access is denied"):
        write_atomically(tmp_path / "a", b"new")


def test_a_folder_is_not_watched_while_it_is_moved_or_deleted_and_is_again_afterwards(editor, folder, monkeypatch):
    def watched():
        watchers = editor.window.tabs.workspace.findChildren(QFileSystemWatcher)
        return {Path(each) for watcher in watchers for each in watcher.directories()}

    def rename(source, target):
        if any(each.is_relative_to(source) for each in watched()):
            raise access_denied()
        real(source, target)

    class Trashed(QFile):
        def moveToTrash(self):
            rename(self.fileName(), folder.with_name("trash"))
            return True

    (folder / "art/deep").mkdir(parents=True)
    editor.window.projects.open(folder)
    real, workspace = os.rename, editor.window.tabs.workspace
    monkeypatch.setattr(os, "rename", rename)
    monkeypatch.setattr(file_commands, "QFile", Trashed)
    workspace.edits.move({"art": "images"}, "Rename")
    assert folder / "images/deep" in watched()
    workspace.edits.trash(["images"])
    assert (folder.with_name("trash") / "deep").is_dir()


def test_junit_names_files_with_slashes():
    report = junit_report([ReplayReport(PureWindowsPath(r"replays\a.replay.toml"), json={"ok": True})])
    assert ElementTree.fromstring(report).find(".//testcase").get("file") == "replays/a.replay.toml"


def test_no_command_on_macos_has_keys_that_the_system_takes():
    taken = {"Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Shift+Q", "Ctrl+`"}
    usual = {keys for command in COMMANDS.values() for keys in command.keys}
    for name, command in COMMANDS.items():
        keys = set(command.keys_on("macos"))
        assert not keys & taken, name
        assert not (keys - set(command.keys)) & usual, name


def test_on_macos_backspace_deletes_and_the_list_of_keys_says_command(start_editor, folder, monkeypatch):
    for module in (actions, shortcuts):
        monkeypatch.setattr(module, "this_system", lambda: "macos")
    (editor := start_editor()).window.projects.open(folder)
    editor.window.tabs.open_scene("board.scene.toml")
    count = len(editor.root.children)
    editor.document.select([editor.root.children[-1]])
    editor.keys("Backspace")
    assert len(editor.root.children) == count - 1
    editor.keys("Shift+F1")
    assert editor.dialog.table.topLevelItem(1).text(1) == "⌘+click"


@pytest.mark.parametrize(
    ("settings", "spoken"), [(plistlib.dumps({"AppleLanguages": ["es-MX", "en"]}), "es"), (b"damaged", "en")]
)
def test_a_program_started_from_finder_speaks_the_systems_language(home, monkeypatch, settings, spoken):
    write_atomically(home / "Library/Preferences/.GlobalPreferences.plist", settings)
    with monkeypatch.context() as finder:
        for variable in ("OFRENDA_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            finder.delenv(variable, raising=False)
        finder.setattr(sys, "platform", "darwin")
        finder.setattr(i18n, "_system_locale", i18n._system_locale.__wrapped__)
        assert i18n.language() == spoken


@needs_links
def test_wayland_is_told_that_the_window_is_ofrendas_and_qt_finds_its_plug_ins_past_a_comma(tmp_path):
    (site := tmp_path / "Hello, World").mkdir()
    (site / "PySide6").symlink_to(Path(PySide6.__file__).parent)
    script = "from ofrenda.platforms.qt.application import application; print(application().desktopFileName())"
    variables = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *sys.path])}
    assert subprocess.check_output([sys.executable, "-c", script], env=variables, text=True) == "ofrenda\n"
