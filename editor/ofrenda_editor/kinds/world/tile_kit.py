"""The tiles of the layer that is being painted: as sheets, stamps and terrains."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.i18n import localize, tr
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.codes import GREYBOX, MAX_TILESETS, split_code, tile_code, turned
from ofrenda.kinds.world.tiles.terrains import Terrain
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, tileset_title
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.grids import Grid
from ofrenda.scene.turns import Turn
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.kinds.world.terrain_pattern import TerrainPattern
from ofrenda_editor.viewport.level_editor import Brush, StampSource, TileSheet

_LOOSE_COLUMNS = 12
"""Of a tileset that is separate pictures and no sheet."""
_LONE_CELL = np.zeros(1, np.intp)


def sheet_of(opened: OpenTileset, index: int = 0) -> Grid:
    """The codes of its tiles, as they lie in its picture. `index` is its place among a layer's tilesets."""
    numbers = opened.numbers()
    columns = opened.tileset.size[0] if opened.image else min(len(numbers), _LOOSE_COLUMNS)
    grid = np.zeros((math.ceil(len(numbers) / columns), columns), np.uint32)
    grid.flat[: len(numbers)] = [tile_code(number, index) for number in numbers]
    return grid


class TileKit(StampSource):
    """The source of the palette's sheets, stamps and terrain brushes, for one layer."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.take_layer(None)

    def take_layer(self, layer: TileLayer | None) -> None:
        self._layer = layer
        self._tilesets = layer.shapes(self._document.project).tilesets if layer else []
        self._art = TileArt(self._tilesets, layer.tint if layer else "#ffffff", self._document.project)

    @property
    def layer(self) -> TileLayer | None:
        return self._layer

    def _opened(self) -> list[tuple[int, OpenTileset]]:
        return [(index, opened) for index, opened in enumerate(self._tilesets) if opened]

    def sheets(self) -> list[TileSheet]:
        if not self._layer:
            return []
        if not self._tilesets:
            return [TileSheet(tr("Flat colours"), np.arange(1, len(GREYBOX) + 1, dtype=np.uint32).reshape(2, -1))]
        references = self._layer.tilesets
        return [TileSheet(tileset_title(references[i]), sheet_of(opened, i)) for i, opened in self._opened()]

    def first(self) -> Grid | None:
        """A wall, which suits the top layer, on which painting starts."""
        codes = (tile_code(n, i) for i, opened in self._opened() for n in (*opened.tileset.solid, *opened.numbers()))
        return np.array([[next(codes, 1)]], np.uint32) if self._layer else None

    def terrain_brushes(self) -> Iterator[Brush]:
        terrains = {
            (index, id): Terrain({tile_code(n, index): (tile.joins, tile.rarity) for n, tile in tiles.items()})
            for index, opened in self._opened()
            for id, tiles in opened.terrains().items()
        }
        names = {(i, id): name for i, opened in self._opened() for id, name in opened.tileset.terrains.items()}
        for key, terrain in terrains.items():
            island = terrain.tiles_for(_LONE_CELL, _LONE_CELL)[np.newaxis]
            pattern = TerrainPattern(terrain, [*terrains.values()])
            title, picture = localize(names.get(key, key[1])), partial(self.picture, island)
            yield Brush(key, tr("Terrains"), title, picture, pattern=pattern, is_pinned=True)

    def picture(self, grid: Grid, side: int) -> Image:
        tiles = self._art.mosaic(grid, side)
        return tiles or new_image(grid.shape[1] * side, grid.shape[0] * side)

    def describe(self, value: Any) -> str:
        index, number = split_code(value)
        opened = self._tilesets[index] if index < len(self._tilesets) else None
        if not number or (self._tilesets and not (opened and opened.picture(number))):
            return ""
        if opened and number <= len(opened.tileset.names):
            return localize(opened.tileset.names[number - 1])
        return tr("Tile {number}", number=number)

    def turned(self, grid: Grid, turn: Turn) -> Grid:
        return turned(grid, turn)

    def index_of(self, reference: str) -> int:
        """Of a tileset among the layer's, to which it is added if need be."""
        self.add_tilesets([reference])
        assert self._layer
        return self._layer.tilesets.index(reference)

    def add_tilesets(self, references: Sequence[str]) -> None:
        if (missing := self.missing_tilesets(references)) and self._layer:
            edits.set_property(self._document, self._layer, "tilesets", (*self._layer.tilesets, *missing))

    def missing_tilesets(self, references: Sequence[str]) -> list[str]:
        """Those that the layer lacks. Raises `Refused` if it cannot take them."""
        if self._layer is None:
            raise edits.Refused(tr("There is no layer to paint on. Add one in the Scene dock."))
        missing = [reference for reference in references if reference not in self._layer.tilesets]
        if missing and "tilesets" not in self._layer.properties:
            raise edits.Refused(tr("An auto layer gets its tiles from its rule set. Choose a tile layer."))
        if len(self._layer.tilesets) + len(missing) > MAX_TILESETS:
            raise edits.Refused(tr("A layer has at most {limit} tilesets.", limit=MAX_TILESETS))
        return missing
