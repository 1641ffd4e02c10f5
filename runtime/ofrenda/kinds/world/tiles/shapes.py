"""The room that tiles take in a world."""

from typing import NamedTuple

from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.tiles.codes import (
    FLIPS,
    NUMBER_MASK,
    split_code,
    tile_code,
)
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, Tile


def _laid(low: int, high: int, side: int, start: float, end: float, *, is_flipped: bool) -> tuple[float, float]:
    """Where a span of a picture's `side` is, once that is drawn from `start` to `end`."""
    if is_flipped:
        low, high = side - high, side - low
    return start + low * (end - start) / side, start + high * (end - start) / side


class TileShapes(NamedTuple):
    """Where some tilesets' tiles have their pictures and collision shapes. A tileset that cannot be used is None."""

    tilesets: list[OpenTileset | None]
    cell: int

    def _tileset(self, code: int) -> OpenTileset | None:
        index = split_code(code)[0]
        return self.tilesets[index] if index < len(self.tilesets) else None

    def tile(self, code: int) -> Tile:
        """What is special about a tile, which may be nothing."""
        opened = self._tileset(code)
        return (opened and opened.tiles.get(code & NUMBER_MASK)) or Tile()

    def box(self, code: int, x: float, y: float) -> Box:
        """Of a tile that stands with its bottom left at (`x`, `y`)."""
        opened, number = self._tileset(code), code & NUMBER_MASK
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

    def collision(self, code: int) -> list[Box]:
        """The collision shape of a tile, flipped as it is, that stands with its bottom left at (0, 0)."""
        opened, number = self._tileset(code), code & NUMBER_MASK
        if not (opened and (picture := opened.picture(number))):
            return []
        whole, boxes = self.box(code, 0, 0), []
        for x, y, width, height in opened.collision(number):
            across, down = (x, x + width, picture[1][2]), (y, y + height, picture[1][3])
            if code & FLIPS["d"]:
                across, down = down, across
            left, right = _laid(*across, whole.left, whole.right, is_flipped=bool(code & FLIPS["h"]))
            top, bottom = _laid(*down, whole.top, whole.bottom, is_flipped=bool(code & FLIPS["v"]))
            boxes.append(Box(left, top, right, bottom))
        return boxes

    def footing(self, code: int) -> float:
        """How far below the bottom of its cell a tile meets the ground; a tall thing's tiles, where its foot does."""
        opened, number, rows = self._tileset(code), code & NUMBER_MASK, 0
        if opened and number in opened.tiles and not code & (FLIPS["v"] | FLIPS["d"]):
            rows = opened.tiles[number].foot
            if number + rows * opened.tileset.size[0] <= opened.in_sheet:
                code += rows * opened.tileset.size[0]
        return rows * self.cell + max(box.bottom for box in self.collision(code) or [self.box(code, 0, 0)])

    def shaped_codes(self) -> list[int]:
        """The tiles that have a collision shape."""
        sets = ((index, opened) for index, opened in enumerate(self.tilesets) if opened)
        return [tile_code(n, index) for index, opened in sets for n, tile in opened.tiles.items() if tile.collision]

    def solid_codes(self) -> list[int]:
        return [
            tile_code(n, index) for index, opened in enumerate(self.tilesets) if opened for n in opened.tileset.solid
        ]
