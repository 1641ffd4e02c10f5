"""The player as a game, by keyboard alone."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ofrenda.audio.output import audio
from ofrenda.cli import main
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import choose_language
from ofrenda.platforms.qt import launch as launching
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.platforms.qt.storage import DiskStorage, latest_replays
from ofrenda.platforms.qt.window import PlayerWindow
from ofrenda.replay.checking import Replay
from ofrenda.scene.project import Project
from ofrenda.view.bindings import KEY_MAP
from ofrenda.view.effects import MOTION
from tests.game.support import ALTAR, BOARD, CRYPT, VILLAGE, edit, write_game
from tests.player.support import GameWindow, choices, go_to, pick, press, run, show
from tests.support import export_game
from tests.systems import needs_any_name

Key = Qt.Key


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game")


@pytest.fixture
def launch(qtbot, game):
    windows = []

    def open_window(path=game):
        window = GameWindow(open_path(path).project, VILLAGE, 1, whole=True)
        qtbot.addWidget(window)
        windows.append(window)
        show(window)
        return window

    yield open_window
    KEY_MAP.load({})
    MOTION.reduced, audio().music_volume, audio().effects_volume = False, 1, 1


def hold(window, key, seconds, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyPress(window, key, modifier)
    run(window, seconds)
    QTest.keyRelease(window, key, modifier)
    run(window, 0.05)


def headings():
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerWindow) and each.isVisible()]
    return [each.player.menu.heading for each in windows if each.player.menu]


def win_the_key(window):
    press(Key.Key_Return)
    run(window, 0.1)
    assert window.game.run.scene == ALTAR
    pick(window, "Start playing")
    press(Key.Key_Down, Key.Key_Down, Key.Key_Space, Key.Key_Down)
    run(window, 10)
    assert window.menu.heading == "You won!"
    pick(window, "Continue")


def test_the_way_out_of_a_lost_level_is_not_called_continue(launch):
    window = launch()
    pick(window, "New game")
    press(Key.Key_Return)
    run(window, 0.1)
    pick(window, "Start playing")
    window.game.level.engine.lose("out_of_moves")
    run(window, 5)
    assert choices(window)[:2] == ["Try again", "Leave this level"]
    pick(window, "Leave this level")
    assert window.game.run.scene == VILLAGE


def test_a_game_is_played_left_and_continued_from_a_new_export(launch, game, tmp_path):
    window = launch()
    assert (window.menu.heading, choices(window)) == ("Trip", ["New game", "Settings", "Quit"])
    pick(window, "New game")
    win_the_key(window)
    hold(window, Key.Key_Right, 1.8)
    assert (window.windowTitle(), window.game.run.state()["position"][0] > 90) == ("crypt – Trip", True)
    before = window.game.run.state()
    window.close()

    edit(game / "project.toml", "2.1", "2.2")
    (archive := tmp_path / "new.ofrenda").write_bytes(export_game(open_path(game)))
    window = launch(archive)
    pick(window, "Continue")
    assert (window.game.run.scene, window.game.run.state()) == (CRYPT, before)
    assert before["specials"] == {"llave_plata": 1}
    window.close()
    assert [Replay(file).run().problems for file in latest_replays()] == [[], []]


def test_a_key_that_was_held_when_the_game_was_saved_is_let_go(launch):
    window = launch()
    pick(window, "New game")
    QTest.keyPress(window, Key.Key_Right)
    run(window, 0.2)
    press(Key.Key_Escape)
    pick(window, "Save and go to the title", "Continue")
    position = window.game.run.state()["position"]
    run(window, 0.3)
    assert window.game.run.state()["position"] == position != [16, 16]


def test_a_new_game_asks_before_it_replaces_the_saved_one(launch):
    window = launch()
    pick(window, "New game")
    press(Key.Key_Escape)
    pick(window, "Save and go to the title", "New game")
    assert (window.menu.heading, window.game) == ("Start a new game?", None)
    press(Key.Key_Return)
    assert window.menu.heading == "Trip"


def test_a_damaged_save_is_named_and_the_one_before_is_offered(launch):
    window = launch()
    pick(window, "New game")
    win_the_key(window)
    press(Key.Key_Escape)
    pick(window, "Save and go to the title")
    (latest := window.session.saves.files()[0]).write_text("format = 1\nrun = '{")
    pick(window, "Continue")
    assert latest.name in window.menu.text
    assert choices(window)[0].startswith("Go on from 2")
    press(Key.Key_Return)
    assert (window.game.run.state()["specials"], latest.exists()) == ({"llave_plata": 1}, True)


def test_a_visit_can_be_given_up_from_the_pause_menu(launch):
    window = launch()
    pick(window, "New game")
    press(Key.Key_Return)
    run(window, 0.1)
    pick(window, "Start playing")
    press(Key.Key_Escape)
    pick(window, "Leave this level")
    assert (window.game.run.scene, window.game.run.state()["specials"]) == (VILLAGE, {})


def test_settings_take_hold_at_once_and_are_kept(launch, monkeypatch):
    window = launch()
    pick(window, "Settings")
    press(Key.Key_Left, Key.Key_Left, Key.Key_Down, Key.Key_Return)
    pick(window, "Reduced motion", "Keys", "Right")
    press(Key.Key_Q)
    assert [item.value for item in window.menu.items][3:8:4] == ["Q", "→"]
    press(Key.Key_Escape)
    pick(window, "Language")
    assert window.menu.heading == "Ajustes"
    pick(window, "Pantalla completa")
    window.close()

    monkeypatch.delenv("OFRENDA_LANGUAGE")
    choose_language(None)
    KEY_MAP.load({})
    MOTION.reduced, audio().music_volume = False, 1
    window = launch()
    assert (audio().music_volume, audio().effects_volume, MOTION.reduced) == (0.8, 0, True)
    assert window.isFullScreen()
    pick(window, "Nueva partida")
    hold(window, Key.Key_Q, 0.2)
    assert window.game.run.state()["position"][0] > 16


def test_keys_are_kept_by_name_and_may_be_typed(launch):
    (file := DiskStorage().settings_file).parent.mkdir(parents=True)
    file.write_text("format = 1\n[keys]\nattack = 'ñ'\nup = 'Esc'\ndown = 'no such key'", "utf-8")
    pick(launch(), "Settings", "Keys", "Right")
    press(Key.Key_Shift)
    assert tomllib.loads(file.read_text("utf-8"))["keys"] == {"right": "Shift", "attack": "Ñ"}


def test_going_back_lands_on_the_choice_that_led_away(launch):
    window = launch()
    pick(window, "Settings", "Keys", "Back")
    rows = [choices(window)[window.menu.row]]
    pick(window, "Back")
    rows.append(choices(window)[window.menu.row])
    pick(window, "Settings")
    assert [*rows, choices(window)[window.menu.row]] == ["Keys", "Settings", "Music"]


def test_a_game_that_cannot_be_saved_is_not_left_in_silence(launch):
    window = launch()
    pick(window, "New game")
    window.session.saves.folder.write_text("a file is in the folder's way")
    press(Key.Key_Escape)
    pick(window, "Save and go to the title")
    assert (window.menu.heading, window.game is not None) == ("The game was not saved", True)


def test_starting_a_game_loads_its_first_scene_once(launch, monkeypatch):
    loaded, load = [], Project.load_scene
    monkeypatch.setattr(Project, "load_scene", lambda project, path: loaded.append(path) or load(project, path))
    pick(launch(), "New game")
    assert loaded.count(VILLAGE) == 1


@pytest.fixture
def notices(qapp, monkeypatch):
    """The headings on screen as each loop of `ofrenda play` begins and ends, while a launcher reads its errors."""
    shown = []

    def loop(app):
        shown.append(headings())
        if shown[-1] == ["Trip"]:
            windows = QApplication.topLevelWidgets()
            window = next(each for each in windows if isinstance(each, PlayerWindow) and each.isVisible())
            window.player.flow.start_menus.play(VILLAGE)
            sys.excepthook(ZeroDivisionError, ZeroDivisionError(), None)
        QTest.qWait(300)
        shown.append(headings())
        return 2

    monkeypatch.setattr(launching, "_is_piped", lambda: True)
    monkeypatch.setattr(launching, "_NOTICE_MS", 50)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    for name, stand_in in (("platformName", lambda app: "xcb"), ("exec", loop), ("exit", lambda app, status: None)):
        monkeypatch.setattr(QApplication, name, stand_in)
    return shown


def test_a_damaged_archive_gets_its_window_even_under_a_launcher(notices, tmp_path):
    (file := tmp_path / "bad.ofrenda").write_bytes(b"PK")
    assert CliRunner().invoke(main, ["play", str(file)]).exit_code == 2
    assert notices == [["The game cannot start"], []]


def test_a_game_that_crashes_says_so_in_a_window_and_names_its_replay(notices, game):
    said = CliRunner().invoke(main, ["play", str(game)]).stderr
    assert str(latest_replays()[0]) in said
    assert notices[2:] == [["The game has stopped"], []]


def test_damaged_settings_keep_nobody_from_playing(launch, capsys):
    (file := DiskStorage().settings_file).parent.mkdir(parents=True)
    file.write_text("format = 1\nmusic = 'x'\neffects = 30\nkeys = { up = [], x = 1 }")
    launch()
    assert (audio().music_volume, audio().effects_volume) == (1, 0.3)
    assert "player.toml:2: warning: " in capsys.readouterr().err


def test_casting_while_walking_up_does_not_close_the_game_and_escape_closes_the_inventory(launch):
    window = launch()
    pick(window, "New game")
    hold(window, Key.Key_W, 0.1, Qt.KeyboardModifier.ControlModifier)
    assert window.isVisible()
    hold(window, Key.Key_I, 0.05)
    assert window.game.presenter.shows_menu
    hold(window, Key.Key_Escape, 0.05)
    assert (window.game.presenter.shows_menu, window.menu) == (False, None)


def test_the_end_screen_shows_the_stars_of_a_graded_win(launch, monkeypatch):
    pick(window := launch(), "New game")
    press(Key.Key_Return)
    run(window, 0.1)
    pick(window, "Start playing")
    monkeypatch.setattr(window.game.presenter, "stars", lambda: 2)
    press(Key.Key_Down, Key.Key_Down, Key.Key_Space, Key.Key_Down)
    run(window, 10)
    assert (window.menu.heading, window.menu.stars) == ("You won!", 2)


def test_a_note_is_in_the_replay_that_the_pause_menu_saves(launch):
    window = launch()
    pick(window, "New game")
    run(window, 0.5)
    press(Key.Key_F2)
    QTest.keyClicks(QApplication.focusWidget(), "<b>odd</b>")
    press(Key.Key_Return, Key.Key_Escape)
    pick(window, "Save a replay for a bug report", "Copy its path")
    file = QApplication.clipboard().text()
    assert choices(window)[window.menu.row] == "The path is copied"
    assert window.menu.text == file
    assert Replay(Path(file)).replay_data.input_log.notes == [(30, "<b>odd</b>")]


def test_a_broken_scene_beyond_an_exit_gets_a_message(launch, game):
    (game / CRYPT).write_text("format = 1\ntype = 'World'\n[nodes.e]\ntype = 'EnemySpawn'\nmonster = 'gone'")
    window = launch()
    pick(window, "New game")
    hold(window, Key.Key_Right, 2)
    assert window.menu.heading == "This level is damaged"


@pytest.mark.parametrize("size", [(640, 480), (2560, 1440)])
def test_menus_fit_any_window(launch, size):
    window = launch()
    window.resize(*size)
    pick(window, "Settings", "Keys")
    go_to(window, "Back")
    item = window.menu_layout.item(window.menu.row)
    assert (window.menu_layout.list.encloses(item), Rect(0, 0, *size).encloses(window.menu_layout.card)) == (True, True)
    assert item.height > size[1] / 22


@needs_any_name
def test_a_damaged_archive_gets_a_plain_message_in_a_window(qtbot, tmp_path, monkeypatch):
    (file := tmp_path / "<b>.ofrenda").write_bytes(b"PK")
    with pytest.raises(OfrendaError) as raised:
        open_path(file)
    qtbot.addWidget(window := PlayerWindow())
    window.player.show_notice("", raised.value)
    assert window.player.menu.text.startswith("The file is damaged, cut off, or not an Ofrenda game.")
    written = []
    monkeypatch.setattr(QtCanvas, "draw_text", lambda canvas, text, *look: written.append(text))
    window.grab()
    assert "<b>.ofrenda" in "".join(written)


def test_a_game_that_the_editor_ends_closes_its_replay(game):
    command = [sys.executable, "-m", "ofrenda", "play", "--remote", "--no-title", str(game)]
    subprocess.run(command, input=b'{"command": "quit"}\n', stdout=subprocess.DEVNULL, check=True, timeout=60)
    assert Replay(latest_replays()[0]).run().problems == []


def test_a_save_made_while_the_editor_tests_a_game_is_not_offered_to_players(game, qtbot, monkeypatch):
    def saves(*, remote):
        """How many the game finds, before it makes one."""
        qtbot.addWidget(window := PlayerWindow())
        monkeypatch.setattr(launching, "PlayerWindow", lambda: window)
        launching.run_player(open_path(game).project, VILLAGE, 1, whole=True, remote=remote, on_fault=print)
        found = len(window.player.flow.session.saves.files())
        show(window)
        press(Key.Key_Return)
        window.close()
        return found

    monkeypatch.setattr(QApplication, "exec", lambda app: 0)
    monkeypatch.setattr(launching, "Remote", lambda window: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    assert [saves(remote=True), saves(remote=False), saves(remote=True)] == [0, 0, 1]


@pytest.mark.parametrize("upright", [False, True])
def test_an_upright_game_opens_in_a_tall_window(game, qtbot, monkeypatch, upright):
    settings = game / "project.toml"
    settings.write_text(f"upright = {str(upright).lower()}\n{settings.read_text()}")
    qtbot.addWidget(window := PlayerWindow())
    monkeypatch.setattr(launching, "PlayerWindow", lambda: window)
    monkeypatch.setattr(QApplication, "exec", lambda app: 0)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    launching.run_player(open_path(game).project, VILLAGE, 1, whole=True, remote=False, on_fault=print)
    assert (window.height() > 1.7 * window.width()) == upright


def test_the_editor_can_pause_step_and_resume_a_game_and_killing_it_leaves_a_replay(game):
    command = [sys.executable, "-m", "ofrenda", "play", "--remote", str(game / BOARD)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def send(command, until):
            print("nonsense", json.dumps({"command": command}), sep="\n", file=child.stdin, flush=True)
            return next(report for report in map(json.loads, child.stdout) if until(report))

        try:
            paused = send("pause", lambda report: report["paused"])
            stepped = send("step", lambda report: True)
            send("resume", lambda report: report["tick"] > stepped["tick"] + 5)
        finally:
            child.kill()
    assert (paused["scene"], paused["state"]["moves_left"], stepped["tick"]) == (BOARD, 99, paused["tick"] + 1)
    assert Replay(latest_replays()[0]).run().ok


def test_playing_again_after_the_ending_begins_the_whole_game(launch, game, qtbot):
    edit(game / VILLAGE, CRYPT, "")
    window = launch()
    pick(window, "New game")
    win_the_key(window)
    hold(window, Key.Key_Right, 1.8)
    run(window, 3)
    qtbot.waitUntil(lambda: not window.menu.is_held_back)
    pick(window, "Play again")
    assert window.menu.heading == "Start a new game?"
    pick(window, "New game")
    assert (window.game.run.memories, window.game.run.state()["specials"]) == ({}, {})
