"""Selecting a block of cells, to move, copy, turn or erase it."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QGuiApplication, QPainter

from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.document.stroke import PaintStroke
from ofrenda_editor.viewport.brush_patterns import StampPattern
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, screen_pen
from ofrenda_editor.widgets import theme


class RegionTool(Tool):
    """Selects a block of cells. A drag inside the block moves it, and with Ctrl copies it."""

    uses_ctrl = True

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self.cells = QRect()
        self._grabbed: Cell | None = None
        self._moving: tuple[PaintStroke, QRect, Grid] | None = None

    def block(self) -> Grid | None:
        surface = self._level_editor.surface()
        cells = self.cells
        if not surface or cells.isEmpty():
            return None
        return surface.block(cells.left(), cells.top(), cells.right() + 1, cells.bottom() + 1)

    def replace(self, block: Grid | None, text: str) -> None:
        """Erase what is selected, and put `block` about the same middle."""
        if stroke := self._stroke():
            self._erase(stroke, self.cells)
            if block is not None:
                across, down = (
                    int((self.cells.width() - block.shape[1]) / 2),
                    int((self.cells.height() - len(block)) / 2),
                )
                self._lay(stroke, block, self.cells.left() + across, self.cells.top() + down)
            stroke.commit(text)

    def press(self, point: QPointF, *, secondary: bool) -> None:
        cell = self._level_editor.lattice.cell_at(point)
        block = self.block()
        if not secondary and block is not None and self.cells.contains(*cell) and (stroke := self._stroke()):
            self._moving = (stroke, self.cells, block)
        else:
            self.cells = QRect()
        self._grabbed = None if secondary else cell

    def drag(self, point: QPointF) -> None:
        if not self._grabbed:
            return
        cell = self._level_editor.lattice.cell_at(point)
        if not self._moving:
            left, top, right, bottom = self._level_editor.lattice.bounds_of(self._grabbed, cell)
            self.cells = QRect(left, top, right - left, bottom - top)
            return
        stroke, source, block = self._moving
        target = source.translated(cell[0] - self._grabbed[0], cell[1] - self._grabbed[1])
        if target != self.cells:
            stroke.revert()
            self.cells = target
            if target != source:
                if not QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
                    self._erase(stroke, source)
                self._lay(stroke, block, target.left(), target.top())

    def release(self) -> None:
        moving = self._moving
        self._moving = None
        self._grabbed = None
        if moving:
            moving[0].commit(tr("Move cells"))

    def cancel(self) -> None:
        moving = self._moving
        self._moving = None
        self._grabbed = None
        self.cells = moving[1] if moving else QRect()
        if moving:
            moving[0].revert()

    def _stroke(self) -> PaintStroke | None:
        surface = self._level_editor.surface()
        return PaintStroke(self._level_editor.document, surface) if surface else None

    def _indices(self, cells: QRect) -> Grid:
        lattice = self._level_editor.lattice
        block = lattice.rectangle((cells.left(), cells.top()), (cells.right(), cells.bottom()))
        return lattice.flat_indices(block, False, False).astype(np.intp)

    def _erase(self, stroke: PaintStroke, cells: QRect) -> None:
        stroke.paint(self._indices(cells), stroke.blank)

    def _lay(self, stroke: PaintStroke, block: Grid, left: int, top: int) -> None:
        self.cells = QRect(left, top, block.shape[1], len(block))
        StampPattern(block).lay(stroke, self._indices(self.cells), (left, top))

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if not (cells := self.cells).isEmpty():
            area = self._level_editor.lattice.span(cells.left(), cells.top(), cells.right() + 1, cells.bottom() + 1)
            painter.setPen(screen_pen(theme.TEXT, 2, Qt.PenStyle.DashLine))
            painter.setBrush(theme.translucent(theme.NODE, 0.2))
            painter.drawRect(area)
            CaptionPainter(QtCanvas(painter)).add(
                f"{cells.width()} × {cells.height()}", theme.NODE, (from_qpoint(area.topLeft()), ABOVE)
            )
