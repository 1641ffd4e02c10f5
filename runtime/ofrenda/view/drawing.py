"""Small tools for drawing on a QGraphicsScene."""

import sys
from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

INK = "#2a1233"
CREAM = "#fff3dc"
MARIGOLD = "#ffab2e"
PINK = "#ff5c9a"
PAINTS = {
    "r": "#e5383b",
    "o": "#ff8c1a",
    "y": "#ffd93d",
    "g": "#3fbf5f",
    "b": "#3aa0ff",
    "p": "#b15cff",
    "w": "#eef0f7",
    "k": "#7d7694",
}
"""The colour of each letter of a piece or a bubble."""

LARGEST_SPRITE = 512


def shade(color: str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(min(max(opacity, 0), 1))
    return result


def bold(pixels: float) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(True)
    return font


def outlined_text(painter: QPainter, centre: QPointF, text: str, pixels: float, color: str) -> None:
    font = bold(pixels)
    path = QPainterPath()
    path.addText(centre + QPointF(-QFontMetricsF(font).horizontalAdvance(text) / 2, pixels * 0.36), font, text)
    pen = QPen(QColor(INK), pixels / 4)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(path, pen)
    painter.fillPath(path, QColor(color))


class PaintedItem(QGraphicsItem):
    """An item that a function paints, given the painter and the area that needs it."""

    def __init__(self, paint: Callable[[QPainter, QRectF], None], bounds: QRectF | None = None, z: float = 0) -> None:
        super().__init__()
        self._paint = paint
        self._bounds = bounds or QRectF()
        self.setZValue(z)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def set_bounds(self, bounds: QRectF) -> None:
        if bounds != self._bounds:
            self.prepareGeometryChange()
            self._bounds = bounds

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        try:
            self._paint(painter, option.exposedRect)
        except Exception as error:  # one that escapes into Qt's painting can crash the process
            sys.excepthook(type(error), error, error.__traceback__)


class Stamper:
    """Draws square sprites of one size, pixel for pixel, which is sharp and several times faster than scaling.

    Within the `with` block the painter works in device pixels.
    """

    def __init__(self, painter: QPainter, size: float) -> None:
        self._painter = painter
        self._ratio = ratio = painter.device().devicePixelRatioF()
        world = painter.worldTransform()
        self.zoom, self.origin = world.m11() * ratio, (world.dx() * ratio, world.dy() * ratio)
        wanted = max(1, round(size * self.zoom))
        self.side = min(wanted, LARGEST_SPRITE)
        """The size, in pixels, of the pixmaps to stamp."""
        self._stretch = wanted / self.side
        self._opacity = painter.opacity()

    def __enter__(self) -> Self:
        self._painter.save()
        self._painter.setWorldTransform(QTransform.fromScale(1 / self._ratio, 1 / self._ratio))
        return self

    def __exit__(self, *exception: object) -> None:
        self._painter.restore()

    def stamp(
        self, sprite: QPixmap, x: float, y: float, scale: float = 1, opacity: float = 1, angle: float = 0
    ) -> None:
        """Draw `sprite` centred on a point of the scene."""
        painter = self._painter
        x, y = x * self.zoom + self.origin[0], y * self.zoom + self.origin[1]
        left, top = -sprite.width() / 2, -sprite.height() / 2
        scale *= self._stretch
        painter.setOpacity(opacity * self._opacity)
        if scale == 1 and not angle:
            painter.drawPixmap(round(x + left), round(y + top), sprite)
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # a sprite's edges are clear, and it is slow
        painter.translate(x, y)
        painter.rotate(angle)
        painter.scale(scale, scale)
        painter.drawPixmap(QPointF(left, top), sprite)
        painter.restore()
