import errno
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from PySide6.QtCore import QFile
from PySide6.QtWidgets import QLineEdit

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.document import file_commands, files
from ofrenda_editor.shell.export.preset_list import PresetList
from ofrenda_editor.widgets.form import Chooser
from tests.editor.conftest import WORLD
from tests.editor.support import answer, choose_file, drop, on_disk
from tests.scene.test_prefabs import instance
from tests.support import SAMPLE
from tests.systems import needs_any_name

LAMP = "format = 1\ntype = \"ImageLayer\"\nimage = '../art/Sheet.png'  # my lamp\n"


@pytest.fixture
def game(editor, folder, source):
    """A world that instances a prefab, which shows a picture, which a tileset uses too; and a replay of the world."""
    texts = {
        "art/Sheet.png": source("x", b"").with_name("Sheet.png").read_bytes(),
        "art/sheet.tileset.toml": b'format = 1\r\nimage = "Sheet.png"\r\ntile_size = 8\r\n',
        "parts/lamp.scene.toml": LAMP.encode(),
        "world.scene.toml": (WORLD + instance("lamp", "parts/lamp")).encode(),
        "run.replay.toml": b'format = 1\nscene = "world.scene.toml"\n',
    }
    for path, data in texts.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(data)
    editor.window.projects.open(folder / "world.scene.toml")
    return editor


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def errors(folder):
    return [problem for problem in check(open_path(folder)) if problem.is_error]


def test_renaming_a_picture_mends_only_the_words_that_name_it(game, folder):
    choose_file(game, "art/Sheet.png")
    game.keys("F2")
    answer(game, "luz")
    assert (folder / "parts/lamp.scene.toml").read_text() == LAMP.replace("'../art/Sheet.png'", '"../art/luz.png"')
    assert (folder / "art/sheet.tileset.toml").read_bytes() == b'format = 1\r\nimage = "luz.png"\r\ntile_size = 8\r\n'
    assert (game.document.scene.node("lamp").image, errors(folder), game.document.is_modified) == (
        "art/luz.png",
        [],
        False,
    )


def test_dragging_an_open_scene_into_a_folder_keeps_its_unsaved_edits_and_undo_moves_it_back(game, folder):
    before, tree = contents(folder), game.window.docks.files
    game.drag((3, 3))
    drop(game, "world.scene.toml", tree.viewport(), tree.visualItemRect(tree.items_by_path["art"]).center())
    assert (game.document.path, game.document.is_modified, game.node("walls").tiles[3, 3]) == (
        "art/world.scene.toml",
        True,
        1,
    )
    assert game.node("lamp").inheritance.reference == "../parts/lamp.scene.toml"
    assert (b"art/world.scene.toml" in (folder / "run.replay.toml").read_bytes(), errors(folder)) == (True, [])
    game.keys("Ctrl+Z")
    assert (contents(folder), game.document.path, game.node("walls").tiles[3, 3]) == (before, "world.scene.toml", 1)


def test_a_folder_is_made_and_another_moved_into_it_and_the_main_scene_follows_its_file(game, folder):
    choose_file(game, "")
    game.run("file.new_folder")
    answer(game, "assets")
    for path in ("art", "board.scene.toml"):
        choose_file(game, path)
        game.run("file.move")
        game.confirm("assets")
    assert (game.window.tabs.workspace.main_scene, errors(folder)) == ("assets/board.scene.toml", [])
    assert game.document.scene.node("lamp").image == "assets/art/Sheet.png"


def test_a_move_that_fails_halfway_changes_nothing(game, folder, monkeypatch):
    def full(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(folder)
    monkeypatch.setattr(Path, "rename", full)
    choose_file(game, "art/Sheet.png")
    game.run("file.rename")
    answer(game, "luz")
    assert ("No space left" in game.dialog.error.text(), contents(folder)) == (True, before)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("board", "there already"),
        ("../../out", "inside the project"),
        ("a:b", "none of"),
        ("AUX", "for a device"),
        ("Board", "one name"),
        ("Art/new", "one name"),
        ("rooms./a", "ends in a dot"),
        ("rooms /a", "ends in a dot"),
    ],
)
def test_a_name_that_is_taken_or_unfit_is_refused(game, folder, name, cause):
    before = contents(folder)
    for command in ("file.rename", "file.duplicate", "file.new_scene"):
        choose_file(game, "world.scene.toml")
        game.run(command)
        answer(game, name)
        assert cause in game.dialog.error.text()
        game.dialog.reject()
    assert contents(folder) == before


