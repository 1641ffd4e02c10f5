"""How a field's cells are written: `r`, `r1`, `r3`, `.`, `_`, `x`."""

import re

import numpy as np

from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Grid, GridProperty, GridRow
from ofrenda.scene.properties import BadValue

COLORS = "roygbpwk"
BUBBLE_NAMES = {
    "r": N_("Red heart"),
    "o": N_("Orange marigold"),
    "y": N_("Yellow moon"),
    "g": N_("Green leaf"),
    "b": N_("Blue skull"),
    "p": N_("Purple butterfly"),
    "w": N_("White bones"),
    "k": N_("Black flame"),
}
RANDOM, EMPTY, STONE = ".", "_", "x"
GEM, GOLDEN_GEM = "1", "3"
"""What follows the colour of a bubble that holds a gem: the number of its stars."""

_TOKEN = re.compile(r"[._x]|[roygbpwk][13]?")


def color_of(token: str) -> str | None:
    return token[0] if token[0] in COLORS else None


def gem_of(token: str) -> str:
    return token[1:]


def to_rows(grid: Grid) -> list[list[str]]:
    """The rows of a `HexGrid`'s value, each as long as it really is."""
    return [row[:-1] if index % 2 else row for index, row in enumerate(grid.tolist())]


class HexGrid(GridProperty):
    """A property that holds a token for each cell of a bubble field.

    Odd rows are one shorter, so in the array their last cell is always empty. Empty last rows are not written.
    """

    smallest, largest = 3, 64

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = self.tokens(row)
        for column, token in enumerate(tokens):
            if not _TOKEN.fullmatch(token.lower()):
                hint = tr("A cell is one of `r o y g b p w k . _ x`; a colour may end in `1` or `3`, for a gem.")
                raise self.unknown_token(token, row, (column, index), hint)
        return np.array([token.lower() for token in tokens], dtype=object)

    def assemble(self, cells: list[Grid], rows: list[GridRow]) -> Grid:
        width = len(cells[0]) if cells else 0
        if width < self.smallest:
            message = tr("The first row sets the width, and needs at least {n} cells.", n=self.smallest)
            raise BadValue(message, rows[0].line if rows else None)
        grid = np.full((len(cells), width), EMPTY, dtype=object)
        for index, row in enumerate(cells):
            if len(row) != width - index % 2:
                message = tr(
                    "Row {row} has {n} cells, and should have {expected}: even rows are as long as the first, "
                    "and odd rows one shorter.",
                    row=index,
                    n=len(row),
                    expected=width - index % 2,
                )
                raise BadValue(message, rows[index].line)
            grid[index, : len(row)] = row
        return grid

    def write_rows(self, value: Grid) -> list[str]:
        rows = to_rows(value)
        while len(rows) > 1 and set(rows[-1]) == {EMPTY}:
            rows.pop()
        return [("  " * (n % 2) + " ".join(f"{token:<3}" for token in row)).rstrip() for n, row in enumerate(rows)]
