"""Sets of cells as integers, one bit a cell.

Bits run in reading order, and each row is followed by one bit that is never set, so a shift by one
cannot carry a piece round the edge. A wrapper class would make the engine nine times slower.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NewType

from ofrenda.scene.grids import Cell

if TYPE_CHECKING:

    class Bits(int):
        """A `NewType` whose bitwise operators keep the type."""

        def __and__(self, other: int) -> "Bits": ...
        def __or__(self, other: int) -> "Bits": ...
        def __xor__(self, other: int) -> "Bits": ...
        def __lshift__(self, other: int) -> "Bits": ...
        def __rshift__(self, other: int) -> "Bits": ...

else:
    Bits = NewType("Bits", int)

NOTHING = Bits(0)


def each(cells: Bits) -> Iterator[Bits]:
    """Each cell of a set on its own, in reading order."""
    while cells:
        first = cells & -cells
        yield first
        cells ^= first


def union(sets: Iterable[Bits]) -> Bits:
    total = NOTHING
    for cells in sets:
        total |= cells
    return total


class Geometry:
    """The shape of a board, which play never changes."""

    def __init__(self, width: int, height: int, holes: Iterable[Cell] = ()) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self._top_row = Bits((1 << width) - 1)
        self._left_column = union(self.bit((0, row)) for row in range(height))
        self.cells = Bits(self._top_row * self._left_column) & ~self.bits(holes)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def bit(self, cell: Cell) -> Bits:
        return Bits(1 << cell[1] * self.stride + cell[0])

    def bits(self, cells: Iterable[Cell]) -> Bits:
        return union(map(self.bit, cells))

    def cell(self, bit: Bits) -> Cell:
        row, column = divmod(bit.bit_length() - 1, self.stride)
        return column, row

    def cells_of(self, bits: Bits) -> tuple[Cell, ...]:
        return tuple(map(self.cell, each(bits)))

    def rows(self, through: Bits, reach: int = 0) -> Bits:
        """The row of a cell, and `reach` more rows on each side."""
        row = self.cell(through)[1]
        wanted = range(max(row - reach, 0), row + reach + 1)
        return union(self._top_row << n * self.stride for n in wanted) & self.cells

    def columns(self, through: Bits, reach: int = 0) -> Bits:
        column = self.cell(through)[0]
        wanted = range(max(column - reach, 0), min(column + reach + 1, self.width))
        return union(self._left_column << n for n in wanted) & self.cells

    def are_neighbours(self, one: Bits, other: Bits) -> bool:
        return abs(one.bit_length() - other.bit_length()) in (1, self.stride)
