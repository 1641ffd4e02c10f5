"""The picture of each tile: cut, scaled, tinted and flipped."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ofrenda.graphics.backend import backend, new_image
from ofrenda.graphics.canvas import Image, Pixels
from ofrenda.graphics.chunks import mosaic
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Color, channels
from ofrenda.kinds.world.tiles.codes import FLIPS, GREYBOX, split_code
from ofrenda.kinds.world.tiles.tilesets import OpenTileset
from ofrenda.scene.grids import Grid
from ofrenda.scene.images import image_size, is_drawing
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.theme.art import UNKNOWN, Art
from ofrenda.theme.pictures import project_image

_LARGEST_RASTER = 4096


@lru_cache(maxsize=8)
def _builtin_sheet(art: Art, path: str, width: int, height: int) -> Image:
    sheet = new_image(width, height)
    with sheet.canvas() as canvas:
        art.draw(canvas, f"tiles/{path.removeprefix(BUILTIN)}", Rect(0, 0, width, height), smooth=False)
    return sheet


def _scale_for(wanted: float, sheet_side: int) -> int:
    """A power of two, so that a few rasters of a drawing serve every zoom."""
    scale = 1
    while scale < wanted and 2 * scale * sheet_side <= _LARGEST_RASTER:
        scale *= 2
    return scale


def tinted(pixels: Pixels, tint: Color) -> Pixels:
    """Each channel, multiplied by that of `tint`."""
    red, green, blue, alpha = channels(tint)
    if red == green == blue == alpha == 255:
        return pixels
    as_bytes = np.ascontiguousarray(pixels)[:, :, np.newaxis].view(np.uint8)
    products = (as_bytes * np.array([blue, green, red, alpha], np.uint16) + 127) // 255
    return products.astype(np.uint8).view(np.uint32)[:, :, 0]


class TileArt:
    """A cache of the pictures of tiles, by their codes."""

    def __init__(self, tilesets: Sequence[OpenTileset | None], tint: str, project: Project) -> None:
        """Codes count in `tilesets`. With none, tiles are flat colours; None is one that cannot be used."""
        self._project = project
        self._art = Art.of(project)
        self._tilesets = tilesets
        self._tint = tint
        self.pixels = lru_cache(maxsize=4096)(self._pixels)
        self.image = lru_cache(maxsize=4096)(self._image)

    def mosaic(self, codes: Grid, side: int) -> Image | None:
        """The picture of a grid of tiles, at `side` pixels each; None if it has none."""
        return mosaic(codes, side, lambda code, n: self.pixels(code, n, n))

    def _image(self, code: int, width: int, height: int) -> Image:
        return backend().image_from_pixels(self.pixels(code, width, height))

    def _pixels(self, code: int, width: int, height: int) -> Pixels:
        """Of the tile once it is flipped."""
        if not code:
            return np.zeros((height, width), np.uint32)
        backend().checkpoint()
        turned = code & FLIPS["d"]
        size = (height, width) if turned else (width, height)
        pixels = tinted(self._plain(*split_code(code), *size).pixels(), self._tint)
        return (pixels.T if turned else pixels)[:: -1 if code & FLIPS["v"] else 1, :: -1 if code & FLIPS["h"] else 1]

    def _plain(self, index: int, number: int, width: int, height: int) -> Image:
        if not self._tilesets:
            return new_image(width, height, GREYBOX[(number - 1) % len(GREYBOX)])
        opened = self._tilesets[index] if index < len(self._tilesets) else None
        cut = self._cut(opened, number, max(width, height)) if opened else None
        cut = cut or self._art.image(UNKNOWN, max(width, height))
        return cut.scaled(width, height, smooth=width < cut.width)  # pixel art stays crisp when it grows

    def _cut(self, opened: OpenTileset, number: int, side: int) -> Image | None:
        if not (picture := opened.picture(number)):
            return None
        path, area = picture
        if path.startswith(BUILTIN):
            scale = _scale_for(side / area[2], max(opened.tileset.sheet_size))
            sheet = _builtin_sheet(self._art, path, *(count * area[2] * scale for count in opened.tileset.size))
        else:
            scale = _scale_for(side / max(area[2:]), max(image_size(path, self._project))) if is_drawing(path) else 1
            sheet = project_image(path, self._project, scale)
        return sheet.cropped(*(n * scale for n in area))
