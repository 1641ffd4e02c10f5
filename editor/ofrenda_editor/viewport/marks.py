"""The editor's marks over a scene. They keep their size on screen at any zoom."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap
from shiboken6 import wrapInstance

from ofrenda.scene.grids import Grid
from ofrenda.view import art
from ofrenda.view.drawing import bold, shade
from ofrenda_editor.widgets import theme

ABOVE, BEFORE, BELOW = -1, 0, 1
TAG_HEIGHT = 22

_TAG_PIXELS = 12
_LARGEST_GHOST = 1024


def screen_pen(color: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(QColor(color), width, style)
    pen.setCosmetic(True)
    return pen


def outline(painter: QPainter, area: QRectF, color: str, width: float = 2) -> None:
    painter.setPen(screen_pen(color, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area)


def paint_dots(painter: QPainter, xs: Grid, ys: Grid, side: int, color: str) -> None:
    """Thousands of squares of `side` pixels, in one call."""
    world, dot = painter.worldTransform(), QPixmap(side, side)
    dot.fill(QColor(color))
    fragments = np.tile(np.array([0, 0, 0, 0, side, side, 1, 1, 0, 1], float), (len(xs), 1))
    fragments[:, 0], fragments[:, 1] = xs * world.m11() + world.dx(), ys * world.m22() + world.dy()
    fragments[:, :2] = fragments[:, :2].round() + side % 2 / 2
    if len(xs):
        painter.save()
        painter.resetTransform()
        painter.setRenderHints(painter.renderHints(), False)
        painter.drawPixmapFragments(wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment), len(xs), dot)  # type: ignore[arg-type]
        painter.restore()


def ghost(painter: QPainter, area: QRectF, cells: tuple[int, ...], picture: Callable[[int], QPixmap]) -> None:
    """What a stamp of so many `cells` would leave. `picture` draws it at so many pixels a cell."""
    side = area.width() / cells[0] * painter.worldTransform().m11() * painter.device().devicePixelRatioF()
    drawn = picture(max(1, min(round(side), _LARGEST_GHOST // max(cells))))
    painter.setOpacity(0.75)
    painter.drawPixmap(area, drawn, QRectF(drawn.rect()))
    painter.setOpacity(1)
    outline(painter, area, theme.TEXT, 1.5)


@lru_cache(maxsize=256)
def _tag(text: str, color: str, ratio: float) -> QPixmap:
    font = bold(_TAG_PIXELS)
    area = QRectF(0, 0, round(QFontMetricsF(font).horizontalAdvance(text)) + 18, TAG_HEIGHT)
    picture = art.blank(round(area.width() * ratio), round(area.height() * ratio))
    picture.setDevicePixelRatio(ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(color), 1.5))
        painter.setBrush(shade(theme.WINDOW, 0.94))
        painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), 6, 6)
        painter.setFont(font)
        painter.setPen(QColor("white"))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
    return picture


class Tags:
    """Draws captions beside points of the scene, keeping them in view and off each other."""

    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        self._taken: list[QRectF] = []

    def add(self, text: str, color: str, *places: tuple[QPointF, int]) -> None:
        """Each place is a point, and whether to stand ABOVE, BELOW or BEFORE it. The first that is free is taken."""
        painter = self._painter
        picture = _tag(text, color, painter.device().devicePixelRatioF())
        areas = [self._area(picture, *place) for place in places]
        area = next((area for area in areas if not any(map(area.intersects, self._taken))), areas[-1])
        self._taken.append(area)
        painter.save()
        painter.resetTransform()
        painter.drawPixmap(area.topLeft().toPoint(), picture)
        painter.restore()

    def _area(self, picture: QPixmap, point: QPointF, side: int) -> QRectF:
        anchor, view = self._painter.worldTransform().map(point), self._painter.device()
        area = QRectF(QPointF(), picture.deviceIndependentSize())
        area.moveCenter(anchor + QPointF(-area.width() / 2 * (side == BEFORE), side * TAG_HEIGHT / 2))
        if 0 <= anchor.x() < view.width() and 0 <= anchor.y() < view.height():
            area.moveTo(max(0, min(area.left(), view.width() - area.width())), max(0, area.top()))
        return area
