"""The editor's marks over a scene. They keep their size on screen at any zoom."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from ofrenda.view.drawing import bold, shade
from ofrenda_editor.widgets import theme

_TAG_PIXELS = 12


def screen_pen(color: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    pen = QPen(QColor(color), width, style)
    pen.setCosmetic(True)
    return pen


def outline(painter: QPainter, area: QRectF, color: str, width: float = 2) -> None:
    painter.setPen(screen_pen(color, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area)


class Tags:
    """Draws captions above points of the scene, keeping them in view and off each other."""

    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        self._taken: list[QRectF] = []

    def add(self, above: QPointF, text: str, color: str) -> None:
        painter, font = self._painter, bold(_TAG_PIXELS)
        area = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(text) + 16, _TAG_PIXELS + 9)
        anchor = painter.worldTransform().map(above)
        area.moveCenter(QPointF(round(anchor.x()), round(anchor.y()) - area.height() / 2 - 1))
        view = QRectF(0, 0, painter.device().width(), painter.device().height())
        if view.contains(anchor):
            area.moveLeft(max(2, min(area.left(), view.width() - area.width() - 2)))
            area.moveTop(max(2, area.top()))
        for _ in range(4):
            if not (clash := next((other for other in self._taken if other.intersects(area)), None)):
                break
            area.moveTop(clash.bottom() + 2)
        self._taken.append(area)
        painter.save()
        painter.resetTransform()
        painter.setPen(QPen(QColor(color), 1.5))
        painter.setBrush(shade(theme.WINDOW, 0.94))
        painter.drawRoundedRect(area, 6, 6)
        painter.setFont(font)
        painter.setPen(QColor("white"))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()
