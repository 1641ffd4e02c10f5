"""A board as the player sees it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from ofrenda.board.goals import Goal, ReachScore
from ofrenda.board.level import BoardLevel, Swap
from ofrenda.board.nodes import MatchBoard
from ofrenda.i18n import tr
from ofrenda.rules.events import Event
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view import art, hud
from ofrenda.view.board.gesture import SwapGesture, mark_cell
from ofrenda.view.board.pieces import CELL, board_area, cell_at, plate_item
from ofrenda.view.board.timeline import Standing, Timeline
from ofrenda.view.drawing import CREAM, MARIGOLD, PINK, PaintedItem
from ofrenda.view.presenter import Presenter, hud_scale

_TOP, _BOTTOM = 82, 58
_GOALS_SHOWN = 6
_LOW_MOVES = 3
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class BoardPresenter(Presenter):
    def __init__(self, node: MatchBoard, level: BoardLevel, project: Project) -> None:
        super().__init__()
        self._title = node.display_title
        self._level = level
        self._goals = level.engine.rules.goals
        rows = level.engine.board.tokens()
        self._area = board_area(rows)
        self._timeline = Timeline(rows, Standing(0, level.engine.moves_left, (0,) * len(self._goals)), project)
        self._time = 0.0
        self._gesture = SwapGesture()
        self._cursor: Cell | None = None
        reach_of_effects = self._area.adjusted(-3 * CELL, -3 * CELL, 3 * CELL, 3 * CELL)
        self.items = [plate_item(rows), PaintedItem(self._paint, reach_of_effects)]

    @property
    def is_settled(self) -> bool:
        return self._time >= self._timeline.rest and not self._inputs

    def controls(self) -> str:
        return tr("Drag a piece onto its neighbour, or use the arrows and Space")

    def summary(self) -> str:
        return tr("Score: {score}", score=self._level.engine.tally.score)

    def show(self, events: Sequence[Event]) -> None:
        self._timeline.forget(self._time)
        self._timeline.add(events, self._time)

    def advance(self, seconds: float) -> None:
        self._time += seconds

    def pointer_down(self, point: QPointF, *, secondary: bool) -> None:
        self._cursor = None
        if self.is_settled and not secondary:
            self._send(self._gesture.choose(cell_at(point), self._level.engine.board))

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
                    self._send(self._gesture.choose(cell, board))
        elif self.is_settled:
            self._send(self._gesture.choose(self._cursor, board))

    def _send(self, swap: Swap | None) -> None:
        if swap:
            self._inputs.append(swap)

    def _layout(self, area: QSizeF) -> tuple[QRectF, QRectF]:
        height = 230 + 56 * max(1, min(len(self._goals), _GOALS_SHOWN))
        return hud.panel_beside(area, height, self._area.size(), _TOP, _BOTTOM)

    def camera(self, window: QSizeF) -> QTransform:
        scale = hud_scale(window)
        _, board = self._layout(window / scale)
        zoom = max(1, int(board.width() * scale * CELL / self._area.width())) / CELL  # whole pixels a cell
        return QTransform(zoom, 0, 0, zoom, round(board.x() * scale), round(board.y() * scale))

    def _paint(self, painter: QPainter, exposed: QRectF) -> None:
        self._timeline.paint(painter, self._time)
        self._gesture.paint(painter)
        if self._cursor:
            mark_cell(painter, self._cursor, filled=False)

    def paint_backdrop(self, painter: QPainter, window: QRectF) -> None:
        hud.backdrop(painter, window, "backdrop")

    def paint_hud(self, painter: QPainter, area: QRectF) -> None:
        standing = self._timeline.standing(self._time)
        panel, _ = self._layout(area.size())
        hud.panel(painter, panel)
        x, y, width = panel.x() + 18, panel.y(), panel.width() - 36
        hud.label(painter, QRectF(x, y + 14, width, 34), self._title, 21, MARIGOLD)
        hud.label(painter, QRectF(x, y + 56, width, 20), tr("Moves"), 15, hud.FAINT)
        color = PINK if standing.moves_left <= _LOW_MOVES else CREAM
        hud.label(painter, QRectF(x, y + 74, width, 64), str(standing.moves_left), 54, color)
        hud.label(painter, QRectF(x, y + 144, width, 20), tr("Score"), 15, hud.FAINT)
        hud.label(painter, QRectF(x, y + 164, width, 38), str(standing.score), 30)
        if not self._goals:
            hud.label(painter, QRectF(x, y + 216, width, 44), tr("Free play: no goal"), 16, hud.FAINT)
        height = 56 * min(1, _GOALS_SHOWN / max(len(self._goals), 1))
        for index, (goal, progress) in enumerate(zip(self._goals, standing.goals, strict=True)):
            _paint_goal(painter, QRectF(x, y + 216 + height * index, width, height * 0.8), goal, progress)


def _paint_goal(painter: QPainter, area: QRectF, goal: Goal, progress: int) -> None:
    side = area.height()
    picture = art.pixmap(goal.picture, hud.ICON_PIXELS)
    hud.icon(painter, QRectF(area.x(), area.y(), side, side), picture)
    rest = area.adjusted(side + 10, 0, 0, 0)
    done = progress >= goal.target
    text = f"{min(progress, goal.target)} / {goal.target}"
    text = tr("{progress} points", progress=text) if isinstance(goal, ReachScore) else text
    hud.label(painter, rest.adjusted(0, 0, 0, -side * 0.4), text, side * 0.42, "#7be495" if done else CREAM, hud.LEFT)
    hud.bar(
        painter, rest.adjusted(0, side * 0.68, 0, -side * 0.12), progress / goal.target, "#3fbf5f" if done else MARIGOLD
    )
