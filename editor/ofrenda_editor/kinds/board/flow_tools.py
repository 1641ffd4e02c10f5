"""The tools of the brushes that need more than a cell: an edge for a wall, a direction for an arrow."""

from collections.abc import Callable
from itertools import pairwise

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
from ofrenda_editor.kinds.board.flow_patterns import Edge, mark_at, paint_arrows, paint_walls
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Mirrors, Tool
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme

_ARROW_OF = {direction: arrow for arrow, direction in BY_ARROW.items()}
_CLOCKWISE = {">": "v", "v": "<", "<": "^", "^": ">"}
_CORNER_REACH = 0.35
"""How near to a corner of the grid, in cells, a drag has reached it."""


class LayerTool(Tool):
    """The base of the tools that paint one layer in one stroke. The right button erases."""

    def __init__(self, document: Document, surface: Callable[[bool], Surface | None], mirrors: Mirrors) -> None:
        self._document = document
        self._mirrors = mirrors
        self._surface = surface
        self._stroke: PaintStroke | None = None
        self._is_erasing = False
        self._step = ""

    @property
    def _lattice(self) -> Lattice:
        return Lattice(self._document.root.extent, CELL)

    def begin(self, stroke: PaintStroke, point: QPointF) -> None:
        raise NotImplementedError

    def extend(self, stroke: PaintStroke, point: QPointF) -> None:
        raise NotImplementedError

    def press(self, point: QPointF, *, secondary: bool) -> None:
        if not (surface := self._surface(secondary)):
            raise Refused(tr("There is nothing to erase: the board has no such layer."))
        self._stroke = PaintStroke(self._document, surface)
        self._is_erasing = secondary
        self._step = f"{tr('Erase') if secondary else tr('Paint')} ({surface.node.name})"
        self.begin(self._stroke, point)

    def drag(self, point: QPointF) -> None:
        if self._stroke:
            self.extend(self._stroke, point)

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.commit(self._step)

    def cancel(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.revert()


class WallTool(LayerTool):
    """Paints the edge that is clicked, or those of the grid lines that the pointer is dragged along."""

    _corner: Cell = (0, 0)
    _is_guess = False
    """Whether the press was at a corner, so that a drag from there shows better which edge was meant."""

    def begin(self, stroke: PaintStroke, point: QPointF) -> None:
        self._corner = _nearest_corner(point)
        self._is_guess = _is_at(point, self._corner)
        paint_walls(stroke, [_nearest_edge(point)], self._mirrors.flips, erasing=self._is_erasing)

    def extend(self, stroke: PaintStroke, point: QPointF) -> None:
        corner = _nearest_corner(point)
        if corner == self._corner or not _is_at(point, corner):
            return
        if self._is_guess:
            stroke.revert()
            self._is_guess = False
        edges = [_edge_between(*ends) for ends in pairwise(_walk(self._corner, corner))]
        paint_walls(stroke, edges, self._mirrors.flips, erasing=self._is_erasing)
        self._corner = corner

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is None:
            return
        cell, side = _nearest_edge(pointer)
        if self._lattice.contains(cell):
            area = self._lattice.cell_area(cell)
            edge = QRectF(area.topRight() if side == "r" else area.bottomLeft(), area.bottomRight())
            outline(painter, edge.adjusted(-5, -5, 5, 5), theme.TEXT, 1.5)


class ArrowTool(LayerTool):
    """Paints arrows that follow the drag. A click turns an arrow, or starts one."""

    _cell: Cell = (0, 0)

    def begin(self, stroke: PaintStroke, point: QPointF) -> None:
        self._cell = self._lattice.cell_at(point)
        mark = NO_MARK if self._is_erasing else _CLOCKWISE.get(mark_at(stroke, self._cell), ">")
        paint_arrows(stroke, {self._cell: mark}, self._mirrors.flips)

    def extend(self, stroke: PaintStroke, point: QPointF) -> None:
        cells = _walk(self._cell, self._lattice.cell_at(point))
        if len(cells) == 1:
            return
        self._cell = cells[-1]
        arrows = {(x, y): _ARROW_OF[to[0] - x, to[1] - y] for (x, y), to in pairwise(cells)}
        # An arrow that the drag ends on keeps its direction, so that a loop closes and a branch joins.
        if mark_at(stroke, self._cell) == NO_MARK:
            arrows[self._cell] = arrows[cells[-2]]
        paint_arrows(stroke, dict.fromkeys(cells, NO_MARK) if self._is_erasing else arrows, self._mirrors.flips)

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if pointer is not None and self._lattice.contains(cell := self._lattice.cell_at(pointer)):
            outline(painter, self._lattice.cell_area(cell), theme.TEXT, 1.5)


def _nearest_corner(point: QPointF) -> Cell:
    return round(point.x() / CELL), round(point.y() / CELL)


def _edge_between(corner: Cell, other: Cell) -> Edge:
    x, y = min(corner, other)
    return ((x, y - 1), "b") if corner[1] == other[1] else ((x - 1, y), "r")


def _is_at(point: QPointF, corner: Cell) -> bool:
    return max(abs(point.x() / CELL - corner[0]), abs(point.y() / CELL - corner[1])) <= _CORNER_REACH


def _nearest_edge(point: QPointF) -> Edge:
    x, y = point.x() / CELL, point.y() / CELL
    if abs(x - round(x)) < abs(y - round(y)):
        return (round(x) - 1, int(y // 1)), "r"
    return (int(x // 1), round(y) - 1), "b"


def _walk(start: Cell, end: Cell) -> list[Cell]:
    """The points of a way from `start` to `end` that has no diagonal step. A fast pointer skips some."""
    (x, y), points = start, [start]
    while (x, y) != end:
        if abs(end[0] - x) >= abs(end[1] - y):
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        points.append((x, y))
    return points
