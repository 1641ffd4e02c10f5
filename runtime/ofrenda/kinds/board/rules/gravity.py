"""How pieces flow: along their streams, from one stream into another, and diagonally under whatever stands still.

What a stream does depends only on where its gaps are, so each arrangement is worked out once.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits, shifted, union
from ofrenda.kinds.board.model.board import Board, Movement, Shifts
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.model.memo import MAX_CACHE_ENTRIES, MemoCache
from ofrenda.kinds.board.rules.streams import Routes, Streams
from ofrenda.rules.rng import Rng

RefillFunction = Callable[[Board, Bits, Rng], None]
"""Fills the gaps that it is given."""
Fall = tuple[Movement | None, Bits, Movement | None, bool]
"""What falls; the gaps that new pieces then fill; what then joins another stream or slides; and whether it slides."""


class FallRound(NamedTuple):
    """A log entry: pieces moved at once, and then new ones entered."""

    shifts: Shifts
    entered: Bits
    after: Board
    is_slide: bool = False

    @property
    def moves(self) -> list[tuple[Bits, Bits]]:
        return moves_in(self.shifts)


class Gravity(Streams):
    """Moves pieces into gaps, and brings in new ones."""

    def __init__(
        self,
        geometry: Geometry,
        direction: Direction,
        own_directions: Mapping[Bits, Direction],
        portals: Mapping[Bits, Bits],
        refill: bool,
        spawners: Bits,
    ) -> None:
        super().__init__(geometry, direction, own_directions, portals)
        self.sources = spawners | (self.tops if refill else NO_CELLS)
        self._stream_of = {
            cell.bit_length(): (index, cells)
            for index, cells in enumerate(map(union, self.streams))
            for cell in iter_bits(cells)
        }
        self._falls = MemoCache(self._fall_everywhere)
        self._fall_along = lru_cache(MAX_CACHE_ENTRIES)(self._fall_along_stream)

    def fed_by(self, source: Bits, fed: Bits) -> list[Bits]:
        """Those of the gaps `fed` whose pieces come from `source`, in the order in which they enter."""
        cells = [source]
        while (to := self.next_cell.get(cells[-1], NO_CELLS)) & fed & ~self.sources:
            if self.previous_cell[to] != cells[-1]:
                break
            cells.append(to)
        return cells[::-1]

    def paths(self, fall_round: FallRound) -> list[list[Bits]]:
        """The cells that each piece of a round passes, foremost piece first. A new one starts at its source."""
        paths = []
        for start, end in sorted(fall_round.moves, key=lambda move: -self.depths[move[0]]):
            path = [start]
            while path[-1] != end:
                path.append(end if fall_round.is_slide else self.next_cell[path[-1]])
            paths.append(path)
        for end in sorted(iter_bits(fall_round.entered), key=lambda cell: -self.depths[cell]):
            path = [end]
            while not path[-1] & self.sources:
                path.append(self.previous_cell[path[-1]])
            paths.append(path[::-1])
        return paths

    def settle(self, board: Board, supply: RefillFunction, rng: Rng, log: list[FallRound] | None = None) -> None:
        """Let pieces fall, enter, join other streams and slide, until none can."""
        fixed = held_cells(board) if board.cell_layers else NO_CELLS
        while True:
            movement, fed, side_step, is_slide = self._falls[board.filled, fixed]
            if movement:
                board.shift(movement)
            if fed:
                supply(board, fed, rng)
            if log is not None and (movement or fed):
                log.append(FallRound(movement.shifts if movement else (), fed, board.copy()))
            if not side_step:
                return
            board.shift(side_step)
            if log is not None:
                log.append(FallRound(side_step.shifts, NO_CELLS, board.copy(), is_slide))

    def reachable_cells(self, board: Board, belts: Sequence[Bits] = (), log: list[FallRound] | None = None) -> Bits:
        """The cells that new pieces would reach if `board` lost all its movable pieces.

        A piece that reaches one of `belts` is carried to all its cells.
        """

        def supply(board: Board, cells: Bits, rng: Rng) -> None:
            board.filled |= cells

        emptied = board.copy()
        emptied.remove(board.movable)
        carried = NO_CELLS
        while True:
            self.settle(emptied, supply, Rng(0), log)
            carried |= union(belt for belt in belts if belt & emptied.movable)
            if not carried & ~emptied.filled:
                return emptied.movable
            emptied.filled |= carried

    def _side_step(self, routes: Routes, movable: Bits, gaps: Bits) -> Movement | None:
        """Each gap takes one piece, by the first of `routes` that has one for it."""
        moving: dict[int, Bits] = {}
        for distance, cells in routes:
            if pieces := movable & cells & shifted(gaps, -distance):
                moving[distance] = moving.get(distance, NO_CELLS) | pieces
                movable ^= pieces
                gaps ^= shifted(pieces, distance)
        return Movement(moving, self.geometry) if moving else None

    def _fall_everywhere(self, state: tuple[Bits, Bits]) -> Fall:
        filled, fixed = state
        gaps = self.geometry.cells ^ (filled | fixed)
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
        movement = Movement(moving, self.geometry) if moving else None
        if not (all_shaded or self.joins):
            return movement, all_fed, None, False
        if movement:
            filled = filled ^ movement.leaving | movement.arriving
        movable = (filled | all_fed) & ~fixed
        if joining := self._side_step(self.joins, movable, self.geometry.cells ^ (movable | fixed)):
            return movement, all_fed, joining, False
        return movement, all_fed, self._side_step(self.slides, movable, all_shaded), True

    def _fall_along_stream(
        self, index: int, gaps: Bits, fixed: Bits
    ) -> tuple[tuple[tuple[int, Bits], ...], Bits, Bits]:
        """In one stream: the pieces that fall each distance, the gaps that a source fills, and those left to slides."""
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
            if empty and not stretch[0] & self.tops:
                shaded |= union(stretch[:source])
        return tuple(moving.items()), fed, shaded


def held_cells(board: Board) -> Bits:
    """The cells that nothing moves into or out of: those of standing blockers and of locked pieces."""
    return board.cell_layers.blocked | board.cell_layers.locked if board.cell_layers else NO_CELLS


def moves_in(shifts: Shifts) -> list[tuple[Bits, Bits]]:
    """Where each piece starts and ends, in reading order."""
    return sorted((cell, shifted(cell, distance)) for pieces, distance in shifts for cell in iter_bits(pieces))
