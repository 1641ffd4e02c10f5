"""Writing a GIF a frame at a time. Pillow's own `save` would hold every frame in memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

import numpy as np
import numpy.typing as npt
from PIL import GifImagePlugin, Image

_COLORS = 127
"""To a frame, each of which has a palette of its own. With one more for what has not changed, they take seven bits."""
_UNCHANGED = _COLORS
_TOLERANCE = 6
"""Of 255. A pixel that is this close to what is on screen already is left as it is."""
_LEAVE_IN_PLACE = 1
_LONGEST_DELAY = 0xFFFF


class _GifWriter:
    """Writes only the pixels that have changed. A frame in which none has lengthens the one before."""

    def __init__(self, file: BinaryIO, size: tuple[int, int], rate: int) -> None:
        self._file = file
        self._rate = rate
        self._frames = 0
        self._written = 0
        """In hundredths of a second, the unit of a GIF's delays. Counting from the start keeps the speed true."""
        self._drawn = np.full((size[1], size[0], 3), -1000, np.int16)
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        file.writelines(GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})[0])

    def add(self, frame: Image.Image) -> None:
        pixels = np.asarray(frame)
        red, green, blue = np.moveaxis(np.abs(pixels - self._drawn), 2, 0)
        changed = np.maximum(np.maximum(red, green), blue) > _TOLERANCE
        if changed.any():
            self.flush()
            self._waiting = _patch(pixels, changed)
            np.copyto(self._drawn, pixels, where=changed[..., None])
        self._frames += 1

    def flush(self) -> None:
        """Write the frame that waited to learn how long it lasts."""
        if self._waiting:
            now = round(100 * self._frames / self._rate)
            chunks = GifImagePlugin.getdata(
                *self._waiting,
                duration=10 * min(now - self._written, _LONGEST_DELAY),
                transparency=_UNCHANGED,
                disposal=_LEAVE_IN_PLACE,
                include_color_table=True,
            )
            self._file.writelines(chunks)
            chunks.clear()  # a class holds the list, so only the collector would free it
            self._written = now


def _patch(pixels: npt.NDArray[np.uint8], changed: npt.NDArray[np.bool_]) -> tuple[Image.Image, tuple[int, int]]:
    """The changed pixels in their own palette, and the corner of the box round them."""
    reduced = Image.fromarray(pixels[changed][None]).quantize(_COLORS, Image.Quantize.FASTOCTREE)
    indices = np.full(changed.shape, _UNCHANGED, np.uint8)
    indices[changed] = np.asarray(reduced)[0]
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    patch = Image.fromarray(indices[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
    palette = bytes(reduced.getpalette() or ())
    patch.putpalette(palette[: 3 * _COLORS].ljust(3 * (_COLORS + 1), b"\0"))
    return patch, (int(columns[0]), int(rows[0]))


@contextmanager
def writing_gif(file: BinaryIO, size: tuple[int, int], rate: int) -> Iterator[Callable[[Image.Image], None]]:
    writer = _GifWriter(file, size, rate)
    yield writer.add
    writer.flush()
    file.write(b";")
