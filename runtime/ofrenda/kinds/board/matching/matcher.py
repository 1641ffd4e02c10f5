"""Finding the matches on a board, and the swaps that would make one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ofrenda.kinds.board.detectors import DETECTORS, Stencil
from ofrenda.kinds.board.matching.masks import MaskMatcher
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, ColorStack, Geometry, iter_bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.directions import DOWN, RIGHT
from ofrenda.kinds.board.model.memo import MAX_CACHE_ENTRIES, RepeatCache
from ofrenda.kinds.board.tables import PatternRow
from ofrenda.scene.grids import Cell

_new = tuple.__new__  # twice as fast as calling a NamedTuple
_SHAPES_KEPT = 32
_RUNS_OF_THREE = (((0, 0), (1, 0), (2, 0)), ((0, 0), (0, 1), (0, 2)))


@dataclass(slots=True)
class Match:
    """A connected group of matched pieces of one colour, and the pattern that it forms."""

    color: int
    cells: Bits
    size: int
    pattern: str
    makes: str
    """The id of a special, or empty."""
    at: Bits


@dataclass(slots=True)
class MatchSet:
    """All the matches on a board, in the order of their colours. It is shared, and must not be changed."""

    items: tuple[Match, ...] = ()
    cells: Bits = NO_CELLS
    with_specials: tuple[Match, ...] = ()
    """The matches that leave a special."""
    stack: ColorStack = NO_CELLS

    @classmethod
    def of(cls, matches: Iterable[Match], stack: ColorStack) -> "MatchSet":
        found = cls(tuple(matches), NO_CELLS, (), stack)
        for match in found.items:
            found.cells |= match.cells
            if match.makes:
                found.with_specials += (match,)
        return found


class LegalSwaps(NamedTuple):
    """The legal swaps on a board, as two sets of cells."""

    across: Bits
    """The left cell of each legal swap within a row."""
    down: Bits
    """The upper cell of each legal swap within a column."""

    def __bool__(self) -> bool:
        return bool(self.across or self.down)

    def cells(self, geometry: Geometry) -> list[tuple[Cell, Cell]]:
        """Every swap, in reading order."""
        pairs = [(bit, bit << 1) for bit in iter_bits(self.across)] + [
            (bit, bit << geometry.stride) for bit in iter_bits(self.down)
        ]
        return [(geometry.cell(one), geometry.cell(other)) for one, other in sorted(pairs)]


class Matcher:
    """Finds matches and legal swaps, with a project's patterns prepared for one shape of board."""

    def __init__(self, patterns: Iterable[PatternRow], geometry: Geometry, fired_by_swap: Iterable[str]) -> None:
        """`fired_by_swap` are the specials that may be swapped with any piece."""
        self._fired_by_swap = tuple(fired_by_swap)
        self._stride = geometry.stride
        self._plane = geometry.plane
        self.geometry = geometry
        self.patterns = [row for row in patterns if row.is_usable]
        self._detectors = [DETECTORS[row.detector](row, geometry) for row in self.patterns]
        own = dict.fromkeys(cells for detector in self._detectors for cells in detector.stencils())
        self._stencils = [Stencil(cells, geometry) for cells in (*_RUNS_OF_THREE, *own)]
        self._masks = MaskMatcher(self._stencils[len(_RUNS_OF_THREE) :], geometry) if own else None
        self._outlines = [(stencil, stencil.cells_at(Bits(1))) for stencil in self._stencils]
        # A few thousand single matches cover nearly all play, so each is worked out once. Several rarely recur.
        self._lone_matches: dict[tuple[int, ColorStack], MatchSet] = {}
        self._swap_cache = RepeatCache(self._find_for_swap)
        self._grouped = lru_cache(MAX_CACHE_ENTRIES)(self._groups)
        self._name = lru_cache(MAX_CACHE_ENTRIES)(self._classify)
        # A plug-in's detector may care where on the board a shape lies. Ours do not.
        self._is_position_independent = all(d.is_position_independent for d in self._detectors)
        self.completing_cells = lru_cache(None)(self._completing_cells)

    def matched(self, stack: ColorStack) -> ColorStack:
        """The pieces that are in a match. Those of one colour are a stack too."""
        down = self._stride
        found = NO_CELLS
        if in_rows := stack & stack >> 1 & stack >> 2:
            found = in_rows | in_rows << 1 | in_rows << 2
        if in_columns := stack & stack >> down & stack >> 2 * down:
            found |= in_columns | in_columns << down | in_columns << 2 * down
        return found | self._masks.matched(stack, in_rows, in_columns) if self._masks else found

    def preview_moves(self, board: Board, swaps: LegalSwaps) -> list[tuple[Bits, Bits, Bits]]:
        """The two cells of each of `swaps`, and the cells that it would match."""
        stack, matched, merge_planes = board.stack, self.matched, self.geometry.merge_planes
        every_color, found = self.geometry.every_color, []
        for firsts, apart in ((swaps.across, 1), (swaps.down, self._stride)):
            differences = stack ^ stack >> apart
            while firsts:
                first = firsts & -firsts
                firsts ^= first
                differing = differences & first * every_color
                found.append((first, first << apart, merge_planes(matched(stack ^ (differing | differing << apart)))))
        return found

    def _completing_cells(self, cell: Bits) -> list[Bits]:
        """Each set of other cells that would complete a match with `cell`, if all held its colour."""
        found: list[Bits] = []
        for stencil in self._stencils:
            origins = stencil.origins(self.geometry.cells)
            for shift in stencil.shifts:
                if origin := origins & cell >> shift:
                    others = stencil.cells_at(origin) ^ cell
                    if not any(others & fewer == fewer for fewer in found):
                        found.append(others)
        return found

    def find(self, board: Board, touched: Bits = NO_CELLS) -> MatchSet | None:
        """`touched` holds the cells of the player's swap, which may decide where a special appears."""
        if not (stack := self.matched(board.stack)):
            return None
        found = self._matches_in(stack)
        return self._swap_cache[stack, touched & found.cells] if touched and found.with_specials else found

    def matches(self, board: Board, touched: Bits = NO_CELLS) -> tuple[Match, ...]:
        return (self.find(board, touched) or MatchSet()).items

    def _matches_in(self, stack: ColorStack) -> MatchSet:
        """The matches that the matched pieces in `stack` make."""
        length = stack.bit_length()  # in the key, since a stack hashes alike with the same stack 61 bits on
        if found := self._lone_matches.get((length, stack)):
            return found
        color = length // self._plane
        if others := stack & self.geometry.colors_before[color]:
            first, last = self._matches_in(others), self._matches_in(stack ^ others)
            return MatchSet(
                first.items + last.items, first.cells | last.cells, first.with_specials + last.with_specials, stack
            )
        found = MatchSet.of(self._matches_of_color(color, stack >> color * self._plane, NO_CELLS), stack)
        if len(found.items) == 1 and len(self._lone_matches) < MAX_CACHE_ENTRIES:
            self._lone_matches[length, stack] = found
        return found

    def _find_for_swap(self, key: tuple[ColorStack, Bits]) -> MatchSet:
        stack, touched = key
        found: list[Match] = []
        while stack:
            color = stack.bit_length() // self._plane
            found[:0] = self._matches_of_color(color, stack >> color * self._plane, touched)
            stack &= self.geometry.colors_before[color]
        return MatchSet.of(found, key[0])

    def _matches_of_color(self, color: int, cells: Bits, touched: Bits) -> list[Match]:
        """The matches that the matched `cells` of one colour make."""
        corner_of, found = self.geometry.corner_of, []
        by = corner_of(cells)
        for shape in self._grouped(cells >> by):
            group = shape << by
            moved = (by if group == cells else corner_of(group)) if self._is_position_independent else 0
            pattern, makes, at = self._name(group >> moved, (touched & group) >> moved)
            found.append(Match(color, group, group.bit_count(), pattern, makes, at << moved))
        return found

    def _groups(self, cells: Bits) -> list[Bits]:
        """Split `cells` into matches: shapes that share a cell are one match."""
        groups: list[Bits] = []
        for stencil, shape in self._outlines:
            for origin in iter_bits(stencil.origins(cells)):
                joined = shape * origin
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
        rows = zip(self.patterns, self._detectors, strict=True)
        found = [(row, shape) for row, detector in rows for shape in detector.find(cells, touched)]
        if not found:  # the project's table has no pattern for so short a run
            return "", "", NO_CELLS
        pattern, shape = min(found, key=lambda f: (-f[0].priority, -f[1].cells.bit_count(), f[1].at, f[1].vertical))
        if pattern.at_swap and touched:
            return pattern.id, pattern.makes, touched & -touched
        return pattern.id, pattern.makes, shape.at

    def swaps(self, board: Board) -> LegalSwaps:
        """The legal swaps on a board that holds no match."""
        down, movable = self._stride, board.movable if board.cell_layers else board.filled
        across, downwards = self._swaps_into_runs(board.stack)
        if self._masks:
            across |= self._masks.swaps(board.stack, 1)
            downwards |= self._masks.swaps(board.stack, down)
        if board.specials:
            specials = board.all_specials
            across |= specials & specials >> 1
            downwards |= specials & specials >> down
            for id in self._fired_by_swap:
                if cells := board.specials.get(id):
                    across |= cells | cells >> 1
                    downwards |= cells | cells >> down
        if walls := board.geometry.walls:
            across, downwards = across & ~walls.right, downwards & ~walls.below
        return _new(LegalSwaps, (across & movable & movable >> 1, downwards & movable & movable >> down))

    def swaps_as_painted(self, board: Board) -> LegalSwaps:
        """The legal swaps on any board. Where a match is already there, swapping two alike in it counts too."""
        across, downwards = self.swaps(board)
        for pieces in board.colors:
            matched, pieces = self.matched(pieces) & board.movable, pieces & board.movable
            across |= matched & pieces >> 1 | pieces & matched >> 1
            downwards |= matched & pieces >> self._stride | pieces & matched >> self._stride
        return LegalSwaps(across & ~board.geometry.walled(RIGHT), downwards & ~board.geometry.walled(DOWN))

    def _swaps_into_runs(self, pieces: ColorStack) -> tuple[Bits, Bits]:
        down, plane = self._stride, self._plane
        # Each name holds the cells that have a piece of the colour on that side.
        left, right, above, below = pieces << 1, pieces >> 1, pieces << down, pieces >> down
        in_row, in_column = pieces & right, pieces & below
        two_left, two_right, two_above, two_below = in_row << 2, in_row >> 1, in_column << 2 * down, in_column >> down
        ends_row = two_left | two_right | left & right
        ends_column = two_above | two_below | above & below
        across = (left & (two_right | ends_column)) >> 1 | right & (two_left | ends_column)
        downwards = (above & (two_below | ends_row)) >> down | below & (two_above | ends_row)
        across |= across >> 3 * plane
        downwards |= downwards >> 3 * plane
        return across | across >> plane | across >> 2 * plane, downwards | downwards >> plane | downwards >> 2 * plane


class MatcherCache:
    """A cache of matchers by the shape of the board, so that boards of one shape share their results."""

    def __init__(self, patterns: Iterable[PatternRow], fired_by_swap: frozenset[str]) -> None:
        self._patterns = list(patterns)
        self._fired_by_swap = fired_by_swap
        self._cached = lru_cache(_SHAPES_KEPT)(self._make)  # painting holes makes a new shape with each stroke

    def for_shape(self, geometry: Geometry, patterns_off: Iterable[str] = ()) -> Matcher:
        holes = geometry.cells_of(geometry.rectangle & ~geometry.cells)
        return self._cached(geometry.width, geometry.height, holes, frozenset(patterns_off))

    def _make(self, width: int, height: int, holes: tuple[Cell, ...], patterns_off: frozenset[str]) -> Matcher:
        patterns = [row for row in self._patterns if row.id not in patterns_off]
        return Matcher(patterns, Geometry(width, height, holes), self._fired_by_swap)
