"""How a field's cells are written: `r`, `r1`, `r3`, `.`, `_`, `x`, `r:ice`, `@:log:1`."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, tr, trn
from ofrenda.scene.grids import Grid, GridProperty, GridRow, tokens_replaced
from ofrenda.scene.ids import ID_PATTERN
from ofrenda.scene.properties import BadValue, RowRenamer, Text

BUBBLE_TABLE = "bubbles"
COLORS = "roygbpwk"
BUBBLE_NAMES = {
    "r": N_("Red heart"),
    "o": N_("Orange marigold"),
    "y": N_("Yellow moon"),
    "g": N_("Green leaf"),
    "b": N_("Blue skull"),
    "p": N_("Purple butterfly"),
    "w": N_("White bones"),
    "k": N_("Black flame"),
}
RANDOM, EMPTY, STONE = ".", "_", "x"
GEM, GOLDEN_GEM = "1", "3"
"""What follows the colour of a bubble that holds a gem: the number of its stars."""
WITH_GEMS = frozenset(color + gem for color in COLORS for gem in (GEM, GOLDEN_GEM))
NO_COLOR = "@"
"""What stands in place of a colour, before the id of a special bubble that has none."""
PART = "+"
"""In play, a cell that is filled by a large bubble whose centre is beside it. It is never painted."""
STONE_ID = "stone"
"""The row that `x` is short for."""
MOST_LAYERS = 9

_PLAIN = re.compile(r"[._x]|[roygbpwk][13]?")
_SPECIAL = re.compile(rf"[roygbpwkROYGBPWK.@]:{ID_PATTERN}(:[1-{MOST_LAYERS}])?")


class Bubble(NamedTuple):
    """The parts of a token."""

    color: str
    """A letter of `COLORS`, `RANDOM` or `NO_COLOR`."""
    special: str = ""
    """The id of a row of the bubbles table."""
    layers: int = 0
    """How many it has left; 0 for as many as its row says."""

    @property
    def token(self) -> str:
        if self == (NO_COLOR, STONE_ID, 0):
            return STONE
        return ":".join(str(part) for part in self if part)


@lru_cache(maxsize=1024)
def parse_bubble(token: str) -> Bubble:
    """`token` must be valid. Its gem is left out."""
    if token == STONE:
        return Bubble(NO_COLOR, STONE_ID)
    if ":" not in token:
        return Bubble(token[0])
    color, special, *layers = token.split(":")
    return Bubble(color, special, int(layers[0]) if layers else 0)


def normalize_token(typed: str) -> str:
    """A token as it is stored, however it was typed; empty if it is none."""
    if _PLAIN.fullmatch(typed.lower()):
        return typed.lower()
    return parse_bubble(typed[0].lower() + typed[1:]).token if _SPECIAL.fullmatch(typed) else ""


def _specials_renamed(raw: Any, new_id: RowRenamer) -> Any:
    def renamed(typed: str) -> str:
        bubble = parse_bubble(normalize_token(typed) or EMPTY)
        if bubble.special and (id := new_id(BUBBLE_TABLE, bubble.special)) != bubble.special:
            return bubble._replace(special=id).token
        return typed

    return tokens_replaced(raw, renamed)


def color_of(token: str) -> str | None:
    return token[0] if token[0] in COLORS else None


def gem_of(token: str) -> str:
    return token[1] if len(token) == 2 else ""


def to_rows(grid: Grid) -> list[list[str]]:
    """The rows of a `HexGrid`'s value, each as long as it really is."""
    return [row[:-1] if index % 2 else row for index, row in enumerate(grid.tolist())]


class HexGrid(GridProperty):
    """A property that holds a token for each cell of a bubble field.

    Odd rows are one shorter, so in the array their last cell is always empty. Empty last rows are not written.
    """

    smallest, largest = 3, 64
    blank = EMPTY

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = self.tokens(row)
        for column, token in enumerate(tokens):
            if not normalize_token(token):
                hint = tr(
                    "A cell is one of `r o y g b p w k . _ x`; a colour may end in `1` or `3`, for a gem. "
                    "A special bubble is `@:ID`, or with a colour `r:ID`; `:2` after it gives it two layers."
                )
                raise self.unknown_token(token, row, (column, index), hint)
        return np.array([normalize_token(token) for token in tokens], dtype=object)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return _specials_renamed(raw, new_id)

    def assemble(self, cells: list[Grid], rows: list[GridRow]) -> Grid:
        width = len(cells[0]) if cells else 0
        if width < self.smallest:
            message = tr("The first row sets the width, and needs at least {n} cells.", n=self.smallest)
            raise BadValue(message, rows[0].line if rows else None)
        grid = np.full((len(cells), width), EMPTY, dtype=object)
        for index, row in enumerate(cells):
            if len(row) != width - index % 2:
                message = trn(
                    "Row {row} has {n} cell, and should have {expected}: even rows are as long as the first, "
                    "and odd rows one shorter.",
                    "Row {row} has {n} cells, and should have {expected}: even rows are as long as the first, "
                    "and odd rows one shorter.",
                    len(row),
                    row=index,
                    expected=width - index % 2,
                )
                raise BadValue(message, rows[index].line)
            grid[index, : len(row)] = row
        return grid

    def write_rows(self, value: Grid) -> list[str]:
        rows = to_rows(value)
        while len(rows) > 1 and set(rows[-1]) == {EMPTY}:
            rows.pop()
        return [("  " * (n % 2) + " ".join(f"{token:<3}" for token in row)).rstrip() for n, row in enumerate(rows)]


class BubbleQueue(Text):
    """A property that holds the bubbles that a shooter deals, as tokens with spaces between."""

    longest = 1000

    def read(self, raw: Any) -> str:
        typed = super().read(raw).split(maxsplit=self.longest)
        if len(typed) > self.longest:
            raise BadValue(
                tr("`{key}` holds more than the limit of {limit} bubbles.", key=self.name, limit=self.longest)
            )
        tokens = [normalize_token(token) for token in typed]
        for place, token in enumerate(tokens):
            if token in ("", EMPTY) or gem_of(token):
                message = tr(
                    "`{token}` cannot be bubble {place} of `{key}`. Use `r o y g b p w k`, `.` for a random one, "
                    "or `@:ID` for a special one, with spaces between.",
                    token=excerpt(typed[place]),
                    place=place + 1,
                    key=self.name,
                )
                raise BadValue(message)
        return " ".join(tokens)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return _specials_renamed(raw, new_id)
