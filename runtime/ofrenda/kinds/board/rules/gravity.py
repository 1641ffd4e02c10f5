"""How pieces flow: down through holes, along portals, and diagonally under whatever stands still.

The cells form streams, each a line along which pieces fall. What a stream does depends only on where its gaps
are, so each arrangement is worked out once.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits, union
from ofrenda.kinds.board.model.board import Board, Movement, Shifts
from ofrenda.kinds.board.model.memo import MAX_CACHE_ENTRIES, MemoCache
from ofrenda.rules.rng import Rng

RefillFunction = Callable[[Board, Bits, Rng], None]
"""Fills the gaps that it is given."""
Fall = tuple[Movement | None, Bits, Bits]
"""What moves; the gaps that are left and that a source reaches; and those that only a slide can fill."""


class FallRound(NamedTuple):
    """A log entry: pieces moved at once, and then new ones entered."""

    shifts: Shifts
    entered: Bits
    after: Board


class Gravity:
    """Moves pieces into gaps: down, through portals, and diagonally."""

    def __init__(self, geometry: Geometry, portals: Mapping[Bits, Bits], refill: bool, spawners: Bits) -> None:
        self._geometry = geometry
        columns = [list(iter_bits(geometry.columns(geometry.bit((x, 0))))) for x in range(geometry.width)]
        self.next_cell = {upper: lower for column in columns for upper, lower in pairwise(column)}
        """The cell that each one falls to."""
        self.portals: dict[Bits, Bits] = {}
        """Entrance to exit. A portal that would send pieces round for ever is left out."""
        for entrance, exit in portals.items():
            next_cell = {cell: to for cell, to in self.next_cell.items() if to != exit} | {entrance: exit}
            if exit not in self.portals.values() and not _comes_back(entrance, next_cell):
                self.next_cell, self.portals[entrance] = next_cell, exit
        heads = geometry.cells & ~union(self.next_cell.values())
        self._tops = heads & union(column[0] for column in columns if column)
        self.sources = spawners | (self._tops if refill else NO_CELLS)
        self.streams = [self.downstream(head) for head in iter_bits(heads)]
        self._stream_of = {
            cell.bit_length(): (index, cells)
            for index, cells in enumerate(map(union, self.streams))
            for cell in iter_bits(cells)
        }
        self._slide_left, self._slide_right = self._slopes(geometry.stride - 1), self._slopes(geometry.stride + 1)
        self._falls = MemoCache(self._fall_everywhere)
        self._fall_along = lru_cache(MAX_CACHE_ENTRIES)(self._fall_along_stream)

    def downstream(self, cell: Bits) -> list[Bits]:
        """`cell` and all that it falls through."""
        cells = [cell]
        while cells[-1] in self.next_cell:
            cells.append(self.next_cell[cells[-1]])
        return cells

    def distance_to(self, exits: Bits) -> dict[Bits, int]:
        """How many cells a piece has still to fall, from each cell that has one of `exits` downstream."""
        distances: dict[Bits, int] = {}
        for stream in self.streams:
            for cell in reversed(stream):
                if cell & exits:
                    distances[cell] = 0
                elif self.next_cell.get(cell) in distances:
                    distances[cell] = distances[self.next_cell[cell]] + 1
        return distances

    def fed_by(self, source: Bits, fed: Bits) -> list[Bits]:
        """Those of the gaps `fed` whose pieces come from `source`, in the order in which they enter."""
        cells, cell = [], source
        while cell & fed and (cell == source or not cell & self.sources):
            cells.append(cell)
            cell = self.next_cell.get(cell, NO_CELLS)
        return cells[::-1]

    def settle(self, board: Board, supply: RefillFunction, rng: Rng, log: list[FallRound] | None = None) -> None:
        """Let pieces fall, enter and slide until none can."""
        cell_layers = board.cell_layers
        fixed = cell_layers.blocked | cell_layers.locked if cell_layers else NO_CELLS
        while True:
            movement, fed, shaded = self._falls[board.filled, fixed]
            if movement:
                board.shift(movement)
            if fed:
                supply(board, fed, rng)
            if log is not None and (movement or fed):
                log.append(FallRound(movement.shifts if movement else (), fed, board.copy()))
            if not shaded:
                return
            movable, down = board.filled & ~fixed, self._geometry.stride
            rightwards = movable & self._slide_right & shaded >> down + 1
            leftwards = (movable ^ rightwards) & self._slide_left & (shaded ^ rightwards << down + 1) >> down - 1
            if not (rightwards or leftwards):
                return
            slide = Movement({down + 1: rightwards, down - 1: leftwards}, self._geometry)
            board.shift(slide)
            if log is not None:
                log.append(FallRound(slide.shifts, NO_CELLS, board.copy()))

    def reachable_cells(self, board: Board, log: list[FallRound] | None = None) -> Bits:
        """The cells that new pieces would reach if `board` lost all its movable pieces."""

        def supply(board: Board, cells: Bits, rng: Rng) -> None:
            board.filled |= cells

        emptied = board.copy()
        emptied.remove(board.movable)
        self.settle(emptied, supply, Rng(0), log)
        return emptied.movable

    def _slopes(self, distance: int) -> Bits:
        """The cells from which a piece may slide by `distance` bits.

        No piece slides to a cell with fewer portals upstream, or it could go round for ever.
        """
        portals_passed: dict[Bits, int] = {}
        for stream in self.streams:
            passed = 0
            for cell in stream:
                portals_passed[cell] = passed
                passed += cell in self.portals
        return union(
            cell for cell, passed in portals_passed.items() if portals_passed.get(cell << distance, -1) >= passed
        )

    def _fall_everywhere(self, state: tuple[Bits, Bits]) -> Fall:
        filled, fixed = state
        gaps = self._geometry.cells ^ (filled | fixed)
        moving: dict[int, Bits] = {}
        all_fed = all_shaded = NO_CELLS
        while gaps:
            index, cells = self._stream_of[gaps.bit_length()]
            own = cells & gaps
            shifts, fed, shaded = self._fall_along(index, own, fixed and cells & fixed)
            gaps ^= own
            all_fed |= fed
            if shaded:
                all_shaded |= shaded
            for distance, pieces in shifts:
                moving[distance] = moving[distance] | pieces if distance in moving else pieces
        return Movement(moving, self._geometry) if moving else None, all_fed, all_shaded

    def _fall_along_stream(
        self, index: int, gaps: Bits, fixed: Bits
    ) -> tuple[tuple[tuple[int, Bits], ...], Bits, Bits]:
        """A `Fall` for one stream, with (distance, pieces) pairs in place of a `Movement`."""
        moving: dict[int, Bits] = {}
        fed = shaded = NO_CELLS
        stretches: list[list[Bits]] = [[]]
        for cell in self.streams[index]:
            if cell & fixed:
                stretches.append([])
            else:
                stretches[-1].append(cell)
        for stretch in stretches:
            pieces = [cell for cell in stretch if not cell & gaps]
            empty = len(stretch) - len(pieces)
            for start, end in zip(pieces, stretch[empty:], strict=True):
                if distance := end.bit_length() - start.bit_length():
                    moving[distance] = moving.get(distance, NO_CELLS) | start
            source = next((n for n in range(empty) if stretch[n] & self.sources), empty)
            fed |= union(stretch[source:empty])
            if empty and not stretch[0] & self._tops:
                shaded |= union(stretch[:source])
        return tuple(moving.items()), fed, shaded


def _comes_back(start: Bits, next_cell: Mapping[Bits, Bits]) -> bool:
    cell = next_cell[start]
    while cell != start and cell in next_cell:
        cell = next_cell[cell]
    return cell == start
