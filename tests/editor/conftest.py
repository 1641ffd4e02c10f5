import pytest

from ofrenda_editor.widgets.theme import apply_theme
from tests.editor.driver import Editor
from tests.support import board_text, node_text, world_text

BOARD = board_text("\n".join([". . . . ."] * 5), node_text("goal", "ScoreGoal"), colors=4)
WORLD = world_text(" ".join(["." * 12] * 8), node_text("start", "PlayerStart", position=[16, 16]))


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "project.toml").write_text('format = 1\nname = "Test"\nmain_scene = "board.scene.toml"\n')
    (folder / "board.scene.toml").write_text(BOARD)
    (folder / "world.scene.toml").write_text(WORLD)
    return folder


@pytest.fixture
def start_editor(themed, qtbot):
    started = []

    def start():
        started.append(Editor())
        return started[-1]

    yield start
    for editor in started:
        editor.finish()
        assert editor.unexpected == []


@pytest.fixture
def editor(start_editor):
    return start_editor()


@pytest.fixture
def board(editor, folder):
    editor.window.projects.open(folder)
    return editor


@pytest.fixture
def world(editor, folder):
    editor.window.projects.open(folder / "world.scene.toml")
    return editor


@pytest.fixture
def open_board(editor, folder):
    """Opens a board with the given grid."""

    def open_with(grid, **properties):
        (folder / "board.scene.toml").write_text(board_text(grid, node_text("goal", "ScoreGoal"), **properties))
        editor.window.projects.open(folder)
        return editor

    return open_with
