"""Painting a large picture from square chunks, which are cached for the present zoom and copied pixel for pixel."""

import math
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ofrenda.graphics.backend import backend, new_image
from ofrenda.graphics.canvas import Canvas, Image, Pixels
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Color
from ofrenda.scene.grids import Cell, Grid, distinct

_CHUNK_PIXELS = 384
_CHUNKS_KEPT = 160
_LARGEST_TILE = 256


class CellWindow(NamedTuple):
    """A block of cells. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def covering(area: Rect, cell_size: float) -> "CellWindow":
        return CellWindow(*area.scaled(1 / cell_size).whole_edges())

    @property
    def columns(self) -> int:
        return self.right - self.left

    @property
    def rows(self) -> int:
        return self.bottom - self.top

    def area(self, cell_size: float) -> Rect:
        return Rect.from_edges(*self).scaled(cell_size)

    def grown(self, cells: int) -> "CellWindow":
        return CellWindow(self.left - cells, self.top - cells, self.right + cells, self.bottom + cells)

    def clamped(self, size: Cell) -> "CellWindow":
        """The part of it that lies in a grid of that size."""
        left, top = min(max(self.left, 0), size[0]), min(max(self.top, 0), size[1])
        return CellWindow(left, top, min(max(self.right, left), size[0]), min(max(self.bottom, top), size[1]))

    def cut(self, grid: Grid) -> npt.NDArray[Any]:
        return grid[self.top : self.bottom, self.left : self.right]


class _ChunkCache(ABC):
    """Lays chunks out on the canvas, and keeps those that were used last."""

    def __init__(self) -> None:
        self._chunks: OrderedDict[Cell, Image | None] = OrderedDict()
        self._zoom = 1.0

    def clear(self) -> None:
        self._chunks.clear()

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        zoom, dx, dy = canvas.to_pixels()
        if zoom != self._zoom:
            self._zoom = zoom
            self.clear()
        pitch = self._pitch()
        with canvas.saved():
            canvas.use_pixels()
            for key in self._keys(visible):
                if chunk := self._chunk(key):
                    canvas.blit(chunk, round(dx) + round(key[0] * pitch), round(dy) + round(key[1] * pitch))

    def prepare(self, visible: Rect) -> None:
        """Build one of the chunks that a moving camera is about to need, so that no frame builds a whole row."""
        keys = self._keys(visible.grown(self._pitch() / self._zoom / 2))
        missing = [key for key in keys if key not in self._chunks]
        if missing and len(keys) < _CHUNKS_KEPT:
            self._chunk(missing[0])

    def _chunk(self, key: Cell) -> Image | None:
        if key not in self._chunks:
            backend().checkpoint()
            self._chunks[key] = self._build(key)
            if len(self._chunks) > _CHUNKS_KEPT:
                self._chunks.popitem(last=False)
        self._chunks.move_to_end(key)
        return self._chunks[key]

    @abstractmethod
    def _pitch(self) -> float:
        """The pixels from one chunk to the next."""

    @abstractmethod
    def _keys(self, area: Rect) -> list[Cell]:
        """The column and row of each chunk that `area` touches."""

    @abstractmethod
    def _build(self, key: Cell) -> Image | None: ...


class ChunkedDrawing(_ChunkCache):
    """A drawing with no edges. `draw` paints an area of it, over an opaque `background` if there is one."""

    def __init__(self, draw: Callable[[Canvas, Rect], None], background: Color | None = None) -> None:
        super().__init__()
        self._draw = draw
        self._background = background
        self._stale: dict[Cell, Rect] = {}
        """The part of each cached chunk that must be drawn again, in pixels."""

    def invalidate(self, area: Rect) -> None:
        """Draw `area` again when it is next seen. The rest of each chunk is kept."""
        pixels = Rect.from_edges(*area.scaled(self._zoom).grown(1).whole_edges())
        for key in self._chunks:
            if pixels.intersects(chunk := Rect(*key, 1, 1).scaled(_CHUNK_PIXELS)):
                part = pixels.intersection(chunk)
                self._stale[key] = part.union(self._stale.get(key, part))

    def _chunk(self, key: Cell) -> Image | None:
        stale = self._stale.pop(key, None)
        if stale and (image := self._chunks.get(key)):
            left, top = int(stale.x) - key[0] * _CHUNK_PIXELS, int(stale.y) - key[1] * _CHUNK_PIXELS
            pixels, patch = image.pixels(), self._render(stale)
            pixels[top : top + patch.height, left : left + patch.width] = patch.pixels()
            self._chunks[key] = backend().image_from_pixels(pixels)
        return super()._chunk(key)

    def _pitch(self) -> float:
        return _CHUNK_PIXELS

    def _keys(self, area: Rect) -> list[Cell]:
        window = CellWindow.covering(area, _CHUNK_PIXELS / self._zoom)
        return [(x, y) for y in range(window.top, window.bottom) for x in range(window.left, window.right)]

    def _build(self, key: Cell) -> Image:
        return self._render(Rect(*key, 1, 1).scaled(_CHUNK_PIXELS))

    def _render(self, pixels: Rect) -> Image:
        image = new_image(int(pixels.width), int(pixels.height), self._background)
        with image.canvas() as canvas:
            canvas.translate(-pixels.x, -pixels.y)
            canvas.scale(self._zoom)
            self._draw(canvas, pixels.scaled(1 / self._zoom))
        return image


class ChunkedGrid(_ChunkCache):
    """A grid of tiles. `draw` gives the picture of a window of cells at so many pixels a cell; None if empty."""

    def __init__(self, size: Cell, tile: int, draw: Callable[[CellWindow, int], Image | None]) -> None:
        super().__init__()
        self._size = size
        self._tile = tile
        self._draw = draw

    def invalidate(self, cells: CellWindow) -> None:
        for key in self._keys_of(cells):
            self._chunks.pop(key, None)

    def invalidate_where(self, is_stale: Callable[[CellWindow], bool]) -> None:
        for key in [key for key in self._chunks if is_stale(self._window(key))]:
            del self._chunks[key]

    @property
    def _tile_pixels(self) -> float:
        return self._zoom * self._tile

    @property
    def _span(self) -> int:
        """The tiles along a side of a chunk."""
        return min(_CHUNK_PIXELS, max(1, int(_CHUNK_PIXELS / self._tile_pixels)))

    def _pitch(self) -> float:
        return self._span * self._tile_pixels

    def _keys(self, area: Rect) -> list[Cell]:
        return self._keys_of(CellWindow.covering(area, self._tile))

    def _keys_of(self, cells: CellWindow) -> list[Cell]:
        cells, span = cells.clamped(self._size), self._span
        if not (cells.columns and cells.rows):
            return []
        columns = range(cells.left // span, math.ceil(cells.right / span))
        return [(x, y) for y in range(cells.top // span, math.ceil(cells.bottom / span)) for x in columns]

    def _window(self, key: Cell) -> CellWindow:
        (x, y), span = key, self._span
        return CellWindow(x * span, y * span, (x + 1) * span, (y + 1) * span).clamped(self._size)

    def _build(self, key: Cell) -> Image | None:
        window, pixels = self._window(key), self._tile_pixels
        image = self._draw(window, min(math.ceil(pixels), _LARGEST_TILE))
        left, top, right, bottom = (round(edge * pixels) for edge in window)
        if not (image and right > left and bottom > top):
            return None
        return image.scaled(right - left, bottom - top, smooth=self._zoom < 1)  # what is magnified stays crisp


def mosaic(cells: Grid, side: int, pixels: Callable[[int, int], Pixels]) -> Image | None:
    """The picture of a grid of codes, or None if all are 0. `pixels` gives the `side`×`side` picture of one code."""
    if not cells.any():
        return None
    codes, indices = distinct(cells)
    tiles = np.stack([pixels(int(code), side) for code in codes]).take(indices, axis=0)
    return backend().image_from_pixels(tiles.swapaxes(1, 2).reshape(cells.shape[0] * side, cells.shape[1] * side))
