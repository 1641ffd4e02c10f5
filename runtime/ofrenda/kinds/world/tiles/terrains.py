"""Terrains: sets of tiles among which the one that fits its neighbours is chosen."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid
from ofrenda.scene.properties import Property

NEIGHBOURS = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
"""Each has a bit, in this order: edges the even ones, and corners the odd."""
_EDGES, _CORNERS = 0b01010101, 0b10101010


class Joins(Property[int]):
    """Edges and corners, as compass points."""

    def read(self, raw: Any) -> int:
        words = set(raw.lower().replace(",", " ").split()) if isinstance(raw, str) else None
        if words is None or not words <= NEIGHBOURS.keys():
            raise self.wrong(tr("some of {options}", options=" ".join(NEIGHBOURS)), raw)
        return sum(1 << bit for bit, name in enumerate(NEIGHBOURS) if name in words)

    def write(self, value: int) -> object:
        return " ".join(name for bit, name in enumerate(NEIGHBOURS) if value >> bit & 1)


def _significant(joins: Grid) -> Grid:
    """A corner counts only between two edges that join."""
    edges = joins & _EDGES
    between: Grid = edges << 1 & (edges >> 1 | (edges & 1) << 7)
    return edges | joins & between


class Terrain:
    """A set of tiles, which picks the one that fits its neighbours."""

    def __init__(self, tiles: Mapping[int, tuple[int, int]]) -> None:
        """`tiles` gives the joins and the rarity of each tile, by its code."""
        self.codes = np.array(list(tiles), np.uint32)
        joins, rarities = np.array(list(tiles.values())).T
        self._joins, self._weights = _significant(joins), 1 / rarities

    @cached_property
    def _shares(self) -> Grid:
        """The running shares of the tiles in each of the 256 neighbourhoods, one after another, from 0 to 256."""
        wrong = _significant(np.arange(256))[:, np.newaxis] ^ self._joins
        cost = 5 * np.bitwise_count(wrong & _EDGES) + np.bitwise_count(wrong & _CORNERS)
        running = ((cost == cost.min(axis=1, keepdims=True)) * self._weights).cumsum(axis=1)
        shares: Grid = (running / running[:, -1:] + np.arange(256)[:, np.newaxis]).ravel()
        return shares

    def tiles_for(self, neighbourhoods: Grid, chances: Grid) -> Grid:
        """Among tiles that fit equally well, each of `chances`, from 0 up to 1, picks."""
        tiles: Grid = self.codes[self._shares.searchsorted(neighbourhoods + chances, "right") % len(self.codes)]
        return tiles
