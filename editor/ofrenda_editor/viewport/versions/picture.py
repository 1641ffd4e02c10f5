"""One version of a scene, drawn with the project's art."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.level_kind import drawing_of
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.toml_reader import KeyPath
from ofrenda_editor.editor_kind import lattice_for
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.marks import outline, screen_pen
from ofrenda_editor.widgets import theme

CELL = 32
"""Versions are drawn with cells of one size, so that they lie on each other whatever their tiles measure."""

_MOST_OUTLINED = 3000
"""With more cells in sight, they are too small for an outline each, and are marked in blocks."""
_FILL_OPACITY = 0.22


class ScenePicture:
    """A version, whose first cell is drawn at `corner` of a frame that versions share."""

    def __init__(self, contents: SceneContents, corner: Cell = (0, 0)) -> None:
        self.contents = contents
        self._drawing = drawing_of(contents.root, contents.project_then)
        extent = contents.root.extent
        self.lattice: Lattice = lattice_for(contents.root)(extent, CELL)
        self.area = self.lattice.span(*corner, corner[0] + extent[0], corner[1] + extent[1])
        self._scale = self.area.width() / self._drawing.bounds.width

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        shown = (visible & self.area).translated(-self.area.topLeft())
        if shown.isEmpty():
            return
        painter.save()
        painter.fillRect(self.area, theme.FIELD)
        painter.translate(self.area.topLeft())
        painter.scale(self._scale, self._scale)
        self._drawing.paint(QtCanvas(painter), from_qrect(shown).scaled(1 / self._scale))
        painter.restore()

    def node_area(self, header: KeyPath) -> QRectF | None:
        position = self.contents.position(header)
        return position and around(self.area.topLeft() + QPointF(*position) * self._scale, CELL)


def around(point: QPointF, cell: float) -> QRectF:
    """Where a node is marked: a little more than its cell, so that the mark shows beside that of a painted one."""
    side = cell * 1.3
    return QRectF(point.x() - side / 2, point.y() - side / 2, side, side)


def mark_areas(painter: QPainter, areas: Iterable[QRectF], color: str, width: float = 2) -> None:
    for area in areas:
        outline(painter, area, color, width, fill=theme.translucent(color, _FILL_OPACITY))


def mark_cells(painter: QPainter, lattice: Lattice, cells: Grid, visible: QRectF, color: str, width: float = 2) -> None:
    """`cells` has a column and a row for each."""
    low, high = (np.array(lattice.cell_at(corner)) for corner in (visible.topLeft(), visible.bottomRight()))
    cells = cells[((cells >= low - 1) & (cells <= high + 1)).all(axis=1)]
    if len(cells) <= _MOST_OUTLINED:
        mark_areas(painter, (lattice.cell_area((x, y)) for x, y in cells.tolist()), color, width)
        return
    first, span = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    side = int(np.ceil(np.sqrt(span.prod() / _MOST_OUTLINED)))
    blocks = np.zeros(span // side + 1, bool)
    blocks[tuple(((cells - first) // side).T)] = True
    painter.save()
    painter.setPen(screen_pen(color))
    painter.setBrush(theme.translucent(color, 2 * _FILL_OPACITY))
    painter.drawRects(
        [lattice.span(x, y, x + side, y + side) for x, y in (np.argwhere(blocks) * side + first).tolist()]
    )
    painter.restore()
