"""The painting tools. The right button erases with any of them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import N_, tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import PaintStroke
from ofrenda_editor.viewport.brush_patterns import BlockPattern, BrushPattern
from ofrenda_editor.viewport.gestures import Gesture, PaintGesture, PlaceGesture, RemoveGesture
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.level_editor import Tool
from ofrenda_editor.viewport.marks import ghost, outline
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme


class PaintTool(Tool):
    """The base of the tools that apply the brush to cells."""

    step_name = N_("Paint")
    always_erases = False
    uses_brush = True

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._level_editor = toolbox.level_editor
        self._gesture: Gesture | None = None
        self._first = self._last = (0, 0)

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        """Carry the gesture on to `cell`."""
        raise NotImplementedError

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._first = self._last = self._level_editor.lattice.cell_at(point)
        self._gesture = self._begin(point, secondary or self.always_erases)
        self.extend(self._gesture, self._first)

    def _begin(self, point: QPointF, erasing: bool) -> Gesture:
        level_editor = self._level_editor
        brush = self._toolbox.brush
        if erasing and (node := level_editor.erasable_at(point)):
            return RemoveGesture(level_editor, node)
        if brush and brush.make and not erasing:
            return PlaceGesture(level_editor, brush)
        if not (surface := self._toolbox.surface(erasing)):
            raise Refused(tr("There is no layer to paint on. Add one in the Scene dock."))
        pattern = self._toolbox.pattern()
        erasing |= pattern is None
        text = tr("Erase") if erasing else tr(self.step_name)
        if brush and not erasing and self._toolbox.stamp is None:
            text = f"{text} ({brush.name})"
        return PaintGesture(
            PaintStroke(level_editor.document, surface), pattern or BrushPattern(), erasing, self._first, text
        )

    def drag(self, point: QPointF) -> None:
        cell = self._level_editor.lattice.cell_at(point)
        if self._gesture and cell != self._last:
            self.extend(self._gesture, cell)
            self._last = cell

    def release(self) -> None:
        gesture = self._gesture
        self._gesture = None
        if gesture:
            gesture.commit()

    def cancel(self) -> None:
        gesture = self._gesture
        self._gesture = None
        if gesture:
            gesture.revert()

    def _cover(self, gesture: Gesture, cells: Cells) -> None:
        brush = self._toolbox.brush
        if brush and brush.mirrors:
            gesture.cover(self._level_editor.lattice.flat_indices(cells, False, False))
        else:
            gesture.cover(self._toolbox.mirrored(cells))

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice = self._level_editor.lattice
        brush = self._toolbox.brush
        stamp = self._toolbox.stamp
        if self._gesture:
            self._gesture.paint(painter)
        if pointer is None or not lattice.contains(cell := lattice.cell_at(pointer)):
            return
        for index in self._toolbox.mirrored(lattice.line(cell, cell)).tolist():
            area = lattice.cell_area((index % lattice.extent[0], index // lattice.extent[0]))
            outline(painter, area, theme.ERROR if self.always_erases else theme.TEXT, 1.5)
        if not brush or self._gesture or self.always_erases:
            return
        if stamp is not None:
            if self._toolbox.scatter is None:
                area = lattice.span(*cell, cell[0] + stamp.shape[1], cell[1] + stamp.shape[0])
                ghost(QtCanvas(painter), from_qrect(area), stamp.shape[::-1], brush.picture)
            return
        if isinstance(block := brush.pattern, BlockPattern) and block.size != (1, 1):
            area = lattice.span(*cell, cell[0] + block.size[0], cell[1] + block.size[1])
            ghost(QtCanvas(painter), from_qrect(area), block.size, block.picture)
            if block.refusal(cell):
                painter.fillRect(area, theme.translucent(theme.ERROR, 0.4))
                outline(painter, area, theme.ERROR)
            return
        # In a corner, so that what is in the cell, and its preview, stay in sight.
        corner = QRectF(lattice.cell_area(cell).center(), lattice.cell_area(cell).bottomRight()).center()
        with SpriteBatch(QtCanvas(painter), lattice.size / 2) as batch:
            batch.draw(brush.picture(batch.side), corner.x(), corner.y(), opacity=0.9)


class PencilTool(PaintTool):
    """Paints the cells that the pointer passes over."""

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        path = self._level_editor.lattice.line(self._last, cell)  # a fast pointer skips cells
        self._cover(gesture, gesture.footprint(path))


class EraserTool(PencilTool):
    """Erases the cells that the pointer passes over."""

    always_erases = True
    uses_brush = False


class LineTool(PaintTool):
    """Paints a straight line."""

    step_name = N_("Line")

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        gesture.revert()
        self._cover(gesture, gesture.footprint(self._level_editor.lattice.line(self._first, cell)))


class RectangleTool(PaintTool):
    """Paints a filled rectangle."""

    step_name = N_("Rectangle")

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        gesture.revert()
        self._cover(gesture, self._level_editor.lattice.rectangle(self._first, cell))


class FillTool(PaintTool):
    """Flood-fills the connected cells that are like the clicked one."""

    step_name = N_("Fill")

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        lattice = self._level_editor.lattice
        if cell == self._first == self._last and lattice.contains(cell):
            grid = gesture.pattern.regions(gesture.stroke.grid) if isinstance(gesture, PaintGesture) else None
            self._cover(gesture, lattice.line(cell, cell) if grid is None else lattice.flood(grid, cell))


class PickerTool(Tool):
    """Takes the brush for the cell under the pointer. Where there are stamps, a drag picks a block."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._level_editor = toolbox.level_editor
        self._corners: tuple[Cell, Cell] | None = None

    def press(self, point: QPointF, *, secondary: bool) -> None:
        cell = self._level_editor.lattice.cell_at(point)
        if self._level_editor.lattice.contains(cell):
            self._corners = (cell, cell)

    def drag(self, point: QPointF) -> None:
        if self._corners and self._level_editor.stamp_source:
            self._corners = (self._corners[0], self._level_editor.lattice.cell_at(point))

    def release(self) -> None:
        corners = self._corners
        self._corners = None
        if not (corners and (surface := self._level_editor.surface())):
            return
        if self._level_editor.stamp_source:
            block: Grid = surface.block(*self._level_editor.lattice.bounds_of(*corners))
            if np.any(block != surface.blank):
                self._toolbox.use_stamp(block)
                return
        value = self._level_editor.pick(corners[0])
        if brush := next((b for b in self._toolbox.brushes if not b.make and b.value == value), None):
            self._toolbox.use_brush(brush)
        else:
            self._toolbox.refused.emit(tr("There is nothing to pick here on {layer}.", layer=surface.node.name))

    def cancel(self) -> None:
        self._corners = None

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice = self._level_editor.lattice
        if self._corners and self._level_editor.stamp_source:
            outline(painter, lattice.span(*lattice.bounds_of(*self._corners)), theme.NODE)
        elif pointer is not None and lattice.contains(lattice.cell_at(pointer)):
            outline(painter, lattice.cell_area(lattice.cell_at(pointer)), theme.NODE)
