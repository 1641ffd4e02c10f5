"""Painting a large grid from chunks that are cached in device pixels for the present zoom, and blitted 1:1."""

import math
from collections import OrderedDict
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QTransform

from ofrenda.scene.grids import Cell, Grid, distinct
from ofrenda.view.pictures import FORMAT

_CHUNK_PIXELS = 384
_CHUNKS_KEPT = 160
_LARGEST_TILE = 256


class ChunkedGrid:
    """`draw` gives the picture of a window of cells, at so many pixels a cell; a null image if it is empty."""

    def __init__(self, size: Cell, tile: int, draw: Callable[[QRect, int], QImage]) -> None:
        self._whole = QRect(0, 0, *size)
        self._tile = tile
        self._draw = draw
        self._chunks: OrderedDict[Cell, QPixmap] = OrderedDict()
        self._pitch = 1.0  # device pixels a tile

    @property
    def _span(self) -> int:
        """Tiles a chunk."""
        return min(_CHUNK_PIXELS, max(1, int(_CHUNK_PIXELS / self._pitch)))

    def invalidate(self, cells: QRect) -> None:
        for key in self._keys(cells):
            self._chunks.pop(key, None)

    def invalidate_where(self, is_stale: Callable[[QRect], bool]) -> None:
        for key in [key for key in self._chunks if is_stale(self._window(key))]:
            del self._chunks[key]

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        ratio, world = painter.device().devicePixelRatioF(), painter.worldTransform()
        if (pitch := world.m11() * ratio * self._tile) != self._pitch:
            self._pitch = pitch
            self._chunks.clear()
        left, top = round(world.dx() * ratio), round(world.dy() * ratio)
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)  # it would only take a slower path
        for key in self._keys(self._cells(exposed)):
            if key not in self._chunks:
                self._chunks[key] = self._build(self._window(key))
            self._chunks.move_to_end(key)
            x, y = (round(n * self._span * pitch) for n in key)
            painter.drawPixmap(left + x, top + y, self._chunks[key])
            if len(self._chunks) > _CHUNKS_KEPT:
                self._chunks.popitem(last=False)
        painter.restore()

    def prepare(self, exposed: QRectF) -> None:
        """Build one of the chunks that a moving camera is about to need, so that no frame builds a whole row."""
        ahead = max(1, self._span // 2)
        keys = self._keys(self._cells(exposed).adjusted(-ahead, -ahead, ahead, ahead))
        if len(keys) < _CHUNKS_KEPT and (key := next((key for key in keys if key not in self._chunks), None)):
            self._chunks[key] = self._build(self._window(key))

    def _cells(self, area: QRectF) -> QRect:
        return QTransform.fromScale(1 / self._tile, 1 / self._tile).mapRect(area).toAlignedRect()

    def _keys(self, cells: QRect) -> list[Cell]:
        cells, span = cells & self._whole, self._span
        columns = range(cells.left() // span, cells.right() // span + 1)
        return [(x, y) for y in range(cells.top() // span, cells.bottom() // span + 1) for x in columns]

    def _window(self, key: Cell) -> QRect:
        return QRect(key[0] * self._span, key[1] * self._span, self._span, self._span) & self._whole

    def _build(self, window: QRect) -> QPixmap:
        pitch = self._pitch
        image = self._draw(window, min(math.ceil(pitch), _LARGEST_TILE))
        if image.isNull():
            return QPixmap()
        width = round((window.x() + window.width()) * pitch) - round(window.x() * pitch)
        height = round((window.y() + window.height()) * pitch) - round(window.y() * pitch)
        return QPixmap.fromImage(image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation))


def mosaic(cells: Grid, side: int, pixels: Callable[[int, int], Grid]) -> QImage:
    """`pixels` gives the `side`×`side` premultiplied ARGB values of a code."""
    if not cells.any():
        return QImage()
    codes, indices = distinct(cells)
    tiles = np.stack([pixels(int(code), side) for code in codes]).take(indices, axis=0)
    return to_image(tiles.swapaxes(1, 2).reshape(cells.shape[0] * side, cells.shape[1] * side))


def to_image(pixels: Grid) -> QImage:
    packed = np.ascontiguousarray(pixels)
    return QImage(packed.data, packed.shape[1], packed.shape[0], FORMAT).copy()


def window_of(grid: Grid, window: QRect) -> Grid:
    return grid[window.top() : window.bottom() + 1, window.left() : window.right() + 1]
