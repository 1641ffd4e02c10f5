"""The bubbles in a field, and which of them touch. Lengths are in bubbles' diameters."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from ofrenda.kinds.bubbles.tokens import COLORS, EMPTY, color_of
from ofrenda.scene.grids import Cell

ROW_HEIGHT = 0.8660254037844386
"""Half the square root of three."""
SMALLEST_POP = 3

Point = tuple[float, float]


def centre_of(cell: Cell, top_shifted: bool = False) -> Point:
    """`top_shifted` says whether row 0 is one of the short rows, as it is after every other new row."""
    column, row = cell
    return column + 0.5 + 0.5 * ((row + top_shifted) % 2), 0.5 + row * ROW_HEIGHT


class BubbleGrid:
    """The bubbles on a hexagonal grid: `depth` rows, and one more in which a bubble loses the level."""

    def __init__(self, rows: Sequence[Sequence[str]], depth: int) -> None:
        self.width = len(rows[0])
        self.depth = depth
        self.top_shifted = False
        self.bubbles = {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token != EMPTY}

    def copy(self) -> "BubbleGrid":
        clone = BubbleGrid([[EMPTY] * self.width], self.depth)
        clone.top_shifted, clone.bubbles = self.top_shifted, self.bubbles.copy()
        return clone

    def row_length(self, row: int) -> int:
        return self.width - (row + self.top_shifted) % 2

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[1] <= self.depth and 0 <= cell[0] < self.row_length(cell[1])

    def centre(self, cell: Cell) -> Point:
        return centre_of(cell, self.top_shifted)

    def cells(self) -> list[Cell]:
        """The cells that hold a bubble, in reading order."""
        return in_reading_order(self.bubbles)

    def tokens(self) -> list[list[str]]:
        rows = range(max(self.depth, self.lowest_row + 1))
        return [[self.bubbles.get((x, y), EMPTY) for x in range(self.row_length(y))] for y in rows]

    @property
    def lowest_row(self) -> int:
        return max(map(itemgetter(1), self.bubbles), default=-1)

    def colors(self) -> list[str]:
        present = {token[0] for token in self.bubbles.values()}
        return [color for color in COLORS if color in present]

    def neighbours(self, cell: Cell) -> list[Cell]:
        return _neighbourhood(self.width, self.depth, self.top_shifted)[cell]

    def flood_fill(self, starts: Iterable[Cell], joins: Callable[[Cell], bool]) -> set[Cell]:
        """`starts`, and every cell that is connected to them through cells for which `joins` is true."""
        around = _neighbourhood(self.width, self.depth, self.top_shifted)
        pending = list(starts)
        reached = set(pending)
        while pending:
            for cell in around[pending.pop()]:
                if cell not in reached and joins(cell):
                    reached.add(cell)
                    pending.append(cell)
        return reached

    def cluster(self, cell: Cell, color: str) -> set[Cell]:
        """`cell`, and the bubbles of `color` that are joined to it."""
        bubbles = self.bubbles
        return self.flood_fill([cell], lambda other: other in bubbles and bubbles[other][0] == color)

    def clusters(self) -> Iterator[set[Cell]]:
        seen: set[Cell] = set()
        for cell in self.cells():
            if cell not in seen and (color := color_of(self.bubbles[cell])):
                cluster = self.cluster(cell, color)
                seen |= cluster
                yield cluster

    def floating(self, gone: Iterable[Cell] = ()) -> set[Cell]:
        """The bubbles that would not hang from the ceiling, without those in `gone`."""
        around = _neighbourhood(self.width, self.depth, self.top_shifted)
        left = set(self.bubbles).difference(gone)
        hanging = [(column, 0) for column in range(self.width) if (column, 0) in left]
        left.difference_update(hanging)
        while hanging:
            for other in around[hanging.pop()]:
                if other in left:
                    left.remove(other)
                    hanging.append(other)
        return left

    def aftermath(self, cell: Cell, color: str) -> tuple[list[Cell], list[Cell]]:
        """What would pop, and what would then fall, if a bubble of `color` stuck in `cell`."""
        popping = self.cluster(cell, color)
        if len(popping) < SMALLEST_POP:
            return [], []
        return in_reading_order(popping), in_reading_order(self.floating(popping))

    def drop(self, cells: Iterable[Cell]) -> tuple[tuple[Cell, str], ...]:
        """Remove bubbles, and return each cell with its token."""
        return tuple((cell, self.bubbles.pop(cell)) for cell in cells)

    def push(self, row: Sequence[str]) -> None:
        """Move everything straight down under `row`, which is as long as row -1 would be."""
        self.top_shifted = not self.top_shifted
        moved = {(x, y + 1): token for (x, y), token in self.bubbles.items()}
        self.bubbles = {(x, 0): token for x, token in enumerate(row)} | moved


class _Neighbourhood(dict[Cell, list[Cell]]):
    """The neighbours of each cell of one shape of field, worked out when they are first asked for."""

    def __init__(self, width: int, depth: int, top_shifted: bool) -> None:
        self._shape = BubbleGrid([[EMPTY] * width], depth)
        self._shape.top_shifted = top_shifted

    def __missing__(self, cell: Cell) -> list[Cell]:
        x, y = cell
        left = x - 1 + (y + self._shape.top_shifted) % 2
        around = ((left, y - 1), (left + 1, y - 1), (x - 1, y), (x + 1, y), (left, y + 1), (left + 1, y + 1))
        return self.setdefault(cell, [other for other in around if self._shape.contains(other)])


_neighbourhood = lru_cache(8)(_Neighbourhood)


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))
