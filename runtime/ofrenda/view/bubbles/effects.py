"""Bubbles that pop or fall, and gems on their way to the counter."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from ofrenda.view.bubbles.pieces import BUBBLE, ball, stamp_stars
from ofrenda.view.drawing import Stamper
from ofrenda.view.effects import Effect


@dataclass
class Popping(Effect):
    """Each bubble stays until its own moment, as a share of the duration; then it swells and is gone."""

    bubbles: list[tuple[str, QPointF, float]]

    def paint(self, painter: QPainter, progress: float) -> None:
        with Stamper(painter, BUBBLE) as stamper:
            for token, at, moment in self.bubbles:
                burst = max(0, (progress - moment) * 2.5)
                if burst < 1:
                    stamper.stamp(ball(token, stamper.side), at.x(), at.y(), 1 + 0.45 * burst, 1 - burst**2)


@dataclass
class Falling(Effect):
    bubbles: list[tuple[str, QPointF]]

    def paint(self, painter: QPainter, progress: float) -> None:
        with Stamper(painter, BUBBLE) as stamper:
            for index, (token, at) in enumerate(self.bubbles):
                drift = index * 0.618 % 1 - 0.5
                x, y = at.x() + drift * BUBBLE * progress, at.y() + BUBBLE * (11 + 4 * drift) * progress**2
                stamper.stamp(ball(token, stamper.side), x, y, opacity=min(1, 3 * (1 - progress)))


@dataclass
class GemFlight(Effect):
    token: str
    value: int
    origin: QPointF
    target: Callable[[], QPointF]
    """Asked at each frame: the window may be resized on the way."""

    def paint(self, painter: QPainter, progress: float) -> None:
        arc = progress * (1 - progress) * 4
        at = self.origin + (self.target() - self.origin) * progress**2 - QPointF(0, BUBBLE * arc)
        with Stamper(painter, BUBBLE) as stamper:
            stamp_stars(stamper, self.token, at, progress * 10, 1 + 0.8 * arc)
