"""Laying the tiles of an LDtk layer on one of ours."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import FLIPS, LooseTile
from ofrenda.scene.grids import Cell
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import grid_size
from ofrenda_editor.kinds.world.exchange.ldtk.tilesets import TileSheet


def read_tiles(layer: SourceObject, definition: SourceObject, sheet: TileSheet) -> Iterator[LooseTile]:
    """From the bottom up. The code is 0 for a tile that the sheet's picture no longer has."""
    side = sheet.tileset.tile_size[0]
    spare = grid_size(layer) - side
    pivot = definition.number("tilePivotX", 0, 0, 1), definition.number("tilePivotY", 0, 0, 1)
    for tile in (*layer.children("autoLayerTiles"), *layer.children("gridTiles")):
        (x, y), number, flips = tile.pair("px"), sheet.number_at(*tile.pair("src")), tile.whole("f")
        flip_x, flip_y = flips & 1, flips >> 1 & 1
        # A tile that is not the size of its cell stands at the pivot, and is mirrored with its cell.
        left, top = x + spare * abs(flip_x - pivot[0]), y + spare * abs(flip_y - pivot[1])
        flip_bits = (FLIPS["h"] if flip_x else 0) | (FLIPS["v"] if flip_y else 0)
        code = number | flip_bits if number else 0
        yield LooseTile(left, top + side, code, tile.number("a", 1, 0, 1))


def lay_tiles(node: TileLayer, tiles: Sequence[LooseTile], side: int, world: World) -> None:
    """A tile goes on the grid if it fits a cell exactly and nothing lies under it. The rest stay loose, in order."""
    cell, (columns, rows) = world.tile_size, world.size
    grid = np.zeros((rows, columns), np.uint32)
    loose: list[LooseTile] = []
    covered: set[Cell] = set()
    for tile in tiles:
        left, top = tile.x / cell, (tile.y - side) / cell
        column, row = math.floor(left), math.floor(top)
        fits = side == cell and (left, top) == (column, row) and 0 <= column < columns and 0 <= row < rows
        if fits and tile.opacity == 1 and (column, row) not in covered:
            grid[row, column] = tile.code
        else:
            loose.append(tile)
        across = range(max(column, 0), min(math.ceil(left + side / cell), columns))
        down = range(max(row, 0), min(math.ceil(top + side / cell), rows))
        covered.update((x, y) for x in across for y in down)
    node.tiles, node.loose = grid, tuple(loose)
