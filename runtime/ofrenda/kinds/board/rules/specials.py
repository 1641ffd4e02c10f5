"""The factory that turns rows of the tables into working specials."""

from collections.abc import Iterable
from typing import NamedTuple

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.model.tokens import COLORS, Piece
from ofrenda.kinds.board.powers import Power
from ofrenda.kinds.board.tables import CombinationRow, SpecialRow


class Special(NamedTuple):
    """A kind of special piece, with its power."""

    id: str
    family: str
    power: Power
    seeks: int
    """How many cells it flies to. With 0, it fires where it is."""


class SpecialFactory:
    """Looks up a project's specials and their combinations, and creates their pieces."""

    def __init__(self, specials: Iterable[SpecialRow], combinations: Iterable[CombinationRow]) -> None:
        rows = list(specials)
        self._specials = {row.id: Special(row.id, row.family_id, row.own_power(), row.seeks) for row in rows}
        self._combinations = {(row.first, row.second): row for row in combinations}
        self._powers = {row.id: row.own_power() for row in self._combinations.values()}
        self.colorless = frozenset(row.id for row in rows if row.colorless)
        self.fired_by_swap = frozenset(row.id for row in rows if row.fires_on_swap)
        self.fired_by_tap = frozenset(row.id for row in rows if row.fires_on_tap)
        self._pieces = {
            (row.id, color): Piece(None if row.colorless else color, row.id)
            for row in rows
            for color in range(len(COLORS))
        }

    def __contains__(self, id: str) -> bool:
        return id in self._specials

    def special(self, id: str) -> Special:
        return self._specials[id]

    def create(self, id: str, color: int) -> Piece | None:
        """The piece that a match of `color` leaves when its pattern makes `id`."""
        return self._pieces.get((id, color))

    def drop_colors(self, board: Board) -> None:
        """Take the colour from colourless specials, which a token such as `r:color_bomb` gives them."""
        for id, cells in board.specials.items():
            if id in self.colorless:
                board.stack &= ~(cells * board.geometry.every_color)

    def tappable(self, board: Board) -> Bits:
        """The specials on `board` that a tap would fire."""
        found = NO_CELLS
        for id in self.fired_by_tap:
            if id in board.specials:
                found |= board.specials[id] & board.movable
        return found

    def any_seeks(self, ids: Iterable[str]) -> bool:
        """Whether one of those specials, or a pair of them, flies to its targets."""
        specials = [self._specials[id] for id in ids]
        pairs = (self.combination(first, second) for first in specials for second in specials)
        return any(special.seeks for special in specials) or any(pair and pair.seeks for pair in pairs)

    def combination_power(self, combination: CombinationRow) -> Power | None:
        return self._powers[combination.id]

    def combination(self, first: Special, second: Special) -> CombinationRow | None:
        return self._combinations.get((first.family, second.family))
