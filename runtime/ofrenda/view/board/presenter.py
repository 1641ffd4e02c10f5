"""A board as the player sees it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from ofrenda.board.level import BoardLevel, Swap
from ofrenda.board.nodes import MatchBoard
from ofrenda.i18n import tr
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.sound.board import SOUNDS
from ofrenda.view import hud
from ofrenda.view.bindings import key_name
from ofrenda.view.board import calaveras
from ofrenda.view.board.backlog import Backlog
from ofrenda.view.board.gesture import SwapGesture, mark_cell
from ofrenda.view.board.guidance import Hint, best_swap, lessons_height, paint_guided
from ofrenda.view.board.panel import Panel
from ofrenda.view.board.pieces import CELL, board_area, cell_at, plate_item
from ofrenda.view.board.timeline import Timeline, standing_of
from ofrenda.view.drawing import PaintedItem
from ofrenda.view.presenter import Presenter, hud_scale
from ofrenda.view.theme import sound

_TOP, _BOTTOM = 82, 58
_CALAVERA = 132
_HURRY = 4
"""How many times faster the end of a level plays once the player has clicked through it."""
_LONG_CASCADE = 8
"""With more steps than this to come, a move plays faster."""
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class BoardPresenter(Presenter):
    def __init__(self, node: MatchBoard, level: BoardLevel, project: Project) -> None:
        super().__init__()
        self._panel = Panel(node.display_title, level.engine.rules)
        self._hint_seconds = node.hint_seconds
        self._level = level
        engine = level.engine
        rows = engine.board.tokens()
        self._area = board_area(rows)
        self._headroom = max(0, lessons_height(engine.rules) - CELL / 2)  # the rest hangs among the bunting
        self.timeline = Timeline(engine.board, engine.rules, standing_of(engine), project)
        self.time = 0.0
        self.hint: Hint | None = None
        self._last_input = 0.0
        self._pace = 1
        self._backlog = Backlog(self.timeline)
        self._gesture = SwapGesture()
        self._cursor: Cell | None = None
        self.ambience = sound(node.music)
        self._unmade_sounds = list(SOUNDS)
        reach_of_effects = self._area.adjusted(-5 * CELL, -5 * CELL - self._headroom, 5 * CELL, 5 * CELL)
        self.items = [plate_item(rows), PaintedItem(self._paint, reach_of_effects)]

    @property
    def is_settled(self) -> bool:
        return self.time >= self.timeline.rest and not self._backlog and not self._inputs

    def controls(self) -> str:
        return tr("Drag a piece onto its neighbour, or use the arrows and {key}", key=key_name("attack"))

    def summary(self) -> str:
        return tr("Score: {score}", score=self._level.score)

    def stars(self) -> int | None:
        level = self._level
        return level.stars if level.outcome == "won" and any(level.engine.rules.star_scores) else None

    def show(self, events: Sequence[Event]) -> None:
        self.hint = None
        self._backlog.add(events, self.time)
        self._backlog.lay_out(self.time)

    def advance(self, seconds: float) -> None:
        before, self.time = self.time, self.time + seconds * max(self._pace, len(self._backlog) / _LONG_CASCADE)
        self.timeline.forget(before)
        self._backlog.lay_out(self.time)
        self.timeline.sound(before, self.time)
        if self._unmade_sounds:  # one a frame, so that none is made in the middle of a blast
            sound(self._unmade_sounds.pop())
        waited = self.time - max(self._last_input, self.timeline.rest)
        is_due = 0 < self._hint_seconds < waited and self._level.outcome == "playing"
        if is_due and not self.hint and (swap := best_swap(self._level.engine)):
            self.hint = Hint(swap, self.time)

    def _choose(self, cell: Cell) -> None:
        self._last_input = self.time
        if self._level.outcome != "playing":
            self._pace = _HURRY
        elif self.is_settled:
            self._send(self._gesture.choose(cell, self._level.engine.board))

    def pointer_down(self, point: QPointF, *, secondary: bool) -> None:
        self._cursor = None
        if not secondary:
            self._choose(cell_at(point))

    def pointer_moved(self, point: QPointF, *, dragging: bool) -> None:
        if dragging:
            self._send(self._gesture.drag(point, self._level.engine.board))

    def button(self, name: str, down: bool) -> None:
        board = self._level.engine.board
        if not down or name not in (*_STEPS, "attack", "interact"):
            return
        if self._cursor is None:
            self._cursor = self._gesture.held or cell_at(self._area.center())
        elif name in _STEPS:
            cell = (self._cursor[0] + _STEPS[name][0], self._cursor[1] + _STEPS[name][1])
            if board.geometry.contains(cell):
                self._cursor = cell
                if self._gesture.held:
                    self._choose(cell)
        else:
            self._choose(self._cursor)

    def _send(self, swap: Swap | None) -> None:
        if swap:
            self._inputs.append(swap)

    def _layout(self, area: QSizeF) -> tuple[QRectF, QRectF]:
        """The panel, which has the calaveras on top of it, and the board."""
        height = self._panel.height + _CALAVERA
        column, board = hud.panel_beside(area, height, self._area.size() + QSizeF(0, self._headroom), _TOP, _BOTTOM)
        return column.adjusted(0, _CALAVERA, 0, 0), board

    def camera(self, window: QSizeF) -> QTransform:
        scale = hud_scale(window)
        _, board = self._layout(window / scale)
        zoom = max(1, int(board.width() * scale * CELL / self._area.width())) / CELL  # whole pixels a cell
        return QTransform(zoom, 0, 0, zoom, round(board.x() * scale), round(board.y() * scale + self._headroom * zoom))

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        if self.time >= self.timeline.rest:
            paint_guided(painter, self.timeline, self._level.engine, self.time, self.hint)
        else:
            self.timeline.paint(painter, self.time)
        self._gesture.paint(painter)
        if self._cursor:
            mark_cell(painter, self._cursor, filled=False)

    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None:
        hud.backdrop(painter, window, "backdrop")

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        beside, _ = self._layout(area.size())
        left, right = (QPointF(beside.center().x() + side * 60, beside.top()) for side in (-1, 1))
        calaveras.paint(painter, (left, right), _CALAVERA, self.timeline.cue(self.time), self.time)
        self._panel.paint(painter, beside, self.timeline.standing(self.time))
