"""The pieces on a board: one stack for the colours, and one integer for each kind of special."""

from collections.abc import Sequence
from functools import partial

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, ColorStack, Geometry
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.model.tokens import EMPTY, HOLE, RANDOM, SOLID_HOLE, Piece, parse_piece

Shifts = tuple[tuple[Bits, int], ...]
"""Sets of pieces, and the distance in bits that each moves."""


class Movement:
    """A set of pieces that move at once, with its bit masks worked out beforehand."""

    __slots__ = ("arriving", "changing", "leaving", "steps")

    def __init__(self, by_distance: dict[int, Bits], geometry: Geometry) -> None:
        leaving = arriving = NO_CELLS
        steps: Shifts = ()
        for distance, pieces in by_distance.items():
            leaving |= pieces
            arriving |= pieces << distance if distance > 0 else pieces >> -distance
            steps += ((pieces * geometry.every_color, distance),)
        self.leaving, self.arriving = leaving, arriving
        self.changing = leaving ^ arriving
        """The cells that it empties, and the gaps that it fills."""
        self.steps = steps
        """Each set of pieces in every colour, and the distance in bits that it moves."""

    @property
    def shifts(self) -> Shifts:
        return tuple((self.leaving & pieces, distance) for pieces, distance in self.steps if pieces)

    def apply(self, stack: ColorStack) -> ColorStack:
        moved = stack
        for pieces, distance in self.steps:
            moving = stack & pieces
            moved ^= moving ^ (moving << distance if distance > 0 else moving >> -distance)
        return moved


def swapped(pieces: Bits, both: Bits) -> Bits:
    """Where `pieces` are once the two cells `both` have been swapped."""
    return pieces if pieces & both in (0, both) else pieces ^ both


class Board:
    """The pieces and layers on a board at one moment."""

    __slots__ = ("all_specials", "cell_layers", "filled", "geometry", "specials", "stack")

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.stack: ColorStack = NO_CELLS
        self.specials: dict[str, Bits] = {}  # only the kinds that are on the board
        self.all_specials = NO_CELLS
        self.filled = NO_CELLS
        self.cell_layers: CellLayers | None = None

    @classmethod
    def from_tokens(cls, rows: Sequence[Sequence[str]]) -> tuple["Board", Bits]:
        """The pieces of a grid of tokens, and its random cells, which are left without a colour."""
        cells = [((column, row), token) for row, line in enumerate(rows) for column, token in enumerate(line)]
        holes, solid_holes = ([cell for cell, token in cells if token == hole] for hole in (HOLE, SOLID_HOLE))
        geometry = Geometry(len(rows[0]), len(rows), holes, solid_holes)
        board = cls(geometry)
        for cell, token in cells:
            if piece := parse_piece(token):
                board.put(geometry.bit(cell), piece)
        return board, geometry.bits(cell for cell, token in cells if token[0] == RANDOM)

    def copy(self) -> "Board":
        clone = Board(self.geometry)
        clone.stack = self.stack
        clone.specials = self.specials.copy()
        clone.filled = self.filled
        clone.all_specials = self.all_specials
        clone.cell_layers = self.cell_layers and self.cell_layers.copy()
        return clone

    @property
    def colors(self) -> list[Bits]:
        """The pieces of each colour."""
        return self.geometry.split_planes(self.stack)

    def of_color(self, color: int) -> Bits:
        return self.filled & self.stack >> color * self.geometry.plane

    @property
    def inert(self) -> Bits:
        """The pieces that have no colour and are no special: offerings, and blockers that fall."""
        return self.filled ^ (self.geometry.merge_planes(self.stack) | self.all_specials)

    @property
    def offerings(self) -> Bits:
        return self.inert & ~self.cell_layers.loose if self.cell_layers else self.inert

    @property
    def movable(self) -> Bits:
        """The pieces that can move."""
        return self.filled & ~self.cell_layers.locked if self.cell_layers else self.filled

    @property
    def plain(self) -> Bits:
        """The movable pieces that have a colour, and are no specials."""
        return self.movable & ~self.all_specials & ~self.inert

    def cells_of(self, piece: Piece) -> Bits:
        """The pieces like `piece`: any of that special, or else any of that colour."""
        if piece.special:
            return self.specials.get(piece.special, NO_CELLS)
        return self.offerings if piece.color is None else self.of_color(piece.color)

    def color_at(self, bit: Bits) -> int | None:
        found = self.stack & bit * self.geometry.every_color
        return (found.bit_length() - 1) // self.geometry.plane if found else None

    def special_at(self, bit: Bits) -> str | None:
        for special, cells in self.specials.items():
            if cells & bit:
                return special
        return None

    def piece_at(self, bit: Bits) -> Piece:
        return Piece(self.color_at(bit), self.special_at(bit))

    def token_at(self, bit: Bits) -> str:
        """A blocker's cell reads as empty, whether or not the blocker falls."""
        if bit & self.filled and not (self.cell_layers and bit & self.cell_layers.loose):
            return self.piece_at(bit).token
        return EMPTY if bit & self.geometry.cells else HOLE

    def tokens(self) -> list[list[str]]:
        shape = self.geometry
        return [[self.token_at(shape.bit((x, y))) for x in range(shape.width)] for y in range(shape.height)]

    def put(self, bit: Bits, piece: Piece) -> None:
        """Place a piece in an empty cell."""
        self.filled |= bit
        if piece.color is not None:
            self.stack |= bit << piece.color * self.geometry.plane
        if piece.special:
            self.all_specials |= bit
            self.specials[piece.special] = self.specials.get(piece.special, NO_CELLS) | bit

    def remove(self, cells: Bits, counts: list[int] | None = None) -> None:
        """Empty `cells`, adding to `counts` how many pieces of each colour that removes."""
        self.filled ^= self.filled & cells
        removed = self.stack & cells * self.geometry.every_color
        self.stack ^= removed
        if counts:
            plane, before = self.geometry.plane, self.geometry.colors_before
            while removed:
                color = removed.bit_length() // plane
                counts[color] += (removed >> color * plane).bit_count()
                removed &= before[color]
        if self.cell_layers and self.cell_layers.loose & cells:
            self.cell_layers.remove_loose(cells)
        if self.all_specials & cells:
            self.all_specials &= ~cells
            self.specials = {kind: left for kind, pieces in self.specials.items() if (left := pieces & ~cells)}

    def shift(self, movement: Movement) -> None:
        """Move pieces all at once, into cells that are empty or that they leave."""
        leaving = movement.leaving
        self.filled ^= movement.changing
        self.stack = movement.apply(self.stack)
        if self.cell_layers and self.cell_layers.loose & leaving:
            self.cell_layers.move_loose(leaving, movement.apply)
        if self.all_specials & leaving:
            everywhere, specials = NO_CELLS, self.specials
            for kind, cells in specials.items():
                if cells & leaving:
                    cells = specials[kind] = movement.apply(cells)
                everywhere |= cells
            self.all_specials = everywhere

    def swap(self, one: Bits, other: Bits) -> None:
        both = one | other
        first = one if one < other else other
        apart = both.bit_length() - first.bit_length()
        differing = (self.stack ^ self.stack >> apart) & first * self.geometry.every_color
        self.stack ^= differing | differing << apart
        if self.cell_layers and self.cell_layers.loose & both:
            self.cell_layers.move_loose(both, partial(swapped, both=both))
        if self.all_specials & both:
            if self.all_specials & both != both:
                self.all_specials ^= both
            for kind, cells in self.specials.items():
                if cells & both not in (0, both):  # it is in exactly one of the two cells
                    self.specials[kind] = cells ^ both
