"""The canvas interface, as entries in a display list."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from typing import cast

import numpy as np
import numpy.typing as npt

from ofrenda.graphics.canvas import Canvas, Image, Svg
from ofrenda.graphics.geometry import Rect, Segment, Transform, Vec2
from ofrenda.graphics.style import Color, Fill, Font, Stroke
from ofrenda.platforms.web.display_list import DisplayList, Op


class Numbered:
    """An image or a drawing that the page holds."""

    number: int


def _number(held: Image | Svg) -> int:
    return cast(Numbered, held).number


class WebCanvas(Canvas):
    """Draws on the image of that number. It follows the transform itself, so that it never has to ask the page."""

    def __init__(self, display: DisplayList, number: int) -> None:
        self._display, self._add, self._ref = display, display.add, display.ref
        self._number = number
        self._factor, self._origin = 1 + 0j, 0j
        """A point, as a complex number, lies at the pixel `point * factor + origin`."""
        self._opacity = 1.0
        self._saved: list[tuple[complex, complex, float]] = []

    def save(self) -> None:
        self._saved.append((self._factor, self._origin, self._opacity))
        self._add((Op.save, self._number))

    def restore(self) -> None:
        self._factor, self._origin, self._opacity = self._saved.pop()
        self._add((Op.restore, self._number))

    def translate(self, dx: float, dy: float) -> None:
        self._origin += self._factor * complex(dx, dy)
        self._add((Op.translate, self._number, dx, dy))

    def rotate(self, degrees: float) -> None:
        if radians := math.radians(degrees):
            self._factor *= cmath.rect(1, radians)
            self._add((Op.rotate, self._number, radians))

    def scale(self, factor: float) -> None:
        self._factor *= factor
        self._add((Op.scale, self._number, factor))

    def to_pixels(self) -> Transform:
        return Transform(abs(self._factor), self._origin.real, self._origin.imag)

    def use_pixels(self) -> None:
        self._factor, self._origin = 1 + 0j, 0j
        self._add((Op.usePixels, self._number))

    def clip(self, area: Rect) -> None:
        self._add((Op.clip, self._number, *area))

    def opacity(self) -> float:
        return self._opacity

    def set_opacity(self, opacity: float) -> None:
        self._opacity = opacity
        self._add((Op.setOpacity, self._number, opacity))

    def set_antialiasing(self, is_on: bool) -> None:
        self._add((Op.setAntialiasing, self._number, is_on))

    def draw_rect(self, area: Rect, fill: Fill | None, stroke: Stroke | None = None, radius: float = 0) -> None:
        self._add((Op.rect, self._number, *area, radius, self._ref(fill), self._ref(stroke)))

    def draw_ellipse(self, area: Rect, fill: Fill | None, stroke: Stroke | None = None) -> None:
        self._add((Op.ellipse, self._number, *area, self._ref(fill), self._ref(stroke)))

    def draw_polygon(self, corners: Sequence[Vec2], fill: Fill | None, stroke: Stroke | None = None) -> None:
        self._add((Op.polygon, self._number, self._points(corners), self._ref(fill), self._ref(stroke)))

    def draw_polyline(self, points: Sequence[Vec2], stroke: Stroke) -> None:
        self._add((Op.polyline, self._number, self._points(points), self._ref(stroke)))

    def draw_lines(self, segments: Sequence[Segment], stroke: Stroke) -> None:
        ends = [end for segment in segments for end in segment]
        self._add((Op.lines, self._number, self._points(ends), self._ref(stroke)))

    def _points(self, points: Sequence[Vec2]) -> int:
        return self._ref(tuple([(x, y) for x, y in points]))

    def draw_text(self, text: str, baseline: Vec2, font: Font, color: Color, outline: Stroke | None = None) -> None:
        ref = self._ref
        self._add((Op.text, self._number, ref(text), *baseline, *font, ref(color), ref(outline)))

    def blit(self, image: Image, x: int, y: int) -> None:
        self._add((Op.blit, self._number, image.number, x, y))  # type: ignore[attr-defined]  # too hot for `_number`

    def blit_many(self, atlas: Image, parts: npt.NDArray[np.float64]) -> None:
        self._display.flush()
        self._display.drawing.blitMany(self._number, _number(atlas), np.ascontiguousarray(parts, np.float64))

    def draw_image(self, image: Image, area: Rect, source: Rect | None = None, *, smooth: bool = True) -> None:
        part = source or (0, 0, image.width, image.height)
        self._add((Op.image, self._number, _number(image), *part, *area, smooth))

    def draw_tiled(self, image: Image, area: Rect, corner: Vec2, *, smooth: bool = True) -> None:
        self._add((Op.tiled, self._number, _number(image), *area, *corner, smooth))

    def draw_svg(self, svg: Svg, area: Rect, *, smooth: bool = True) -> None:
        self._add((Op.svg, self._number, _number(svg), *area))