@needs_any_name
def test_an_unportable_name_can_be_corrected_and_that_undone(game, folder):
    (folder / "aux").mkdir()
    game.window.tabs.workspace.refresh()
    for old, typed, new in (("aux", unicodedata.normalize("NFD", "panteón"), "panteón"), ("art", "Art", "Art")):
        choose_file(game, old)
        game.run("file.rename")
        game.dialog.findChild(QLineEdit).setText(typed)
        game.confirm()
        assert new in game.window.tabs.workspace.folders
    game.keys("Ctrl+Z", "Ctrl+Z")
    assert game.window.tabs.workspace.folders == ["art", "aux", "parts"]


def test_a_move_beside_a_twin_is_refused(game, folder):
    (folder / "parts/sheet.png").touch()
    choose_file(game, "art/Sheet.png")
    game.run("file.move")
    game.answers = ["OK"]
    game.confirm("parts")
    assert ("one name" in game.asked[0], (folder / "art/Sheet.png").exists()) == (True, True)


@needs_any_name
def test_a_file_that_is_brought_in_gets_a_portable_name(folder, source):
    (folder / "Assets").mkdir()
    sources = [("aux.png", "a"), ("sky.png", "b"), ("Sky.png", "c"), ("SKY.png", "b")]
    paths = [files.copy_into_project(Folder(folder), source(*each), "assets") for each in sources]
    assert paths == ["Assets/aux_.png", "Assets/sky.png", "Assets/Sky_2.png", "Assets/sky.png"]


def test_save_as_refuses_an_unportable_name(game, folder):
    game.answers = [folder / "con.scene.toml", "OK"]
    game.run("scene.save_as")
    assert ("for a device" in game.asked[0], (folder / "con.scene.toml").exists()) == (True, False)


def test_a_new_projects_folder_keeps_the_marks_of_its_name(editor, home):
    editor.window.projects.welcome()
    editor.dialog.templates["blank"].click()
    editor.dialog.findChild(QLineEdit).setText("दीवाली")
    editor.confirm()
    assert editor.window.tabs.workspace.folder.root.name == "दीवाली"


def test_a_duplicate_is_a_scene_with_an_id_of_its_own(game, folder):
    choose_file(game, "world.scene.toml")
    game.keys("Ctrl+D")
    game.confirm()
    clone = on_disk(folder / "world_2.scene.toml")
    assert (clone.root.id.startswith("world-"), clone.root.name, clone.node("lamp").image) == (
        True,
        "world_2",
        "art/Sheet.png",
    )


def test_deleting_names_the_users_goes_to_the_trash_and_is_undone(game, folder, trash):
    before = contents(folder)
    choose_file(game, "parts/lamp.scene.toml")
    game.answers = ["Move to Trash"]
    game.keys("Del")
    assert "will break in these files:\nworld.scene.toml" in game.asked[0]
    assert (game.node("lamp").type_name, (trash / "files/lamp.scene.toml").read_text()) == (
        "Missing",
        LAMP,
    )
    game.keys("Ctrl+Z")
    assert (contents(folder), game.node("lamp").type_name) == (before, "ImageLayer")


def test_who_uses_this_lists_the_files_and_opens_one(game):
    choose_file(game, "art/Sheet.png")
    game.run("file.users")
    chooser = game.dialog.findChild(Chooser)
    assert [chooser.item(n).text() for n in range(chooser.count())] == ["art/sheet.tileset.toml", "parts/lamp"]
    game.confirm("lamp")
    assert game.document.path == "parts/lamp.scene.toml"


