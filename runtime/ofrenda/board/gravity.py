"""Pieces fall straight down, through holes."""

from itertools import pairwise

from ofrenda.board.bits import NOTHING, Bits, Geometry, each
from ofrenda.board.board import Board


class Gravity:
    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._down = down = geometry.stride
        self._doublings = [down << n for n in range((geometry.height - 1).bit_length())]
        self._columns = [list(each(geometry.columns(geometry.bit((x, 0))))) for x in range(geometry.width)]
        # Cells that stand over holes, by the length of the leap to the next cell.
        self._leaps: dict[int, Bits] = {}
        for column in self._columns:
            for upper, lower in pairwise(column):
                if (leap := lower.bit_length() - upper.bit_length()) != down:
                    self._leaps[leap] = self._leaps.get(leap, NOTHING) | upper

    def drop(self, board: Board) -> None:
        """Let every piece fall as far as it can. In each round, all that stand over a gap move one cell."""
        cells, down = self._geometry.cells, self._down
        filled = board.filled
        # While the same pieces go on falling, their rounds add up to one move on the board.
        group, fallen = NOTHING, 0
        while True:
            over_gap = (cells ^ filled) >> down
            for distance in self._doublings:
                over_gap |= over_gap >> distance
            falling = over_gap & filled
            if fallen and falling != group << fallen:
                board.shift(group, fallen)
                fallen = 0
            if not falling:
                return
            if self._leaps:
                self._fall_among_holes(board, falling)
                filled = board.filled
            else:
                group, fallen = group if fallen else falling, fallen + down
                filled = filled ^ falling | falling << down

    def _fall_among_holes(self, board: Board, falling: Bits) -> None:
        # A piece that is to leap goes down into the hole first, so that the cell beyond is free by its turn.
        board.shift(falling, self._down)
        for leap, sources in self._leaps.items():
            if leaping := falling & sources:
                board.shift(leaping << self._down, leap - self._down)

    def trace(self, filled: Bits) -> list[tuple[Bits, Bits]]:
        """(from, to) for each piece that `drop` would move."""
        moves: list[tuple[Bits, Bits]] = []
        for column in self._columns:
            pieces = [cell for cell in reversed(column) if cell & filled]
            moves += [(start, end) for start, end in zip(pieces, reversed(column), strict=False) if start != end]
        return moves
