"""What is shown, and how fast, never reaches the rules."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ofrenda.audio.output import audio
from ofrenda.platforms.qt.widgets import ScreenWidget
from ofrenda.player.run_screen import RunScreen
from ofrenda.replay.checking import Replay
from ofrenda.replay.recording import Recorder
from ofrenda.view.effects import MOTION
from tests.kept.promises import KEPT
from tests.player.support import choose, drag, run
from tests.support import ONE_SWAP, board_text


@pytest.mark.parametrize("name", ["board", "bubbles", "campaign", "world"])
@pytest.mark.parametrize(("frame", "plain"), [(1 / 144, True), (1 / 11, False)])
def test_the_frame_rate_sound_and_effects_change_no_hash(qtbot, monkeypatch, name, frame, plain):
    monkeypatch.setattr(MOTION, "reduced", plain)
    monkeypatch.setattr(audio(), "muted", plain)
    replay = Replay(KEPT / f"{name}.replay.toml")
    script, recorder = replay.replay_data.input_log, Recorder(replay.project, replay.replay_data)
    screen = RunScreen(recorder)
    qtbot.addWidget(widget := ScreenWidget(screen))
    widget.resize(320, 240)
    tick = screen.tick
    monkeypatch.setattr(screen, "tick", lambda inputs: tick(script.inputs.get(recorder.ticks, ())))
    end, frames = min(replay.length, 600), 0
    while recorder.ticks < end:
        screen.advance(frame)
        if (frames := frames + 1) % round(2 / frame) == 0:
            widget.grab()
    assert len(script.until(end - 1).hashes) > 3
    assert recorder.input_log.until(end - 1).hashes == script.until(end - 1).hashes


def test_a_restart_in_the_middle_of_an_effect_leaves_nothing_behind(play):
    window = play(board_text(ONE_SWAP))
    states = []
    for seconds in (0.3, 5):
        drag(window, (2, 3), (2, 4))
        run(window, seconds)
        states.append((window.game.presenter.is_settled, window.game.level.hash()))
        QTest.keyClick(window, Qt.Key.Key_Escape)
        choose(window, "Start again")
        window.game.pause()
    assert states == [(False, states[0][1]), (True, states[0][1])]
    assert Replay(window.session.report()).run().problems == []
