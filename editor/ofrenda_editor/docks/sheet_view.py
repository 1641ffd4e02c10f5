"""A sheet of cells in the palette. A click takes one, a drag a block, and Shift adds to a set for scattering."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from ofrenda.scene.grids import Grid
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.viewport.stage import Stamping
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_BAND = 4
"""Rows are drawn, and kept, this many at a time."""


class SheetView(QWidget):
    def __init__(self, grid: Grid, toolbox: Toolbox, stamping: Stamping) -> None:
        super().__init__()
        self.grid = grid
        self._toolbox, self._stamping = toolbox, stamping
        self._side = 32 if grid.shape[1] <= 16 else 24 if grid.shape[1] <= 40 else 16
        self._bands: dict[int, QPixmap] = {}
        self._first = QPoint()
        self._dragged: QRect | None = None
        self.setFixedSize(QSize(grid.shape[1], grid.shape[0]) * self._side)
        toolbox.changed.connect(self.update)

    def cell_area(self, column: int, row: int) -> QRect:
        return QRect(column * self._side, row * self._side, self._side, self._side)

    def _cell(self, at: QPoint) -> QPoint:
        rows, columns = self.grid.shape
        return QPoint(min(max(at.x() // self._side, 0), columns - 1), min(max(at.y() // self._side, 0), rows - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first = self._cell(event.position().toPoint())
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragged = QRect.span(self._first, self._cell(event.position().toPoint()))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        cells, self._dragged = self._dragged, None
        if cells is None:
            return
        block, held = self.grid[cells.top() : cells.bottom() + 1, cells.left() : cells.right() + 1], self._toolbox.stamp
        if held is not None and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            block = np.append(held, block)[np.newaxis]
        if block.any():
            self._toolbox.use_stamp(block)
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            cell = self._cell(event.pos())
            words = self._stamping.describe(int(self.grid[cell.y(), cell.x()]))
            QToolTip.showText(event.globalPos(), tooltip(words), self, self.cell_area(cell.x(), cell.y()))
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        height, ratio = _BAND * self._side, self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.FIELD))
            for band in range(event.rect().top() // height, event.rect().bottom() // height + 1):
                if band not in self._bands:
                    rows = self.grid[band * _BAND : (band + 1) * _BAND]
                    self._bands[band] = QPixmap.fromImage(self._stamping.picture(rows, round(self._side * ratio)))
                    self._bands[band].setDevicePixelRatio(ratio)
                painter.drawPixmap(0, band * height, self._bands[band])
            for area in self._marked():
                outline(painter, QRectF(area).adjusted(1, 1, -1, -1), theme.ACCENT)

    def _marked(self) -> list[QRect]:
        if cells := self._dragged:
            return [self.cell_area(cells.left(), cells.top()) | self.cell_area(cells.right(), cells.bottom())]
        held = self._toolbox.stamp
        places = [] if held is None else np.argwhere(np.isin(self.grid, held) & (self.grid != 0)).tolist()
        return [self.cell_area(column, row) for row, column in places]
