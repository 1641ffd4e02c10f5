"""Finding the matches on a board, and the swaps that would make one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ofrenda.board.bits import NOTHING, Bits, Geometry, each
from ofrenda.board.board import Board
from ofrenda.board.detectors import DETECTORS, Stencil
from ofrenda.board.tables import Pattern
from ofrenda.board.tokens import COPAL_ID
from ofrenda.scene.grids import Cell

_REMEMBERED = 20_000
_RUNS_OF_THREE = (((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (0, 2)))


class Match(NamedTuple):
    color: int
    cells: Bits
    pattern: str
    makes: str
    """The id of a special, or empty."""
    at: Bits


class Swaps(NamedTuple):
    across: Bits
    """The left cell of each legal swap within a row."""
    down: Bits
    """The upper cell of each legal swap within a column."""

    def __bool__(self) -> bool:
        return bool(self.across or self.down)

    def cells(self, geometry: Geometry) -> list[tuple[Cell, Cell]]:
        """Every swap, in reading order."""
        pairs = [(bit, bit << 1) for bit in each(self.across)] + [
            (bit, bit << geometry.stride) for bit in each(self.down)
        ]
        return [(geometry.cell(one), geometry.cell(other)) for one, other in sorted(pairs)]


class Matcher:
    """A project's patterns, prepared for one shape of board."""

    def __init__(self, patterns: Iterable[Pattern], geometry: Geometry) -> None:
        self._stride = geometry.stride
        self._plane = geometry.stride * (geometry.height + 1)
        self._detectors = [DETECTORS[row.detector](row, geometry) for row in patterns if row.is_usable]
        own = dict.fromkeys(cells for detector in self._detectors for cells in detector.stencils())
        self._own_stencils = [Stencil(cells, geometry) for cells in own]
        self._stencils = [Stencil(cells, geometry) for cells in _RUNS_OF_THREE] + self._own_stencils
        self._known: dict[tuple[int, Bits, Bits], list[Match]] = {}
        self._name = lru_cache(_REMEMBERED)(self._classify)

    def matched(self, pieces: Bits) -> Bits:
        """Which of the pieces of one colour are in a match."""
        down = self._stride
        middles = pieces & pieces << 1 & pieces >> 1
        found = middles | middles << 1 | middles >> 1 if middles else NOTHING
        if middles := pieces & pieces << down & pieces >> down:
            found |= middles | middles << down | middles >> down
        for stencil in self._own_stencils:
            found |= stencil.cover(stencil.origins(pieces))
        return found

    def matches(self, board: Board, touched: Bits = NOTHING) -> list[Match]:
        found: list[Match] = []
        down, unusual = self._stride, self._own_stencils
        for color, pieces in enumerate(board.colors):
            # Most colours hold no run, and asking that is cheaper than finding its cells.
            beside, below = pieces & pieces >> 1, pieces & pieces >> down
            if (beside & beside >> 1 or below & below >> down or unusual) and (cells := self.matched(pieces)):
                # A few thousand arrangements cover nearly all play, so each is worked out once.
                key = (color, cells, touched & cells)
                found += self._known.get(key) or self._learn(key)
        return found

    def _learn(self, key: tuple[int, Bits, Bits]) -> list[Match]:
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        color, cells, touched = key
        self._known[key] = [Match(color, group, *self._name(group, touched & group)) for group in self._groups(cells)]
        return self._known[key]

    def _groups(self, cells: Bits) -> list[Bits]:
        """Shapes that share a cell are one match."""
        groups: list[Bits] = []
        for stencil in self._stencils:
            for origin in each(stencil.origins(cells)):
                joined = stencil.cover(origin)
                apart = []
                for group in groups:
                    if group & joined:
                        joined |= group
                    else:
                        apart.append(group)
                groups = [*apart, joined]
        return sorted(groups, key=lambda group: group & -group)

    def _classify(self, cells: Bits, touched: Bits) -> tuple[str, str, Bits]:
        """One match's pattern, the special that it makes, and where."""
        found = [(d.pattern, shape) for d in self._detectors for shape in d.find(cells, touched)]
        if not found:  # the project's table has no pattern for so short a run
            return "", "", NOTHING
        pattern, shape = min(found, key=lambda f: (-f[0].priority, -f[1].cells.bit_count(), f[1].at, f[1].vertical))
        return pattern.id, pattern.makes, shape.at

    def swaps(self, board: Board) -> Swaps:
        """The legal swaps on a board that holds no match."""
        down, loose = self._stride, board.loose
        across, downwards = self._swaps_into_runs(board.colors)
        for stencil in self._own_stencils:
            more = self._swaps_into(stencil, board.colors)
            across, downwards = across | more.across, downwards | more.down
        if board.specials:
            specials, copals = board.all_specials, board.specials.get(COPAL_ID, NOTHING)
            across |= specials & specials >> 1 | copals | copals >> 1
            downwards |= specials & specials >> down | copals | copals >> down
        return Swaps(across & loose & loose >> 1, downwards & loose & loose >> down)

    def swaps_as_painted(self, board: Board) -> Swaps:
        """The legal swaps on any board. Where a match stands already, exchanging two alike ends in it."""
        across, downwards = self.swaps(board)
        for pieces in board.colors:
            matched, pieces = self.matched(pieces) & board.loose, pieces & board.loose
            across |= matched & pieces >> 1 | pieces & matched >> 1
            downwards |= matched & pieces >> self._stride | pieces & matched >> self._stride
        return Swaps(across, downwards)

    def _swaps_into_runs(self, colors: list[Bits]) -> tuple[Bits, Bits]:
        # The colours are laid end to end in one integer, a blank row apart, to do the work once for all.
        down, plane = self._stride, self._plane
        pieces = NOTHING
        for cells in colors:
            pieces = pieces << plane | cells
        # Each name holds the cells that have a piece of the colour on that side.
        left, right, above, below = pieces << 1, pieces >> 1, pieces << down, pieces >> down
        two_left, two_right = left & left << 1, right & right >> 1
        two_above, two_below = above & above << down, below & below >> down
        ends_row = two_left | two_right | left & right
        ends_column = two_above | two_below | above & below
        across = (left & (two_right | ends_column)) >> 1 | right & (two_left | ends_column)
        downwards = (above & (two_below | ends_row)) >> down | below & (two_above | ends_row)
        across |= across >> 3 * plane
        downwards |= downwards >> 3 * plane
        return across | across >> plane | across >> 2 * plane, downwards | downwards >> plane | downwards >> 2 * plane

    def _swaps_into(self, stencil: Stencil, colors: list[Bits]) -> Swaps:
        found = {1: NOTHING, self._stride: NOTHING}
        for pieces in colors:
            for shift in stencil.shifts:
                gaps = stencil.origins(pieces, lacking=shift) << shift
                for step in found:
                    if shift + step not in stencil.shifts:
                        found[step] |= gaps & pieces >> step
                    if shift - step not in stencil.shifts:
                        found[step] |= gaps >> step & pieces
        return Swaps(*found.values())
