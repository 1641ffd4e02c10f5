"""The painting tools. The right button erases with any of them."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Cell
from ofrenda.view.drawing import Stamper
from ofrenda_editor.document import edits
from ofrenda_editor.document.stroke import Stroke
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.viewport.stage import Tool
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme


class PaintTool(Tool):
    step_name = N_("Paint")
    always_erases = False
    uses_brush = True

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._stage = toolbox.stage
        self._stroke: Stroke | None = None
        self._value: Any = None
        self._erasing = False
        self._first = self._last = (0, 0)

    def extend(self, stroke: Stroke, cell: Cell) -> None:
        """Carry the stroke on to `cell`."""
        raise NotImplementedError

    def press(self, point: QPointF, *, secondary: bool) -> None:
        stage, brush = self._stage, self._toolbox.brush
        self._erasing = secondary or self.always_erases
        if self._erasing and (thing := stage.erasable_at(point)):
            edits.delete(stage.document, [thing])
        elif brush and brush.place and not self._erasing:
            if stage.lattice.contains(stage.lattice.cell_at(point)):
                brush.place(point)
        elif surface := stage.surface():
            self._value = brush.value if brush and not self._erasing else surface.blank
            self._stroke = Stroke(stage.document, surface)
            self._first = self._last = stage.lattice.cell_at(point)
            self.extend(self._stroke, self._first)
        else:
            self._toolbox.said.emit(tr("There is no layer to paint on. Add one in the Scene dock."))

    def drag(self, point: QPointF) -> None:
        cell = self._stage.lattice.cell_at(point)
        if self._stroke and cell != self._last:
            self.extend(self._stroke, cell)
            self._last = cell

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.commit(tr("Erase") if self._erasing else tr(self.step_name))

    def cancel(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.revert()

    def _lay(self, stroke: Stroke, cells: Cells) -> None:
        stroke.paint(self._toolbox.mirrored(cells), self._value)

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        stage, brush = self._stage, self._toolbox.brush
        if pointer is None or not stage.lattice.contains(cell := stage.lattice.cell_at(pointer)):
            return
        width = stage.document.root.extent[0]
        reflections = self._toolbox.mirrored(self._stage.lattice.line(cell, cell)).tolist()
        cells = [cell] if brush and brush.place else [(index % width, index // width) for index in reflections]
        for area in map(stage.lattice.cell_area, cells):
            outline(painter, area, theme.ERROR if self.always_erases else theme.TEXT, 1.5)
        if brush and not self._stroke and not self.always_erases:
            # In a corner, so that what is in the cell, and its preview, stay in sight.
            corner = QRectF(
                stage.lattice.cell_area(cell).center(), stage.lattice.cell_area(cell).bottomRight()
            ).center()
            with Stamper(painter, stage.lattice.size / 2) as stamper:
                stamper.stamp(brush.picture(stamper.side), corner.x(), corner.y(), opacity=0.9)


class Pencil(PaintTool):
    def extend(self, stroke: Stroke, cell: Cell) -> None:
        self._lay(stroke, self._stage.lattice.line(self._last, cell))  # a quick hand skips cells


class Eraser(Pencil):
    always_erases = True
    uses_brush = False


class Line(PaintTool):
    step_name = N_("Line")

    def extend(self, stroke: Stroke, cell: Cell) -> None:
        stroke.revert()
        self._lay(stroke, self._stage.lattice.line(self._first, cell))


class Rectangle(PaintTool):
    step_name = N_("Rectangle")

    def extend(self, stroke: Stroke, cell: Cell) -> None:
        stroke.revert()
        self._lay(stroke, self._stage.lattice.rectangle(self._first, cell))


class Fill(PaintTool):
    step_name = N_("Fill")

    def extend(self, stroke: Stroke, cell: Cell) -> None:
        if cell == self._first == self._last and self._stage.lattice.contains(cell):
            self._lay(stroke, self._stage.lattice.flood(stroke.grid, cell))


class Picker(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    def press(self, point: QPointF, *, secondary: bool) -> None:
        stage = self._toolbox.stage
        surface, cell = stage.surface(), stage.lattice.cell_at(point)
        if surface and stage.lattice.contains(cell):
            grid = getattr(surface.node, surface.key)
            value = grid[cell[1], cell[0]] if cell[1] < len(grid) else surface.blank
            if brush := next((b for b in self._toolbox.brushes if not b.place and b.value == value), None):
                self._toolbox.use_brush(brush)
            else:
                self._toolbox.said.emit(tr("There is nothing to pick here on {layer}.", layer=surface.node.name))

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        stage = self._toolbox.stage
        if pointer is not None and stage.lattice.contains(stage.lattice.cell_at(pointer)):
            outline(painter, stage.lattice.cell_area(stage.lattice.cell_at(pointer)), theme.NODE)
