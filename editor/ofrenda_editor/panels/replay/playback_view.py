"""The screens of a replay, and the time that they share."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ofrenda import garbage_collector
from ofrenda.i18n import tr
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.replay.playback import Playback
from ofrenda.rules.actions import Release
from ofrenda_editor.panels.replay.screen import PlaybackScreen
from ofrenda_editor.panels.replay.session import ReplaySession

_LONG_REPLAY_TICKS = 10_000
_LINGER_SECONDS = 1.5
"""Seconds for which scores and petals linger over a level that has settled."""


class PlaybackView(QWidget):
    """The screens of a replay side by side, and the clock that plays them together."""

    moved = Signal(int)
    playing_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.screens: list[PlaybackScreen] = []
        """The recorded run, if today's diverges from it, and then today's."""
        self.speed = 1.0
        self.is_playing = False
        self._move_ticks: list[int] = []
        self._awaited_ticks: int | None = None
        """Where the designer asked to go before the replay had been played through that far."""
        self._shows_all = False
        self._idle_seconds = 0.0
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(3)
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)

    @property
    def now(self) -> PlaybackScreen:
        return self.screens[-1]

    @property
    def ticks(self) -> int:
        return self.now.ticks if self.screens else 0

    @property
    def _is_at_end(self) -> bool:
        return self.now.playback.is_complete and self.ticks >= self.now.playback.length

    def load(self, session: ReplaySession | None) -> None:
        self.pause()
        self._clock.stop()
        for screen in self.screens:
            screen.hide()
            screen.deleteLater()
        self.screens = []
        self._awaited_ticks = None
        garbage_collector.unfreeze()
        if not session:
            return
        self._add_screen(session.now)
        inputs = session.now.replay_data.input_log.inputs
        self._move_ticks = [
            tick for tick, actions in inputs.items() if not all(isinstance(a, Release) for a in actions)
        ]

    def follow_growth(self, session: ReplaySession) -> None:
        """More of the session has been played through."""
        if session.now.length > _LONG_REPLAY_TICKS:
            # Or a seek now and then waits a fifth of a second while the collector walks the keyframes.
            garbage_collector.freeze()
        self.now.trail.extend()
        if session.then and len(self.screens) == 1:
            self._add_screen(session.then).seek(self.ticks)
            self.screens[0].caption, self.now.caption = tr("Then"), tr("Now")
        if self._awaited_ticks is not None:
            self.seek(self._awaited_ticks)
        self.moved.emit(self.ticks)

    def _add_screen(self, playback: Playback) -> PlaybackScreen:
        """To the left of any other."""
        screen = PlaybackScreen(playback)
        self.screens.insert(0, screen)
        self._row.insertWidget(0, screen, 1)
        self.show_all(self._shows_all)
        return screen

    def show_all(self, shown: bool) -> None:
        self._shows_all = shown
        for screen in self.screens:
            screen.shows_all = shown
            screen.animate(0)

    def seek(self, ticks: int) -> None:
        if not self.screens:
            return
        for screen in self.screens:
            screen.seek(max(0, ticks))
        self._awaited_ticks = None if self.ticks >= ticks or self.now.playback.is_complete else ticks
        self.moved.emit(self.ticks)

    def play_tick(self, tick: int) -> None:
        """Stop just after `tick`, and let what happened in it play out on screen."""
        if not self.screens:
            return
        self.pause()
        self.seek(tick)
        for screen in self.screens:
            screen.step()
        self._clock.start()
        self.moved.emit(self.ticks)

    def step(self, direction: int) -> None:
        if direction > 0:
            self.play_tick(self.ticks)
        else:
            self.pause()
            self.seek(self.ticks - 1)

    def step_move(self, direction: int) -> None:
        """On to just after the next move, or back to just before the last."""
        self.pause()
        if direction < 0:
            earlier = self._move_ticks[: bisect_left(self._move_ticks, self.ticks)]
            self.seek(earlier[-1] if earlier else 0)
        elif later := self._move_ticks[bisect_right(self._move_ticks, self.ticks - 1) :]:
            self.play_tick(later[0])
        else:
            self.seek(self.now.playback.expected_length)

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        if self._is_at_end:
            self.seek(0)
        self.is_playing = True
        self._clock.start()
        self.playing_changed.emit()

    def pause(self) -> None:
        self.is_playing = False
        self.playing_changed.emit()

    def advance(self, seconds: float) -> None:
        seconds *= self.speed
        if self.is_playing:
            for _ in range(self._clock.ticks_in(seconds)):
                for screen in self.screens:
                    screen.step()
        for screen in self.screens:
            screen.animate(seconds)
        if self.is_playing:
            self.moved.emit(self.ticks)
            if self._is_at_end:
                self.pause()
        is_idle = not self.is_playing and all(screen.presenter.is_settled for screen in self.screens)
        self._idle_seconds = self._idle_seconds + seconds if is_idle else 0
        if self._idle_seconds > _LINGER_SECONDS:
            self._idle_seconds = 0
            self._clock.stop()

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()
        self._clock.stop()