def test_a_picture_gets_a_thumbnail_and_the_files_are_filtered(game, qtbot):
    tree = game.window.docks.files
    qtbot.waitUntil(
        lambda: tree.items_by_path["art/Sheet.png"].icon(0).pixmap(24).toImage().pixelColor(1, 3).name() == "#ff0000"
    )
    game.type(game.window.docks.filesystem.findChild(QLineEdit), "lamp", confirm=False)
    assert list(tree.items_by_path) == ["", "parts", "parts/lamp.scene.toml"]


def test_a_file_dragged_on_to_its_field_is_taken(game):
    game.run("node.add")
    answer(game, "Image layer")
    box = game.fields["image"].box
    drop(game, "art/Sheet.png", box, box.rect().center())
    assert game.node("Image layer").image == "art/Sheet.png"


def delete(editor, *paths):
    tree = editor.window.docks.files
    choose_file(editor, paths[0])
    for path in paths[1:]:
        tree.items_by_path[path].setSelected(True)
    editor.answers.insert(0, "Move to Trash")
    editor.run("file.delete")


@pytest.fixture
def trash(home, monkeypatch):
    """On Linux it is the system's own, in the test's home. Elsewhere that would be the user's, so one stands in."""

    class StandIn:
        def __init__(self, name):
            self._name = name

        def fileName(self):
            return self._name

        def moveToTrash(self):
            (folder / "files").mkdir(parents=True, exist_ok=True)
            self._name = shutil.move(self._name, folder / "files")
            return True

    (folder := home / ".local/share/Trash").parent.mkdir(parents=True, exist_ok=True)
    if sys.platform != "linux":
        monkeypatch.setattr(file_commands, "QFile", StandIn)
    return folder


def test_deleting_three_files_is_one_undo_step(game, folder, trash):
    before = contents(folder)
    delete(game, "art", "board.scene.toml", "world.scene.toml")
    after = contents(folder)
    assert (len(before) - len(after), game.action("edit.undo").text()) == (4, "Undo: Delete 3 files")
    game.run("edit.undo")
    assert (contents(folder), contents(trash)) == (before, {})
    game.run("edit.redo")
    assert contents(folder) == after


def test_with_no_scene_open_undo_reaches_every_step_of_the_project(game, folder, trash):
    before = contents(folder)
    delete(game, "board.scene.toml")
    delete(game, "world.scene.toml")
    assert game.page is None
    game.run("edit.undo")
    game.run("edit.undo")
    assert contents(folder) == before


def test_where_the_trash_tells_no_location_undo_still_brings_files_back(game, folder, trash, tmp_path, monkeypatch):
    class Silent(file_commands.QFile):
        def fileName(self):
            return ""

    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "thesis.txt").write_text("mine")
    monkeypatch.chdir(elsewhere)
    monkeypatch.setattr(file_commands, "QFile", Silent)
    before = contents(folder)
    delete(game, "art", "board.scene.toml")
    game.run("edit.undo")
    assert (contents(folder), contents(elsewhere)) == (before, {"thesis.txt": b"mine"})


def test_if_the_trash_refuses_one_file_all_stay(game, folder, trash, monkeypatch):
    usual = file_commands.QFile

    class Refusing(QFile):
        def moveToTrash(self):
            return "world" not in self.fileName() and usual(self.fileName()).moveToTrash()

    monkeypatch.setattr(file_commands, "QFile", Refusing)
    before, game.answers = contents(folder), ["OK"]
    delete(game, "art", "board.scene.toml", "world.scene.toml")
    assert ("still here" in game.asked[1], contents(folder)) == (True, before)


def test_undoing_a_delete_after_the_trash_was_emptied_says_so(game, folder, trash):
    delete(game, "board.scene.toml")
    shutil.rmtree(trash)
    game.answers = ["OK"]
    game.run("edit.undo")
    assert "no longer in the trash" in game.asked[1]


