"""The hexagonal layout of a field, for the shared tools."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from ofrenda.kinds.bubbles.layout import ROW_HEIGHT, hex_layout
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.viewport.lattice import Cells, Lattice

_NUDGE = QPointF(1e-3, 2e-3)
"""Keeps a line that runs exactly between two cells on one side."""


class HexLattice(Lattice):
    """The layout of a hexagonal grid, for the painting tools."""

    top_step = 2  # one row more would make the full rows short

    @property
    def row_height(self) -> float:
        return self.size * ROW_HEIGHT

    @property
    def mirror_centre(self) -> QPointF:
        return self.span(0, 0, self.extent[0], self._last_full_row + 1).center()

    @property
    def _last_full_row(self) -> int:
        return (self.extent[1] - 1) // 2 * 2

    def cell_at(self, point: QPointF) -> Cell:
        above = int((point.y() - self.size / 2) // self.row_height)
        near = [(math.floor(point.x() / self.size - row % 2 / 2), row) for row in (above, above + 1)]
        return min(near, key=lambda cell: QLineF(self.cell_area(cell).center(), point).length())

    def cell_area(self, cell: Cell) -> QRectF:
        return super().cell_area(cell).translated(cell[1] % 2 * self.size / 2, 0)

    def row_length(self, rows: Grid) -> Grid:
        lengths: Grid = self.extent[0] - rows % 2
        return lengths

    def line(self, start: Cell, end: Cell) -> Cells:
        way = QLineF(self.cell_area(start).center(), self.cell_area(end).center())
        rows = abs(end[1] - start[1])
        steps = rows + max(0, round(abs(way.dx()) / self.size - rows / 2))
        return _as_arrays([self.cell_at(way.pointAt(n / max(steps, 1)) + _NUDGE) for n in range(steps + 1)])

    def flood(self, grid: Grid, start: Cell) -> Cells:
        layout = hex_layout(grid.shape[1], len(grid) - 1, False)  # its one row below is then the grid's last
        alike = sum(bit for (x, y), bit in layout.bit.items() if grid[y, x] == grid[start[::-1]])
        return _as_arrays(layout.cells_of(layout.flood(layout.bit[start], alike)))

    def mirrored_rows(self, rows: Grid) -> Grid:
        """Full rows go onto full rows."""
        return self._last_full_row - rows


def _as_arrays(cells: list[Cell]) -> Cells:
    columns, rows = np.array(cells, np.intp).T
    return columns, rows
