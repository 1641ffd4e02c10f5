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
        planes = [board.filled, *board.colors, *board.specials.values()]
        while True:
            over_gap = (cells ^ planes[0]) >> down
            for distance in self._doublings:
                over_gap |= over_gap >> distance
            if not over_gap & planes[0]:
                break
            if self._leaps:
                planes = [self._leap(plane, plane & over_gap) for plane in planes]
            else:
                planes = [plane ^ (falling := plane & over_gap) | falling << down for plane in planes]
        count = len(board.colors) + 1
        board.filled, board.colors = planes[0], planes[1:count]
        if board.specials:
            board.specials = dict(zip(board.specials, planes[count:], strict=True))

    def _leap(self, plane: Bits, falling: Bits) -> Bits:
        plane ^= falling
        for leap, sources in self._leaps.items():
            plane |= (falling & sources) << leap
            falling &= ~sources
        return plane | falling << self._down

    def trace(self, filled: Bits) -> list[tuple[Bits, Bits]]:
        """(from, to) for each piece that `drop` would move."""
        moves: list[tuple[Bits, Bits]] = []
        for column in self._columns:
            pieces = [cell for cell in reversed(column) if cell & filled]
            moves += [(start, end) for start, end in zip(pieces, reversed(column), strict=False) if start != end]
        return moves
