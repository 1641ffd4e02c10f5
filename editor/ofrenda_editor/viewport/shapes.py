"""The cells that each painting tool covers, as (columns, rows)."""

import numpy as np

from ofrenda.scene.grids import Cell, Grid

Cells = tuple[Grid, Grid]


def line(start: Cell, end: Cell) -> Cells:
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    columns, rows = (np.floor(np.linspace(a, b, steps) + 0.5).astype(np.intp) for a, b in zip(start, end, strict=True))
    return columns, rows


def rectangle(start: Cell, end: Cell, extent: Cell) -> Cells:
    spans = [np.arange(max(min(a, b), 0), min(max(a, b) + 1, n)) for a, b, n in zip(start, end, extent, strict=True)]
    columns, rows = np.meshgrid(*spans)
    return columns.ravel(), rows.ravel()


def flood(grid: Grid, start: Cell) -> Cells:
    """The cells like `start` that it reaches through their sides. It walks whole runs of a row at a time."""
    height, width = grid.shape
    stride = width + 1
    alike = np.zeros((height, stride), np.int8)  # the spare column ends each row's last run
    alike[:, :width] = grid == grid[start[1], start[0]]
    edges = np.diff(alike.ravel(), prepend=0)
    begins, ends = np.flatnonzero(edges == 1), np.flatnonzero(edges == -1)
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


def flat_indices(cells: Cells, extent: Cell, mirror_columns: bool, mirror_rows: bool) -> Grid:
    """Those of `cells` that are on the grid, with their reflections."""
    columns, rows = cells
    width, height = extent
    inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    columns, rows = columns[inside], rows[inside]
    if mirror_columns:
        columns, rows = np.concatenate((columns, width - 1 - columns)), np.tile(rows, 2)
    if mirror_rows:
        columns, rows = np.tile(columns, 2), np.concatenate((rows, height - 1 - rows))
    indices: Grid = rows * width + columns
    return indices
