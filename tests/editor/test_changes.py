"""A change costs only what depends on it, and reaches everything that does."""

import pytest
from PySide6.QtWidgets import QUndoView

from ofrenda.audio.files import to_wav
from ofrenda.audio.synth import silence
from ofrenda.scene.project import scene_at
from ofrenda.scene.scene import Scene
from ofrenda.scene.storage import Folder
from ofrenda_editor.analysis.dependencies import DependencyCache
from tests.editor.conftest import BOARD
from tests.world.support import at, node, scene

LEVELS = [f"level_{n}.scene.toml" for n in range(6)]
THEME = 'format = 1\n[song]\nfile = "../song.wav"\n'


def wait_until_checked(editor, qtbot):
    workspace, listed = editor.window.tabs.workspace, editor.window.docks.problem_list
    workspace.refresh()
    qtbot.waitUntil(lambda: not (workspace.checks.is_busy or listed.is_busy))


def spy(monkeypatch, owner, name, describe):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(describe(*given)) or real(*given))
    return calls


@pytest.fixture
def game(editor, folder, qtbot):
    """A campaign of six boards with music. The campaign and three of them are open, the last in front."""
    stops = "".join(node(f"stop{n}", "LevelStop", [100 + 100 * n, 100], level=path) for n, path in enumerate(LEVELS))
    (folder / "map.scene.toml").write_text(f'format = 1\ntype = "Campaign"\n{stops}')
    (folder / "project.toml").write_text('format = 1\nmain_scene = "map.scene.toml"\n')
    (folder / "data").mkdir()
    (folder / "data/theme.toml").write_text(THEME)
    (folder / "song.wav").write_bytes(to_wav(silence(0.1)))
    for path in LEVELS:
        (folder / path).write_text(BOARD)
    editor.window.projects.open(folder)
    for path in LEVELS[:3]:
        editor.window.tabs.open_scene(path)
    wait_until_checked(editor, qtbot)
    return editor


@pytest.fixture
def refreshed_tabs(game):
    paths = []
    for document in game.window.tabs.workspace.documents:
        document.project_changed.connect(lambda path=document.path: paths.append(path))
    return paths


@pytest.fixture
def checked(game, monkeypatch):
    return spy(monkeypatch, Scene, "problems_by_node", lambda scene, project: scene.path)


def test_a_save_checks_and_redraws_no_other_scene(game, qtbot, monkeypatch, checked, refreshed_tabs):
    read = spy(monkeypatch, Folder, "read", lambda folder, path: path)
    row = game.window.docks.files.items_by_path[LEVELS[0]]
    game.brush("r")
    with qtbot.waitSignal(game.document.settled):
        game.drag((0, 0))
    game.run("scene.save")
    wait_until_checked(game, qtbot)
    assert (checked, refreshed_tabs) == ([LEVELS[2]], [])
    assert not {"song.wav", "data/theme.toml"} & set(read)
    assert game.window.docks.files.items_by_path[LEVELS[0]] is row


def test_a_setting_and_its_undo_check_and_redraw_no_scene(game, qtbot, checked, refreshed_tabs):
    rows = game.window.docks.files.items_by_path
    game.window.tabs.workspace.edits.change_settings("Rename", name="Altar", main_scene=LEVELS[0])
    assert rows[""].text(0) == "Altar"
    assert rows[LEVELS[0]].foreground(0) != rows[LEVELS[1]].foreground(0) == rows["map.scene.toml"].foreground(0)
    game.run("edit.undo")
    wait_until_checked(game, qtbot)
    assert (checked, refreshed_tabs, rows[""].text(0)) == ([], [], "game")


def test_a_tab_at_the_back_follows_the_tables_once_when_it_is_shown(game, refreshed_tabs):
    tabs = game.window.tabs
    for name in ("one", "two"):
        tabs.workspace.edits.rewrite("data/theme.toml", THEME.replace("[song]", f"[{name}]").encode(), "Edit")
    assert refreshed_tabs == [LEVELS[2]] * 2
    for path in (LEVELS[0], LEVELS[2], LEVELS[0]):
        tabs.open_scene(path)
    assert refreshed_tabs[2:] == [LEVELS[0]]
    assert game.fields["music"].box.findData("two") >= 0


def test_a_change_that_alters_no_choice_leaves_the_inspector_and_the_palette_alone(game):
    field, swatch = game.fields["music"], game.swatch("r")
    game.window.tabs.workspace.edits.rewrite("data/theme.toml", f"{THEME}volume = 5\n".encode(), "Volume")
    assert (game.fields["music"], game.swatch("r")) == (field, swatch)


