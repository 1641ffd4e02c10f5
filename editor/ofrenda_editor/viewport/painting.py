"""The painting tools. The right button erases with any of them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import N_, tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import Stroke
from ofrenda_editor.viewport.inks import Ink
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.marks import ghost, outline
from ofrenda_editor.viewport.stage import Tool
from ofrenda_editor.viewport.strokes import CellStroke, Gesture, Placing, Removing
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme


class PaintTool(Tool):
    step_name = N_("Paint")
    always_erases = False
    uses_brush = True

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._stage = toolbox.stage
        self._gesture: Gesture | None = None
        self._first = self._last = (0, 0)

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        """Carry the gesture on to `cell`."""
        raise NotImplementedError

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._first = self._last = self._stage.lattice.cell_at(point)
        self._gesture = self._begin(point, secondary or self.always_erases)
        self.extend(self._gesture, self._first)

    def _begin(self, point: QPointF, erasing: bool) -> Gesture:
        stage, brush = self._stage, self._toolbox.brush
        if erasing and (thing := stage.erasable_at(point)):
            return Removing(stage, thing)
        if brush and brush.make and not erasing:
            return Placing(stage, brush)
        if not (surface := self._toolbox.surface(erasing)):
            raise Refused(tr("There is no layer to paint on. Add one in the Scene dock."))
        ink = self._toolbox.ink()
        erasing |= ink is None
        text = tr("Erase") if erasing else tr(self.step_name)
        return CellStroke(Stroke(stage.document, surface), ink or Ink(), erasing, self._first, text)

    def drag(self, point: QPointF) -> None:
        cell = self._stage.lattice.cell_at(point)
        if self._gesture and cell != self._last:
            self.extend(self._gesture, cell)
            self._last = cell

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.commit()

    def cancel(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.revert()

    def _cover(self, gesture: Gesture, cells: Cells) -> None:
        gesture.cover(self._toolbox.mirrored(cells))

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice, brush, stamp = self._stage.lattice, self._toolbox.brush, self._toolbox.stamp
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
        # In a corner, so that what is in the cell, and its preview, stay in sight.
        corner = QRectF(lattice.cell_area(cell).center(), lattice.cell_area(cell).bottomRight()).center()
        with SpriteBatch(QtCanvas(painter), lattice.size / 2) as batch:
            batch.draw(brush.picture(batch.side), corner.x(), corner.y(), opacity=0.9)


class Pencil(PaintTool):
    def extend(self, gesture: Gesture, cell: Cell) -> None:
        self._cover(gesture, gesture.footprint(self._stage.lattice.line(self._last, cell)))  # a quick hand skips cells


class Eraser(Pencil):
    always_erases = True
    uses_brush = False


class Line(PaintTool):
    step_name = N_("Line")

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        gesture.revert()
        self._cover(gesture, gesture.footprint(self._stage.lattice.line(self._first, cell)))


class Rectangle(PaintTool):
    step_name = N_("Rectangle")

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        gesture.revert()
        self._cover(gesture, self._stage.lattice.rectangle(self._first, cell))


class Fill(PaintTool):
    step_name = N_("Fill")

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        lattice = self._stage.lattice
        if cell == self._first == self._last and lattice.contains(cell):
            grid = gesture.ink.regions(gesture.stroke.grid) if isinstance(gesture, CellStroke) else None
            self._cover(gesture, lattice.line(cell, cell) if grid is None else lattice.flood(grid, cell))


class Picker(Tool):
    """Where there are stamps, a drag picks a block."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._stage = toolbox.stage
        self._corners: tuple[Cell, Cell] | None = None

    def press(self, point: QPointF, *, secondary: bool) -> None:
        cell = self._stage.lattice.cell_at(point)
        if self._stage.lattice.contains(cell):
            self._corners = (cell, cell)

    def drag(self, point: QPointF) -> None:
        if self._corners and self._stage.stamping:
            self._corners = (self._corners[0], self._stage.lattice.cell_at(point))

    def release(self) -> None:
        corners, self._corners = self._corners, None
        if not (corners and (surface := self._stage.surface())):
            return
        if self._stage.stamping:
            block: Grid = surface.block(*self._stage.lattice.bounds_of(*corners))
            if np.any(block != surface.blank):
                self._toolbox.use_stamp(block)
                return
        value = self._stage.pick(corners[0])
        if brush := next((b for b in self._toolbox.brushes if not b.make and b.value == value), None):
            self._toolbox.use_brush(brush)
        else:
            self._toolbox.said.emit(tr("There is nothing to pick here on {layer}.", layer=surface.node.name))

    def cancel(self) -> None:
        self._corners = None

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice = self._stage.lattice
        if self._corners and self._stage.stamping:
            outline(painter, lattice.span(*lattice.bounds_of(*self._corners)), theme.NODE)
        elif pointer is not None and lattice.contains(lattice.cell_at(pointer)):
            outline(painter, lattice.cell_area(lattice.cell_at(pointer)), theme.NODE)
