"""The name of a combination, or of a turn of events, announced across the board."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from ofrenda.view.board.pieces import CELL
from ofrenda.view.drawing import INK, MARIGOLD, shade
from ofrenda.view.effects import Effect, FloatingText

_SECONDS = 1.5


@dataclass
class _Ribbon(Effect):
    """Orange words would be lost among the marigolds without it."""

    area: QRectF

    def paint(self, painter: QPainter, progress: float) -> None:
        ink = QLinearGradient(self.area.topLeft(), self.area.topRight())
        for place, opacity in ((0, 0), (0.15, 0.85), (0.85, 0.85), (1, 0)):
            ink.setColorAt(place, shade(INK, opacity * min(1, 10 * progress, 4 * (1 - progress))))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(self.area, ink)


def banner(text: str, time: float, board: QRectF) -> list[Effect]:
    size, middle = min(CELL * 0.62, 1.4 * board.width() / len(text)), QPointF(board.center().x(), CELL * 0.9)
    area = QRectF(board.left(), middle.y() - size * 0.9, board.width(), size * 1.8)
    return [_Ribbon(time, _SECONDS, area), FloatingText(time, _SECONDS, middle, text, size, MARIGOLD, rises=False)]
