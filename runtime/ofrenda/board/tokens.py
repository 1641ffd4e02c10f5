"""How a board's cells are written: `r`, `r-`, `@`, `.`, `#`, `_`."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Grid, GridProperty, GridRow

COLORS = "roygbp"
PIECE_NAMES = {
    "r": N_("Red heart"),
    "o": N_("Orange marigold"),
    "y": N_("Yellow star"),
    "g": N_("Green papel picado"),
    "b": N_("Blue skull"),
    "p": N_("Purple butterfly"),
}
RANDOM, HOLE, EMPTY, COPAL = ".", "#", "_", "@"
COPAL_ID = "color_bomb"

_MARKS = {"-": "striped_horizontal", "|": "striped_vertical", "*": "bomb", "+": "cross_bomb"}
_MARK_OF = {special: mark for mark, special in _MARKS.items()}
_TOKEN = re.compile(r"[.#_@]|[roygbp](?:[-|*+]|:[A-Za-z0-9_-]{1,64})?")


class Piece(NamedTuple):
    color: int | None
    """An index into `COLORS`; None for a copal."""
    special: str | None = None

    @property
    def token(self) -> str:
        if self.color is None or self.special == COPAL_ID:
            return COPAL
        return COLORS[self.color] + (_MARK_OF.get(self.special, f":{self.special}") if self.special else "")


@lru_cache(maxsize=1024)
def piece_of(token: str) -> Piece | None:
    """The piece that a valid token stands for; None for a hole, an empty or a random cell."""
    if token in (RANDOM, HOLE, EMPTY):
        return None
    if token == COPAL or token[2:] == COPAL_ID:
        return Piece(None, COPAL_ID)
    return Piece(COLORS.index(token[0]), _MARKS.get(token[1:]) or token[2:] or None)


def random_grid(width: int, height: int) -> Grid:
    return np.full((height, width), RANDOM, dtype=object)


class PieceGrid(GridProperty):
    smallest, largest = 3, 20

    def read_row(self, row: GridRow, index: int) -> Grid:
        typed = self.tokens(row)
        tokens = [token[0].lower() + token[1:].replace("–", "-") for token in typed]
        for column, token in enumerate(tokens):
            if not _TOKEN.fullmatch(token):
                hint = tr("A cell is one of `r o y g b p . # _ @`; a colour may end in `-`, `|`, `*` or `+`.")
                raise self.unknown_token(typed[column], row, (column, index), hint)
        return np.array(tokens, dtype=object)

    def write_rows(self, value: Grid) -> list[str]:
        return [" ".join(f"{token:<2}" for token in row).rstrip() for row in value]