def test_a_jump_in_history_is_followed_once(game):
    workspace, changes = game.window.tabs.workspace, []
    for name in "abcd":
        workspace.edits.change_settings("Rename", name=name)
    workspace.refreshed.connect(changes.append)
    game.window.docks.history.reveal()
    view = next(v for v in game.window.docks.history.content.findChildren(QUndoView) if v.stack() is workspace.history)
    view.setFocus()
    game.keys("Home", "Down")
    assert [change.paths for change in changes] == [{"project.toml"}] * 2
    assert workspace.name == "a"


def test_a_stops_levels_are_listed_only_when_the_picker_opens(game):
    game.window.tabs.open_scene("map.scene.toml", "stop1")
    box = game.fields["level"].box
    assert [box.itemText(n) for n in range(box.count())] == ["None", LEVELS[1]]
    game.pick(box, LEVELS[4])
    assert game.document.selection[0].level == LEVELS[4]


@pytest.mark.parametrize(
    ("text", "words"), [(None, "is missing"), ('format = 1\ntype = "Chest"\n', "names a scene that is not a level")]
)
def test_a_campaign_at_the_back_learns_what_became_of_a_level(game, folder, qtbot, text, words):
    if text:
        (folder / LEVELS[5]).write_text(text)
    else:
        (folder / LEVELS[5]).unlink()
    qtbot.waitUntil(lambda: words in "".join(game.problems()))
    (folder / LEVELS[5]).write_text(BOARD)
    qtbot.waitUntil(lambda: words not in "".join(game.problems()))


def test_what_was_read_while_a_file_was_briefly_away_is_forgotten(game, folder, tmp_path):
    workspace = game.window.tabs.workspace
    (folder / "new.scene.toml").write_text(BOARD)
    workspace.refresh()
    (folder / "new.scene.toml").rename(tmp_path / "away")
    assert not scene_at("new.scene.toml", workspace.project)
    (tmp_path / "away").rename(folder / "new.scene.toml")
    workspace.refresh()
    assert scene_at("new.scene.toml", workspace.project)


@pytest.mark.parametrize("town_is_open", [False, True])
def test_problems_names_an_arrival_that_another_tab_has_deleted_and_not_saved(editor, folder, qtbot, town_is_open):
    door = node("door", "Exit", at(2), to="crypt.scene.toml", arrival="marker-k3f9x2qa")
    (folder / "world.scene.toml").write_text(scene("...", at(0), door))
    (folder / "crypt.scene.toml").write_text(
        scene("...", at(0), node("marker-k3f9x2qa", "Marker", at(1), name="Stairs"))
    )
    for name in ("world", "crypt") if town_is_open else ("crypt",):
        editor.window.projects.open(folder / f"{name}.scene.toml")
    wait_until_checked(editor, qtbot)

    def is_listed():
        return "It was called `Stairs`" in "".join(editor.problems())

    editor.select("Stairs")
    editor.run("node.delete")
    qtbot.waitUntil(is_listed)
    editor.run("edit.undo")
    qtbot.waitUntil(lambda: not is_listed())
    editor.run("edit.redo")
    qtbot.waitUntil(is_listed)
    editor.answers = ["Don't Save"]
    editor.run("scene.close")
    qtbot.waitUntil(lambda: not is_listed())


def test_problems_sees_what_an_unsaved_prefab_does_to_a_closed_scene(editor, folder, qtbot):
    (folder / "room.scene.toml").write_text('format = 1\ntype = "Group"\n' + node("post", "Marker", at(0), name="Post"))
    placed = '\n[nodes.room]\ninstance = "room.scene.toml"\n[nodes."room/post"]\nposition = [48, 16]\n'
    (folder / "world.scene.toml").write_text(scene("...", at(0), placed))
    editor.window.projects.open(folder / "room.scene.toml")
    wait_until_checked(editor, qtbot)
    assert "no longer has this node" not in "".join(editor.problems())
    editor.select("Post")
    editor.run("node.delete")
    qtbot.waitUntil(lambda: "no longer has this node" in "".join(editor.problems()))


def test_a_value_that_caught_an_error_depends_on_its_cause():
    cache = DependencyCache()

    def fail():
        cache.note("file")
        raise ValueError

    def recover():
        with pytest.raises(ValueError):  # noqa: PT011
            cache.get("inner", fail)

    cache.get("outer", recover)
    cache.get("other", lambda: cache.note("another file"))
    assert cache.invalidate(["file"]) == {"file", "outer"}
    assert ("outer" in cache, "other" in cache) == (False, True)
