"""The factory that turns rows of the tables into working specials."""

from collections.abc import Iterable
from typing import NamedTuple

from ofrenda.kinds.board.model.tokens import COPAL_ID, Piece
from ofrenda.kinds.board.powers import Power
from ofrenda.kinds.board.tables import CombinationRow, SpecialRow


class Special(NamedTuple):
    """A kind of special piece, with its power."""

    id: str
    family: str
    power: Power


class SpecialFactory:
    """Looks up a project's specials and their combinations, and creates their pieces."""

    def __init__(self, specials: Iterable[SpecialRow], combinations: Iterable[CombinationRow]) -> None:
        self._specials = {row.id: Special(row.id, row.family_id, row.own_power()) for row in specials}
        self._combinations = {(row.first, row.second): row for row in combinations}
        self._powers = {row.id: row.own_power() for row in self._combinations.values()}

    def __contains__(self, id: str) -> bool:
        return id in self._specials

    def special(self, id: str) -> Special:
        return self._specials[id]

    def create(self, id: str, color: int) -> Piece | None:
        """The piece that a match of `color` leaves when its pattern makes `id`."""
        return Piece(None if id == COPAL_ID else color, id) if id in self._specials else None

    def combination_power(self, combination: CombinationRow) -> Power | None:
        return self._powers[combination.id]

    def combination(self, first: Special, second: Special) -> CombinationRow | None:
        return self._combinations.get((first.family, second.family))
