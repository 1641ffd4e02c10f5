"""How pieces flow: along their streams, from one stream into another, and diagonally under whatever stands still.

What happens depends only on where the gaps are, so an arrangement that recurs is worked out once.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, iter_bits, shifted, union
from ofrenda.kinds.board.model.board import Board, Movement, Shifts
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.model.memo import MemoCache, RepeatCache
from ofrenda.kinds.board.rules.stream_falls import Moving, group_streams, stretches
from ofrenda.kinds.board.rules.streams import Routes, Streams
from ofrenda.rules.rng import Rng
from ofrenda.scene.grids import Cell

RefillFunction = Callable[[Board, Bits, Rng], None]
"""Fills the gaps that it is given."""
Fall = tuple[Movement | None, Bits, Movement | None, bool]
"""What falls; the gaps that new pieces then fill; what then joins another stream or slides; and whether it slides."""
Exposure = tuple[Bits, Bits]
"""Past the cells that stand still: the cells that a source can fill, and those that are left to slides."""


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
        self._groups = group_streams(self.streams)
        self._exposures = MemoCache(self._expose_everywhere)
        self._stream_exposures = [(union(stream), MemoCache(partial(self._expose, stream))) for stream in self.streams]
        self._falls = RepeatCache(self._fall_everywhere)

    def fed_by(self, source: Bits, fed: Bits) -> list[Bits]:
        """Those of the gaps `fed` whose pieces come from `source`, in the order in which they enter."""
        cells = [source]
        while (to := self.next_cell.get(cells[-1], NO_CELLS)) & fed & ~self.sources:
            if self.previous_cell[to] != cells[-1]:
                break
            cells.append(to)
        return cells[::-1]

    def paths(self, fall_round: FallRound) -> list[tuple[Cell, ...]]:
        """The cells that each piece of a round passes, foremost piece first. A new one starts at its source."""
        paths, depths, cell = [], self.depths, self.geometry.cell
        for start, end in sorted(fall_round.moves, key=lambda move: -depths[move[0]]):
            stream = self._stream_through[start]
            is_side_step = fall_round.is_slide or stream is not self._stream_through[end]
            paths.append((cell(start), cell(end)) if is_side_step else stream[depths[start] : depths[end] + 1])
        for end in sorted(iter_bits(fall_round.entered), key=lambda cell: -depths[cell]):
            paths.append(self._stream_through[end][self._source_depths[end] : depths[end] + 1])
        return paths

    @cached_property
    def _stream_through(self) -> dict[Bits, tuple[Cell, ...]]:
        """Paths are slices of these: a long stream has too many, too long, to trace cell by cell."""
        places = (tuple(map(self.geometry.cell, stream)) for stream in self.streams)
        return {cell: each for stream, each in zip(self.streams, places, strict=True) for cell in stream}

    @cached_property
    def _source_depths(self) -> dict[Bits, int]:
        """The depth of the nearest source at or before each cell."""
        found = {}
        for stream in self.streams:
            source = 0
            for depth, cell in enumerate(stream):
                found[cell] = source = depth if cell & self.sources else source
        return found

    def settle(self, board: Board, supply: RefillFunction, rng: Rng, log: list[FallRound] | None = None) -> None:
        """Let pieces fall, enter, join other streams and slide, until none can."""
        fixed = held_cells(board)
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
        moving: Moving = {}
        for group in self._groups:
            if own := gaps & group.cells:
                group.add_falls(moving, own, fixed)
        movement = None
        if moving:
            movement = Movement(moving, self.geometry)
            gaps ^= movement.changing
        supplied, shaded = self._exposures[fixed]
        fed = gaps & supplied
        if fed == gaps:
            return movement, fed, None, False
        gaps ^= fed
        movable = self.geometry.cells ^ (gaps | fixed)
        if joining := self._side_step(self.joins, movable, gaps):
            return movement, fed, joining, False
        return movement, fed, self._side_step(self.slides, movable, gaps & shaded), True

    def _expose_everywhere(self, fixed: Bits) -> Exposure:
        all_supplied = all_shaded = NO_CELLS
        for cells, exposures in self._stream_exposures:
            supplied, shaded = exposures[cells & fixed]
            all_supplied |= supplied
            all_shaded |= shaded
        return all_supplied, all_shaded

    def _expose(self, stream: list[Bits], fixed: Bits) -> Exposure:
        supplied = shaded = NO_CELLS
        for stretch in stretches(stream, fixed):
            source = next((n for n, cell in enumerate(stretch) if cell & self.sources), len(stretch))
            supplied |= union(stretch[source:])
            if not stretch[0] & self.tops:
                shaded |= union(stretch[:source])
        return supplied, shaded


def held_cells(board: Board) -> Bits:
    """The cells that nothing moves into or out of: those of standing blockers and of locked pieces."""
    return board.cell_layers.held if board.cell_layers else NO_CELLS


def moves_in(shifts: Shifts) -> list[tuple[Bits, Bits]]:
    """Where each piece starts and ends, in reading order."""
    return sorted((cell, shifted(cell, distance)) for pieces, distance in shifts for cell in iter_bits(pieces))
