"""Panels, bars and labels for the heads-up display. Text is always drawn as plain text."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap

from ofrenda.view import art
from ofrenda.view.drawing import CREAM, MARIGOLD, bold, shade

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

FAINT = "#c9b8e0"
ICON_PIXELS = 128

_PANEL_WIDTH = 240
_GAP = 28
_LARGEST_ZOOM = 1.5


def panel(painter: QPainter, area: QRectF) -> None:
    painter.setPen(QPen(shade(MARIGOLD, 0.55), 1.5))
    painter.setBrush(shade("#1c0f2e", 0.88))
    painter.drawRoundedRect(area, 14, 14)


def label(
    painter: QPainter, area: QRectF, text: str, size: float, color: str = CREAM, align: Qt.AlignmentFlag = CENTRE
) -> None:
    """One line, shrunk and at last elided to fit `area`."""
    width = QFontMetricsF(bold(size)).horizontalAdvance(text)
    font = bold(size * min(1, max(0.62, 0.94 * area.width() / max(width, 1))))
    painter.setFont(font)
    painter.setPen(QColor(color))
    fitted = QFontMetricsF(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, align, fitted)


def text_width(text: str, size: float) -> float:
    return QFontMetricsF(bold(size)).horizontalAdvance(text) * 1.08


def bar(painter: QPainter, area: QRectF, share: float, color: str) -> None:
    radius = area.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade("#ffffff", 0.14))
    painter.drawRoundedRect(area, radius, radius)
    if share > 0:
        painter.setBrush(QColor(color))
        width = max(area.height(), area.width() * min(share, 1))
        painter.drawRoundedRect(QRectF(area.x(), area.y(), width, area.height()), radius, radius)


def icon(painter: QPainter, area: QRectF, picture: QPixmap) -> None:
    painter.drawPixmap(area, picture, QRectF(picture.rect()))


def backdrop(painter: QPainter, area: QRectF, name: str) -> None:
    pixels = (area.size() * painter.device().devicePixelRatioF()).toSize()
    icon(painter, area, art.backdrop(name, pixels.width(), pixels.height()))


def panel_beside(area: QSizeF, height: float, level: QSizeF, top: float, bottom: float) -> tuple[QRectF, QRectF]:
    """Where a panel of that `height` and a level of that shape go, side by side in the middle of the display."""
    room = QSizeF(area.width() - _PANEL_WIDTH - 3 * _GAP, area.height() - top - bottom)
    size = level * min(room.width() / level.width(), room.height() / level.height(), _LARGEST_ZOOM)
    left = (area.width() - size.width() - _GAP - _PANEL_WIDTH) / 2
    middle = top + room.height() / 2
    beside = QRectF(left, middle - height / 2, _PANEL_WIDTH, height)
    return beside, QRectF(QPointF(beside.right() + _GAP, middle - size.height() / 2), size)
