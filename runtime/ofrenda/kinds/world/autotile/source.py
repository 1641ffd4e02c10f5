"""An auto layer's tiles, as its view asks for them."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import zip_longest

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.autotile.dressing import Dresser
from ofrenda.kinds.world.autotile.matching import LayerRandomness, values_of
from ofrenda.kinds.world.autotile.patterns import PATTERN_SIZES
from ofrenda.kinds.world.tiles.coats import Coat, TileSource
from ofrenda.kinds.world.tiles.shapes import TileShapes
from ofrenda.scene.grids import Grid, distinct

_BLOCK = 32
_MOST_SAMPLED = 64 * 64
"""A larger layer's likeness is not worked out rule by rule: the minimap asks for it at each step of a stroke."""


class DressedTiles(TileSource):
    """The tiles of an auto layer, worked out as they are asked for. `cells` gives its values."""

    def __init__(self, shapes: TileShapes, cells: Callable[[], Grid], dresser: Dresser) -> None:
        super().__init__(shapes)
        self._cells, self._dresser, self.reach = cells, dresser, dresser.reach
        self._dressed = lru_cache(maxsize=16)(lambda block: dresser.coats(cells(), block))
        self._usual_tiles = cache(self._find_usual_tiles)

    def coats(self, window: CellWindow) -> list[Coat]:
        """Whole blocks are dressed and kept, since a moving camera asks for much the same window in every frame."""
        left, top = (n // _BLOCK * _BLOCK for n in window[:2])
        block = CellWindow(left, top, *(math.ceil(n / _BLOCK) * _BLOCK for n in window[2:]))
        part = CellWindow(window.left - left, window.top - top, window.right - left, window.bottom - top)
        return [
            Coat(part.cut(coat.tiles), coat.opacity, self._loose_near(coat.loose, window))
            for coat in self._dressed(block)
        ]

    def forget(self) -> None:
        self._dressed.cache_clear()

    def sample(self, step: int) -> list[Coat]:
        cells = self._cells()
        if cells.size <= _MOST_SAMPLED:
            coats = self.coats(CellWindow(0, 0, *cells.shape[::-1]))
            return [Coat(coat.tiles[::step, ::step], coat.opacity) for coat in coats]
        values, places = distinct(values_of(cells[::step, ::step]))
        stacks = [self._usual_tiles(value) for value in values.tolist()]
        return [Coat(np.array(codes, np.uint32).take(places)) for codes in zip_longest(*stacks, fillvalue=0)]

    def _find_usual_tiles(self, value: int) -> list[int]:
        """From the bottom up: what a cell gets in the middle of a field of `value`, with no luck."""
        side, middle = max(PATTERN_SIZES), max(PATTERN_SIZES) // 2
        rules = [rule for rule in self._dresser.rules if rule.chance == 100 and not rule.noise and rule.opacity == 1]
        dresser = Dresser(rules, self._dresser.tile_size, LayerRandomness(corner=(-middle, -middle)))
        field, cell = np.full((side, side), value, np.uint32), CellWindow(middle, middle, middle + 1, middle + 1)
        return [coat.tiles.item() for coat in dresser.coats(field, cell)]
