"""How a level's cells lie in the scene, and which of them each painting tool covers."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ofrenda.scene.grids import Cell, Grid

Cells = tuple[Grid, Grid]
"""Columns, and rows."""


@dataclass(frozen=True)
class Lattice:
    """The geometry of a level's cells.

    Here they are squares. The shared tools know a level's shape only through this, so a subclass may use another.
    """

    extent: Cell
    size: float
    """The width of a cell."""

    top_step: ClassVar[int] = 1
    """Rows come and go at the top in multiples of this."""

    @property
    def row_height(self) -> float:
        return self.size

    @property
    def area(self) -> QRectF:
        return self.span(0, 0, *self.extent)

    @property
    def mirror_centre(self) -> QPointF:
        return self.area.center()

    def span(self, left: int, top: int, right: int, bottom: int) -> QRectF:
        """The area of the cells from (`left`, `top`) up to, and not including, (`right`, `bottom`)."""
        height = (bottom - top - 1) * self.row_height + self.size
        return QRectF(left * self.size, top * self.row_height, (right - left) * self.size, height)

    def cell_at(self, point: QPointF) -> Cell:
        return int(point.x() // self.size), int(point.y() // self.size)

    def cell_area(self, cell: Cell) -> QRectF:
        return self.span(*cell, cell[0] + 1, cell[1] + 1)

    def row_length(self, rows: Grid) -> Grid:
        return np.full_like(rows, self.extent[0])

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[1] < self.extent[1] and bool(0 <= cell[0] < self.row_length(np.array(cell[1])))

    def line(self, start: Cell, end: Cell) -> Cells:
        steps = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
        columns, rows = np.floor(np.linspace(start, end, steps) + 0.5).astype(np.intp).T
        return columns, rows

    def rectangle(self, start: Cell, end: Cell) -> Cells:
        sides = zip(start, end, self.extent, strict=True)
        columns, rows = np.meshgrid(*(np.arange(max(min(a, b), 0), min(max(a, b) + 1, n)) for a, b, n in sides))
        return columns.ravel(), rows.ravel()

    def bounds_of(self, start: Cell, end: Cell) -> tuple[int, int, int, int]:
        """The part of the level between two corners, as `span` takes it."""
        (left, right), (top, bottom) = (
            (min(max(min(a, b), 0), n - 1), min(max(a, b, 0), n - 1) + 1)
            for a, b, n in zip(start, end, self.extent, strict=True)
        )
        return left, top, right, bottom

    def nearest_cell(self, point: QPointF) -> Cell:
        """Of those in the level."""
        cell = self.cell_at(point)
        return self.bounds_of(cell, cell)[:2]

    def flood(self, grid: Grid, start: Cell) -> Cells:
        """The cells like `start` that it reaches through their sides. It walks whole runs of a row at a time."""
        height, width = grid.shape
        stride = width + 1
        alike = np.zeros((height, stride), np.int8)  # the spare column ends each row's last run
        alike[:, :width] = grid == grid[start[1], start[0]]
        edges = np.diff(alike.ravel(), prepend=0)
        begins = np.flatnonzero(edges == 1)
        ends = np.flatnonzero(edges == -1)
        touching = [
            (ends.searchsorted(begins + step, "right"), begins.searchsorted(ends + step)) for step in (-stride, stride)
        ]
        pending = [int(begins.searchsorted(start[1] * stride + start[0], "right")) - 1]
        reached = set(pending)
        while pending:
            run = pending.pop()
            for first, last in touching:
                fresh = [other for other in range(first[run], last[run]) if other not in reached]
                reached.update(fresh)
                pending += fresh
        marks = np.zeros(alike.size, np.int8)
        marks[begins[list(reached)]], marks[ends[list(reached)]] = 1, -1
        rows, columns = np.divmod(np.flatnonzero(marks.cumsum()), stride)
        return columns, rows

    def mirrored_rows(self, rows: Grid) -> Grid:
        return self.extent[1] - 1 - rows

    def flat_indices(self, cells: Cells, mirror_columns: bool, mirror_rows: bool) -> Grid:
        """Those of `cells` that exist, with their reflections."""
        columns, rows = self._existing(*cells)
        if mirror_columns:
            columns, rows = np.concatenate((columns, self.row_length(rows) - 1 - columns)), np.tile(rows, 2)
        if mirror_rows:
            columns, rows = self._existing(np.tile(columns, 2), np.concatenate((rows, self.mirrored_rows(rows))))
        indices: Grid = rows * self.extent[0] + columns
        return indices

    def _existing(self, columns: Grid, rows: Grid) -> Cells:
        inside = (columns >= 0) & (columns < self.row_length(rows)) & (rows >= 0) & (rows < self.extent[1])
        return columns[inside], rows[inside]
