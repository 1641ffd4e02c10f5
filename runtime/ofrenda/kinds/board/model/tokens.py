"""How a board's cells are written: `r`, `r-`, `r:ID`, `@`, `@:ID`, `.`, `.-`, `#`, `%`, `_`, `$`."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, tr
from ofrenda.scene.grids import Grid, GridProperty, GridRow, tokens_replaced
from ofrenda.scene.ids import ID_PATTERN
from ofrenda.scene.properties import BadValue, Property, RowRenamer, Text

SPECIAL_TABLE = "specials"
COLORS = "roygbp"
PIECE_NAMES = {
    "r": N_("Red heart"),
    "o": N_("Orange marigold"),
    "y": N_("Yellow star"),
    "g": N_("Green papel picado"),
    "b": N_("Blue skull"),
    "p": N_("Purple butterfly"),
}
RANDOM, HOLE, EMPTY, COPAL, OFFERING = ".", "#", "_", "@", "$"
SOLID_HOLE = "%"
HOLES = (HOLE, SOLID_HOLE)
COPAL_ID = "color_bomb"
CANDLES = ("striped_horizontal", "striped_vertical")
CELL_NAMES = {
    RANDOM: N_("Random piece"),
    HOLE: N_("Hole: no cell"),
    SOLID_HOLE: N_("Solid hole: nothing falls through it"),
    EMPTY: N_("Empty cell"),
}

_MARKS = {"-": "striped_horizontal", "|": "striped_vertical", "*": "bomb", "+": "cross_bomb"}
_MARK_OF = {special: mark for mark, special in _MARKS.items()}
_TOKEN = re.compile(rf"[#%_@$]|@:{ID_PATTERN}|[roygbp.](?:[-|*+]|:{ID_PATTERN})?")
# Stored tables hold ids that break the rule, so a token can name any id. What would not survive in a grid is
# percent-encoded: `r:mega%20bomba`.
_NAMED = re.compile(r"[roygbp@.]:.+", re.DOTALL | re.IGNORECASE | re.ASCII)
_UNSAFE = re.compile(r"[\s\0-\x1f\x7f'–]|%(?=[0-9A-Fa-f]{2})")
_LONGEST_ROW = 4096
"""In characters. A longer one was not written by the editor, and is not searched for ids with spaces."""


class Piece(NamedTuple):
    """A piece: its colour, and the id of its special if it is one."""

    color: int | None
    """An index into `COLORS`; None for a colourless special and for an offering."""
    special: str | None = None
    has_random_color: bool = False
    """Whether it is a special whose colour is still to be dealt."""

    @property
    def token(self) -> str:
        if self.has_random_color:
            return RANDOM + self._mark
        if self.color is None:
            if self.special is None:
                return OFFERING
            return COPAL if self.special == COPAL_ID else f"{COPAL}:{_escape(self.special)}"
        return COLORS[self.color] + self._mark

    @property
    def _mark(self) -> str:
        return _MARK_OF.get(self.special, f":{_escape(self.special)}") if self.special else ""


def is_offering(piece: Piece) -> bool:
    return piece == Piece(None)


def _escape(id: str) -> str:
    return _UNSAFE.sub(lambda found: quote(found[0]), id)


@lru_cache(maxsize=1024)
def parse_piece(token: str) -> Piece | None:
    """The piece that a valid token stands for; None for a hole, an empty or a random cell."""
    if token in CELL_NAMES:
        return None
    if token == OFFERING:
        return Piece(None)
    if token[0] == COPAL:
        return Piece(None, unquote(token[2:]) or COPAL_ID)
    special = _MARKS.get(token[1:]) or unquote(token[2:]) or None
    if token[0] == RANDOM:
        return Piece(None, special, has_random_color=True)
    return Piece(COLORS.index(token[0]), special)


def normalize_token(typed: str) -> str:
    """A token as it is stored, however it was typed; empty if it is none."""
    token = typed[:1].lower() + typed[1:].replace("–", "-")
    if _TOKEN.fullmatch(token):
        return token
    return token[:2] + _escape(unquote(typed[2:])) if _NAMED.fullmatch(typed) else ""


def _specials_renamed(raw: Any, new_id: RowRenamer) -> Any:
    def renamed(typed: str) -> str:
        piece = parse_piece(token) if (token := normalize_token(typed)) else None
        if piece and piece.special and (id := new_id(SPECIAL_TABLE, piece.special)) != piece.special:
            return piece._replace(special=id).token
        return typed

    return tokens_replaced(raw, renamed)


def _escape_spaced_ids(text: str) -> str:
    """Earlier releases wrote `r:mega bomba` as it is. Words that are no tokens belong to the id before them."""
    if len(text) > _LONGEST_ROW:
        return text
    ends: dict[int, int] = {}  # of each token that names an id, by its start
    for word in re.finditer(r"\S+", text):
        if _NAMED.fullmatch(word[0]):
            ends[word.start()] = word.end()
        elif ends and not normalize_token(word[0]):
            ends[max(ends)] = word.end()
    for start, end in reversed(ends.items()):
        text = text[:start] + normalize_token(text[start:end]) + text[end:]
    return text


def _escape_id_endings(text: str) -> str:
    """The `b` of `r:tipo b` looks like a cell, but the editor pads a cell of one letter with a second space."""
    return re.sub(r"(?<!\S)([roygbp]:\S+) (\S)(?= \S|$)", r"\1%20\2", text)


def random_grid(width: int, height: int) -> Grid:
    return np.full((height, width), RANDOM, dtype=object)


class BoardGrid(GridProperty):
    """A property that holds a token for each cell of a board."""

    smallest, largest = 3, 20

    def write_rows(self, value: Grid) -> list[str]:
        return [" ".join(f"{token:<2}" for token in row).rstrip() for row in value]


class PieceGrid(BoardGrid):
    """A property that holds the pieces that a board starts with."""

    def read(self, raw: Any) -> Grid:
        try:
            return super().read(raw)
        except BadValue:
            if isinstance(raw, str) and (grid := self._read_with_spaced_ids(raw)) is not None:
                return grid
            raise

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return _specials_renamed(raw, new_id)

    def _read_with_spaced_ids(self, text: str) -> Grid | None:
        """None unless ids with spaces in them explain all that is wrong with the grid."""
        if len(text) > self.largest * _LONGEST_ROW:
            return None
        lines = [_escape_spaced_ids(line) for line in text.split("\n")]
        with suppress(BadValue):
            return super().read("\n".join(lines))
        if re.search(r" \S  \S", text):  # padded, as the editor writes it
            width = min(len(line.split()) for line in lines if line.strip())
            lines = [_escape_id_endings(line) if len(line.split()) > width else line for line in lines]
            with suppress(BadValue):
                return super().read("\n".join(lines))
        return None

    def read_row(self, row: GridRow, index: int) -> Grid:
        typed = self.tokens(row)
        tokens = list(map(normalize_token, typed))
        for column, token in enumerate(tokens):
            if not token:
                hint = tr(
                    "A cell is one of `r o y g b p . # % _ @ $`; a colour or `.` may end in `-`, `|`, `*` or `+`."
                )
                raise self.unknown_token(typed[column], row, (column, index), hint)
        return np.array(tokens, dtype=object)


class PieceTokens(Text):
    """A property that holds a list of pieces, with spaces between."""

    most = 400

    def read(self, raw: Any) -> str:
        typed = _escape_spaced_ids(super().read(raw)).split(maxsplit=self.most)
        if len(typed) > self.most:
            raise BadValue(tr("`{key}` has more pieces than the limit of {limit}.", key=self.name, limit=self.most))
        for token in typed:
            if normalize_token(token) in ("", *HOLES, EMPTY):
                message = tr("`{token}` is no piece. Use `r o y g b p . @ $`, or a special.", token=excerpt(token))
                raise BadValue(message)
        return " ".join(map(normalize_token, typed))

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return _specials_renamed(raw, new_id)


class PieceToken(PieceTokens):
    """A property that holds one piece."""

    most = 1

    def read(self, raw: Any) -> str:
        if isinstance(raw, str) and _NAMED.fullmatch(raw.strip()):
            return normalize_token(raw.strip())
        return super().read(raw) or RANDOM


class Weights(Property[tuple[int, ...]]):
    """A whole number for each colour, written `{ r = 3, o = 2 }`. A colour that is left out has 1."""

    highest = 100

    def __init__(self, label: str, help: str) -> None:
        super().__init__(label, help, (1,) * len(COLORS))

    def read(self, raw: Any) -> tuple[int, ...]:
        if not (
            isinstance(raw, dict)
            and all(key in PIECE_NAMES and type(n) is int and 0 <= n <= self.highest for key, n in raw.items())
        ):
            raise self.wrong(tr("colours with whole numbers from 0 to 100, such as `r = 3`, in curly brackets"), raw)
        return tuple(raw.get(letter, 1) for letter in COLORS)

    def write(self, value: tuple[int, ...]) -> object:
        return {letter: weight for letter, weight in zip(COLORS, value, strict=True) if weight != 1}
