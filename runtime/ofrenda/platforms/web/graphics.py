"""The browser's images, drawings and fonts."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count

import numpy as np

from ofrenda.graphics.canvas import FontMetrics, GraphicsBackend, Image, Pixels, Svg
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Color, Font
from ofrenda.graphics.typeface import BOLD_WEIGHT, REGULAR_WEIGHT, typefaces
from ofrenda.platforms.web.canvas import Numbered, WebCanvas
from ofrenda.platforms.web.display_list import DisplayList, Op
from ofrenda.platforms.web.host import Drawing
from ofrenda.scene.images import png_size

SCREEN = 0

_BEYOND_SHAPES = re.compile(rb"<(mask|filter|pattern|marker|text|image)\b| spreadMethod=")
_numbers = count(SCREEN + 1)


class OutOfTime(Exception):
    """A frame has reached its deadline. What it has cached so far is kept."""


def needs_browser(svg: bytes) -> bool:
    """Whether a drawing has more than the shapes and gradients that `page/svg.js` draws at once."""
    return bool(_BEYOND_SHAPES.search(svg))


class WebImage(Image, Numbered):
    """An image that the page holds for as long as this lives."""

    def __init__(self, display: DisplayList, width: int, height: int) -> None:
        self._display = display
        self.number, self.width, self.height = next(_numbers), width, height

    @staticmethod
    def blank(display: DisplayList, width: int, height: int, background: Color | None = None) -> WebImage:
        image = WebImage(display, width, height)
        display.add((Op.create, image.number, width, height, display.ref(background)))
        return image

    def __del__(self) -> None:
        self._display.add((Op.free, self.number))

    @contextmanager
    def canvas(self) -> Iterator[WebCanvas]:
        canvas = WebCanvas(self._display, self.number)
        with canvas.saved():
            yield canvas

    def pixels(self) -> Pixels:
        pixels = np.empty((self.height, self.width), np.uint32)
        self._display.flush()
        self._display.drawing.readPixels(self.number, pixels)
        return pixels

    def cropped(self, left: int, top: int, width: int, height: int) -> WebImage:
        image = WebImage.blank(self._display, width, height)
        self._display.add((Op.blit, image.number, self.number, -left, -top))
        return image

    def scaled(self, width: int, height: int, *, smooth: bool = True) -> WebImage:
        image = WebImage.blank(self._display, width, height)
        self._display.add((Op.resample, image.number, self.number, smooth))
        return image


class WebSvg(Svg, Numbered):
    """A drawing that the page holds for as long as this lives."""

    def __init__(self, display: DisplayList, data: bytes) -> None:
        self._display = display
        self.number = next(_numbers)
        self._bounds: dict[str, Rect | None] = {}
        self._view_box = Rect(*display.drawing.loadSvg(self.number, data.decode(), needs_browser(data)))

    def __del__(self) -> None:
        self._display.add((Op.freeSvg, self.number))

    def view_box(self) -> Rect:
        return self._view_box

    def element_bounds(self, id: str) -> Rect | None:
        if id not in self._bounds:
            bounds = self._display.drawing.svgBounds(self.number, id)
            self._bounds[id] = None if bounds is None else Rect(*bounds)
        return self._bounds[id]


class WebGraphics(GraphicsBackend):
    """The browser's graphics. It decodes pictures only in the background, so a game's are prepared before it begins."""

    def __init__(self, drawing: Drawing) -> None:
        self.display = DisplayList(drawing)
        self.deadline = math.inf
        """On the clock of `time.monotonic`."""
        self._drawing = drawing
        self._pngs: dict[bytes, WebImage] = {}
        self._svgs: dict[bytes, WebSvg] = {}
        self._text_width = lru_cache(maxsize=4096)(drawing.textWidth)
        self._font_metrics = lru_cache(maxsize=256)(lambda font: FontMetrics(*drawing.fontMetrics(*font)))

    def prepare_png(self, data: bytes, label: str) -> None:
        self._pngs[data] = image = WebImage(self.display, *png_size(data, label))
        self._drawing.decodePng(image.number, data)

    def prepare_typefaces(self) -> None:
        for data in typefaces():
            self._drawing.addTypeface(data, REGULAR_WEIGHT, BOLD_WEIGHT)

    def new_image(self, width: int, height: int, background: Color | None = None) -> WebImage:
        return WebImage.blank(self.display, width, height, background)

    def image_from_pixels(self, pixels: Pixels) -> WebImage:
        image = self.new_image(pixels.shape[1], pixels.shape[0])
        self.display.flush()
        self._drawing.writePixels(image.number, np.ascontiguousarray(pixels))
        return image

    def load_png(self, data: bytes) -> WebImage | None:
        image = self._pngs.get(data)
        return image if image and self._drawing.has(image.number) else None

    def load_svg(self, data: bytes) -> WebSvg:
        svg = self._svgs.get(data) or WebSvg(self.display, data)
        if needs_browser(data):  # kept, so that it is decoded by the time that it is next wanted
            self._svgs[data] = svg
        return svg

    def text_width(self, text: str, font: Font) -> float:
        return self._text_width(text, *font)

    def font_metrics(self, font: Font) -> FontMetrics:
        return self._font_metrics(font)

    def checkpoint(self) -> None:
        if self.deadline < math.inf:
            self.display.flush()  # so that the page's share of the work counts
            if time.monotonic() > self.deadline:
                raise OutOfTime
