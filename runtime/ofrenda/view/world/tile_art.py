"""The picture of each tile: cut, scaled, tinted and flipped."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from ofrenda.scene.grids import Grid
from ofrenda.scene.images import image_size, is_drawing
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.view import art
from ofrenda.view.pictures import FORMAT, project_image, raster
from ofrenda.view.world.chunks import to_image
from ofrenda.world.tiles import FLIPS, GREYBOX, split_code
from ofrenda.world.tilesets import OpenTileset

_LARGEST_RASTER = 4096


@lru_cache(maxsize=8)
def builtin_sheet(path: str, columns: int, rows: int, side: int) -> QImage:
    return raster(art.renderer(f"tiles/{path.removeprefix(BUILTIN)}"), columns * side, rows * side)


def _scale_for(wanted: float, sheet_side: int) -> int:
    """A power of two, so that a few rasters of a drawing serve every zoom."""
    scale = 1
    while scale < wanted and 2 * scale * sheet_side <= _LARGEST_RASTER:
        scale *= 2
    return scale


def tinted(image: QImage, tint: str) -> Grid:
    """Premultiplied ARGB values."""
    image = image.convertToFormat(FORMAT)
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    factors = np.array(QColor(tint).getRgb(), np.uint16)[[2, 1, 0, 3]]
    pixels: Grid = ((channels * factors + 127) // 255).astype(np.uint8).view(np.uint32)[:, :, 0]
    return pixels


class TileArt:
    """For codes that count in `tilesets`. With none, tiles are flat colours; None is one that cannot be used."""

    def __init__(self, tilesets: Sequence[OpenTileset | None], tint: str, project: Project) -> None:
        self._project = project
        self._tilesets = tilesets
        self._tint = tint
        self.pixels = lru_cache(maxsize=4096)(self._pixels)
        self.image = lru_cache(maxsize=4096)(self._image)

    def _image(self, code: int, width: int, height: int) -> QImage:
        return to_image(self.pixels(code, width, height))

    def _pixels(self, code: int, width: int, height: int) -> Grid:
        """Of the tile once it is flipped."""
        if not code:
            return np.zeros((height, width), np.uint32)
        turned = code & FLIPS["d"]
        pixels = tinted(self._plain(*split_code(code), *((height, width) if turned else (width, height))), self._tint)
        return (pixels.T if turned else pixels)[:: -1 if code & FLIPS["v"] else 1, :: -1 if code & FLIPS["h"] else 1]

    def _plain(self, index: int, number: int, width: int, height: int) -> QImage:
        if not self._tilesets:
            flat = QImage(width, height, FORMAT)
            flat.fill(QColor(GREYBOX[(number - 1) % len(GREYBOX)]))
            return flat
        opened = self._tilesets[index] if index < len(self._tilesets) else None
        cut = self._cut(opened, number, max(width, height)) if opened else QImage()
        if cut.isNull():
            cut = art.pixmap(art.UNKNOWN, max(width, height)).toImage()
        shrinking = width < cut.width()  # pixel art stays crisp when it grows
        mode = Qt.TransformationMode.SmoothTransformation if shrinking else Qt.TransformationMode.FastTransformation
        return cut.scaled(width, height, mode=mode)

    def _cut(self, opened: OpenTileset, number: int, side: int) -> QImage:
        if not (picture := opened.picture(number)):
            return QImage()
        path, area = picture
        if path.startswith(BUILTIN):
            scale = _scale_for(side / area[2], max(opened.tileset.sheet_size))
            sheet = builtin_sheet(path, *opened.tileset.size, area[2] * scale)
        else:
            scale = _scale_for(side / max(area[2:]), max(image_size(path, self._project))) if is_drawing(path) else 1
            sheet = project_image(path, self._project, scale)
        return sheet.copy(*(n * scale for n in area))
