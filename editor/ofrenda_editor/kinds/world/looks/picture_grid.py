"""Tiles or frames side by side, to be picked with the pointer."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Vec2
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.grids import Cell
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.wheel import zoomed_side

CellPicture = Callable[[Cell, int, int], Image]
"""From a cell, and a width and a height in pixels."""

_GAP = 3
_USUAL_SIDE, _SIDES = 48, (16, 192)


class PictureGrid(QWidget):
    """A grid of pictures of one size. Ctrl and the wheel zoom it."""

    picked = Signal(list, bool)
    """The cells that a click or a drag went through, in order; and whether it was with the right button."""

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self._picture: CellPicture | None = None
        self._count: Cell = (0, 0)
        self._shape = Vec2(1, 1)
        self._side = _USUAL_SIDE
        self._marks: Mapping[Cell, str] = {}
        self._trail: list[Cell] = []
        self._hovered: Cell | None = None

    def scrolled(self) -> QScrollArea:
        area = QScrollArea()
        area.setObjectName("canvas")
        area.setWidget(self)
        return area

    def show_pictures(self, count: Cell, shape: Vec2, picture: CellPicture | None) -> None:
        """`count` is across and down, and `shape` the size of one in its own pixels."""
        self._count, self._shape, self._picture = count, shape, picture
        last = self.area((count[0] - 1, count[1] - 1))
        self.setFixedSize(max(last.right() + 1 + _GAP, 0), max(last.bottom() + 1 + _GAP, 0))
        self.update()

    def mark(self, marks: Mapping[Cell, str]) -> None:
        """Frame these cells, and write on each its text."""
        self._marks = marks
        self.update()

    @property
    def _cell_size(self) -> QSize:
        """Pixel art is magnified by a whole number."""
        zoom = self._side / max(self._shape)
        width, height = (self._shape * (round(zoom) if zoom > 1 else zoom)).rounded()
        return QSize(max(width, 1), max(height, 1))

    def area(self, cell: Cell) -> QRect:
        size = self._cell_size
        return QRect(QPoint(_GAP + cell[0] * (size.width() + _GAP), _GAP + cell[1] * (size.height() + _GAP)), size)

    def _cell_at(self, point: QPoint) -> Cell:
        size, (columns, rows) = self._cell_size, self._count
        column, row = (point.x() - 1) // (size.width() + _GAP), (point.y() - 1) // (size.height() + _GAP)
        return max(0, min(column, columns - 1)), max(0, min(row, rows - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._picture and event.button() != Qt.MouseButton.MiddleButton:
            self._trail = [self._cell_at(event.position().toPoint())]
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag takes all from its first cell to the pointer's, row by row."""
        self._hovered = x, y = self._cell_at(event.position().toPoint())
        if self._trail:
            first_x, first_y = self._trail[0]
            self._trail = [(column, row) for row in _from_to(first_y, y) for column in _from_to(first_x, x)]
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        trail, self._trail = self._trail, []
        self.update()
        if trail:
            self.picked.emit(trail, event.button() == Qt.MouseButton.RightButton)

    def leaveEvent(self, event: object) -> None:
        self._hovered = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if side := zoomed_side(event, self._side, _SIDES):
            self._side = round(side)
            self.show_pictures(self._count, self._shape, self._picture)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._picture:
            return
        (left, top), (right, bottom) = self._cell_at(event.rect().topLeft()), self._cell_at(event.rect().bottomRight())
        pixels, lit = self._cell_size * self.devicePixelRatioF(), {*self._trail, self._hovered}
        with QPainter(self) as painter:
            for cell in ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)):
                area = self.area(cell)
                painter.fillRect(area, QColor(theme.HOVER))
                painter.drawPixmap(area, to_qpixmap(self._picture(cell, pixels.width(), pixels.height())))
                if cell in self._marks or cell in lit:
                    outline(painter, QRectF(area), theme.TEXT if cell in lit else theme.ACCENT)
                if text := self._marks.get(cell):
                    _paint_tag(painter, area, text)


def _from_to(first: int, last: int) -> range:
    step = 1 if last >= first else -1
    return range(first, last + step, step)


def _paint_tag(painter: QPainter, area: QRect, text: str) -> None:
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width() - 6)
    tag = QRect(area.topLeft(), QSize(metrics.horizontalAdvance(text) + 6, metrics.height()))
    painter.fillRect(tag, QColor(theme.ACCENT))
    painter.setPen(QColor(theme.WINDOW))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
