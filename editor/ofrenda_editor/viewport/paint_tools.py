"""The painting tools. The right button erases with any of them."""

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.i18n import N_, tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import PaintStroke, Surface
from ofrenda_editor.viewport.brush_patterns import BlockPattern, BrushPattern, widened
from ofrenda_editor.viewport.gestures import Gesture, LayeredGesture, PaintGesture, PlaceGesture, RemoveGesture
from ofrenda_editor.viewport.lattice import Cells
from ofrenda_editor.viewport.level_editor import Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, ghost, outline
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme


def _label(painter: QPainter, area: QRectF, text: str) -> None:
    CaptionPainter(QtCanvas(painter)).add(text, theme.NODE, (Vec2(area.center().x(), area.top()), ABOVE))


class PaintTool(Tool):
    """The base of the tools that apply the brush to cells."""

    step_name = N_("Paint")
    always_erases = False
    uses_brush = True
    uses_size = False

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
        if (layered := self._toolbox.layered_stamp) and not erasing:
            return LayeredGesture(level_editor, layered, self._first, f"{tr(self.step_name)} ({layered.title})")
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

    def _brush_areas(self, cell: Cell) -> list[QRectF]:
        """What a click on `cell` covers, and its reflections."""
        toolbox, lattice = self._toolbox, self._level_editor.lattice
        brush, pattern = toolbox.brush, toolbox.pattern()
        is_widened = self.always_erases or not ((brush and brush.make) or (pattern and pattern.has_own_size))
        columns, rows = widened(lattice.line(cell, cell), toolbox.brush_size if self.uses_size and is_widened else 1)
        left, top, right, bottom = lattice.bounds_of((columns[0], rows[0]), (columns[-1], rows[-1]))
        corners = (toolbox.mirrored(lattice.line(at, at)).tolist() for at in ((left, top), (right - 1, bottom - 1)))
        firsts, lasts = ([lattice.cell_area(divmod(n, lattice.extent[0])[::-1]) for n in each] for each in corners)
        return [first | last for first, last in zip(firsts, lasts, strict=True)]

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice = self._level_editor.lattice
        brush = self._toolbox.brush
        stamp = self._toolbox.stamp
        if self._gesture:
            self._gesture.paint(painter)
        if pointer is None or not lattice.contains(cell := lattice.cell_at(pointer)):
            return
        for area in self._brush_areas(cell):
            outline(painter, area, theme.ERROR if self.always_erases else theme.TEXT, 1.5)
        if not brush or self._gesture or self.always_erases:
            return
        if stamp is not None:
            if self._toolbox.scatter is None:
                area = lattice.span(*cell, cell[0] + stamp.shape[1], cell[1] + stamp.shape[0])
                ghost(QtCanvas(painter), from_qrect(area), stamp.shape[::-1], brush.picture)
            return
        if isinstance(block := brush.pattern, BlockPattern) and (block.size != (1, 1) or self._toolbox.layered_stamp):
            area = lattice.span(*cell, cell[0] + block.size[0], cell[1] + block.size[1])
            ghost(QtCanvas(painter), from_qrect(area), block.size, block.picture)
            if layered := self._toolbox.layered_stamp:
                _label(painter, area, layered.title)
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

    uses_size = True

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        path = self._level_editor.lattice.line(self._last, cell)  # a fast pointer skips cells
        self._cover(gesture, gesture.footprint(path, self._toolbox.brush_size))


class EraserTool(PencilTool):
    """Erases the cells that the pointer passes over."""

    always_erases = True
    uses_brush = False


class LineTool(PaintTool):
    """Paints a straight line."""

    step_name = N_("Line")
    uses_size = True

    def extend(self, gesture: Gesture, cell: Cell) -> None:
        gesture.revert()
        line = self._level_editor.lattice.line(self._first, cell)
        self._cover(gesture, gesture.footprint(line, self._toolbox.brush_size))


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
            grid = gesture.regions()
            self._cover(gesture, lattice.line(cell, cell) if grid is None else lattice.flood(grid, cell))


class PickerTool(Tool):
    """Takes the brush for the cell under the pointer. Where there are stamps, a drag picks a block of every layer."""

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
        if self._toolbox.pick_stamp(*self._block(corners, surface)):
            return
        value = self._level_editor.pick(corners[0])
        if brush := next((b for b in self._toolbox.brushes if not b.make and b.value == value), None):
            self._toolbox.use_brush(brush)
        else:
            self._toolbox.refused.emit(tr("There is nothing to pick here on {layer}.", layer=surface.node.name))

    def _block(self, corners: tuple[Cell, Cell], surface: Surface) -> tuple[QRect, list[Surface]]:
        """A click takes one tile of the layer that is being painted; a drag, the layers that a selection would."""
        left, top, right, bottom = self._level_editor.lattice.bounds_of(*corners)
        selection = self._toolbox.cell_selection
        layers = selection.layers if selection and corners[0] != corners[1] else []
        return QRect(left, top, right - left, bottom - top), layers or [surface]

    def cancel(self) -> None:
        self._corners = None

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice = self._level_editor.lattice
        if self._corners and self._level_editor.stamp_source:
            outline(painter, area := lattice.span(*lattice.bounds_of(*self._corners)), theme.NODE)
            if (selection := self._toolbox.cell_selection) and (surface := self._level_editor.surface()):
                _label(painter, area, selection.caption(*self._block(self._corners, surface)))
        elif pointer is not None and lattice.contains(lattice.cell_at(pointer)):
            outline(painter, lattice.cell_area(lattice.cell_at(pointer)), theme.NODE)
