"""Pattern detectors. Each finds one family of shapes; a row of the patterns table picks one and tunes it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from ofrenda.i18n import N_
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits, union
from ofrenda.registry import Registry
from ofrenda.scene.grids import Cell


class PatternSettings(Protocol):
    """What a detector reads from its row of the patterns table."""

    @property
    def length(self) -> int: ...

    @property
    def rotate(self) -> bool: ...

    @property
    def mask_cells(self) -> list[Cell]: ...


class Shape(NamedTuple):
    """One occurrence of a pattern within a match."""

    cells: Bits
    at: Bits
    """Where its special appears."""
    vertical: bool = False


class Detector(ABC):
    """The base class of detectors, which find one family of shapes within a match."""

    is_position_independent: ClassVar[bool] = False
    """Whether a match has the same shapes wherever it lies, so that one answer serves for every place."""
    ignores: ClassVar[tuple[str, ...]] = ()
    """The keys of a pattern that mean nothing to it, which the Data panel then hides."""

    def __init__(self, pattern: PatternSettings, geometry: Geometry) -> None:
        self.pattern = pattern
        self.geometry = geometry

    def stencils(self) -> list[tuple[Cell, ...]]:
        """Shapes, besides runs of three, that are a match by themselves. They count for swaps and dealing."""
        return []

    def fits(self) -> bool:
        """False only if the shape is sure to have no room between the board's edges and holes."""
        return True

    @abstractmethod
    def find(self, match: Bits, touched: Bits) -> Iterator[Shape]:
        """This pattern's shapes within one match. `touched` holds the cells of the player's swap.

        The answer is cached, so it must depend on the arguments alone.
        """


DETECTORS: Registry[str, type[Detector]] = Registry(N_("Detectors"))

D = TypeVar("D", bound=Detector)


def detector(name: str) -> Callable[[type[D]], type[D]]:
    """Register a detector, for patterns to name."""

    def register(cls: type[D]) -> type[D]:
        DETECTORS.add(name, cls)
        return cls

    return register


def find_runs(pieces: Bits, step: int, length: int) -> Iterator[list[Bits]]:
    """The cells of each whole straight line of at least `length` pieces; `step` is 1 or the stride."""
    for start in iter_bits(pieces & ~(pieces << step)):
        run = [start]
        while run[-1] << step & pieces:
            run.append(run[-1] << step)
        if len(run) >= length:
            yield run


class LineDetector(Detector):
    """Detects a run within a row."""

    is_position_independent = True
    ignores = ("rotate",)
    vertical = False

    def fits(self) -> bool:
        return any(self.find(self.geometry.cells, NO_CELLS))

    def find(self, match: Bits, touched: Bits) -> Iterator[Shape]:
        for run in find_runs(match, self.geometry.stride if self.vertical else 1, self.pattern.length):
            first, second = run[(len(run) - 1) // 2], run[len(run) // 2]
            centre = second if second & touched and not first & touched else first
            yield Shape(union(run), centre, self.vertical)


class VerticalLineDetector(LineDetector):
    """Detects a run within a column."""

    vertical = True


class CrossingDetector(Detector):
    """Detects a T or a plus: two runs that cross anywhere but at an end of both."""

    is_position_independent = True
    ignores = ("rotate",)
    at_both_ends = False

    def fits(self) -> bool:
        cells, length = self.geometry.cells, self.pattern.length
        rows, columns = (union(map(union, find_runs(cells, step, length))) for step in (1, self.geometry.stride))
        return bool(rows & columns)

    def find(self, match: Bits, touched: Bits) -> Iterator[Shape]:
        columns = [
            (union(run), run[0] | run[-1]) for run in find_runs(match, self.geometry.stride, self.pattern.length)
        ]
        for run in find_runs(match, 1, self.pattern.length):
            row, row_ends = union(run), run[0] | run[-1]
            for column, column_ends in columns:
                if row & column and bool(row_ends & column_ends) == self.at_both_ends:
                    yield Shape(row | column, row & column)


class CornerDetector(CrossingDetector):
    """Detects an L: two runs that meet at an end of both."""

    at_both_ends = True


class MaskDetector(Detector):
    """Detects the shape drawn in the pattern's `mask`."""

    is_position_independent = True
    ignores = ("length",)

    def stencils(self) -> list[tuple[Cell, ...]]:
        """Each turn of the mask, from the top left; its first cell is where the special appears."""
        cells = self.pattern.mask_cells
        turns = []
        for _ in range(4 if self.pattern.rotate else 1):
            left, top = min(x for x, _ in cells), min(y for _, y in cells)
            turns.append(tuple((x - left, y - top) for x, y in cells))
            cells = [(-y, x) for x, y in cells]
        return turns

    def fits(self) -> bool:
        return any(self.find(self.geometry.cells, NO_CELLS))

    def find(self, match: Bits, touched: Bits) -> Iterator[Shape]:
        for cells in self.stencils():
            stencil = Stencil(cells, self.geometry)
            for origin in iter_bits(stencil.origins(match)):
                yield Shape(stencil.cells_at(origin), origin << stencil.shifts[0])


class Stencil:
    """A fixed arrangement of cells, to be looked for everywhere on a board at once."""

    def __init__(self, cells: tuple[Cell, ...], geometry: Geometry) -> None:
        self.shifts = [row * geometry.stride + column for column, row in cells]
        width, height = max(x for x, _ in cells), max(y for _, y in cells)
        columns, rows = max(geometry.width - width, 0), range(geometry.height - height)
        self._room = union(Bits((1 << columns) - 1 << row * geometry.stride) for row in rows)

    def origins(self, pieces: Bits) -> Bits:
        """The top left corners of the places where `pieces` fill the stencil."""
        found = self._room
        for shift in self.shifts:
            found &= pieces >> shift
        return found

    def cells_at(self, origins: Bits) -> Bits:
        return union(origins << shift for shift in self.shifts)


BUILTIN_DETECTORS = {
    "horizontal_line": LineDetector,
    "vertical_line": VerticalLineDetector,
    "crossing": CrossingDetector,
    "corner": CornerDetector,
    "mask": MaskDetector,
}
