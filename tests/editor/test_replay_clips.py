import sys

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ofrenda.replay.checking import Replay
from tests.clips.support import in_order, typed
from tests.editor.driver import LEFT
from tests.game.support import TRIP, VILLAGE, write_game

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "trip")


@pytest.fixture
def watch(editor, game, qtbot):
    def open_replay(more="900 note stuck"):
        file = typed(game, VILLAGE, in_order(TRIP, more))
        editor.window.projects.open(game)
        editor.window.docks.open_in_panel(file)
        panel = editor.window.docks.panels["replay"].bring_up()
        qtbot.waitUntil(lambda: not panel.task.is_busy, timeout=60_000)
        return panel

    return open_replay


def settle(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.task.is_busy, timeout=60_000)
    return dialog


def open_dialog(editor, qtbot):
    editor.run("replay.clip")
    return settle(qtbot, editor.dialog)


def save(qtbot, dialog):
    dialog.confirm.click()
    return settle(qtbot, dialog).status.text()


def test_two_clicks_make_a_ten_second_replay_and_a_gif(editor, watch, game, qtbot):
    panel = watch()
    dialog = open_dialog(editor, qtbot)
    editor.pick(dialog.form.picture_size, "480×270")
    dialog.form.rate.setValue(1)
    assert "Wrote long-300-900.replay.toml (0:10, 600 ticks, 0 inputs)\nWrote long-300-900.gif" in save(qtbot, dialog)
    with Image.open(game / "long-300-900.gif") as gif:
        assert (gif.size, gif.n_frames) == ((480, 270), 11)
    dialog.watch.click()
    qtbot.waitUntil(lambda: not panel.task.is_busy, timeout=60_000)
    assert panel.controls.verdict.text() == "long-300-900.replay.toml: still playing, as recorded"


def test_a_stretch_is_marked_by_dragging_or_by_keys(editor, watch, qtbot):
    panel = watch("")
    bar, marker = panel.timeline, panel.clips.marker

    def at(ticks):
        return QPoint(round(bar.x_of(ticks)), 20)

    QTest.mousePress(bar, LEFT, SHIFT, at(100))
    QTest.mouseMove(bar, at(40))
    QTest.mouseRelease(bar, LEFT, SHIFT, at(40))
    QTest.mouseClick(bar, LEFT, pos=at(60))
    assert (marker.stretch, panel.playback_view.ticks) == ((40, 100), 60)
    bar.setFocus()
    editor.keys("I")
    bar.setValue(80)
    editor.keys("O", "T")
    dialog = settle(qtbot, editor.dialog)
    assert dialog.form.picker.stretch == (60, 80)
    dialog.leave.click()
    QTest.mouseClick(bar, LEFT, SHIFT, at(10))
    assert marker.stretch is None


def test_a_level_is_picked_and_drawn_as_a_still(editor, watch, game, qtbot):
    watch()
    dialog = open_dialog(editor, qtbot)
    form = dialog.form
    form.picker.choices.setCurrentIndex(form.picker.choices.count() - 3)
    assert form.picker.stretch == (1, 20)
    form.picker.start.setValue(20)
    assert not dialog.confirm.isEnabled()
    form.picker.start.setValue(5)
    form.wants_replay.click()
    editor.pick(form.format, "A still of its end")
    form.name.setText("a/b")
    assert "cannot hold a slash" in save(qtbot, dialog)
    form.name.setText("altar")
    save(qtbot, dialog)
    assert sorted(file.name for file in game.glob("altar.*")) == ["altar.png", "altar.scene.toml"]
    (game / "altar.png").write_bytes(b"mine")
    editor.answers.append("Cancel")
    save(qtbot, dialog)
    assert (game / "altar.png").read_bytes() == b"mine"
    dialog.close()


def test_a_failed_assertion_is_offered_first_and_shrunk(editor, watch, game, qtbot):
    watch("100 expect not saw(chest_opened)\n900 note later")
    dialog = open_dialog(editor, qtbot)
    assert dialog.form.picker.stretch == (0, 160)
    dialog.form.wants_picture.click()
    dialog.form.shrink.click()
    assert "2 inputs)\nIt still fails: `not saw(chest_opened)`" in save(qtbot, dialog)
    assert not Replay(game / "long-0-160.replay.toml").run().ok
    dialog.close()


def test_cancelling_and_refusals_leave_no_file(editor, watch, game, qtbot, monkeypatch):
    watch()
    before = set(game.iterdir())
    dialog = open_dialog(editor, qtbot)
    dialog.task.progressed.connect(lambda: any(game.glob(".*.tmp")) and dialog.leave.click())
    assert save(qtbot, dialog) == "Cancelled. Nothing was written."
    dialog.form.shrink.click()
    assert "Nothing fails" in save(qtbot, dialog)
    monkeypatch.setitem(sys.modules, "av", None)
    editor.pick(dialog.form.format, "MP4")
    assert "ofrenda[video]" in save(qtbot, dialog)
    assert set(game.iterdir()) == before
    dialog.close()
