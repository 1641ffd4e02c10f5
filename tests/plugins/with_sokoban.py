"""Tests that need the example kind installed. `test_example_kind.py` runs them."""

import json
import shutil

import pytest
from click.testing import CliRunner
from PIL import Image
from PySide6.QtWidgets import QLineEdit

from ofrenda.game.opening import open_path
from ofrenda.game.state_words import StateWords
from ofrenda.graphics.geometry import Vec2
from ofrenda.plugins import Press
from ofrenda.view.bindings import KEY_MAP
from ofrenda_editor.cli import main
from tests.editor.conftest import editor, start_editor, themed  # noqa: F401 - fixtures
from tests.player.hands import Hands
from tests.player.support import GameWindow, Key, pick, press, run, show
from tests.support import ROOT, start

SCENE = "warehouse.scene.toml"


@pytest.fixture
def demo(tmp_path):
    return shutil.copytree(ROOT / "docs/example-kind/demo", tmp_path / "demo")


def ofrenda(*arguments, status=0):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def test_it_is_painted_checked_live_undone_and_saved(editor, demo, qtbot):  # noqa: F811
    editor.window.projects.open(demo)
    assert editor.document.problems == []
    before = editor.cell_image((1, 1))
    editor.brush("$")
    editor.drag((1, 1))
    editor.hover((5, 4))  # the brush's ghost would cover the cell
    assert editor.cell_image((1, 1)) != before
    qtbot.waitUntil(lambda: editor.problems() == ["The crate at 1,1 is stuck in a corner. Move it."])
    assert editor.level_editor.summary() == "Crates: 3 · Targets: 2"
    editor.keys("Ctrl+S")
    assert "# $ _ _ _ _ #" in (demo / SCENE).read_text()
    editor.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: editor.problems() == ["No problems."])
    assert editor.cell_image((1, 1)) == before


def test_new_scene_offers_it(editor, demo):  # noqa: F811
    editor.window.projects.open(demo)
    editor.keys("Ctrl+N")
    editor.dialog.findChild(QLineEdit).setText("second")
    editor.confirm("Sokoban\n")
    assert (editor.root.type_name, editor.root.extent, editor.document.problems) == ("Sokoban", (7, 5), [])


def test_check_names_the_line_of_an_unknown_token(demo):
    assert "0 errors, 0 warnings" in ofrenda("check", demo)
    (demo / SCENE).write_text((demo / SCENE).read_text().replace("@", "?"))
    assert f"{SCENE}:8: error" in ofrenda("check", demo, status=1)


def test_it_is_rendered_with_its_own_art(qapp, demo):
    ofrenda("render", demo / SCENE, "-o", demo / "out.png")
    image = Image.open(demo / "out.png")
    wall, floor, crate = (image.getpixel((64 * x + 32, 64 * y + 32)) for x, y in ((0, 0), (1, 1), (2, 2)))
    assert image.size == (7 * 64, 6 * 64)
    assert len({wall, floor, crate}) == 3


def test_its_replay_passes_and_tells_of_its_events_and_state(demo):
    result = json.loads(ofrenda("replay", demo / "warehouse.replay.toml", "--json"))
    assert [event["type"] for event in result["events"]] == [*["crate_pushed"] * 3, "won"]
    assert result["state"]["keeper"] == [4, 3]


def test_its_state_is_copied_and_hashed_from_the_declaration(demo):
    level = start((demo / SCENE).read_text())
    copy = level.copy()
    copy.tick([Press("right")])
    assert (level.moves, (2, 2) in level.crates, copy.hash() == level.hash()) == (0, True, False)
    copy.tick([Press("undo")])
    assert copy.hash() == level.hash()


def test_an_export_is_played_by_keyboard_and_its_recording_passes(qtbot, demo, tmp_path):
    ofrenda("export", demo, "-o", exported := tmp_path / "game.ofrenda")
    qtbot.addWidget(window := GameWindow(open_path(exported).project, SCENE, seed=1))
    show(window)
    window.game.pause()
    for key in (Key.Key_Right, Key.Key_Z, Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_Right):
        press(key)
        run(window, 0.1)
    run(window, 3)
    assert "Moves: 4" in window.menu.text
    assert "passed (won" in ofrenda("replay", window.session.report())


def test_it_is_played_with_a_gamepad_and_by_touch_with_only_its_own_button(qapp, demo):
    hands = Hands(open_path(demo).project, SCENE)
    hands.pad("right", "east")
    assert hands.game.presenter.controls() == "Stick: walk and push · B: undo"
    touch = hands.game.input.touch
    hands.tap((380, 300))
    hands.tap(touch.stick_home + Vec2(35, 25))
    assert list(touch.places) == ["undo"]
    hands.tap(touch.places["undo"].center)
    assert hands.recorded == ["press right", "press undo"] * 2


def test_its_button_can_be_given_another_key(qtbot, demo):
    qtbot.addWidget(window := GameWindow(open_path(demo).project, SCENE, seed=1))
    show(window)
    press(Key.Key_Escape)
    pick(window, "Settings", "Keys", "Undo a move")
    press(Key.Key_X)
    assert KEY_MAP.changes() == {"undo": "X"}
    KEY_MAP.load({})


def test_it_is_written_as_json_for_other_engines(demo):
    ofrenda("export", demo / SCENE, "-o", demo / "out.json")
    assert "@" in (demo / "out.json").read_text()


def test_its_own_labels_come_before_those_of_other_kinds(demo):
    words = StateWords(open_path(demo).project.load_scene(SCENE).root)
    assert [words.key(key) for key in ("moves", "history", "cell")] == ["Moves", "Earlier moves", "Cell"]
    assert StateWords().key("moves") == "Moved"  # a board's event has the same key


def test_its_own_bot_wins_it_for_explore(demo, tmp_path):
    ofrenda("explore", demo / SCENE, "-o", tmp_path / "out", "--monkey-seconds", 5)
    assert 'outcome = "won"' in (tmp_path / "out/warehouse.replay.toml").read_text()
    ofrenda("replay", tmp_path / "out")
