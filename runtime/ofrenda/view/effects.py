"""Effects as functions of time. They hold no state, so a moment can be drawn again, or out of order."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shiboken6
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPixmap, QRadialGradient, QTransform

from ofrenda.view import art
from ofrenda.view.drawing import CREAM, INK, Stamper, bold, shade

_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_LIGHT_PIXELS = 256
_LONGEST_LETTERING = QSize(4096, 1024)
_TURNS = 16
_SIZES = (0.55, 0.75, 1)
_LARGEST_PARTICLE = 160


@dataclass
class MotionSetting:
    reduced: bool = False
    """Whether to leave out what shakes, spins, flashes or flies about."""


MOTION = MotionSetting()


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


@lru_cache(maxsize=64)
def _light(color: str, is_ring: bool) -> QPixmap:
    """A soft round light, to be stretched: that is far faster than filling a large gradient."""
    half = _LIGHT_PIXELS / 2
    glow = QRadialGradient(half, half, half)
    ring = ((0, CREAM, 1), (0.35, color, 0.85), (0.72, color, 0.75), (0.9, CREAM, 0.85), (1, color, 0))
    for place, paint, opacity in (
        ring if is_ring else ((0, CREAM, 1), (0.2, CREAM, 1), (0.4, color, 0.85), (1, color, 0))
    ):
        glow.setColorAt(place, shade(paint, opacity))
    picture = art.blank(_LIGHT_PIXELS, _LIGHT_PIXELS)
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), glow)
    return picture


@dataclass
class Beam(Effect):
    """A streak of light that shoots along `line` and thins away."""

    line: QLineF
    width: float
    color: str

    def paint(self, painter: QPainter, progress: float) -> None:
        length, half = self.line.length() * min(1, progress * 3), self.width * 0.6 * (1 - progress**2)
        light, middle = _light(self.color, False), _LIGHT_PIXELS // 2
        painter.setRenderHints(_SMOOTH, False)
        painter.translate(self.line.p1())
        painter.rotate(-self.line.angle())
        for x, width, left, pixels in (
            (-half, half, 0, middle),
            (0, length, middle, 1),
            (length, half, middle, middle),
        ):
            painter.drawPixmap(QRectF(x, -half, width, 2 * half), light, QRectF(left, 0, pixels, _LIGHT_PIXELS))


@lru_cache(maxsize=8)
def _ball(color: str, side: int) -> QPixmap:
    """Waves that go off together are stretched once for all."""
    return _light(color, True).scaled(side, side)


@dataclass
class Shockwave(Effect):
    """A ball of light that swells to `radius` and fades."""

    centre: QPointF
    radius: float
    color: str

    def paint(self, painter: QPainter, progress: float) -> None:
        with Stamper(painter, 2 * self.radius * ease_out(progress)) as stamper:
            ball = _ball(self.color, stamper.side // 8 * 8 + 8)
            stamper.stamp(ball, self.centre.x(), self.centre.y(), opacity=1 - progress**2)


@lru_cache(maxsize=32)
def _lettering(text: str, pixels: int, color: str) -> QPixmap:
    """Outlined by copying it round a circle: stroking a line of large letters takes most of a frame."""
    font, rim = bold(pixels), max(1, round(pixels / 8))
    size = QFontMetrics(font).size(0, text).boundedTo(_LONGEST_LETTERING) + QSize(2 * rim, 2 * rim)
    shadow, picture = art.blank(size.width(), size.height()), art.blank(size.width(), size.height())
    for target, paint in ((shadow, INK), (picture, color)):
        with QPainter(target) as painter:
            for step in range(16) if target is picture else ():
                painter.drawPixmap(
                    round(rim * math.cos(step * math.tau / 16)), round(rim * math.sin(step * math.tau / 16)), shadow
                )
            painter.setFont(font)
            painter.setPen(QColor(paint))
            painter.drawText(target.rect(), Qt.AlignmentFlag.AlignCenter, text)
    return picture


@dataclass
class FloatingText(Effect):
    centre: QPointF
    text: str
    size: float
    color: str = CREAM
    rises: bool = True

    def paint(self, painter: QPainter, progress: float) -> None:
        rise, growth = (0, 1) if MOTION.reduced else (self.size * ease_out(progress), min(1, 0.5 + progress * 5))
        with Stamper(painter, self.size) as stamper:
            words = _lettering(self.text, stamper.side, self.color)
            stamper.stamp(
                words, self.centre.x(), self.centre.y() - rise * self.rises, growth, min(1, 4 * (1 - progress))
            )


@dataclass(frozen=True)
class Spray:
    """How a kind of particle flies. Lengths are in units of the cell or tile that throws it."""

    art: str
    """The name of a picture, or of one in `particles/`."""
    count: int
    reach: float
    size: float
    fall: float
    seconds: float


@art.cached(96)
def _atlas(name: str, side: int, color: str) -> QPixmap:
    """A particle at each of its sizes, in rows, and each of its turns, in columns."""
    atlas = art.blank(side * _TURNS, side * len(_SIZES))
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for row, size in enumerate(_SIZES):
            sprite = art.pixmap(name, max(1, round(side * size * 0.9)), color)
            middle = round(side * size) / 2
            for turn in range(_TURNS):
                painter.setTransform(QTransform.fromTranslate(turn * side + middle, row * side + middle))
                painter.rotate(turn * 360 / _TURNS)
                painter.drawPixmap(QPointF(-sprite.width() / 2, -sprite.width() / 2), sprite)
    return atlas


class Particles(Effect):
    """`spray` thrown from each of `origins`, which are (x, y, when).

    They are copied pixel for pixel from an atlas, which is several times faster than turning and scaling each.
    """

    def __init__(
        self, spray: Spray, origins: Sequence[tuple[float, float, float]], unit: float, color: str = ""
    ) -> None:
        thrown = np.repeat(np.array(origins), spray.count, axis=0)
        super().__init__(thrown[:, 2].min(), np.ptp(thrown[:, 2]) + spray.seconds)
        self._spray, self._unit, self._color = spray, unit, color
        self._origin, self._born = thrown[:, :2], thrown[:, 2]
        # Apart from the rules' generator.
        chance = np.random.default_rng([int(abs(thrown.sum()) * 1000), *spray.art.encode()])
        angle, speed, spin, size = chance.random((4, len(thrown)))
        reach = (0.25 + 0.75 * speed) * spray.reach * unit
        self._travel = np.column_stack((np.cos(angle * 2 * np.pi) * reach, np.sin(angle * 2 * np.pi) * reach))
        self._spin = (spin - 0.5) * 1.5 * _TURNS * (0.15 if spray.fall < 0 else 1)  # what rises stays upright
        self._size = (size * len(_SIZES)).astype(int)

    def absorb(self, other: "Particles", now: float) -> None:
        """Take over particles of the same spray, and drop the spent ones: one large effect is cheaper than many."""
        live, end = self._born + self._spray.seconds > now, max(self.end, other.end)
        for name in ("_origin", "_born", "_travel", "_spin", "_size"):
            setattr(self, name, np.concatenate((getattr(self, name)[live], getattr(other, name))))
        self.start = float(self._born.min())
        self.duration = end - self.start

    def paint(self, painter: QPainter, progress: float) -> None:
        age = (self.start + progress * self.duration - self._born) / self._spray.seconds
        alive = (age > 0) & (age < 1)
        if MOTION.reduced:
            alive &= np.arange(len(age)) % 4 == 0
        age, size = age[alive], self._size[alive]
        if not len(age):
            return
        flown = np.full_like(age, 0.1) if MOTION.reduced else age
        at = self._origin[alive] + self._travel[alive] * (1 - (1 - flown[:, None]) ** 3)
        at[:, 1] += self._spray.fall * self._unit * flown**2
        with Stamper(painter, self._spray.size * self._unit * 1.25) as stamper:
            side = min(stamper.side + stamper.side % 2, _LARGEST_PARTICLE)
            sides = np.round(np.array(_SIZES) * side)[size, None]
            # Columns: x, y, source left, top, width, height, scale x, y, rotation, opacity.
            fragments = np.zeros((len(age), 10))
            fragments[:, :2] = np.round(at * stamper.zoom + stamper.origin) + sides % 2 / 2
            fragments[:, 2] = np.round(self._spin[alive] * flown) % _TURNS * side
            fragments[:, 3] = size * side
            fragments[:, 4:6] = sides
            fragments[:, 6:8] = 1
            fragments[:, 9] = np.minimum(1, 2.2 * (1 - age))
            # PySide takes no list of fragments, so the array is passed off as the first of them.
            first = shiboken6.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
            name = self._spray.art if self._spray.art in art.names() else f"particles/{self._spray.art}"
            painter.setRenderHints(_SMOOTH, False)
            painter.drawPixmapFragments(first, len(fragments), _atlas(name, side, self._color))  # type: ignore[arg-type]
