"""Try mode: a copy of the board is played in the viewport, and can be paused, stepped and rewound."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QPainter

from ofrenda.board.events import SwapRefused
from ofrenda.board.level import BoardLevel, Swap
from ofrenda.board.rules import BoardRules
from ofrenda.i18n import tr
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view.board.gesture import SwapGesture
from ofrenda.view.board.pieces import cell_at
from ofrenda.view.board.reel import Standing
from ofrenda.view.board.timeline import Timeline
from ofrenda.view.clock import FrameClock
from ofrenda_editor.viewport.stage import Tool

_LEAD_IN = 0.35
"""The deal is seen as it was painted for this long, before it settles."""
_NUDGE = 1e-6


class _Move(NamedTuple):
    events: list[Event]
    after: BoardLevel
    ends: float


class Trial(QObject):
    changed = Signal()
    idled = Signal()
    """Only the picture has changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.time = 0.0
        self._waited = 0.0
        self._moves: list[_Move] = []
        self._clock = FrameClock(self)
        self._clock.frame.connect(self._frame)

    def begin(self, rules: BoardRules, seed: int, project: Project) -> None:
        self._project = project
        level = BoardLevel(rules, seed)
        self._rewrite([], level)
        opening = level.opening()
        self.timeline.add(opening, _LEAD_IN if opening else 0)
        self._moves.append(_Move(opening, level, self.timeline.rest))
        self.time = 0.0
        self.play()

    @property
    def is_running(self) -> bool:
        return self._clock.is_running

    @property
    def is_playing(self) -> bool:
        return self.is_running and not self.is_at_end

    @property
    def is_at_end(self) -> bool:
        return self.time >= self.timeline.end

    @property
    def shown_time(self) -> float:
        """Past the end of the last move, flames still flicker and the calaveras finish their dance."""
        return self.time + self._waited * self.is_at_end

    @property
    def is_at_rest(self) -> bool:
        """Whether what is on screen is the board between two moves."""
        return self.time >= self.timeline.rest or any(abs(move.ends - self.time) < _NUDGE for move in self._moves)

    @property
    def level(self) -> BoardLevel:
        """The board at the end of the move that is on screen."""
        return self._moves[self._index()].after

    def caption(self) -> str:
        if not self.is_at_rest:
            return next((b.caption for b in reversed(self.timeline.beats) if b.begins <= self.time - _NUDGE), "")
        if self.level.outcome == "playing":
            return tr("Drag a swap, or click a special to fire it")
        return self.level.loss_message or tr("All goals are met.")

    def swap(self, swap: Swap) -> None:
        """The designer may play on past a win, and past the last move."""
        level = self.level.copy()
        level.engine.carry_on()
        events = level.tick([swap])
        if not isinstance(events[0], SwapRefused):
            self._append(events, level)
            return
        # It is no move, so it is shown as the tail of the one before.
        self._rewrite(self._moves[: self._index() + 1], level)
        self.time = self.timeline.rest
        self.timeline.add(events[:1])
        self._moves[-1] = self._moves[-1]._replace(ends=self.timeline.rest)
        self.play()

    def fire(self, cell: Cell) -> None:
        level = self.level.copy()
        self._append(level.fire(cell), level)

    def play(self) -> None:
        self._clock.start()
        self.changed.emit()

    def pause(self) -> None:
        self._clock.stop()
        self.changed.emit()

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        if self.is_at_end:
            self.rewind()
        self.play()

    def seek(self, time: float) -> None:
        self.time = min(max(time, 0), self.timeline.end)
        self.pause()

    def step(self) -> None:
        self.seek(next((b.time for b in self.timeline.beats if b.time > self.time + _NUDGE), self.timeline.end))

    def step_back(self) -> None:
        self.seek(next((b.time for b in reversed(self.timeline.beats) if b.time < self.time - _NUDGE), 0))

    def rewind(self) -> None:
        """Go to just before the move that is on screen."""
        now = min(self.time, self.timeline.rest)
        self.seek(next((move.ends for move in reversed(self._moves) if move.ends < now - _NUDGE), 0))

    def settle(self) -> None:
        """Skip to the end of the move that is on screen."""
        self.time = max(self.time, self._moves[self._index()].ends)
        self.changed.emit()

    def _index(self) -> int:
        return next((n for n, move in enumerate(self._moves) if move.ends >= self.time - _NUDGE), len(self._moves) - 1)

    def _append(self, events: list[Event], level: BoardLevel) -> None:
        """A move made after rewinding replaces those that followed."""
        self._rewrite(self._moves[: self._index() + 1], level)
        self.time = self.timeline.rest
        self.timeline.add(events)
        self._moves.append(_Move(events, level, self.timeline.rest))
        self.play()

    def _rewrite(self, moves: list[_Move], level: BoardLevel) -> None:
        """Lay `moves` out afresh, each with time for its particles to clear, so that every rest is clean."""
        rules = level.engine.rules
        self.timeline = Timeline(
            level.engine.dealt, rules, Standing(0, rules.moves, (0,) * len(rules.goals)), self._project
        )
        self._moves = []
        for move in moves:
            self.timeline.add(move.events, _LEAD_IN if move.events else 0)
            self.timeline.add([], self.timeline.end)
            self._moves.append(move._replace(ends=self.timeline.rest))

    def _frame(self, seconds: float) -> None:
        if self.is_at_end:
            self._waited += seconds
            self.idled.emit()
            return
        self.timeline.sound(self.time, self.time + seconds)
        self.time, self._waited = min(self.time + seconds, self.timeline.end), 0
        self.changed.emit()


class TrialTool(Tool):
    """Drag a piece to swap it; click a special to fire it."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._gesture = SwapGesture()

    def press(self, point: QPointF, *, secondary: bool) -> None:
        if self._trial.is_at_rest:
            self._send(self._gesture.choose(cell_at(point), self._trial.level.engine.board))
        else:
            self._trial.settle()

    def drag(self, point: QPointF) -> None:
        self._send(self._gesture.drag(point, self._trial.level.engine.board))

    def release(self) -> None:
        board, held = self._trial.level.engine.board, self._gesture.held
        if held and board.geometry.bit(held) & board.all_specials & board.loose:
            self.cancel()
            self._trial.fire(held)

    def cancel(self) -> None:
        self._gesture.held = None

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        self._gesture.paint(painter)

    def _send(self, swap: Swap | None) -> None:
        if swap:
            self._trial.swap(swap)
