"""The Assertions tab, and watching a replay while it is indexed."""

# ruff: noqa: F811 - each test names the fixtures that are imported

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from ofrenda.game.input_log import Assertion
from ofrenda.replay.checking import Replay
from ofrenda_editor.background import Pause
from ofrenda_editor.panels.replay import loader
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.panels.replay.trail import Trail
from ofrenda_editor.widgets import theme
from tests.editor.test_replay import game, listed, watch  # noqa: F401 - fixtures
from tests.game.support import VILLAGE, edit


def offers(panel):
    """Each action of Expect Here, by the condition that it adds."""
    menu = panel.assertions.offers
    menu.aboutToShow.emit()
    menus = [menu, *(action.menu() for action in menu.actions() if isinstance(action.menu(), QMenu))]
    return {
        action.text().partition("\t")[2]: action for each in menus for action in each.actions() if not action.menu()
    }


def diamond(panel, ticks):
    timeline = panel.timeline
    return timeline.grab().toImage().pixelColor(QPoint(round(timeline.x_of(ticks)), timeline.height() - 8)).name()


def test_a_click_asserts_that_one_chest_opened_and_an_edit_then_fails_it(editor, watch, game):
    panel, file = watch("trip"), game / "trip.replay.toml"
    before = file.read_text()
    panel.timeline.setValue(75)
    offered = offers(panel)
    assert offered["saw(chest_opened:chest)"].text().startswith("Chest opened: chest")
    assert {"health == 100", "90 <= health <= 110", "has(llave_plata)"} <= offered.keys()
    assert [each for each in filter(None, offered) if not panel.session.now.check(Assertion(75, each)).holds] == []
    offered["saw(chest_opened:chest)"].trigger()
    assert listed(panel.assertions.rows) == ["75 expect saw(chest_opened:chest)"]
    assert file.read_text().replace("75 expect saw(chest_opened:chest)\n", "") == before != file.read_text()
    assert watch().controls.verdict.text().endswith("as expected, as recorded")
    panel.timeline.setValue(0)
    assert diamond(panel, 75) == theme.GOOD

    edit(game / VILLAGE, "key = 'llave_plata'", "key = 'llave_oro'")
    editor.window.tabs.workspace.refresh()
    watch("trip").side.setCurrentWidget(panel.diagnostics)
    assert "chest was opened, and is locked." in listed(panel.diagnostics)
    assert listed(panel.assertions.rows)[0].endswith("\n`saw(chest_opened:chest)` (chest) is 0.")
    assert diamond(panel, 75) == theme.ERROR


def test_one_is_typed_at_the_cursor_removed_and_brought_back(editor, watch, game, qtbot):
    panel, file = watch("board"), game / "board.replay.toml"
    tab, before = panel.assertions, file.read_bytes()
    panel.side.setCurrentWidget(tab)
    panel.timeline.setValue(30)
    editor.type(tab.box, "moves_lft > 1")
    assert (tab.remark.text(), file.read_bytes()) == ("Unknown name `moves_lft`. Did you mean `moves_left`?", before)
    editor.type(tab.box, "moves_left > 97", confirm=False)
    assert tab.remark.text() == "It does not hold here. `moves_left` is 97."
    editor.type(tab.box, "moves_left > 97")
    assert "`moves_left > 97` does not hold at tick 30" in watch().controls.verdict.text()
    panel.timeline.setValue(90)
    editor.activate()
    editor.click_item(tab.rows, tab.rows.item(0))
    assert panel.playback_view.ticks == 30
    editor.keys("Del")
    assert (listed(tab.rows), file.read_bytes()) == ([], before)
    editor.run("edit.undo")
    qtbot.waitUntil(lambda: tab.rows.count() == 1, timeout=60_000)
    editor.run("edit.undo")
    assert file.read_bytes() == before


def test_a_takeover_keeps_one_that_has_just_been_added(editor, watch, game):
    panel = watch("trip")
    panel.timeline.setValue(40)
    offers(panel)["health == 100"].trigger()
    editor.run("replay.take_over")
    panel.takeover.game.pause()
    editor.answers = [game / "mine"]
    editor.run("takeover.save")
    [kept] = Replay(game / "mine.replay.toml").run().assertions
    assert (str(kept.assertion), kept.holds) == ("40 expect health == 100", True)


def test_a_replay_is_watched_while_it_is_indexed(editor, watch, game, qtbot, monkeypatch):
    allowed = [100]
    index_steps = ReplaySession.index_steps

    def held_back(session):
        for step in index_steps(session):
            yield step
            while session.now.length >= allowed[0]:
                yield Pause.TO_POLL

    monkeypatch.setattr(ReplaySession, "index_steps", held_back)
    monkeypatch.setattr(loader, "_TICKS_PER_GROWTH", 50)
    panel = watch()
    view = panel.playback_view
    panel.open_file(game / "trip.replay.toml")
    qtbot.waitUntil(lambda: bool(panel.session and panel.session.now.length == 100), timeout=60_000)
    assert (panel.timeline.maximum(), panel.controls.save_as.isEnabled()) == (400, False)
    assert "chest_opened" in [entry.type for entry in panel.events.listed]
    editor.run("replay.play")
    view.advance(3)
    assert (view.ticks, view.is_playing) == (100, True)
    view.pause()
    panel.timeline.setValue(300)
    assert view.ticks == 100
    allowed[0] = 1000
    assert watch().controls.verdict.text().endswith("as recorded")
    assert (view.ticks, len(panel.events.listed)) == (300, len(panel.session.now.events) + 1)
    assert view.now.trail.paths == Trail(panel.session.now).paths
