import math
import os
from dataclasses import fields

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QToolBar

from ofrenda.game.opening import open_path
from ofrenda.game.state_words import StateWords
from ofrenda.i18n import choose_language
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.platforms.qt.graphics import from_qpoint
from ofrenda.platforms.qt.storage import DiskStorage
from ofrenda.player.session import Session
from ofrenda.replay.checking import Replay
from ofrenda.rules.events import Event
from ofrenda_editor.panels.replay import suite_list
from ofrenda_editor.panels.replay.curves import curve
from tests.editor.driver import LEFT
from tests.game.support import ALTAR, BOARD, CRYPT, TRIP, VILLAGE, edit, play, play_randomly, recorder_of, write_game
from tests.support import export_game
from tests.view.support import pixel_of

FIGHT = TRIP + "150 press right\n170 press down\n230 release down\n230 release right\n"


@pytest.fixture
def game(tmp_path):
    game = write_game(tmp_path / "trip")
    recorder = recorder_of(game, VILLAGE)
    play(recorder, FIGHT, 100)
    recorder.note("<b>here</b>")
    play(recorder, FIGHT, 400, 100)
    (game / "trip.replay.toml").write_bytes(recorder.to_bytes())
    (game / "board.replay.toml").write_bytes(play_randomly(recorder_of(game, BOARD), 120).to_bytes())
    return game


@pytest.fixture
def watch(editor, game, qtbot):
    editor.window.projects.open(game)

    def open_replay(name=None):
        if name:
            assert editor.window.docks.open_in_panel(game / f"{name}.replay.toml")
        panel = editor.window.docks.panels["replay"].bring_up()
        qtbot.waitUntil(lambda: not (panel.task.is_busy or panel.suite.is_busy), timeout=60_000)
        return panel

    return open_replay


def listed(view):
    return [view.item(row).text() for row in range(view.count())]


def test_it_plays_at_any_speed_and_steps_by_tick_and_by_move(editor, watch):
    panel = watch("board")
    assert panel.controls.verdict.text() == "board.replay.toml: still playing, as recorded"
    panel.timeline.setFocus()
    reached = []
    for key in ("L", "L", ".", ",", "J", "J", "J"):
        editor.keys(key)
        reached.append((panel.playback_view.ticks, panel.playback_view.now.run.state()["moves_left"]))
    assert reached == [(12, 98), (24, 97), (25, 97), (24, 97), (23, 98), (11, 99), (0, 99)]
    editor.pick(panel.transport.speed, "4×")
    editor.run("replay.play")
    panel.playback_view.advance(0.25)
    assert (panel.playback_view.ticks, panel.timeline.value()) == (60, 60)
    panel.playback_view.advance(1)
    assert (panel.playback_view.ticks, panel.playback_view.is_playing) == (120, False)


def test_scrubbing_crosses_scenes_and_shows_the_path_and_the_hurts(editor, watch):
    panel = watch("trip")
    assert {moment.type for moment in panel.timeline.marked} >= {"match", "chest_opened", "hero_hurt", "note"}
    scenes = []
    for ticks in (15, 50, 398):
        QTest.mouseClick(panel.timeline, LEFT, pos=QPoint(round(panel.timeline.x_of(ticks)), 20))
        scenes.append(panel.playback_view.now.run.scene)
    assert scenes == [ALTAR, VILLAGE, CRYPT]
    editor.run("replay.whole_map")
    monitor = panel.playback_view.now
    image = monitor.grab().toImage()
    step = monitor.trail.paths[CRYPT].steps[2].center()
    at = pixel_of(monitor, from_qpoint(step))
    assert "#d9fbff" in {image.pixelColor(at + QPoint(0, dy)).name() for dy in (-1, 0, 1)}
    assert image.pixelColor(pixel_of(monitor, from_qpoint(monitor.trail.hurts[-1][2]))).name() == "#ff7a7a"


def test_events_are_filtered_and_jumped_to(editor, watch):
    panel = watch("trip")
    events = panel.events
    editor.pick(events.kind, "Chests and gates")
    assert [moment.type for moment in events.listed] == ["chest_opened"]
    QTest.mouseClick(events.table.viewport(), LEFT, pos=QPoint(20, 5))
    assert (panel.playback_view.ticks, panel.playback_view.now.run.state()["heroes"][0]["slots"]) == (71, 8)
    editor.pick(events.kind, "All events")
    editor.type(events.words, "HERE")
    assert [(moment.tick, moment.details) for moment in events.listed] == [(100, "<b>here</b>")]


def test_the_inspector_shows_the_state_until_the_designer_turns_to_the_scene(editor, watch):
    editor.activate()
    panel, tree = watch("board"), editor.window.docks.live_state
    panel.timeline.setValue(30)
    [row] = tree.findItems("Moves left", Qt.MatchFlag.MatchExactly)
    assert (tree.isVisible(), row.text(1)) == (True, "97")
    editor.page.view.setFocus()
    panel.timeline.setValue(60)
    assert not tree.isVisible()


