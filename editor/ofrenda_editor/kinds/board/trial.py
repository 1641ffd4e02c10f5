"""Try mode: a copy of the board is played in the viewport, and can be paused, stepped and rewound."""

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtGui import QPainter

from ofrenda.i18n import tr
from ofrenda.kinds.board.rules.booster_events import BoostRefused
from ofrenda.kinds.board.rules.events import SwapRefused, TapRefused
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.animation import BoardAnimation, hud_state_of
from ofrenda.kinds.board.view.controls import BoardControls, BoardInput
from ofrenda.kinds.board.view.pointing import paint_pointing
from ofrenda.kinds.board.view.queue import AnimationQueue
from ofrenda.kinds.board.view.track import HudState, Step
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda_editor.viewport.level_editor import Tool

_LEAD_IN = 0.35
"""The deal is seen as it was painted for this long, before it settles."""
_LAID_OUT_AHEAD = 8
"""Seconds. The slider has most moves whole from the start, and grows as a longer one plays."""
_NUDGE = 1e-6
_LENT = 99


class _Move:
    """One move in Try mode. It begins once the last particle of the one before is gone."""

    def __init__(self, animation: BoardAnimation, events: list[Event], begins: float, after: BoardLevel) -> None:
        self.animation, self.begins, self.after = animation, begins, after
        self.queue = AnimationQueue(animation)
        self.queue.add(events, begins)


class BoardTrial(QObject):
    """A board's Try mode: the moves that were played, and the playhead among them."""

    changed = Signal()
    idled = Signal()
    """Only the picture has changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.time = 0.0
        self.end = 0.0
        """The end of all that is laid out so far."""
        self.lends_boosters = False
        """Whether the designer has every booster of the project, and not only the board's own."""
        self._waited = 0.0
        self._moves: list[_Move] = []
        self._clock = FrameClock(self)
        self._clock.frame.connect(self._frame)

    def begin(self, rules: BoardRules, seed: int, project: Project) -> None:
        self._project = project
        level = BoardLevel(rules, seed)
        if self.lends_boosters:
            level.add_stock(dict.fromkeys(rules.boosters, _LENT))
        self.controls = BoardControls(level)
        self.art = Art.of(project)
        opening = level.opening()
        animation = BoardAnimation(
            level.engine.dealt, rules, HudState(0, rules.moves, (0,) * len(rules.goals)), project
        )
        self._moves = [_Move(animation, opening, _LEAD_IN if opening else 0, level)]
        self._go(0)
        self.play()

    @property
    def animation(self) -> BoardAnimation:
        """The animation of the move that is on screen."""
        return self._move.animation

    @property
    def level(self) -> BoardLevel:
        """The board at the end of the move that is on screen."""
        return self._move.after

    @property
    def is_running(self) -> bool:
        return self._clock.is_running

    @property
    def is_playing(self) -> bool:
        return self.is_running and not self.is_at_end

    @property
    def is_at_end(self) -> bool:
        return self.time >= self.end

    @property
    def shown_time(self) -> float:
        """Past the end of the last move, flames still flicker and the calaveras finish their dance."""
        return self.time + self._waited if self.is_at_end else self.time

    @property
    def is_at_rest(self) -> bool:
        """Whether what is on screen is the board between two moves."""
        return self.time >= self.animation.rest

    def caption(self) -> str:
        if not self.is_at_rest:
            return next((b.caption for b in reversed(self.animation.steps) if b.begins <= self.time - _NUDGE), "")
        if caption := self.controls.caption(self.level):
            return caption
        if self.level.outcome == "playing":
            return tr("Drag a swap, or click a special to fire it")
        return self.level.loss_message or tr("All goals are met.")

    def send(self, action: BoardInput) -> None:
        """The designer may play on past a win, and past the last move."""
        level = self.level.copy()
        level.engine.resume()
        events = level.tick([action])
        if not isinstance(events[0], SwapRefused | TapRefused | BoostRefused):
            self._append(events, level)
            return
        # It is no move, so it is shown as the tail of the one before.
        del self._moves[self._index() + 1 :]
        move, now = self._move, self.animation.end
        move.queue.add(events[:1], now)
        self._go(now)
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
        self._go(time)
        self.pause()

    def step(self) -> None:
        self.seek(next((step.time for step in self._steps() if step.time > self.time + _NUDGE), self.end))

    def step_back(self) -> None:
        self.seek(next((step.time for step in reversed(self._steps()) if step.time < self.time - _NUDGE), 0))

    def rewind(self) -> None:
        """Go to just before the move that is on screen."""
        self.seek(self._move.begins if self._index() else 0)

    def settle(self) -> None:
        """Skip to the end of the move that is on screen. One too long to be laid out by now is never shown again."""
        move = self._move
        if move.queue:
            self._moves[-1] = move = _Move(self._still(move.after), [], move.begins, move.after)
            move.animation.add([], move.begins + _LEAD_IN)
        self._go(move.animation.rest)
        self.changed.emit()

    @property
    def _move(self) -> _Move:
        return self._moves[self._index()]

    def _index(self) -> int:
        return sum(move.begins < self.time - _NUDGE for move in self._moves[1:])

    def _steps(self) -> list[Step]:
        return [step for move in self._moves for step in move.animation.steps]

    def _still(self, level: BoardLevel) -> BoardAnimation:
        return BoardAnimation(level.engine.board, level.engine.rules, hud_state_of(level.engine), self._project)

    def _append(self, events: list[Event], level: BoardLevel) -> None:
        """A move made after rewinding replaces those that followed."""
        move = _Move(self._still(self.level), events, self.animation.end, level)
        self._moves[self._index() + 1 :] = [move]
        self._go(move.begins)
        self.play()

    def _go(self, time: float) -> None:
        last = self._moves[-1]
        last.queue.lay_out(time + _LAID_OUT_AHEAD)
        self.end = last.animation.end
        self.time = min(max(time, 0), self.end)

    def _frame(self, seconds: float) -> None:
        if self.is_at_end:
            self._waited += seconds
            self.idled.emit()
            return
        before, self._waited = self.time, 0
        self._go(before + seconds)
        self.animation.play_sounds(before, self.time)
        self.changed.emit()


