"""Effects as functions of time. They hold no state, so a moment can be drawn again, or out of order."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shiboken6
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QRadialGradient

from ofrenda.view import art
from ofrenda.view.drawing import CREAM, outlined_text, shade

_PARTICLE_PIXELS = 32


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


@dataclass
class Effect(ABC):
    start: float
    duration: float

    @property
    def end(self) -> float:
        return self.start + self.duration

    @abstractmethod
    def paint(self, painter: QPainter, progress: float) -> None:
        """Draw the effect `progress` of the way through, from 0 to 1."""


def paint_effects(painter: QPainter, effects: Sequence[Effect], time: float) -> None:
    for effect in effects:
        if effect.start < time < effect.end:
            painter.save()
            effect.paint(painter, (time - effect.start) / effect.duration)
            painter.restore()


@dataclass
class Beam(Effect):
    """A streak of light that shoots along `line` and thins away."""

    line: QLineF
    width: float
    color: str

    def paint(self, painter: QPainter, progress: float) -> None:
        tip = self.line.pointAt(min(1, progress * 3))
        for share, color, opacity in ((1, self.color, 0.35), (0.6, self.color, 0.7), (0.22, CREAM, 1)):
            pen = QPen(shade(color, opacity), self.width * share * (1 - progress**2))
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawLine(self.line.p1(), tip)


@dataclass
class Shockwave(Effect):
    """A ball of light that swells to `radius` and hollows out."""

    centre: QPointF
    radius: float
    color: str

    def paint(self, painter: QPainter, progress: float) -> None:
        radius, fade = self.radius * ease_out(progress) + 1, 1 - progress**2
        glow = QRadialGradient(self.centre, radius)
        glow.setColorAt(0, shade(CREAM, 1 - 2 * progress))
        glow.setColorAt(0.7, shade(self.color, 0.55 * fade))
        glow.setColorAt(0.9, shade(CREAM, 0.8 * fade))
        glow.setColorAt(1, shade(self.color, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        painter.drawEllipse(self.centre, radius, radius)


@dataclass
class FloatingText(Effect):
    centre: QPointF
    text: str
    size: float
    color: str = CREAM

    def paint(self, painter: QPainter, progress: float) -> None:
        painter.setOpacity(min(1, 4 * (1 - progress)))
        painter.translate(self.centre - QPointF(0, self.size * ease_out(progress)))
        growth = min(1, 0.5 + progress * 5) * self.size / 32
        painter.scale(growth, growth)
        outlined_text(painter, QPointF(), self.text, 32, self.color)


@dataclass(frozen=True)
class Spray:
    """How a kind of particle flies. Lengths are in units of the cell or tile that throws it."""

    art: str
    count: int
    reach: float
    size: float
    fall: float
    seconds: float


class Particles(Effect):
    """`spray` thrown from each of `origins`, which are (x, y, when)."""

    def __init__(
        self, spray: Spray, origins: Sequence[tuple[float, float, float]], unit: float, color: str = ""
    ) -> None:
        thrown = np.repeat(np.array(origins), spray.count, axis=0)
        super().__init__(thrown[:, 2].min(), np.ptp(thrown[:, 2]) + spray.seconds)
        self._spray, self._unit, self._color = spray, unit, color
        self._origin, self._born = thrown[:, :2], thrown[:, 2]
        chance = np.random.default_rng(int(abs(thrown.sum()) * 1000))  # apart from the rules' generator
        angle, speed, spin, size = chance.random((4, len(thrown)))
        reach = (0.25 + 0.75 * speed) * spray.reach * unit
        self._travel = np.column_stack((np.cos(angle * 2 * np.pi) * reach, np.sin(angle * 2 * np.pi) * reach))
        self._spin = (spin - 0.5) * 540
        self._size = (0.6 + 0.6 * size) * spray.size * unit / _PARTICLE_PIXELS

    def paint(self, painter: QPainter, progress: float) -> None:
        age = (self.start + progress * self.duration - self._born) / self._spray.seconds
        alive = (age > 0) & (age < 1)
        age = age[alive]
        if not len(age):
            return
        # Columns: x, y, source left, top, width, height, scale x, y, rotation, opacity.
        fragments = np.zeros((len(age), 10))
        fragments[:, :2] = self._origin[alive] + self._travel[alive] * (1 - (1 - age[:, None]) ** 3)
        fragments[:, 1] += self._spray.fall * self._unit * age**2
        fragments[:, 4:6] = _PARTICLE_PIXELS
        fragments[:, 6:8] = (self._size[alive] * (1 - 0.5 * age))[:, None]
        fragments[:, 8] = self._spin[alive] * age
        fragments[:, 9] = np.minimum(1, 2.5 * (1 - age))
        # PySide takes no list of fragments, so the array is passed off as the first of them.
        first = shiboken6.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
        sprite = art.pixmap(f"particles/{self._spray.art}", _PARTICLE_PIXELS, self._color)
        painter.drawPixmapFragments(first, len(fragments), sprite)  # type: ignore[arg-type]