def test_the_curves_follow_the_timeline_and_lead_it(editor, watch):
    panel = watch("trip")
    panel.side.setCurrentWidget(panel.curves)
    editor.pick(panel.curves.key, "Health")
    health = curve(panel.session.now, "health")[1]
    assert (health[0], any(map(math.isnan, health)), health[-1] < 100) == (100, True, True)
    panel.timeline.setValue(120)
    assert panel.curves.line.value() == 2
    plot = panel.curves.plot
    QApplication.processEvents()
    QTest.mouseClick(plot.viewport(), LEFT, pos=plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(5, 90))))
    assert abs(panel.playback_view.ticks - 300) < 5


def test_a_run_from_an_export_is_compared_with_the_level_as_it_is_edited(editor, watch, game, tmp_path, qtbot):
    (archive := tmp_path / "trip.ofrenda").write_bytes(export_game(open_path(game)))
    session = Session(open_path(archive).project, VILLAGE, 1, DiskStorage(), whole=True)
    play(session.begin(VILLAGE), TRIP, 150)
    session.end()
    panel = watch()
    panel.controls.latest.aboutToShow.emit()
    [latest] = panel.controls.latest.actions()
    latest.trigger()
    assert watch().controls.verdict.text().endswith("as recorded")

    editor.window.tabs.open_scene(ALTAR, "goal")
    editor.type(editor.fields["count"].findChild(QAbstractSpinBox) or editor.fields["count"], "4")
    watch()
    qtbot.waitUntil(lambda: len(panel.playback_view.screens) == 2)
    then, now = (monitor.run.level.outcome for monitor in panel.playback_view.screens)
    assert (panel.playback_view.ticks, then, now) == (11, "won", "lost")
    assert "first differs at tick 10, move 1: `swap 2,3 2,4`" in panel.controls.verdict.text()
    assert "Edited since the recording: goal: Count was 3, and is 4." in listed(panel.diagnostics)
    assert "Outcome was won, and is lost." in listed(panel.diagnostics)[2:]

    editor.window.tabs.open_scene(BOARD)
    editor.click_item(panel.diagnostics, panel.diagnostics.item(1))
    assert (editor.document.path, editor.document.selection[0].id) == (ALTAR, "goal")
    editor.run("edit.undo")
    watch()
    qtbot.waitUntil(lambda: len(panel.playback_view.screens) == 1)


def test_taking_over_saves_a_new_replay_that_begins_as_the_old_one(editor, watch, game):
    panel = watch("trip")
    panel.timeline.setValue(40)
    editor.run("replay.take_over")
    screen = panel.takeover.game
    screen.pause()
    editor.activate()
    QTest.keyPress(QApplication.focusWidget(), Qt.Key.Key_A)
    screen.advance(0.1)
    editor.answers = [game / "mine"]
    editor.run("takeover.save")
    replay = Replay(game / "mine.replay.toml")
    assert [f"{tick} {actions[-1]}" for tick, actions in replay.replay_data.input_log.inputs.items()][-3:-1] == [
        "30 press right",
        "40 release magic",
    ]
    assert "press left" in replay.record.inputs
    assert (replay.run().problems, replay.run().final_run.state()["position"][0] < 41) == ([], True)
    assert (watch().session.title, panel.takeover) == ("mine.replay.toml", None)


def test_the_outcome_becomes_expect_with_a_click_that_can_be_undone(editor, watch, game):
    typed = "format = 1\nscene = 'altar.scene.toml'  # mine\ninputs = '0 swap 2,3 2,4'\n"
    (file := game / "typed.replay.toml").write_text(typed)
    watch("typed")
    editor.run("replay.expect")
    assert watch().controls.verdict.text() == "typed.replay.toml: won, as expected"
    assert file.read_text().startswith(f'{typed}\n[expect]\noutcome = "won"\n')
    assert Replay(file).expect["score"] == 30
    editor.run("edit.undo")
    assert file.read_text() == typed


def test_expecting_a_lost_win_asks_first_and_keeps_the_line_ends(editor, watch, game):
    typed = b"format = 1\r\nscene = 'altar.scene.toml'\r\n[expect]\r\noutcome = 'won'  # once\r\n"
    (file := game / "typed.replay.toml").write_bytes(typed)
    watch("typed")
    editor.answers = ["Cancel"]
    editor.run("replay.expect")
    watch()
    assert ("no longer wins" in editor.asked[-1], file.read_bytes()) == (True, typed)
    editor.answers = ["Accept"]
    editor.run("replay.expect")
    watch()
    assert file.read_bytes().startswith(typed.replace(b"'won'", b'"playing"'))
    assert file.read_bytes().count(b"\r") == file.read_bytes().count(b"\n")


