"""New pieces: the opening deal, refills and shuffles. Every loop here is bounded."""

from functools import lru_cache
from itertools import permutations, product

from ofrenda.kinds.board.matching.matcher import Matcher
from ofrenda.kinds.board.model.bits import NO_CELLS, PLANES, Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import Piece
from ofrenda.rules.rng import Rng

_HAND = 5
_ATTEMPTS = 200
_CELLS_TRIED = 12_000
"""All attempts at one deal or shuffle together place about this many pieces at most."""
_REPAIRS = 150
"""How many pieces one deal may take back and deal again."""


@lru_cache(maxsize=16)
def _draws(weights: tuple[int, ...]) -> tuple[list[tuple[int, ...]], bytes, int]:
    """What one draw picks from: in a deal, orders in which to try the colours; in a refill, hands of pieces.

    The hands are laid end to end, since thousands of small objects are slow to reach. Their size comes last.
    """
    colors = [color for color, weight in enumerate(weights) if weight]
    if len({weights[color] for color in colors}) == 1:
        return list(permutations(colors)), b"".join(map(bytes, product(colors, repeat=_HAND))), _HAND
    bag = [color for color in colors for _ in range(weights[color])]
    others = {first: [color for color in colors if color != first] for first in colors}
    turns = range(len(colors) - 1)
    return [(c, *others[c][n:], *others[c][:n]) for c in bag for n in turns], bytes(bag), 1


def _attempts(cells: Bits) -> range:
    return range(min(_ATTEMPTS, _CELLS_TRIED // max(cells.bit_count(), 1)))


def _holds_any(pieces: Bits, sets: list[Bits]) -> bool:
    for cells in sets:  # noqa: SIM110 - a generator would double the time of a deal
        if pieces & cells == cells:
            return True
    return False


class Dealer:
    """Chooses the colours of new pieces, for the opening deal and for refills, and shuffles."""

    def __init__(self, matcher: Matcher, weights: tuple[int, ...]) -> None:
        """`weights` has an entry for each colour in play, and at least one is above 0."""
        self._matcher = matcher
        self._orders, self._hands, self._hand_size = _draws(weights)
        self._hand_count = len(self._hands) // self._hand_size
        self.colors = [color for color, weight in enumerate(weights) if weight]
        self._places = lru_cache(4)(self._list_places)
        geometry = matcher.geometry
        self._above_stack = above = PLANES * geometry.plane
        self._first_gap = 1 << above
        self._fillings = [(NO_CELLS,) * PLANES] * (above + geometry.plane)
        """For `refill`, by a gap's `bit_length` and a colour: the gap, and the piece that fills it."""
        for cell in iter_bits(geometry.cells):
            gap = cell << above
            self._fillings[gap.bit_length()] = tuple(gap | cell << start for start in geometry.planes)

    def _list_places(self, cells: Bits) -> list[tuple[Bits, int, list[Bits]]]:
        """Each cell, its bit position, and the sets that could complete a match with it when it is dealt."""
        return [
            (
                cell,
                cell.bit_length() - 1,
                [others for others in self._matcher.completing_cells(cell) if others & cells < cell],
            )
            for cell in iter_bits(cells)
        ]

    def refill(self, board: Board, gaps: Bits, rng: Rng) -> None:
        """Fill `gaps` from the last in reading order to the first. With even weights, one draw colours five."""
        board.filled |= gaps
        size, fillings, first_gap = self._hand_size, self._fillings, self._first_gap
        # The gaps lie above the colours as one more plane, so that one operation closes a gap and adds its piece.
        stack = board.stack | gaps << self._above_stack
        while gaps:
            start = rng.below(self._hand_count) * size
            for color in self._hands[start : start + size]:
                stack ^= fillings[stack.bit_length()][color]
                if stack < first_gap:
                    board.stack = stack
                    return

    def deal(self, board: Board, cells: Bits, rng: Rng) -> None:
        """Fill `cells` so that none completes a match and a swap exists, or as nearly as can be."""
        if not cells:
            return
        for _ in _attempts(cells):
            board.remove(cells)
            self.fill_without_matches(board, cells, rng)
            if self._matcher.swaps(board):
                return

    def fill_without_matches(self, board: Board, cells: Bits, rng: Rng) -> None:
        """Fill `cells` so that none completes a match, where the pieces around them allow it."""
        geometry, orders = board.geometry, self._orders
        pending, allowance = cells, _REPAIRS
        while pending and allowance >= 0:
            # One draw for every position, dealt or not: painting one cell then leaves the rest of a deal alone.
            draws = rng.many_below(len(orders), geometry.stride * geometry.height)
            board.remove(pending)
            colors, redeal = board.colors, NO_CELLS
            for cell, position, completing_cells in self._places(pending):
                order = orders[draws[position]]
                for color in order:
                    if not _holds_any(colors[color], completing_cells):
                        break
                else:
                    color = order[0]
                    redeal |= self._dealt_near(cell, cells, geometry.stride)
                colors[color] |= cell
            board.stack = union(pieces << start for pieces, start in zip(colors, geometry.planes, strict=True))
            board.filled |= pending
            pending = redeal
            allowance -= max(redeal.bit_count(), 10)

    @staticmethod
    def _dealt_near(cell: Bits, dealt: Bits, down: int) -> Bits:
        """A cell that no colour fits, and the dealt pieces that may be in its way."""
        near = cell
        for shift in (1, 2, down, 2 * down):
            near |= cell << shift | cell >> shift
        return near & dealt

    def _completes(self, board: Board, cell: Bits, color: int | None) -> bool:
        return color is not None and _holds_any(board.of_color(color), self._matcher.completing_cells(cell))

    def shuffle(self, board: Board, rng: Rng) -> tuple[Board, list[tuple[Bits, Bits]]] | None:
        """The same pieces with no match and a legal swap, and where each went; None if none was found."""
        cells = board.movable & ~board.inert
        pieces = [(cell, board.piece_at(cell)) for cell in iter_bits(cells)]
        for _ in _attempts(cells):
            bag = pieces.copy()
            rng.shuffle(bag)
            mixed, moves = board.copy(), []
            mixed.remove(cells)
            for cell in iter_bits(cells):
                index = self._first_that_fits(bag, mixed, cell)
                if index is None:
                    break
                start, piece = bag.pop(index)
                mixed.put(cell, piece)
                moves.append((start, cell))
            if not bag and self._matcher.swaps(mixed):
                return mixed, moves
        return None

    def _first_that_fits(self, bag: list[tuple[Bits, Piece]], board: Board, cell: Bits) -> int | None:
        refused = set()
        for index, (_, piece) in enumerate(bag):
            if piece.color not in refused:
                if not self._completes(board, cell, piece.color):
                    return index
                refused.add(piece.color)
        return None
