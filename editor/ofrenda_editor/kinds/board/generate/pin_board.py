"""A picture of the example, on which the designer pins cells."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.thumbnails import thumbnail

_SIDE = 234


class PinBoard(QWidget):
    """A picture of a board, on which a drag pins a rectangle of cells; or unpins it, if it begins on a pin."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pins: frozenset[Cell] = frozenset()
        self._extent = (0, 0)
        self._picture = QPixmap()
        self._anchor, self._before = (0, 0), self.pins

    def show_board(self, board: MatchBoard, project: Project) -> None:
        self.pins, self._extent = frozenset(), board.extent
        self._picture = thumbnail(board, project, round(_SIDE * self.devicePixelRatioF()))
        self.update()

    def area_of(self, cell: Cell) -> QRectF:
        (width, height), side = self._extent, _SIDE / max(self._extent)
        return QRectF((cell[0] - width / 2) * side, (cell[1] - height / 2) * side, side, side).translated(
            _SIDE / 2, _SIDE / 2
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), self._picture)
            painter.setPen(QPen(theme.translucent(theme.TEXT, 1), 1))
            painter.setBrush(theme.translucent(theme.SELECTED, 0.6))
            for area in map(self.area_of, self.pins):
                painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5))
                theme.icon("pin", "white").paint(painter, area.adjusted(4, 4, -4, -4).toRect())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._anchor, self._before = self._cell_at(event.position()), self.pins
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        corners = zip(self._anchor, self._cell_at(event.position()), self._extent, strict=True)
        columns, rows = (range(max(min(a, b), 0), min(max(a, b) + 1, side)) for a, b, side in corners)
        cells = {(x, y) for x in columns for y in rows}
        self.pins = self._before - cells if self._anchor in self._before else self._before | cells
        self.update()

    def _cell_at(self, point: QPointF) -> Cell:
        """It may lie outside the board."""
        first = self.area_of((0, 0))
        return int((point.x() - first.x()) // first.width()), int((point.y() - first.y()) // first.height())
