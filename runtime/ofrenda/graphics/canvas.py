"""All that a platform must implement for a game to be drawn on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from ofrenda.graphics.geometry import Rect, Segment, Transform, Vec2
from ofrenda.graphics.style import Color, Fill, Font, Stroke

Pixels = npt.NDArray[np.uint32]
"""Premultiplied `0xAARRGGBB` values, by [row, column]."""


class Canvas(ABC):
    """A surface to draw on. It has a transform, a clip and an opacity, which `saved` keeps and restores."""

    @abstractmethod
    def save(self) -> None: ...

    @abstractmethod
    def restore(self) -> None: ...

    @contextmanager
    def saved(self) -> Iterator[None]:
        self.save()
        try:
            yield
        finally:
            self.restore()

    @abstractmethod
    def translate(self, dx: float, dy: float) -> None: ...

    @abstractmethod
    def rotate(self, degrees: float) -> None:
        """Clockwise."""

    @abstractmethod
    def scale(self, factor: float) -> None: ...

    def transform(self, transform: Transform) -> None:
        self.translate(transform.dx, transform.dy)
        self.scale(transform.zoom)

    @abstractmethod
    def to_pixels(self) -> Transform:
        """From the present coordinates to the device's pixels, leaving any rotation out."""

    @abstractmethod
    def use_pixels(self) -> None:
        """Make the coordinates those of the device's pixels."""

    @abstractmethod
    def clip(self, area: Rect) -> None:
        """Draw only within `area`, and within any earlier clip."""

    @abstractmethod
    def opacity(self) -> float: ...

    @abstractmethod
    def set_opacity(self, opacity: float) -> None: ...

    @abstractmethod
    def set_antialiasing(self, is_on: bool) -> None:
        """It is on at first. Large or upright shapes are drawn much faster without it."""

    @abstractmethod
    def draw_rect(self, area: Rect, fill: Fill | None, stroke: Stroke | None = None, radius: float = 0) -> None: ...

    @abstractmethod
    def draw_ellipse(self, area: Rect, fill: Fill | None, stroke: Stroke | None = None) -> None: ...

    def draw_circle(self, center: Vec2, radius: float, fill: Fill | None, stroke: Stroke | None = None) -> None:
        self.draw_ellipse(Rect.around(center, 2 * radius), fill, stroke)

    @abstractmethod
    def draw_polygon(self, corners: Sequence[Vec2], fill: Fill | None, stroke: Stroke | None = None) -> None: ...

    @abstractmethod
    def draw_polyline(self, points: Sequence[Vec2], stroke: Stroke) -> None: ...

    @abstractmethod
    def draw_lines(self, segments: Sequence[Segment], stroke: Stroke) -> None: ...

    @abstractmethod
    def draw_text(self, text: str, baseline: Vec2, font: Font, color: Color, outline: Stroke | None = None) -> None:
        """One line of plain text, from the left end of its baseline."""

    @abstractmethod
    def blit(self, image: Image, x: int, y: int) -> None:
        """Copy `image` pixel for pixel, which is several times faster than scaling it. Call `use_pixels` first."""

    @abstractmethod
    def blit_many(self, atlas: Image, parts: npt.NDArray[np.float64]) -> None:
        """As `blit`, for many parts of one image.

        Each row is a part: its x and y on the canvas; its left, top, width and height in `atlas`; and its opacity.
        """

    @abstractmethod
    def draw_image(self, image: Image, area: Rect, source: Rect | None = None, *, smooth: bool = True) -> None:
        """Stretch `image`, or the part `source` of it, over `area`."""

    @abstractmethod
    def draw_tiled(self, image: Image, area: Rect, corner: Vec2, *, smooth: bool = True) -> None:
        """Fill `area` with copies of `image`, one of which has its top left at `corner`."""

    @abstractmethod
    def draw_svg(self, svg: Svg, area: Rect, *, smooth: bool = True) -> None:
        """Stretch the drawing over `area`. `smooth` applies to the bitmaps in it."""


class Image(ABC):
    """A bitmap that the platform holds."""

    width: int
    height: int

    @property
    def size(self) -> Vec2:
        return Vec2(self.width, self.height)

    @abstractmethod
    def canvas(self) -> AbstractContextManager[Canvas]:
        """Draws on this image, within a `with` block."""

    @abstractmethod
    def pixels(self) -> Pixels:
        """A copy of its pixels."""

    @abstractmethod
    def cropped(self, left: int, top: int, width: int, height: int) -> Image:
        """What lies outside this image is transparent."""

    @abstractmethod
    def scaled(self, width: int, height: int, *, smooth: bool = True) -> Image: ...

    def copy(self) -> Image:
        return self.cropped(0, 0, self.width, self.height)


class Svg(ABC):
    """A parsed SVG drawing."""

    @abstractmethod
    def view_box(self) -> Rect: ...

    @abstractmethod
    def element_bounds(self, id: str) -> Rect | None:
        """In the units of the view box; None if the drawing has no such element."""


class FontMetrics(NamedTuple):
    """How far a line of text reaches above and below its baseline."""

    ascent: float
    descent: float

    @property
    def height(self) -> float:
        return self.ascent + self.descent


class GraphicsBackend(ABC):
    """Makes a platform's images, and measures its text."""

    @abstractmethod
    def new_image(self, width: int, height: int, background: Color | None = None) -> Image:
        """Transparent, or filled with an opaque `background`, which makes it faster to draw."""

    @abstractmethod
    def image_from_pixels(self, pixels: Pixels) -> Image: ...

    @abstractmethod
    def load_png(self, data: bytes) -> Image | None:
        """None if it cannot be decoded."""

    @abstractmethod
    def load_svg(self, data: bytes) -> Svg: ...

    @abstractmethod
    def text_width(self, text: str, font: Font) -> float: ...

    @abstractmethod
    def font_metrics(self, font: Font) -> FontMetrics: ...

    def checkpoint(self) -> None:
        """Called before slow drawing whose result is cached. A platform may raise, and paint the frame again later."""
        return