class BoardTrialTool(Tool):
    """The pointer in a board's Try mode: it plays as in the game, and a click fires any special."""

    def __init__(self, trial: BoardTrial) -> None:
        self._trial = trial

    def press(self, point: QPointF, *, secondary: bool) -> None:
        trial = self._trial
        if not trial.is_at_rest:
            trial.settle()
        elif secondary and trial.controls.chosen:
            self.cancel()
        else:
            self._send(trial.controls.press(from_qpoint(point), trial.level))
            trial.changed.emit()

    def drag(self, point: QPointF) -> None:
        self._send(self._trial.controls.drag(from_qpoint(point), self._trial.level))

    def release(self) -> None:
        controls, level = self._trial.controls, self._trial.level
        self._send(controls.release(level))
        board, held = level.engine.board, controls.gesture.held
        if held and not controls.chosen and board.geometry.bit(held) & board.all_specials & board.movable:
            self.cancel()
            self._trial.fire(held)

    def cancel(self) -> None:
        self._trial.controls.cancel()

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        trial = self._trial
        if pointer is not None:
            trial.controls.hover(from_qpoint(pointer))
        trial.controls.paint(QtCanvas(painter), trial.art, trial.level, trial.shown_time)
        if trial.is_at_rest:
            rested = trial.shown_time - trial.animation.rest
            paint_pointing(QtCanvas(painter), trial.art, trial.level.engine, trial.controls, rested)

    def _send(self, action: BoardInput | None) -> None:
        if action:
            self._trial.send(action)
