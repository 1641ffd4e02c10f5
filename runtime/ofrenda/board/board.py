"""The pieces on a board: one integer for each colour, and one for each kind of special."""

from collections.abc import Sequence

from ofrenda.board.bits import NOTHING, Bits, Geometry
from ofrenda.board.tokens import COLORS, EMPTY, HOLE, RANDOM, Piece, piece_of


class Board:
    __slots__ = ("colors", "filled", "geometry", "specials")

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.colors = [NOTHING] * len(COLORS)
        self.specials: dict[str, Bits] = {}  # only the kinds that are on the board
        self.filled = NOTHING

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
        return twin

    @property
    def all_specials(self) -> Bits:
        total = NOTHING
        for cells in self.specials.values():
            total |= cells
        return total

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
            self.specials[piece.special] = self.specials.get(piece.special, NOTHING) | bit

    def remove(self, cells: Bits) -> None:
        kept = ~cells
        self.filled &= kept
        self.colors = [pieces & kept for pieces in self.colors]
        if self.specials:
            self.specials = {kind: left for kind, pieces in self.specials.items() if (left := pieces & kept)}

    def exchange(self, one: Bits, other: Bits) -> None:
        both = one | other
        self.colors = [cells ^ both if 0 != cells & both != both else cells for cells in self.colors]
        for kind, cells in self.specials.items():
            if 0 != cells & both != both:
                self.specials[kind] = cells ^ both
