"""Conveyors: the belts that their arrows form, and how one turn of them moves the pieces."""

from collections.abc import Mapping
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, Geometry, union
from ofrenda.kinds.board.model.board import Board, Movement
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.model.memo import RepeatCache
from ofrenda.kinds.board.rules.gravity import held_cells
from ofrenda.kinds.board.rules.streams import find_loops


class Belt(NamedTuple):
    """Cells whose pieces advance together, each to the next and the last to the first."""

    cells: list[Bits]
    wraps: bool
    """Whether it has two ends, rather than being a loop."""

    @property
    def mask(self) -> Bits:
        return union(self.cells)

    @property
    def steps(self) -> list[tuple[Bits, Bits]]:
        return list(zip(self.cells, self.cells[1:] + self.cells[:1], strict=True))


class Conveyors:
    """A board's belts. One runs if it is a loop or wraps, and only while nothing on it is held in place."""

    def __init__(self, geometry: Geometry, directions: Mapping[Bits, Direction], wrapping: Bits) -> None:
        """A belt that ends on one of the cells `wrapping` returns its last piece to its first cell."""
        self._geometry = geometry
        self.directions = dict(sorted(directions.items()))
        self.cells = union(directions)
        self.next_cell = self._link()
        self.belts = [Belt(loop, wraps=False) for loop in find_loops(self.next_cell)]
        self.dead_ends = NO_CELLS
        """The last cell of each line of arrows that leads nowhere."""
        for line in self._lines(union(belt.mask for belt in self.belts)):
            if len(line) > 1 and line[-1] & wrapping:
                self.belts.append(Belt(line, wraps=True))
            else:
                self.dead_ends |= line[-1]
        self._movements = RepeatCache(self._advance)

    def movement(self, board: Board) -> Movement | None:
        """How the pieces on `board` advance; None if none can."""
        return self._movements[board.filled & self.cells, held_cells(board) & self.cells]

    def running(self, held: Bits) -> list[Belt]:
        return [belt for belt in self.belts if not belt.mask & held]

    def _link(self) -> dict[Bits, Bits]:
        """The conveyor that each one points to, unless a wall parts them or it points straight back."""
        geometry = self._geometry
        ahead = {cell: geometry.beside(cell & ~geometry.walled(way), way) for cell, way in self.directions.items()}
        return {cell: to for cell, to in ahead.items() if to in ahead and ahead[to] != cell}

    def _lines(self, loops: Bits) -> list[list[Bits]]:
        """The conveyors outside `loops`. Where two lead to one cell, the one in line with it goes on, or the first."""
        feeders: dict[Bits, Bits] = {}
        for cell, to in self.next_cell.items():
            if not to & loops and (to not in feeders or self.directions[cell] == self.directions[to]):
                feeders[to] = cell
        onward = {cell: to for to, cell in feeders.items()}
        lines = [[cell] for cell in self.directions if not cell & loops and cell not in feeders]
        for line in lines:
            while line[-1] in onward:
                line.append(onward[line[-1]])
        return lines

    def _advance(self, state: tuple[Bits, Bits]) -> Movement | None:
        filled, held = state
        moving: dict[int, Bits] = {}
        for belt in self.running(held):
            for start, end in belt.steps:
                if start & filled:
                    distance = end.bit_length() - start.bit_length()
                    moving[distance] = moving.get(distance, NO_CELLS) | start
        return Movement(moving, self._geometry) if moving else None
