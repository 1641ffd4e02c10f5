"""Sets of cells as integers, one bit a cell.

Bits run in reading order, and each row is followed by one bit that is never set, so a shift by one
cannot carry a piece round the edge. A wrapper class would make the engine nine times slower.

A `ColorStack` is one such set for each colour, laid end to end a blank row apart. Each operation on it does the work of
six, and Python spends its time on operations and not on their width.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, NewType

from ofrenda.kinds.board.model.directions import DOWN, RIGHT, Direction, opposite
from ofrenda.scene.grids import Cell

if TYPE_CHECKING:

    class Bits(int):
        """A `NewType` whose bitwise operators keep the type."""

        def __and__(self, other: int) -> "Bits": ...
        def __or__(self, other: int) -> "Bits": ...
        def __xor__(self, other: int) -> "Bits": ...
        def __mul__(self, other: int) -> "Bits": ...
        def __lshift__(self, other: int) -> "Bits": ...
        def __rshift__(self, other: int) -> "Bits": ...

else:
    Bits = NewType("Bits", int)

ColorStack = Bits

NO_CELLS = Bits(0)
PLANES = 6


def iter_bits(cells: Bits) -> Iterator[Bits]:
    """Each cell of a set on its own, in reading order."""
    while cells:
        first = cells & -cells
        yield first
        cells ^= first


def nth_bit(cells: Bits, index: int) -> Bits:
    """The same as `list(iter_bits(cells))[index]`, faster."""
    digits = bin(cells)
    above = digits.rsplit("1", index + 1)[0]
    return Bits(1 << len(digits) - len(above) - 1)


def union(sets: Iterable[Bits]) -> Bits:
    total = NO_CELLS
    for cells in sets:
        total |= cells
    return total


def shifted(cells: Bits, distance: int) -> Bits:
    return cells << distance if distance > 0 else cells >> -distance


class Walls(NamedTuple):
    """The cells that have a wall on their right edge, and those that have one on their bottom edge."""

    right: Bits
    below: Bits


class Geometry:
    """The shape of a board, which play never changes."""

    def __init__(self, width: int, height: int, holes: Iterable[Cell] = (), solid_holes: Iterable[Cell] = ()) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self._top_row = Bits((1 << width) - 1)
        self._left_column = union(self.bit((0, row)) for row in range(height))
        self.rectangle = Bits(self._top_row * self._left_column)
        self.solid_holes = self.bits(solid_holes)
        """The holes that nothing falls through."""
        self.cells = self.rectangle & ~(self.bits(holes) | self.solid_holes)
        self.walls: Walls | None = None
        self._columns_before = [self._left_column * ((1 << column) - 1) for column in range(width)]
        self.plane = self.stride * (height + 1)
        """How many bits apart the colours of a stack are."""
        self.planes = range(0, PLANES * self.plane, self.plane)
        self.colors_before = [(1 << start) - 1 for start in self.planes]
        self.every_color = sum(1 << start for start in self.planes)
        """Multiplying a set of cells by this gives a stack that has those cells in every colour."""

    def corner_of(self, cells: Bits) -> int:
        """The position of the top left corner of the smallest rectangle round `cells`."""
        row, column = divmod((cells & -cells).bit_length() - 1, self.stride)
        while cells & self._columns_before[column]:
            column -= 1
        return row * self.stride + column

    def merge_planes(self, stack: ColorStack) -> Bits:
        """The cells that hold a piece of any colour."""
        plane = self.plane
        stack |= stack >> 3 * plane
        return self.rectangle & (stack | stack >> plane | stack >> 2 * plane)

    def split_planes(self, stack: ColorStack) -> list[Bits]:
        cells = self.rectangle
        return [cells & stack >> start for start in self.planes]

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
        return tuple(map(self.cell, iter_bits(bits)))

    def neighbours(self, cells: Bits) -> Bits:
        """The cells that share a side with any of `cells`."""
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.cells

    def distance(self, direction: Direction) -> int:
        """How many bits a step in that direction is."""
        return direction[0] + direction[1] * self.stride

    def beside(self, cells: Bits, direction: Direction) -> Bits:
        """What lies one step on from `cells`, holes included."""
        return shifted(cells, self.distance(direction)) & self.rectangle

    def add_walls(self, right: Bits, below: Bits) -> None:
        if self.walls:
            right, below = right | self.walls.right, below | self.walls.below
        if right or below:
            self.walls = Walls(right, below)

    def walled(self, side: Direction) -> Bits:
        """The cells that have a wall on that side."""
        if not self.walls:
            return NO_CELLS
        if side == RIGHT:
            return self.walls.right
        if side == DOWN:
            return self.walls.below
        return self.beside(self.walled(opposite(side)), opposite(side))

    def is_walled(self, one: Bits, other: Bits) -> bool:
        """Whether a wall stands between two neighbours."""
        first, second = sorted((one, other))
        return bool(first & self.walled(RIGHT if second == first << 1 else DOWN))

    def rows(self, bit: Bits, reach: int = 0) -> Bits:
        """The row of a cell, and `reach` more rows on each side."""
        found = self._top_row << (bit.bit_length() - 1) // self.stride * self.stride
        while reach:
            found |= found << self.stride | found >> self.stride
            reach -= 1
        return found & self.cells

    def columns(self, bit: Bits, reach: int = 0) -> Bits:
        found = self._left_column << (bit.bit_length() - 1) % self.stride
        while reach:
            found = (found | found << 1 | found >> 1) & self.rectangle
            reach -= 1
        return found & self.cells
