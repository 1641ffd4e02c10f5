"""Drawing the frames of an Aseprite file, as its own export does."""

import zlib

import numpy as np
import numpy.typing as npt
from PIL import Image

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda_editor.kinds.world.exchange.aseprite.blending import draw
from ofrenda_editor.kinds.world.exchange.aseprite.sprite import Cel, Frame, Layer, Packed, Size, Sprite, damaged

_MOST_PIXELS = 8 * LARGEST_IMAGE**2
"""Of all the cels, tilesets and groups that are drawn. A few bytes can declare any number."""
_LEAST_COST = 32**2

Pixels = npt.NDArray[np.uint8]


class FrameDrawer:
    """Draws one file's frames. Raises `OfrendaError` if they are damaged, or too much work."""

    def __init__(self, sprite: Sprite) -> None:
        self._sprite = sprite
        self._pixels_left = _MOST_PIXELS

    def frame(self, index: int) -> Image.Image:
        return self._group(None, self._sprite.frames[index])

    def _spend(self, size: Size) -> None:
        self._pixels_left -= max(size[0] * size[1], _LEAST_COST)
        if self._pixels_left < 0 or size[0] * size[1] > LARGEST_IMAGE**2:
            message = tr(
                "Its layers hold more pixels than the limit of {limit} million.", limit=_MOST_PIXELS // 1_000_000
            )
            raise OfrendaError.at(self._sprite.path, message)

    def _group(self, group: Layer | None, frame: Frame) -> Image.Image:
        self._spend(self._sprite.size)
        canvas = Image.new("RGBA", self._sprite.size)
        for layer, cel in self._parts(group, frame):
            if cel:
                picture = Image.fromarray(self._cel_pixels(cel, layer, frame))
                draw(canvas, picture, cel.position, cel.opacity * layer.opacity, layer.blend_mode)
            else:
                draw(canvas, self._group(layer, frame), (0, 0), layer.opacity, layer.blend_mode)
        return canvas

    def _parts(self, group: Layer | None, frame: Frame) -> list[tuple[Layer, Cel | None]]:
        """From the back: its cels, and those of its groups that are drawn on their own."""
        layers, are_apart = self._sprite.layers, self._sprite.blends_groups

        def order(index: int) -> tuple[int, int]:
            z_index = frame.cels[index].z_index if index in frame.cels else 0
            return index + z_index, z_index

        indices = [
            index
            for index, layer in enumerate(layers)
            if layer.is_shown and (layer.group is group or not are_apart)
            if (are_apart if layer.is_group else index in frame.cels and all(frame.cels[index].content.size))
        ]
        return [(layers[index], frame.cels.get(index)) for index in sorted(indices, key=order)]

    def _cel_pixels(self, cel: Cel, layer: Layer, frame: Frame) -> Pixels:
        if not cel.tile_bits:
            return self._pixels(cel.content, layer, frame)
        if layer.tileset not in self._sprite.tilesets:
            return np.zeros((1, 1, 4), np.uint8)
        (width, height), strip = self._sprite.tilesets[layer.tileset]
        (columns, rows), bits = cel.content.size, cel.tile_bits
        self._spend((columns * width, rows * height))
        tileset = self._pixels(strip, layer, frame).reshape(-1, height, width, 4)
        codes = self._unpack(cel.content, 4, layer).view("<u4").ravel()
        numbers = codes & bits.number
        tiles = tileset.take(numbers, axis=0, mode="clip")
        tiles[numbers >= len(tileset)] = 0
        side, turned = min(width, height), codes & bits.flip_diagonal != 0
        corners = tiles[turned, :side, :side].swapaxes(1, 2)
        tiles[turned] = 0
        tiles[turned, :side, :side] = corners
        for mask, axis in ((bits.flip_x, 2), (bits.flip_y, 1)):
            tiles[codes & mask != 0] = np.flip(tiles[codes & mask != 0], axis)
        lines: Pixels = tiles.reshape(rows, columns, height, width, 4).swapaxes(1, 2)
        return lines.reshape(rows * height, -1, 4)

    def _pixels(self, packed: Packed, layer: Layer, frame: Frame) -> Pixels:
        """As RGBA."""
        channels = self._unpack(packed, self._sprite.bytes_per_pixel, layer)
        if self._sprite.bytes_per_pixel > 1:
            return channels if channels.shape[2] == 4 else channels.take((0, 0, 0, 1), axis=2)
        palette = np.array(frame.palette, np.uint8).reshape(-1, 4)
        if not layer.is_background:
            palette[self._sprite.clear_index] = 0
        return palette[channels[..., 0]]

    def _unpack(self, packed: Packed, bytes_each: int, layer: Layer) -> Pixels:
        """Never past the size that is declared."""
        self._spend(packed.size)
        width, height = packed.size
        length = width * height * bytes_each
        try:
            data = zlib.decompressobj().decompress(packed.data, length) if packed.is_compressed else packed.data
            return np.frombuffer(data, np.uint8, length).reshape(height, width, bytes_each)
        except (zlib.error, ValueError):
            raise damaged(self._sprite.path, tr("in the layer {name}", name=excerpt(layer.name))) from None
