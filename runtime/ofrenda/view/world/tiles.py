"""Drawing tile layers."""

import math
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap, QTransform

from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.view import art
from ofrenda.view.drawing import PaintedItem
from ofrenda.world.nodes import TileLayer
from ofrenda.world.tiles import FLIPS, split_code
from ofrenda.world.tilesets import OpenTileset

GREYBOX = ("#8a8fa3", "#4f9d69", "#b5835a", "#4a8fd4", "#d9a441", "#c8566b", "#8d6bc9", "#3c3f52")

_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_CHUNK_PIXELS = 384
_CHUNKS_KEPT = 160
_LARGEST_TILE = 256


@lru_cache(maxsize=4)
def _builtin_sheet(name: str, columns: int, rows: int, side: int) -> QImage:
    sheet = QImage(columns * side, rows * side, _FORMAT)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        art.renderer(f"tiles/{name}").render(painter, QRectF(sheet.rect()))
    return sheet


class TileArt:
    """The picture of each tile code of one layer."""

    def __init__(self, layer: TileLayer, project: Project) -> None:
        self._project = project
        self._tilesets = layer.open_tilesets(project)
        self._tint = np.array(QColor(layer.tint).getRgb(), np.uint16)[[2, 1, 0, 3]]

    def image(self, code: int, side: int) -> QImage:
        return _to_image(self.pixels(code, side))

    def pixels(self, code: int, side: int) -> Grid:
        """`side`×`side` premultiplied ARGB values."""
        if not code:
            return np.zeros((side, side), np.uint32)
        image = self._plain(*split_code(code), side).convertToFormat(_FORMAT)
        channels = np.frombuffer(image.constBits(), np.uint8).reshape(side, side, 4)
        pixels: Grid = (channels * self._tint // 255).astype(np.uint8).view(np.uint32)[:, :, 0]
        pixels = pixels.T if code & FLIPS["d"] else pixels
        return pixels[:: -1 if code & FLIPS["v"] else 1, :: -1 if code & FLIPS["h"] else 1]

    def _plain(self, index: int, number: int, side: int) -> QImage:
        if not self._tilesets:
            flat = QImage(side, side, _FORMAT)
            flat.fill(QColor(GREYBOX[(number - 1) % len(GREYBOX)]))
            return flat
        opened = self._tilesets[index] if index < len(self._tilesets) else None
        cut = self._cut(opened, number, side) if opened and number <= opened.tileset.count else QImage()
        return art.pixmap(art.UNKNOWN, side).toImage() if cut.isNull() else cut

    def _cut(self, opened: OpenTileset, number: int, side: int) -> QImage:
        tileset, path = opened.tileset, opened.image
        row, column = divmod(number - 1, tileset.size[0])
        if path.startswith(BUILTIN):
            sheet = _builtin_sheet(path.removeprefix(BUILTIN), *tileset.size, side)
            return sheet.copy(column * side, row * side, side, side)
        # The format is named so that no other decoder, such as SVG's, ever sees a project's bytes.
        sheet = self._project.remember((QImage, path), lambda: QImage.fromData(self._project.files.read(path), "PNG"))  # type: ignore[arg-type]
        if sheet.isNull():
            return sheet
        size, step = tileset.tile_size, tileset.tile_size + tileset.spacing
        tile = sheet.copy(tileset.margin + column * step, tileset.margin + row * step, size, size)
        mode = Qt.TransformationMode.SmoothTransformation if side < size else Qt.TransformationMode.FastTransformation
        return tile.scaled(side, side, mode=mode)


def _to_image(pixels: Grid) -> QImage:
    packed = np.ascontiguousarray(pixels)
    return QImage(packed.data, packed.shape[1], packed.shape[0], _FORMAT).copy()


class ChunkedGrid:
    """Paints a grid from chunks that are cached in device pixels for the present zoom, and blitted 1:1.

    `cells` gives the codes in a window of the grid, as a QRect; `picture` gives the pixels of a code.
    """

    def __init__(
        self, size: Cell, tile: int, cells: Callable[[QRect], Grid], picture: Callable[[int, int], Grid]
    ) -> None:
        self._whole = QRect(0, 0, *size)
        self._tile = tile
        self._cells = cells
        self._picture = lru_cache(maxsize=4096)(picture)
        self._chunks: OrderedDict[Cell, QPixmap] = OrderedDict()
        self._pitch = 1.0  # device pixels a tile

    @property
    def _span(self) -> int:
        """Tiles a chunk."""
        return min(_CHUNK_PIXELS, max(1, int(_CHUNK_PIXELS / self._pitch)))

    def invalidate(self, cells: QRect) -> None:
        for key in self._keys(cells):
            self._chunks.pop(key, None)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        ratio, world = painter.device().devicePixelRatioF(), painter.worldTransform()
        if (pitch := world.m11() * ratio * self._tile) != self._pitch:
            self._pitch = pitch
            self._chunks.clear()
        left, top = round(world.dx() * ratio), round(world.dy() * ratio)
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        visible = QTransform.fromScale(1 / self._tile, 1 / self._tile).mapRect(exposed).toAlignedRect()
        for key in self._keys(visible):
            if key not in self._chunks:
                self._chunks[key] = self._build(key)
            self._chunks.move_to_end(key)
            x, y = (round(n * self._span * pitch) for n in key)
            painter.drawPixmap(left + x, top + y, self._chunks[key])
            if len(self._chunks) > _CHUNKS_KEPT:
                self._chunks.popitem(last=False)
        painter.restore()

    def _keys(self, cells: QRect) -> list[Cell]:
        cells, span = cells & self._whole, self._span
        columns = range(cells.left() // span, cells.right() // span + 1)
        return [(x, y) for y in range(cells.top() // span, cells.bottom() // span + 1) for x in columns]

    def _build(self, key: Cell) -> QPixmap:
        span, pitch = self._span, self._pitch
        window = QRect(key[0] * span, key[1] * span, span, span) & self._whole
        cells = self._cells(window)
        if not cells.any():
            return QPixmap()
        side = min(math.ceil(pitch), _LARGEST_TILE)
        codes, indices = np.unique(cells, return_inverse=True)
        tiles = np.stack([self._picture(int(code), side) for code in codes])[indices.reshape(cells.shape)]
        image = _to_image(tiles.swapaxes(1, 2).reshape(window.height() * side, window.width() * side))
        width = round((window.x() + window.width()) * pitch) - round(window.x() * pitch)
        height = round((window.y() + window.height()) * pitch) - round(window.y() * pitch)
        return QPixmap.fromImage(image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation))


def window_of(grid: Grid, window: QRect) -> Grid:
    return grid[window.top() : window.bottom() + 1, window.left() : window.right() + 1]


def world_area(size: Cell, tile: int) -> QRectF:
    return QRectF(0, 0, size[0] * tile, size[1] * tile)


class TileLayerItem(PaintedItem):
    def __init__(self, layer: TileLayer, project: Project) -> None:
        size, tile = layer.world.size, layer.world.tile_size
        self.chunks = ChunkedGrid(
            size, tile, lambda window: window_of(layer.tiles, window), TileArt(layer, project).pixels
        )
        super().__init__(self.chunks.paint, world_area(size, tile))
        self.setPos(*layer.offset)
        self.setOpacity(layer.opacity)
        self.setVisible(layer.visible)
