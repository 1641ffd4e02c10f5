"""The room that tiles take in a world."""

from typing import NamedTuple

from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.tiles.codes import (
    FLIPS,
    split_code,
    tile_code,
)
from ofrenda.kinds.world.tiles.tilesets import OpenTileset


class TileShapes(NamedTuple):
    """Where the pictures of some tilesets' tiles lie. A tileset that cannot be used is None."""

    tilesets: list[OpenTileset | None]
    cell: int

    def box(self, code: int, x: float, y: float) -> Box:
        """Of a tile that stands with its bottom left at (`x`, `y`)."""
        index, number = split_code(code)
        opened = self.tilesets[index] if index < len(self.tilesets) else None
        width = height = self.cell
        if opened and not opened.tileset.fit and (picture := opened.picture(number)):
            width, height = picture[1][2:]
            if code & FLIPS["d"]:
                width, height = height, width
            x, y = x + opened.tileset.offset[0], y + opened.tileset.offset[1]
        return Box(x, y - height, x + width, y)

    @property
    def overhang(self) -> float:
        """No tile reaches farther than this from its cell; 0 if all fill their cells exactly."""
        reaches = [
            max(*opened.tileset.tile_size, *(max(area[2:]) for _, area in opened.own_pictures.values()))
            + max(map(abs, opened.tileset.offset))
            for opened in self.tilesets
            if opened and not opened.tileset.fit
        ]
        return max(reaches, default=0)

    def solid_codes(self) -> list[int]:
        return [
            tile_code(n, index) for index, opened in enumerate(self.tilesets) if opened for n in opened.tileset.solid
        ]
