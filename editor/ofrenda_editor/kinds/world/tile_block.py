"""A block of tiles from any number of layers, and the stamp that repeats one."""

from typing import NamedTuple

import numpy as np

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.tilesets import usable_tilesets
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.viewport.brush_patterns import LayeredPattern
from ofrenda_editor.viewport.cell_kit import CellKit


class TileBlock(NamedTuple):
    """A block of tiles."""

    size: Cell
    parts: list[TileLayer]
    """A small copy of each layer that has anything in the block, from the bottom up. Its tilesets are named from the
    top of the project, and its loose tiles are measured in cells."""
    is_layered: bool
    """Whether it was taken from several layers."""


class LayeredStamp(LayeredPattern):
    """Repeats a block from the anchor, each of its parts on its own layer."""

    def __init__(self, block: TileBlock, kit: CellKit[TileBlock], document: Document) -> None:
        self._block, self._kit, self._document = block, kit, document
        self.size = block.size
        self.title = ", ".join(part.name for part in block.parts)
        self._picture: Image | None = None

    def turned(self, turn: Turn) -> "LayeredStamp":
        return LayeredStamp(self._kit.turned(self._block, turn), self._kit, self._document)

    def lay_into(self, draft: Draft, cells: Grid, anchor: Cell) -> None:
        rows, columns = np.divmod(cells, self._document.root.extent[0])
        left, top = int(columns.min()), int(rows.min())
        covered = np.zeros((rows.max() + 1 - top, columns.max() + 1 - left), bool)
        covered[rows - top, columns - left] = True
        parts = [self._repeated(part, covered, (left - anchor[0], top - anchor[1])) for part in self._block.parts]
        self._kit.lay(draft, self._block._replace(size=(covered.shape[1], len(covered)), parts=parts), (left, top))

    def _repeated(self, part: TileLayer, covered: Grid, start: Cell) -> TileLayer:
        """`part` over and over, in the cells that are `covered`. The first of those is at `start` in the pattern."""
        (width, height), repeated = self.size, part.clone()
        across, down = (np.arange(covered.shape[1]) + start[0]) % width, (np.arange(len(covered)) + start[1]) % height
        repeated.tiles = part.tiles[np.ix_(down, across)] * covered
        loose = []
        for tile in part.loose:
            column, row = int((tile.x + 0.5) // 1), int((tile.y - 0.5) // 1)
            for y, x in np.argwhere(covered & np.outer(down == row, across == column)).tolist():
                loose.append(tile._replace(x=tile.x + x - column, y=tile.y + y - row))
        repeated.loose = tuple(loose)
        return repeated

    def picture(self, side: int) -> Image:
        width, height = (cells * side for cells in self.size)
        if not (self._picture and self._picture.width == width):
            self._picture = new_image(width, height)
            with self._picture.canvas() as canvas:
                for tiles in filter(None, (self._mosaic(part, side) for part in self._block.parts)):
                    canvas.draw_image(tiles, Rect(0, 0, width, height))
        return self._picture

    def _mosaic(self, part: TileLayer, side: int) -> Image | None:
        project = self._document.project
        art = TileArt(usable_tilesets(part.tilesets, "", project), part.tint, project)
        return art.mosaic(part.tiles, side)
