"""The pieces on a board: one integer for each colour, and one for each kind of special."""

from collections.abc import Sequence

from ofrenda.board.bits import NOTHING, Bits, Geometry, union
from ofrenda.board.cover import Cover
from ofrenda.board.tokens import COLORS, EMPTY, HOLE, RANDOM, Piece, piece_of

Shifts = tuple[tuple[Bits, int], ...]
"""Sets of pieces, and how many bits on each moves."""


class Board:
    __slots__ = ("all_specials", "colors", "cover", "filled", "geometry", "specials")

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.colors = [NOTHING] * len(COLORS)
        self.specials: dict[str, Bits] = {}  # only the kinds that are on the board
        self.all_specials = NOTHING
        self.filled = NOTHING
        self.cover: Cover | None = None

    @classmethod
    def painted(cls, rows: Sequence[Sequence[str]]) -> tuple["Board", Bits]:
        """The pieces of a grid of tokens, and its random cells, which are left empty."""
        cells = [((column, row), token) for row, line in enumerate(rows) for column, token in enumerate(line)]
        geometry = Geometry(len(rows[0]), len(rows), (cell for cell, token in cells if token == HOLE))
        board = cls(geometry)
        for cell, token in cells:
            if piece := piece_of(token):
                board.put(geometry.bit(cell), piece)
        return board, geometry.bits(cell for cell, token in cells if token == RANDOM)

    def copy(self) -> "Board":
        twin = Board(self.geometry)
        twin.colors, twin.specials, twin.filled = self.colors.copy(), self.specials.copy(), self.filled
        twin.all_specials, twin.cover = self.all_specials, self.cover and self.cover.copy()
        return twin

    @property
    def offerings(self) -> Bits:
        """The pieces that have no colour and are no special."""
        r, o, y, g, b, p = self.colors
        return self.filled ^ (r | o | y | g | b | p | self.all_specials)

    @property
    def loose(self) -> Bits:
        """The pieces that can move."""
        return self.filled & ~self.cover.locked if self.cover else self.filled

    @property
    def plain(self) -> Bits:
        """The loose pieces that are neither specials nor offerings."""
        return self.loose & ~self.all_specials & ~self.offerings

    def cells_of(self, piece: Piece) -> Bits:
        """The pieces like `piece`: any of that special, or else any of that colour."""
        if piece.special:
            return self.specials.get(piece.special, NOTHING)
        return self.offerings if piece.color is None else self.colors[piece.color]

    def color_at(self, bit: Bits) -> int | None:
        for color, cells in enumerate(self.colors):
            if cells & bit:
                return color
        return None

    def special_at(self, bit: Bits) -> str | None:
        for special, cells in self.specials.items():
            if cells & bit:
                return special
        return None

    def piece_at(self, bit: Bits) -> Piece:
        return Piece(self.color_at(bit), self.special_at(bit))

    def token_at(self, bit: Bits) -> str:
        if bit & self.filled:
            return self.piece_at(bit).token
        return EMPTY if bit & self.geometry.cells else HOLE

    def tokens(self) -> list[list[str]]:
        shape = self.geometry
        return [[self.token_at(shape.bit((x, y))) for x in range(shape.width)] for y in range(shape.height)]

    def put(self, bit: Bits, piece: Piece) -> None:
        """Place a piece in an empty cell."""
        self.filled |= bit
        if piece.color is not None:
            self.colors[piece.color] |= bit
        if piece.special:
            self.all_specials |= bit
            self.specials[piece.special] = self.specials.get(piece.special, NOTHING) | bit

    def remove(self, cells: Bits, counts: list[int] | None = None) -> None:
        """Empty `cells`, adding to `counts` how many pieces of each colour that removes."""
        self.filled ^= self.filled & cells
        colors = self.colors
        for color, pieces in enumerate(colors):
            if removed := pieces & cells:
                colors[color] = pieces ^ removed
                if counts:
                    counts[color] += removed.bit_count()
        if self.all_specials & cells:
            self.all_specials &= ~cells
            self.specials = {kind: left for kind, pieces in self.specials.items() if (left := pieces & ~cells)}

    def shift(self, shifts: Shifts) -> None:
        """Move pieces all at once, into cells that are empty or that they leave."""
        colors, specials = self.colors, self.specials
        leaving = NOTHING
        for pieces, _ in shifts:
            leaving |= pieces
        self.filled = _shifted(self.filled, leaving, shifts)
        for color, cells in enumerate(colors):
            if cells & leaving:
                colors[color] = _shifted(cells, leaving, shifts)
        if self.all_specials & leaving:
            self.all_specials = _shifted(self.all_specials, leaving, shifts)
            for kind, cells in specials.items():
                if cells & leaving:
                    specials[kind] = _shifted(cells, leaving, shifts)

    def exchange(self, one: Bits, other: Bits) -> None:
        both = one | other
        colors = self.colors
        for color, cells in enumerate(colors):
            if 0 != cells & both != both:
                colors[color] = cells ^ both
        if self.all_specials & both:
            self.specials = {
                k: cells ^ both if 0 != cells & both != both else cells for k, cells in self.specials.items()
            }
            self.all_specials = union(self.specials.values())


def _shifted(cells: Bits, leaving: Bits, shifts: Shifts) -> Bits:
    result = cells ^ cells & leaving
    for pieces, distance in shifts:
        result |= (cells & pieces) << distance if distance > 0 else (cells & pieces) >> -distance
    return result
