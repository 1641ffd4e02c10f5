"""The editor goes on noticing changes on disk, whatever has been replaced."""

import shutil

import pytest

from tests.support import board_text, node_text
from tests.systems import needs_free_folders

PATH = "boards/deep/one.scene.toml"
FOLDERS = ("boards/deep", "boards", ".", "..")


def board_with(moves):
    return board_text("\n".join([". . . . ."] * 5), node_text("goal", "ScoreGoal"), moves=moves)


@pytest.fixture
def opened(editor, tmp_path):
    root = tmp_path / "above/game"
    (root / PATH).parent.mkdir(parents=True)
    (root / "project.toml").write_text(f'format = 1\nmain_scene = "{PATH}"\n')
    (root / PATH).write_text(board_with(5))
    editor.window.projects.open(root)
    return root


@pytest.mark.parametrize("replaced", [PATH, *(pytest.param(each, marks=needs_free_folders) for each in FOLDERS)])
@pytest.mark.parametrize("old_is", ["moved away", "deleted"])
def test_changes_are_noticed_in_what_has_replaced_a_file_or_a_folder(editor, opened, tmp_path, qtbot, replaced, old_is):
    target, copy = (opened / replaced).resolve(), tmp_path / "copy"
    (shutil.copytree if target.is_dir() else shutil.copy)(target, copy)
    (copy / (opened / PATH).relative_to(target)).write_text(board_with(6))
    if old_is == "moved away":
        target.rename(tmp_path / "old")
    elif target.is_dir():
        shutil.rmtree(target)
    copy.replace(target)
    qtbot.waitUntil(lambda: editor.root.moves == 6)
    (opened / PATH).write_text(board_with(7))
    qtbot.waitUntil(lambda: editor.root.moves == 7)
    (opened / "boards/deep/two.scene.toml").write_text(board_with(8))
    qtbot.waitUntil(lambda: "boards/deep/two.scene.toml" in editor.window.docks.files.items_by_path)


@needs_free_folders
def test_a_project_that_goes_and_comes_back_later_is_followed_again(editor, opened, tmp_path, qtbot):
    files = editor.window.docks.files
    opened.rename(tmp_path / "away")
    qtbot.waitUntil(lambda: PATH not in files.items_by_path)
    shutil.copytree(tmp_path / "away", opened)
    qtbot.waitUntil(lambda: PATH in files.items_by_path)
    (opened / PATH).write_text(board_with(7))
    qtbot.waitUntil(lambda: editor.root.moves == 7)
