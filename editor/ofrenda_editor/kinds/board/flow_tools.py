"""The tools of the brushes that need more than a cell: an edge for a wall, a direction for an arrow."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.i18n import tr
from ofrenda.kinds.board.model.directions import BY_ARROW
from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda.scene.grids import Cell
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import PaintStroke, Surface
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Tool
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme

Edge = tuple[Cell, str]
"""A cell, and `r` for its right edge or `b` for its bottom one."""

_ARROW_OF = {direction: arrow for arrow, direction in BY_ARROW.items()}
_CLOCKWISE = {">": "v", "v": "<", "<": "^", "^": ">"}
_CORNER_REACH = 0.35
"""How near to a corner of the grid, in cells, a drag has reached it."""


class LayerTool(Tool):
    """The base of the tools that paint one layer in one stroke. The right button erases."""

    def __init__(self, document: Document, surface: Callable[[bool], Surface | None]) -> None:
        self._document = document
        self._surface = surface
        self._stroke: PaintStroke | None = None
        self._is_erasing = False

    @property
    def _lattice(self) -> Lattice:
        return Lattice(self._document.root.extent, CELL)

    def press(self, point: QPointF, *, secondary: bool) -> None:
        if not (surface := self._surface(secondary)):
            raise Refused(tr("There is nothing to erase: the board has no such layer."))
        self._stroke = PaintStroke(self._document, surface)
        self._is_erasing = secondary

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.commit(tr("Erase") if self._is_erasing else tr("Paint"))

    def cancel(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.revert()

    def _mark_at(self, cell: Cell) -> str:
        return self._stroke.grid[cell[1], cell[0]] if self._stroke and self._lattice.contains(cell) else NO_MARK

    def _put(self, cell: Cell, mark: str) -> None:
        if self._stroke and self._lattice.contains(cell):
            self._stroke.paint(np.array([cell[1] * self._lattice.extent[0] + cell[0]]), mark)


class WallTool(LayerTool):
    """Paints the edge that is clicked, or those of the grid lines that the pointer is dragged along."""

    def __init__(self, document: Document, surface: Callable[[bool], Surface | None]) -> None:
        super().__init__(document, surface)
        self._corner = (0, 0)
        self._is_guess = False
        """Whether the press was at a corner, so that a drag from there shows better which edge was meant."""

    def press(self, point: QPointF, *, secondary: bool) -> None:
        super().press(point, secondary=secondary)
        self._corner = round(point.x() / CELL), round(point.y() / CELL)
        self._is_guess = _is_at(point, self._corner)
        self._paint_edge(_nearest_edge(point))

    def drag(self, point: QPointF) -> None:
        corner = round(point.x() / CELL), round(point.y() / CELL)
        if not self._stroke or corner == self._corner or not _is_at(point, corner):
            return
        if self._is_guess:
            self._stroke.revert()
            self._is_guess = False
        for step in _walk(self._corner, corner):
            (x, y), is_level = min(self._corner, step), step[1] == self._corner[1]
            self._paint_edge(((x, y - 1), "b") if is_level else ((x - 1, y), "r"))
            self._corner = step

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is None:
            return
        cell, side = _nearest_edge(pointer)
        if self._lattice.contains(cell):
            area = self._lattice.cell_area(cell)
            edge = QRectF(area.topRight() if side == "r" else area.bottomLeft(), area.bottomRight())
            outline(painter, edge.adjusted(-5, -5, 5, 5), theme.TEXT, 1.5)

    def _paint_edge(self, edge: Edge) -> None:
        cell, side = edge
        sides = set(self._mark_at(cell))
        sides = sides - {side} if self._is_erasing else sides | {side}
        self._put(cell, "".join(letter for letter in "rb" if letter in sides) or NO_MARK)


class ArrowTool(LayerTool):
    """Paints arrows that follow the drag. A click turns an arrow, or starts one."""

    def __init__(self, document: Document, surface: Callable[[bool], Surface | None]) -> None:
        super().__init__(document, surface)
        self._cell = (0, 0)

    def press(self, point: QPointF, *, secondary: bool) -> None:
        super().press(point, secondary=secondary)
        self._cell = self._lattice.cell_at(point)
        self._put(self._cell, NO_MARK if secondary else _CLOCKWISE.get(self._mark_at(self._cell), ">"))

    def drag(self, point: QPointF) -> None:
        for cell in _walk(self._cell, self._lattice.cell_at(point)):
            if self._is_erasing:
                self._put(cell, NO_MARK)
            else:
                arrow = _ARROW_OF[cell[0] - self._cell[0], cell[1] - self._cell[1]]
                self._put(self._cell, arrow)
                # An arrow that the drag ends on keeps its direction, so that a loop closes and a branch joins.
                if self._mark_at(cell) == NO_MARK:
                    self._put(cell, arrow)
            self._cell = cell

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is not None and self._lattice.contains(cell := self._lattice.cell_at(pointer)):
            outline(painter, self._lattice.cell_area(cell), theme.TEXT, 1.5)


def _is_at(point: QPointF, corner: Cell) -> bool:
    return max(abs(point.x() / CELL - corner[0]), abs(point.y() / CELL - corner[1])) <= _CORNER_REACH


def _nearest_edge(point: QPointF) -> Edge:
    x, y = point.x() / CELL, point.y() / CELL
    if abs(x - round(x)) < abs(y - round(y)):
        return (round(x) - 1, int(y // 1)), "r"
    return (int(x // 1), round(y) - 1), "b"


def _walk(start: Cell, end: Cell) -> list[Cell]:
    """The points after `start` on a way to `end` that has no diagonal step. A fast pointer skips some."""
    (x, y), points = start, []
    while (x, y) != end:
        if abs(end[0] - x) >= abs(end[1] - y):
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        points.append((x, y))
    return points