def test_a_broken_file_that_mentions_what_moves_stops_the_move(game, folder):
    (folder / "broken.scene.toml").write_text('format = 1\nimage = "art/Sheet.png"\noops\n')
    before = contents(folder)
    choose_file(game, "art/Sheet.png")
    game.run("file.rename")
    answer(game, "luz")
    assert ("Correct it first" in game.dialog.error.text(), contents(folder)) == (True, before)


def test_a_rename_that_was_killed_is_undone_when_the_project_opens(editor, folder):
    before = contents(folder)
    killed_after_a_rename = """
import os, sys, pathlib
from ofrenda.scene.storage import Folder
from ofrenda_editor.document.files import move
pathlib.Path.rename = lambda old, new: os.rename(old, new) or os._exit(9)
move(Folder(pathlib.Path(sys.argv[1])), {"board.scene.toml": "a/b.scene.toml", "world.scene.toml": "a/w.scene.toml"})
"""
    assert subprocess.run([sys.executable, "-c", killed_after_a_rename, folder], check=False).returncode == 9
    assert (folder / "a/b.scene.toml").exists()
    editor.answers = ["OK"]
    editor.window.projects.open(folder)
    assert ("has been undone" in editor.asked[0], contents(folder)) == (True, before)
    assert editor.document.path == "board.scene.toml"


def test_a_first_scene_is_not_made_if_it_cannot_become_the_main_one(editor, folder, monkeypatch):
    def replace(source, target, replace=Path.replace):
        if target.name == "project.toml":
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(source, target)

    (folder / "project.toml").write_text("format = 1\n")
    editor.window.projects.open(folder)
    before = contents(folder)
    monkeypatch.setattr(Path, "replace", replace)
    editor.run("scene.new")
    answer(editor, "first")
    assert ("No space left" in editor.dialog.error.text(), contents(folder)) == (True, before)


def test_settings_presets_and_tilesets_keep_their_comments_unasked(game, folder):
    settings = b"# Ours\r\nformat = 1\r\nlast_win_rate = 40 # usual\r\nfirst_win_rate = 95  # easy\r\n"
    presets = b"format = 1\n# For the fair\n[presets.demo]\noutput = 'a'  # here\n"
    tileset = b"format = 1\ntile_size = 8 # small\nimage = 'Sheet.png'\n"
    for path, data in {"project.toml": settings, "export.toml": presets, "art/sheet.tileset.toml": tileset}.items():
        (folder / path).write_bytes(data)
    workspace = game.window.tabs.workspace
    workspace.refresh()
    workspace.edits.change_settings("Set the target curve", first_win_rate=80)
    assert (folder / "project.toml").read_bytes() == settings.replace(b"95", b"80")
    listed = PresetList(workspace)
    listed.set("output", "b")
    assert (folder / "export.toml").read_bytes() == presets.replace(b"'a'", b'"b"')
    game.window.files.open("art/sheet.tileset.toml")
    game.window.docks.panels["tileset"].bring_up()._write(lambda file: file.set("fit", False) or {}, "Fit")
    assert (folder / "art/sheet.tileset.toml").read_bytes() == tileset + b"fit = false\n"


def test_two_files_of_one_name_are_not_moved_into_one_folder(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "x.png").write_text(name)
    with pytest.raises(OfrendaError, match="the same name"):
        files.move(Folder(tmp_path), {"a/x.png": "x.png", "b/x.png": "x.png"})
    assert contents(tmp_path) == {"a/x.png": b"a", "b/x.png": b"b"}


def test_a_large_project_opens_folded_but_for_its_main_scene_and_a_filter_keeps_the_folds(editor, tmp_path):
    editor.window.projects.open(shutil.copytree(SAMPLE, tmp_path / "sample"))
    tree, unfolded = editor.window.docks.files, []
    for typed in ("", "polca", ""):
        tree.set_filter(typed)
        unfolded.append([path for path, item in tree.items_by_path.items() if item.childCount() and item.isExpanded()])
    assert unfolded == [["", "worlds"], ["", "music"], ["", "worlds"]]
