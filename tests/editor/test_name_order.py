"""Names sort as numbers wherever they are listed."""

import json

import pytest
from PySide6.QtWidgets import QListWidget

from ofrenda.game.opening import open_path
from ofrenda.replay.suite import replay_files
from ofrenda.scene.name_order import by_name
from ofrenda.scene.storage import Overlay
from ofrenda_editor.panels.filesystem import FileSystemTree
from tests.exchange.export_support import ofrenda

LEVELS = ["Pack 2/level 9.scene.toml", "Pack 2/Level 10.scene.toml", "pack 10/1.scene.toml", "pack 10/02.scene.toml"]
BOARD = "format = 1\ntype = \"MatchBoard\"\ngrid = '''\n. . . .\n. . . .\n. . . .\n'''\n"


@pytest.fixture
def game(tmp_path):
    for path in LEVELS:
        (tmp_path / "game" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / path).write_text(BOARD)
    (tmp_path / "game/project.toml").write_text(f'format = 1\nmain_scene = "{LEVELS[0]}"\n')
    return tmp_path / "game"


def test_no_two_names_tie():
    names = ["1", "01a", "A", "a", "a01", "a1", "a1b", "a2", "a10", "a²", "b"]
    assert by_name(reversed(names)) == by_name(names) == names


def test_files_replays_and_the_output_of_commands(game):
    files = open_path(game).project.files
    assert files.paths() == Overlay(files, {}).paths() == [*LEVELS, "project.toml"]
    output = ofrenda("check", game, "--json")
    named = [json.loads(line)["file"] for line in output.splitlines()]
    assert list(dict.fromkeys(named)) == [str(game / path) for path in LEVELS]
    for number in (10, 9):
        (game / f"{number}.replay.toml").touch()
    assert [file.name for file in replay_files(game)] == ["9.replay.toml", "10.replay.toml"]


def test_filesystem_and_quick_open(editor, game):
    editor.window.projects.open(game)
    items = editor.window.findChild(FileSystemTree).items_by_path
    assert [path for path in items if path in LEVELS] == LEVELS
    assert [path for path in items if path.lower() in ("pack 2", "pack 10")] == ["Pack 2", "pack 10"]
    editor.run("scene.quick_open")
    chooser = editor.dialog.findChild(QListWidget)
    assert [chooser.item(row).text().splitlines()[-1] + ".scene.toml" for row in range(4)] == LEVELS
    editor.dialog.reject()
