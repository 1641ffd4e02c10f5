"""How a cell of a tile layer is coded and written.

A cell is one uint32: the tile's number in its tileset, from 1; which of the layer's tilesets; and flips.
"""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid, GridProperty, GridRow, distinct
from ofrenda.scene.properties import MAX_COORDINATE, BadValue, Property
from ofrenda.scene.toml_writer import Block, to_toml

LARGEST_WORLD = 2048
MAX_TILESETS = 256

GREYBOX = ("#8a8fa3", "#4f9d69", "#b5835a", "#4a8fd4", "#d9a441", "#c8566b", "#8d6bc9", "#3c3f52")
"""The colours of tiles that have no tileset, in turn."""

SET_SHIFT = 20
NUMBER_MASK = (1 << SET_SHIFT) - 1
PICTURE_MASK = (1 << 28) - 1
FLIPS = {"h": 1 << 30, "v": 1 << 29, "d": 1 << 28}
"""Horizontal, vertical, diagonal. The diagonal one is applied first, as in Tiled."""
ALL_FLIPS = sum(FLIPS.values())

_TOKEN = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,7})(h?v?d?)")
_ROWS_AT_ONCE, _PLAIN_DIGITS = 32, 6


def tile_code(number: int, tileset: int = 0) -> int:
    return tileset << SET_SHIFT | number


def split_code(code: int) -> tuple[int, int]:
    """(which tileset, the tile's number)."""
    return (code & PICTURE_MASK) >> SET_SHIFT, code & NUMBER_MASK


def with_tilesets_at(codes: Grid, places: list[int | None]) -> Grid:
    """`places` says where each of the tilesets that `codes` count in has gone, if anywhere."""
    tilesets, moved = (codes & PICTURE_MASK) >> SET_SHIFT, codes.copy()
    for old, new in enumerate(places):
        own = (tilesets == old) & (codes != 0)
        moved[own] = 0 if new is None else codes[own] ^ np.uint32((old ^ new) << SET_SHIFT)
    return moved


def turned(grid: Grid, how: str) -> Grid:
    """A block of tiles, and each tile in it, turned "left" or "right", or flipped "across" or "down"."""
    h, v, d = (np.uint32(FLIPS[flip]) for flip in "hvd")
    if how in ("left", "right"):  # a turn is a flip about the diagonal, and then one about an axis
        grid = grid.T
        grid = np.where(grid != 0, grid & ~(h | v) ^ d | (grid & h) >> 1 | (grid & v) << 1, grid)
    flipped, bit = (grid[:, ::-1], h) if how in ("right", "across") else (grid[::-1], v)
    return np.where(flipped != 0, flipped ^ bit, flipped)


@lru_cache(maxsize=8192)
def read_token(token: str) -> int | None:
    found = _TOKEN.fullmatch(token.lower())
    if not found:
        return None
    tileset, number = int(found[1] or 1) - 1, int(found[2])
    if not 0 <= tileset < MAX_TILESETS or number > NUMBER_MASK:
        return None
    return number and tile_code(number, tileset) | sum(FLIPS[flip] for flip in found[3])


@lru_cache(maxsize=8192)
def write_token(code: int) -> str:
    tileset, number = split_code(code)
    flips = "".join(letter for letter, bit in FLIPS.items() if code & bit)
    return f"{tileset + 1}/{number}{flips}" if tileset else f"{number}{flips}"


