import shutil

import pytest
from PySide6.QtWidgets import QLineEdit

from ofrenda.game.opening import open_path
from ofrenda.problems import OfrendaError
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.checks import check
from ofrenda_editor.document import files
from ofrenda_editor.document.files import mended, mover
from ofrenda_editor.widgets.form import Chooser
from tests.editor.conftest import WORLD
from tests.editor.support import answer, choose_file, drop, on_disk
from tests.scene.test_prefabs import instance
from tests.support import SAMPLE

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
    before, write = contents(folder), files.write_atomically

    def failing(file, data):
        if file.name == "lamp.scene.toml":
            raise OfrendaError.at(file, "No space left on device.")
        write(file, data)

    monkeypatch.setattr(files, "write_atomically", failing)
    choose_file(game, "art/Sheet.png")
    game.run("file.rename")
    answer(game, "luz")
    assert ("No space left" in game.dialog.error.text(), contents(folder)) == (True, before)


@pytest.mark.parametrize(
    ("name", "cause"), [("board", "there already"), ("../../out", "inside the project"), ("a:b", "none of")]
)
def test_a_name_that_is_taken_or_unfit_is_refused(game, name, cause):
    choose_file(game, "world.scene.toml")
    game.run("file.rename")
    answer(game, name)
    assert cause in game.dialog.error.text()


def test_a_duplicate_is_a_scene_with_an_id_of_its_own(game, folder):
    choose_file(game, "world.scene.toml")
    game.keys("Ctrl+D")
    game.confirm()
    twin = on_disk(folder / "world_2.scene.toml")
    assert (twin.root.id.startswith("world-"), twin.root.name, twin.node("lamp").image) == (
        True,
        "world_2",
        "art/Sheet.png",
    )


def test_deleting_names_the_users_goes_to_the_trash_and_is_undone(game, folder, home):
    (home / ".local/share").mkdir(parents=True, exist_ok=True)
    before = contents(folder)
    choose_file(game, "parts/lamp.scene.toml")
    game.answers = ["Move to Trash"]
    game.keys("Del")
    assert "will miss it:\nworld.scene.toml" in game.asked[0]
    assert (game.node("lamp").type_name, (home / ".local/share/Trash/files/lamp.scene.toml").read_text()) == (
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
    answer(game, "ImageLayer")
    box = game.fields["image"].box
    drop(game, "art/Sheet.png", box, box.rect().center())
    assert game.node("ImageLayer").image == "art/Sheet.png"


def test_a_move_leaves_alone_a_name_that_looks_like_a_file():
    scene = b'name = "sky.png"\nimage = "sky.png"\n'
    moved = mended(scene, "a.scene.toml", mover({"a.scene.toml": "worlds/a.scene.toml"}))
    assert moved == b'name = "sky.png"\nimage = "../sky.png"\n'


def test_a_moved_recording_still_starts_at_the_same_scene_of_the_project():
    recording = b'start = "boards/a.scene.toml"\n'
    assert mended(recording, "r.replay.toml", mover({"r.replay.toml": "old/r.replay.toml"})) == recording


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
