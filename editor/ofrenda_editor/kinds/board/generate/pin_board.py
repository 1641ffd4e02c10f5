"""A picture of the example, on which the designer pins cells."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.thumbnails import thumbnail

_SIDE = 270


class PinBoard(QWidget):
    """A click or a drag pins cells, or unpins them if it begins on a pinned one."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pins: frozenset[Cell] = frozenset()
        self._extent = (0, 0)
        self._picture = QPixmap()
        self._is_pinning = True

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
        self._is_pinning = not self._cells_at(event.position()) & self.pins
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cells = self._cells_at(event.position())
        self.pins = self.pins | cells if self._is_pinning else self.pins - cells
        self.update()

    def _cells_at(self, point: QPointF) -> set[Cell]:
        """One, or none."""
        (width, height), first = self._extent, self.area_of((0, 0))
        x, y = (point.x() - first.x()) // first.width(), (point.y() - first.y()) // first.height()
        return {(int(x), int(y))} if 0 <= x < width and 0 <= y < height else set()
