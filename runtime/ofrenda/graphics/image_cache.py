"""One cache for the images that are drawn once and used often, limited by their bytes.

A limit on their number would not do: a cell is 9 kB in a small window, and 4 MB when the editor zooms in on it.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from ofrenda.graphics.canvas import Image

_P = ParamSpec("_P")

_BYTES_PER_PIXEL = 4
_BYTES_PER_ENTRY = 1024
"""A rough cost of an image's objects and its key, so that tiny images count too."""


class ImageCache:
    """Keeps the images that were used last, up to `limit` bytes. The newest stays, whatever its size."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self.size = 0
        """In bytes."""

    def __call__(self, draw: Callable[_P, Image]) -> Callable[_P, Image]:
        """Decorates a function whose hashable arguments decide its image."""
        images = self._images

        @wraps(draw)
        def cached(*args: _P.args, **kwargs: _P.kwargs) -> Image:
            key = (draw, args, *kwargs.items()) if kwargs else (draw, args)
            if (image := images.get(key)) is None:
                image = draw(*args, **kwargs)
                self._add(key, image)
            else:
                images.move_to_end(key)
            return image

        return cached

    def clear(self) -> None:
        self._images.clear()
        self.size = 0

    def _add(self, key: Hashable, image: Image) -> None:
        self._images[key] = image
        self.size += _cost(image)
        while self.size > self._limit and len(self._images) > 1:
            self.size -= _cost(self._images.popitem(last=False)[1])


def _cost(image: Image) -> int:
    return image.width * image.height * _BYTES_PER_PIXEL + _BYTES_PER_ENTRY


cached_image = ImageCache(96 * 2**20)
"""The process's cache. Screen-sized backdrops stay out of it, or one would push all the pieces out."""
