"""The editor's marks over a scene. They keep their size on screen at any zoom."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsScene

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.style import Color, Dash, Stroke, bold, with_opacity
from ofrenda.graphics.text import draw_line, text_width
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda.scene.grids import Grid
from ofrenda_editor.widgets import theme

ABOVE = -1
BEFORE = 0
BELOW = 1
TAG_HEIGHT = 22

_CAPTION_FONT_SIZE = 12
_LARGEST_GHOST = 1024
_CASING, _CASING_OPACITY = "#10131a", 0.8


def screen_pixel(scene: QGraphicsScene) -> float:
    """How much of `scene` one pixel of its view covers."""
    return 1 / scene.views()[0].transform().m11()


def screen_pen(color: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(QColor(color), width, style)
    pen.setCosmetic(True)
    return pen


def outline(
    painter: QPainter,
    shape: QRectF | QLineF | QPainterPath,
    color: str,
    width: float = 2,
    *,
    is_dashed: bool = False,
    fill: QColor | None = None,
) -> None:
    """A line that shows on any ground, as `cased` describes."""
    path = QPainterPath()
    if isinstance(shape, QRectF):
        path.addRect(shape)
    elif isinstance(shape, QLineF):
        path.addPolygon([shape.p1(), shape.p2()])
    else:
        path = shape
    if fill:
        painter.fillPath(path, fill)
    painter.strokePath(path, screen_pen(theme.translucent(_CASING, _CASING_OPACITY), _casing_width(width, is_dashed)))
    painter.strokePath(path, screen_pen(color, width, Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine))


def cased(color: Color, width: float = 1, *, is_dashed: bool = False) -> tuple[Stroke, Stroke]:
    """Two strokes, to draw one over the other: a dark one, which shows on light ground, and a light one."""
    casing = screen_stroke(with_opacity(_CASING, _CASING_OPACITY), _casing_width(width, is_dashed))
    return casing, screen_stroke(color, width, "dashed" if is_dashed else "solid")


def _casing_width(width: float, is_dashed: bool) -> float:
    """It shows on both sides of a solid line, and in the gaps of a dashed one."""
    return width if is_dashed else width + 2


def frame(canvas: QtCanvas, area: Rect, color: Color, width: float = 1, *, is_dashed: bool = False) -> None:
    """As `outline`, for a rectangle on a canvas."""
    for stroke in cased(color, width, is_dashed=is_dashed):
        canvas.draw_rect(area, None, stroke)


def screen_stroke(color: Color, width: float = 1, dash: Dash = "solid") -> Stroke:
    """As `screen_pen`, for a canvas."""
    return Stroke(color, width, dash, scales=False)


def paint_dots(canvas: QtCanvas, xs: Grid, ys: Grid, side: int, color: Color) -> None:
    """Thousands of squares of `side` pixels, in one call."""
    if not len(xs):
        return
    (zoom, dx, dy), side = canvas.to_pixels(), round(side * canvas.pixel_ratio)
    parts = np.tile(np.array([0, 0, 0, 0, side, side, 1], float), (len(xs), 1))
    parts[:, 0], parts[:, 1] = (xs * zoom + dx).round() - side // 2, (ys * zoom + dy).round() - side // 2
    with canvas.saved():
        canvas.use_pixels()
        canvas.blit_many(_dot(side, color), parts)


def _dot(side: int, color: Color) -> Image:
    """With a dark rim, if it has room for one."""
    dot = new_image(side, side, _CASING)
    with dot.canvas() as canvas:
        canvas.draw_rect(Rect(0, 0, side, side).grown(-1 if side >= 4 else 0), color)
    return dot


def ghost(canvas: QtCanvas, area: Rect, cells: tuple[int, ...], picture: Callable[[int], Image]) -> None:
    """What a stamp of so many `cells` would leave. `picture` draws it at so many pixels a cell."""
    side = area.width / cells[0] * canvas.to_pixels().zoom
    with canvas.saved():
        canvas.set_opacity(0.75)
        canvas.draw_image(picture(max(1, min(round(side), _LARGEST_GHOST // max(cells)))), area)
    frame(canvas, area, theme.TEXT, 1.5)


@cached_image
def _caption_image(text: str, color: Color, ratio: float) -> Image:
    font = bold(_CAPTION_FONT_SIZE)
    area = Rect(0, 0, round(text_width(text, font)) + 18, TAG_HEIGHT)
    picture = new_image(*(area.size * ratio).rounded())
    with picture.canvas() as canvas:
        canvas.scale(ratio)
        canvas.draw_rect(area.grown(-1), with_opacity(theme.WINDOW, 0.94), Stroke(color, 1.5), radius=6)
        draw_line(canvas, area, text, font, "#ffffff")
    return picture


class CaptionPainter:
    """Draws captions beside points of the scene, keeping them in view and off each other."""

    def __init__(self, canvas: QtCanvas) -> None:
        self._canvas = canvas
        self._taken: list[Rect] = []
        device = canvas.painter.device()
        self._view = Rect(0, 0, device.width(), device.height()).scaled(canvas.pixel_ratio)

    def add(self, text: str, color: Color, *places: tuple[Vec2, int]) -> None:
        """Each place is a point, and whether to stand ABOVE, BELOW or BEFORE it. The first that is free is taken."""
        canvas = self._canvas
        picture = _caption_image(text, color, canvas.pixel_ratio)
        for place in places:
            area = self._area(picture, *place)
            if not any(map(area.intersects, self._taken)):
                break
        self._taken.append(area)
        with canvas.saved():
            canvas.use_pixels()
            canvas.blit(picture, *area.top_left.rounded())

    def _area(self, picture: Image, point: Vec2, side: int) -> Rect:
        """In the device's pixels."""
        anchor, view = self._canvas.to_pixels().map(point), self._view
        shift = Vec2(-picture.width / 2, 0) if side == BEFORE else Vec2(0, side * picture.height / 2)
        area = Rect.around(anchor + shift, *picture.size)
        if view.contains(anchor):
            return area._replace(x=max(0, min(area.x, view.width - area.width)), y=max(0, area.y))
        return area