def test_the_whole_suite_runs_with_a_click(editor, watch, game):
    edit(game / BOARD, "colors = 4", "colors = 5")
    panel = watch()
    editor.run("replay.suite")
    assert watch().controls.verdict.text() == "1 of 2 replays fails."
    failed, passed = (panel.suite.item(row) for row in range(2))
    assert (failed.text()[:23], passed.text()) == ("board\nThe level differs", "trip")
    editor.click_item(panel.suite, failed)
    assert len(watch().playback_view.screens) == 2


def die_on_the_board(project, file):
    if file.name.startswith("board"):
        os._exit(1)
    return suite_list._check(project, file)


def test_a_replay_that_kills_its_process_fails_alone(editor, watch, monkeypatch):
    monkeypatch.setattr(suite_list, "_check", die_on_the_board)
    monkeypatch.setattr(suite_list, "cpu_count", lambda: 1)
    panel = watch()
    editor.run("replay.suite")
    assert watch().controls.verdict.text() == "1 of 2 replays fails."
    assert listed(panel.suite) == ["board\nThe processes that play this replay keep dying.", "trip"]


def test_a_dropped_replay_plays_with_no_project_open(editor, game, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(game / "trip.replay.toml")])
    editor.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    dock = editor.window.docks.panels["replay"]
    qtbot.waitUntil(lambda: bool(dock.built and dock.built.session))
    assert dock.built.timeline.maximum() == 400


def test_bad_replays_are_explained_in_the_panel(watch, game):
    (game / "bad.replay.toml").write_text("format = 1\nscene = 'board.scene.toml'\ninputs = '0 dance'")
    assert listed(watch("bad").diagnostics)[0].startswith("Unknown action `dance`")
    (game / "cut.replay.toml").write_bytes((game / "trip.replay.toml").read_bytes()[:-60])
    assert "cut off" in watch("cut").controls.verdict.text()
    (game / BOARD).unlink()
    panel = watch("board")
    assert ("is missing" in panel.controls.verdict.text(), panel.timeline.maximum()) == (True, 120)


def test_a_run_that_is_in_no_file_is_shown_and_can_be_saved(editor, watch, game):
    watch().show_run(open_path(game).project, ALTAR, 3, [(5, Swap((2, 3), (2, 4)))], "A bot")
    assert watch().controls.verdict.text() == "A bot: won"
    editor.answers = [game / "bot"]
    editor.run("replay.save_as")
    assert Replay(game / "bot.replay.toml").run().final_run.outcome == "won"


def test_events_and_state_are_in_the_readers_language_and_name_nodes_as_the_designer_did(editor, game, watch):
    edit(game / VILLAGE, 'type = "Chest"', 'type = "Chest"\nname = "Baúl"')
    editor.window.tabs.workspace.refresh()
    choose_language("es")
    editor.activate()
    panel, tree = watch("trip"), editor.window.docks.live_state
    editor.type(panel.events.words, "cofre")
    [opened] = panel.events.listed
    assert (opened.title, opened.details) == ("Cofre abierto", "Baúl")
    editor.type(panel.events.words, "chest_opened")
    assert panel.events.listed == [opened]
    panel.timeline.setValue(opened.tick + 1)
    [nodes] = tree.findItems("Nodos", Qt.MatchFlag.MatchExactly)
    nodes.setExpanded(True)
    assert "Baúl" in [nodes.child(row).text(0) for row in range(nodes.childCount())]


def test_every_built_in_event_and_field_has_words():
    def kinds(base):
        return [below for kind in base.__subclasses__() for below in (kind, *kinds(kind))]

    built_in = [kind for kind in kinds(Event) if kind.__module__.startswith("ofrenda.") and hasattr(kind, "type")]
    assert len(built_in) > 50
    assert [kind.type for kind in built_in if not kind.label] == []
    assert [field.name for kind in built_in for field in fields(kind) if not StateWords().has_label(field.name)] == []


def test_its_enlarge_button_gives_it_the_viewports_room(editor, watch):
    watch("trip")
    editor.run("replay.enlarge")
    assert editor.window.docks.panels["replay"].is_enlarged


def test_seeking_does_nothing_once_a_replay_has_failed_to_load(watch, game):
    watch("board").playback_view.seek(30)
    (game / "broken.replay.toml").write_text("format = 1\nscene = 'nowhere.scene.toml'\n")
    panel = watch("broken")
    panel.curves.seek_requested.emit(10)  # the curves of the last replay can still be clicked
    assert (panel.controls.verdict.text(), panel.controls.time.text()) == ("The replay cannot be played.", "")


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_button_and_tab_is_in_sight_on_a_small_screen(start_editor, folder, language, monkeypatch):
    monkeypatch.setenv("OFRENDA_LANGUAGE", language)
    window = (editor := start_editor()).window
    window.projects.open(folder / "world.scene.toml")
    window.resize(1362, 736)
    panel = window.docks.panels["replay"].bring_up()
    editor.activate()
    bars = [*panel.controls.findChildren(QToolBar), *panel.transport.findChildren(QToolBar), panel.side.tabBar()]
    assert [bar.sizeHint().width() <= bar.width() for bar in bars] == [True] * 3
