"""The one brush for portals, which chooses their letters."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.grids import Cell, Grid, window
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import PaintStroke, Surface
from ofrenda_editor.kinds.board import portal_letters
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.level_editor import Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, outline, screen_pen
from ofrenda_editor.widgets import theme


class PortalTool(Tool):
    """Makes a portal by a drag from its entrance to its way out, or by a click on each.

    An end that is there already can be dragged elsewhere, and the right button erases both ends.
    """

    def __init__(self, document: Document, surface: Callable[[bool], Surface | None]) -> None:
        """`surface` is as a brush's."""
        self._document = document
        self._surface = surface
        self._stroke: PaintStroke | None = None
        self._first = self._last = (0, 0)
        self._is_erasing = False
        self._refusal: Refused | None = None

    @property
    def _lattice(self) -> Lattice:
        return Lattice(self._document.root.extent, CELL)

    def press(self, point: QPointF, *, secondary: bool) -> None:
        cell = self._lattice.cell_at(point)
        if self._lattice.contains(cell) and (surface := self._surface(secondary)):
            self._stroke = PaintStroke(self._document, surface)
            self._first, self._is_erasing = cell, secondary
            self._extend(self._stroke, cell)

    def drag(self, point: QPointF) -> None:
        if self._stroke and (cell := self._lattice.nearest_cell(point)) != self._last:
            self._extend(self._stroke, cell)

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke and self._refusal:
            raise self._refusal
        if stroke:
            stroke.commit(tr("Erase") if self._is_erasing else tr("Portal"))

    def cancel(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke.revert()

    def _extend(self, stroke: PaintStroke, cell: Cell) -> None:
        self._last, self._refusal = cell, None
        if not self._is_erasing:
            stroke.revert()
        grid = stroke.grid.copy()
        portal_letters.add_tags(grid)
        try:
            if self._is_erasing:
                grid[(grid == grid[cell[::-1]]) | (grid == portal_letters.other_end(grid[cell[::-1]]))] = NO_MARK
                portal_letters.remove_tags(grid)
            else:
                portal_letters.remove_tags(grid, _draw(grid, self._first, cell))
        except Refused as refusal:
            self._refusal = refusal
            return
        changed = np.flatnonzero(grid != stroke.grid)
        stroke.paint(changed, grid.flat[changed])

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        lattice = self._lattice
        if pointer is None or not lattice.contains(cell := lattice.cell_at(pointer)):
            return
        area, (joined, hint) = lattice.cell_area(cell), self._guidance(cell)
        outline(painter, area, theme.TEXT, 1.5)
        if joined and joined != cell:
            painter.setPen(screen_pen(theme.TEXT, 2, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(lattice.cell_area(joined).center(), area.center()))
        if hint:
            above = from_qpoint(QPointF(area.center().x(), area.top()))
            CaptionPainter(QtCanvas(painter)).add(hint, theme.NODE, (above, ABOVE))

    def _guidance(self, cell: Cell) -> tuple[Cell | None, str]:
        """The other end of the portal that is being made or pointed at, and what to do next."""
        surface = self._surface(True)
        grid = window(getattr(surface.node, surface.key), 0, 0, *self._lattice.extent, NO_MARK) if surface else None
        if grid is None:
            return None, tr("Drag from the entrance to the way out")
        portal_letters.add_tags(grid)
        if grid[cell[::-1]] != NO_MARK:
            return _find(grid, portal_letters.other_end(grid[cell[::-1]])), ""
        if self._stroke:
            return None, str(self._refusal or "")
        if lone := portal_letters.lone_end(grid):
            return _find(grid, lone), tr("Click its way out") if lone[0].isupper() else tr("Click its entrance")
        return None, "" if np.any(grid != NO_MARK) else tr("Drag from the entrance to the way out")


def _find(grid: Grid, mark: str) -> Cell | None:
    return next(((x, y) for y, x in np.argwhere(grid == mark).tolist()), None)


def _draw(grid: Grid, first: Cell, last: Cell) -> list[str]:
    """Change a tagged grid as a drag from `first` to `last` does. Returns the marks of a new portal."""
    start, end = first[::-1], last[::-1]
    if first != last and grid[end] != NO_MARK:
        raise Refused(tr("A cell holds one end of a portal at most."))
    if (mark := grid[start]) != NO_MARK:
        grid[start], grid[end] = NO_MARK, mark
        return []
    if first == last and (lone := portal_letters.lone_end(grid)):
        grid[start] = portal_letters.other_end(lone)
        return []
    entrance = portal_letters.new_entrance()
    grid[end] = portal_letters.other_end(entrance)
    grid[start] = entrance  # after a mere click, it waits for its way out
    return [entrance, portal_letters.other_end(entrance)]
