"""The hexagonal cells of a field, and sets of them as integers. Lengths are in bubbles' diameters."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ofrenda.scene.grids import Cell

ROW_HEIGHT = 0.8660254037844386
"""Half the square root of three."""

Point = tuple[float, float]
Bits = int
"""A set of cells, with a bit for each. A `HexLayout` says which."""


def centre_of(cell: Cell, top_shifted: bool = False) -> Point:
    """`top_shifted` says whether row 0 is one of the short rows, as it is after every other new row."""
    column, row = cell
    return column + 0.5 + 0.5 * ((row + top_shifted) % 2), 0.5 + row * ROW_HEIGHT


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))


def iter_bits(cells: Bits) -> Iterator[Bits]:
    """The cells of a set, one at a time, in reading order."""
    while cells:
        first = cells & -cells
        cells ^= first
        yield first


class HexLayout:
    """The cells of one shape of field: `depth` rows, and one more in which a bubble loses the level.

    Bits run in reading order, with an unused one after each row. Every cell's neighbours are then 1, `width` and
    `width` + 1 bits to either side of it, so a few shifts find the neighbours of a whole set.
    """

    def __init__(self, width: int, depth: int, top_shifted: bool) -> None:
        self.width, self.depth, self.top_shifted = width, depth, top_shifted
        self.bit: dict[Cell, Bits] = {}
        self.rows: list[Bits] = []
        self.cell_at: dict[int, Cell] = {}
        """By the place of its bit, from 0."""
        place = 0
        for y in range(depth + 1):
            length = self.row_length(y)
            self.rows.append(((1 << length) - 1) << place)
            for x in range(length):
                self.bit[x, y] = 1 << (place + x)
                self.cell_at[place + x] = (x, y)
            place += length + 1
        self.all = sum(self.rows)
        self._row_digits = [
            sum(row for y, row in enumerate(self.rows) if y >> digit & 1) for digit in range(depth.bit_length())
        ]
        """For each binary digit of a row's number, the cells in whose row it is 1."""
        self.centres = {cell: centre_of(cell, top_shifted) for cell in self.bit}
        self.centre_at = {place: self.centres[cell] for place, cell in self.cell_at.items()}

    def row_length(self, row: int) -> int:
        return self.width - (row + self.top_shifted) % 2

    def last_cell(self, cells: Bits) -> Cell:
        """In reading order. Of a set of one, it is that cell."""
        return self.cell_at[cells.bit_length() - 1]

    def cells_of(self, cells: Bits) -> list[Cell]:
        """In reading order."""
        found = []
        while cells:
            place = cells.bit_length() - 1
            found.append(self.cell_at[place])
            cells ^= 1 << place
        return found[::-1]

    def row_total(self, cells: Bits) -> int:
        """The sum of the rows of `cells`."""
        total = 0
        for digit, rows in enumerate(self._row_digits):
            total += (cells & rows).bit_count() << digit
        return total

    def grown(self, cells: Bits) -> Bits:
        """`cells`, and all their neighbours."""
        with_left, with_right = cells | cells >> 1, cells | cells << 1
        return (with_left | with_right | with_left >> self.width | with_right << self.width) & self.all

    def neighbours(self, cell: Cell) -> list[Cell]:
        return self.cells_of(self.grown(self.bit[cell]) ^ self.bit[cell])

    def flood(self, starts: Bits, within: Bits) -> Bits:
        """`starts`, and every cell that is connected to them through the cells `within`."""
        within, width = (within | starts) & self.all, self.width
        while True:  # `grown`, written out: bots spend a tenth of their time here
            with_left, with_right = starts | starts >> 1, starts | starts << 1
            reached = (with_left | with_right | with_left >> width | with_right << width) & within
            if reached == starts:
                return starts
            starts = reached


hex_layout = lru_cache(16)(HexLayout)
