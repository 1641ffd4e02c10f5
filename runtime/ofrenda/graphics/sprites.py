"""Drawing images pixel for pixel, which is sharp and several times faster than scaling them."""

from collections.abc import Callable
from typing import Self

import numpy as np

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image, Pixels
from ofrenda.graphics.geometry import Rect

LARGEST_SPRITE = 512


def opaque_area(pixels: Pixels) -> tuple[int, int, int, int]:
    """The left, top, width and height within the clear margins, which cost as much to draw as the rest."""
    rows, columns = np.nonzero(pixels >> 24)
    if not len(rows):
        return 0, 0, 1, 1
    left, top = int(columns.min()), int(rows.min())
    return left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1


class SpriteBatch:
    """Draws square sprites that are `size` units wide in the scene, from images of `side` pixels.

    Within its `with` block the canvas works in the device's pixels.
    """

    def __init__(self, canvas: Canvas, size: float) -> None:
        self.canvas = canvas
        self.size = size
        self.to_pixels = canvas.to_pixels()
        wanted = max(1, round(size * self.to_pixels.zoom))
        self.side = min(wanted, LARGEST_SPRITE)
        """The size, in pixels, of the images to draw."""
        self._stretch = wanted / self.side
        self._canvas_opacity = canvas.opacity()
        self._opacity = 1.0

    def __enter__(self) -> Self:
        self.canvas.save()
        self.canvas.use_pixels()
        return self

    def __exit__(self, *exception: object) -> None:
        self.canvas.restore()

    def set_opacity(self, opacity: float) -> None:
        if opacity != self._opacity:
            self._opacity = opacity
            self.canvas.set_opacity(opacity * self._canvas_opacity)

    def draw(self, sprite: Image, x: float, y: float, scale: float = 1, opacity: float = 1, angle: float = 0) -> None:
        """Draw `sprite` centred on a point of the scene."""
        canvas, (zoom, dx, dy) = self.canvas, self.to_pixels
        x, y = x * zoom + dx, y * zoom + dy
        scale *= self._stretch
        self.set_opacity(opacity)
        if scale == 1 and not angle:
            canvas.blit(sprite, round(x - sprite.width / 2), round(y - sprite.height / 2))
            return
        width, height = sprite.width * scale, sprite.height * scale
        canvas.save()
        canvas.set_antialiasing(False)  # a sprite's edges are transparent, and it is slow
        canvas.translate(x, y)
        canvas.rotate(angle)
        is_exact = scale == 1 and not angle % 90  # each pixel falls on one, and smoothing would only blur them
        canvas.draw_image(sprite, Rect(-width / 2, -height / 2, width, height), smooth=not is_exact)
        canvas.restore()


class CachedDrawing:
    """A drawing that seldom changes, kept as an image for the present zoom."""

    def __init__(self) -> None:
        self._image: Image | None = None
        self._key: object = None

    def paint(self, canvas: Canvas, area: Rect, draw: Callable[[Canvas], None], shown: object = None) -> None:
        """`draw` paints within `area`. It is called again only once `shown`, the area or the zoom has changed."""
        to_pixels = canvas.to_pixels()
        left, top, right, bottom = to_pixels.map_rect(area).whole_edges()
        key = (shown, area, to_pixels.zoom)
        if self._image is None or key != self._key:
            self._image, self._key = new_image(right - left, bottom - top), key
            with self._image.canvas() as own:
                own.translate(-left, -top)
                own.transform(to_pixels)
                draw(own)
        with canvas.saved():
            canvas.use_pixels()
            canvas.blit(self._image, left, top)
