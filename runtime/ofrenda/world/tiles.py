"""How a cell of a tile layer is coded and written.

A cell is one uint32: the tile's number in its tileset, from 1; which of the layer's tilesets; and flips.
"""

import re
from functools import lru_cache

import numpy as np

from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid, GridProperty, GridRow

LARGEST_WORLD = 2048
MAX_TILESETS = 256

SET_SHIFT = 20
NUMBER_MASK = (1 << SET_SHIFT) - 1
PICTURE_MASK = (1 << 28) - 1
FLIPS = {"h": 1 << 30, "v": 1 << 29, "d": 1 << 28}
"""Horizontal, vertical, diagonal. The diagonal one is applied first, as in Tiled."""

_TOKEN = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,7})(h?v?d?)")
_PLAIN_ROW = re.compile(r"[ \t]*[0-9][0-9 \t]*")


def tile_code(number: int, tileset: int = 0) -> int:
    return tileset << SET_SHIFT | number


def split_code(code: int) -> tuple[int, int]:
    """(which tileset, the tile's number)."""
    return (code & PICTURE_MASK) >> SET_SHIFT, code & NUMBER_MASK


@lru_cache(maxsize=8192)
def _code(token: str) -> int | None:
    found = _TOKEN.fullmatch(token.lower())
    if not found:
        return None
    tileset, number = int(found[1] or 1) - 1, int(found[2])
    if not 0 <= tileset < MAX_TILESETS or number > NUMBER_MASK:
        return None
    return number and tile_code(number, tileset) | sum(FLIPS[flip] for flip in found[3])


@lru_cache(maxsize=8192)
def _token(code: int) -> str:
    tileset, number = split_code(code)
    flips = "".join(letter for letter, bit in FLIPS.items() if code & bit)
    return f"{tileset + 1}/{number}{flips}" if tileset else f"{number}{flips}"


class TileGrid(GridProperty):
    smallest, largest = 1, LARGEST_WORLD

    def read_row(self, row: GridRow, index: int) -> Grid:
        if len(row.text) < 16 * self.largest and _PLAIN_ROW.fullmatch(row.text):
            numbers = np.fromstring(row.text, dtype=np.int64, sep=" ")
            if len(numbers) <= self.largest and numbers.max() <= NUMBER_MASK:
                return numbers.astype(np.uint32)
        tokens = self.tokens(row)
        codes = list(map(_code, tokens))
        if None in codes:
            column = codes.index(None)
            hint = tr("A tile is a whole number, and 0 is empty.")
            raise self.unknown_token(tokens[column], row, (column, index), hint)
        return np.array(codes, dtype=np.uint32)

    def write_rows(self, value: Grid) -> list[str]:
        return [" ".join(map(_token, row.tolist())) for row in value]

    def is_default(self, value: Grid) -> bool:
        return not value.any()