def _plain_numbers(lines: list[str], most: int) -> list[Grid] | None:
    """None if any line has anything but short numbers and spaces in it, or more than `most` numbers."""
    if max(map(len, lines)) > 16 * most:
        return None
    text = (" " * _PLAIN_DIGITS + "\n".join(lines) + "\n").encode()
    if text.translate(None, b"0123456789 \n"):
        return None
    digits = np.frombuffer(text, np.uint8) - np.uint8(ord("0"))
    is_digit = digits < 10  # a space has wrapped round
    ends = np.flatnonzero(is_digit[_PLAIN_DIGITS:-1] > is_digit[_PLAIN_DIGITS + 1 :])
    numbers, going_on = digits[_PLAIN_DIGITS:][ends], is_digit[_PLAIN_DIGITS:]
    for place in range(1, _PLAIN_DIGITS + 1):
        shifted = slice(_PLAIN_DIGITS - place, -place)
        going_on = going_on & is_digit[shifted]
        if not going_on.any():
            bounds = [0, *ends.searchsorted(np.cumsum([len(line) + 1 for line in lines])).tolist()]
            rows = [numbers[start:end] for start, end in pairwise(bounds)]
            return rows if max(map(len, rows)) <= most else None
        narrowest = np.min_scalar_type(10 ** (place + 1))  # fresh memory is the larger part of the cost
        numbers = numbers + (digits[shifted] * going_on)[ends] * narrowest.type(10**place)
    return None


class TileGrid(GridProperty):
    """A property that holds a grid of tile codes."""

    smallest, largest = 1, LARGEST_WORLD
    blank = 0

    def read_rows(self, rows: list[GridRow]) -> list[Grid]:
        """Rows of plain numbers, as most are, are read many at a time."""
        cells: list[Grid] = []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            plain = _plain_numbers([row.text for row in some], self.largest)
            cells += plain or [self.read_row(row, index) for index, row in enumerate(some, start)]
        return cells

    def assemble(self, cells: list[Grid], rows: list[GridRow]) -> Grid:
        return super().assemble(cells, rows).astype(np.uint32, copy=False)

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = self.tokens(row)
        codes = list(map(read_token, tokens))
        if None in codes:
            column = codes.index(None)
            hint = tr("A tile is a whole number, and 0 is empty.")
            raise self.unknown_token(tokens[column], row, (column, index), hint)
        return np.array(codes, dtype=np.uint32)

    def write_rows(self, value: Grid) -> list[str]:
        codes, places = distinct(value)
        tokens = np.array([f"{write_token(code)} ".encode() for code in codes.tolist()])  # padded with zeros
        return [tokens[row].tobytes().translate(None, b"\0")[:-1].decode() for row in places]

    def is_default(self, value: Grid) -> bool:
        return not value.any()


class TileCode(Property[int]):
    """One tile, written as in a grid."""

    def read(self, raw: Any) -> int:
        code = read_token(str(raw)) if isinstance(raw, str | int) and len(to_toml(raw)) < 20 else None
        if code is None:
            raise self.wrong(tr('a tile, such as 7 or "7h"'), raw)
        return code

    def write(self, value: int) -> object:
        return value if value <= NUMBER_MASK else write_token(value)


class LooseTile(NamedTuple):
    """A tile that stands off the grid."""

    x: float
    y: float
    """Of its bottom left, in pixels."""
    code: int
    opacity: float = 1


class LooseTiles(Property[tuple[LooseTile, ...]]):
    """Tiles off the grid, or stacked on it: `X Y TILE` and perhaps an opacity, one on each line."""

    merged_by = "entry"

    def read(self, raw: Any) -> tuple[LooseTile, ...]:
        if not isinstance(raw, str):
            raise self.wrong(tr("rows of text between ''' and '''"), raw)
        return tuple(self._read_line(line.split(), row) for row, line in enumerate(raw.split("\n")) if line.strip())

    def _read_line(self, words: list[str], row: int) -> LooseTile:
        with suppress(ValueError):
            x, y, token, opacity = words if len(words) == 4 else [*words, "1"]
            tile = LooseTile(float(x), float(y), read_token(token) or 0, float(opacity))
            if tile.code and abs(tile.x) <= MAX_COORDINATE and abs(tile.y) <= MAX_COORDINATE and 0 <= tile.opacity <= 1:
                return tile
        raise BadValue(tr("A loose tile is x, y, the tile, and perhaps an opacity from 0 to 1."), row)

    def write(self, value: tuple[LooseTile, ...]) -> object:
        return Block("\n".join(map(self._write_line, value)))

    def _write_line(self, tile: LooseTile) -> str:
        line = f"{tile.x:.10g} {tile.y:.10g} {write_token(tile.code)}"
        return line if tile.opacity == 1 else f"{line} {tile.opacity:g}"
