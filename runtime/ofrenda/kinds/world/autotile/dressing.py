"""Turning the matches of rules into tiles, stacked so that an earlier rule's lie over a later one's."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.autotile.matching import LayerRandomness, Match, find_matches
from ofrenda.kinds.world.autotile.noise import roll
from ofrenda.kinds.world.autotile.patterns import Stamp
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.tiles.coats import Coat
from ofrenda.kinds.world.tiles.codes import FLIPS
from ofrenda.scene.grids import Grid


class _Batch(NamedTuple):
    """One tile of a stamp, at all the cells that got that stamp."""

    code: int
    step: tuple[int, int]
    """From such a cell to the tile, in pixels, before any jitter."""
    match: Match


class Dresser:
    """Dresses grids of values with `rules`, whose offsets count `tile_size` pixels to a cell."""

    def __init__(self, rules: Sequence[TileRule], tile_size: tuple[int, int], randomness: LayerRandomness) -> None:
        self.rules, self.randomness = rules, randomness
        self.tile_size = tile_size
        self._runs = [(key, list(run)) for key, run in groupby(reversed(rules), self._coat_key)]
        self.spread = max(map(self._spread, rules), default=0)
        """No tile lies more cells than this from the cell that it was laid for."""
        self.reach = self.spread + max((rule.pattern.radius for rule in rules), default=0)
        """Painting a cell changes no tile that is farther away."""

    def matches(self, cells: Grid, window: CellWindow) -> Iterator[Match]:
        return find_matches(self.rules, cells, window, self.randomness)

    def coats(self, cells: Grid, window: CellWindow) -> list[Coat]:
        """The tiles over a window of the layer's `cells`, from the bottom up."""
        batches: dict[int, list[_Batch]] = defaultdict(list)
        for match in self.matches(cells, window.grown(self.spread)):
            batches[id(match.rule)] += self._batches(match)
        coats: list[Coat] = []
        for (is_on_grid, opacity), rules in self._runs:
            laid = [batches[id(rule)] for rule in rules if id(rule) in batches]
            if laid and is_on_grid:
                coats += [Coat(plane, opacity) for plane in self._planes(laid, window)]
            elif laid:
                is_shared = coats and coats[-1].opacity == 1
                under = coats.pop() if is_shared else Coat(np.zeros((window.rows, window.columns), np.uint32))
                coats.append(under._replace(loose=np.concatenate([under.loose, *map(self._loose, laid)])))
        return coats

    def _pieces(self, rule: TileRule, stamp: Stamp) -> Iterator[tuple[int, int, int]]:
        """Each tile's code, and its pixels across and down from the cell."""
        (width, height), pivot = self.tile_size, rule.pivot
        left, top = pivot[0] * (len(stamp[0]) - 1) / 100, pivot[1] * (len(stamp) - 1) / 100
        for y, row in enumerate(stamp):
            for x, code in enumerate(row):
                if code:
                    yield code, int((x - left) * width) + rule.offset[0], int((y - top) * height) + rule.offset[1]

    def _steps(self, rule: TileRule) -> list[tuple[float, float]]:
        """Of all its tiles, in cells."""
        width, height = self.tile_size
        return [(x / width, y / height) for stamp in rule.tiles for _, x, y in self._pieces(rule, stamp)]

    def _coat_key(self, rule: TileRule) -> tuple[bool, float]:
        """Whether its tiles lie on the grid, and their opacity. Rules that are alike in these can share coats."""
        return not any(rule.jitter) and all(n.is_integer() for step in self._steps(rule) for n in step), rule.opacity

    def _spread(self, rule: TileRule) -> int:
        farthest = max((abs(n) for step in self._steps(rule) for n in step), default=0)
        return math.ceil(farthest + max(rule.jitter) / min(self.tile_size))

    def _roll(self, match: Match, salt: int, sides: int) -> Grid:
        seed, (x, y) = self.randomness.seed + match.rule.seed + salt, self.randomness.corner
        return roll(seed, match.columns + x, match.rows + y, sides)

    def _batches(self, match: Match) -> Iterator[_Batch]:
        rule, (across, down) = match.rule, match.signs
        flips = (FLIPS["h"] if across < 0 else 0) | (FLIPS["v"] if down < 0 else 0)
        picks = self._roll(match, _salt(match), len(rule.tiles)) if len(rule.tiles) > 1 else None
        for index, stamp in enumerate(rule.tiles):
            own = slice(None) if picks is None else np.flatnonzero(picks == index)
            picked = match._replace(columns=match.columns[own], rows=match.rows[own])
            for code, x, y in self._pieces(rule, stamp):
                yield _Batch(code ^ flips, (x * across, y * down), picked)

    def _planes(self, by_rule: list[list[_Batch]], window: CellWindow) -> list[Grid]:
        """Each tile goes on the lowest plane on which its cell is still empty."""
        planes: list[Grid] = []
        for batches in by_rule:
            # Where a rule's own stamps overlap, that of the later cell lies on top.
            for code, (x, y), match in sorted(batches, key=lambda batch: batch.step[::-1], reverse=True):
                columns = match.columns + (x // self.tile_size[0] - window.left)
                rows = match.rows + (y // self.tile_size[1] - window.top)
                places = rows * window.columns + columns
                if self.spread:
                    places = places[(columns >= 0) & (columns < window.columns) & (rows >= 0) & (rows < window.rows)]
                depth = 0
                while len(places):
                    if depth == len(planes):
                        planes.append(np.zeros(window.rows * window.columns, np.uint32))
                    is_taken = planes[depth][places] != 0
                    planes[depth][places[~is_taken]] = code
                    places, depth = places[is_taken], depth + 1
        return [plane.reshape(window.rows, window.columns) for plane in planes]

    def _loose(self, batches: list[_Batch]) -> Grid:
        """One rule's tiles, in the order of their cells."""
        parts, (width, height) = [], self.tile_size
        for code, (x, y), match in batches:
            rule, (across, down), count = match.rule, match.signs, len(match.rows)
            xs = match.columns + (x + across * self._roll(match, _salt(match), rule.jitter[0] + 1)) / width
            ys = match.rows + 1 + (y + down * self._roll(match, 1, rule.jitter[1] + 1)) / height
            parts.append([xs, ys, np.full(count, code), np.full(count, rule.opacity), match.columns, match.rows])
        tiles = np.concatenate(parts, axis=1)
        ordered: Grid = tiles[:4, np.lexsort(tiles[4:])].T
        return ordered


def _salt(match: Match) -> int:
    """Each way round rolls differently."""
    return (match.signs[0] < 0) + 2 * (match.signs[1] < 0)
