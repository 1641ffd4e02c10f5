"""Effects as functions of time. They hold no state, so a moment can be drawn again, or out of order."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Color, GradientStops, RadialGradient, bold, with_opacity
from ofrenda.graphics.text import draw_line, font_metrics, text_width
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK

_LIGHT_PIXELS = 256
_WIDEST_TEXT = 4096
_OUTLINE_COPIES = 16


@dataclass
class MotionSetting:
    """The player's choice of how much may move on screen."""

    reduced: bool = False
    """Whether to leave out what shakes, spins, flashes or flies about."""


MOTION = MotionSetting()


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


@dataclass
class Effect(ABC):
    """Something that is drawn from `start`, for `duration` seconds."""

    start: float
    duration: float

    @property
    def end(self) -> float:
        return self.start + self.duration

    @abstractmethod
    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        """Draw the effect `progress` of the way through, from 0 to 1."""


def paint_effects(canvas: Canvas, art: Art, effects: Sequence[Effect], time: float) -> None:
    for effect in effects:
        if effect.start < time < effect.end:
            with canvas.saved():
                effect.paint(canvas, art, (time - effect.start) / effect.duration)


@cached_image
def round_glow(stops: GradientStops, side: int = _LIGHT_PIXELS) -> Image:
    """A radial gradient as an image: stretching that is far faster than filling a large gradient."""
    image = new_image(side, side)
    with image.canvas() as canvas:
        canvas.draw_rect(Rect(0, 0, side, side), RadialGradient(Vec2(side / 2, side / 2), side / 2, stops))
    return image


@dataclass
class Beam(Effect):
    """A streak of light that shoots from `origin` to `target` and thins away."""

    origin: Vec2
    target: Vec2
    width: float
    color: Color

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        color, way = self.color, self.target - self.origin
        light = round_glow(((0, CREAM), (0.2, CREAM), (0.4, with_opacity(color, 0.85)), (1, with_opacity(color, 0))))
        length, half = math.hypot(*way) * min(1, progress * 3), self.width * 0.6 * (1 - progress**2)
        middle = _LIGHT_PIXELS // 2
        canvas.set_antialiasing(False)
        canvas.translate(*self.origin)
        canvas.rotate(math.degrees(math.atan2(way.y, way.x)))
        tail, body, head = (-half, half, 0, middle), (0, length, middle, 1), (length, half, middle, middle)
        for x, width, source_x, source_width in (tail, body, head):
            source = Rect(source_x, 0, source_width, _LIGHT_PIXELS)
            canvas.draw_image(light, Rect(x, -half, width, 2 * half), source, smooth=False)


@cached_image
def _shockwave_image(color: Color, side: int) -> Image:
    """Waves that go off together are stretched once for all."""
    stops = ((0, CREAM, 1), (0.35, color, 0.85), (0.72, color, 0.75), (0.9, CREAM, 0.85), (1, color, 0))
    ring = round_glow(tuple((place, with_opacity(paint, opacity)) for place, paint, opacity in stops))
    return ring.scaled(side, side, smooth=False)


@dataclass
class Shockwave(Effect):
    """A ball of light that swells to `radius` and fades."""

    center: Vec2
    radius: float
    color: Color

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        with SpriteBatch(canvas, 2 * self.radius * ease_out(progress)) as batch:
            batch.draw(_shockwave_image(self.color, batch.side // 8 * 8 + 8), *self.center, opacity=1 - progress**2)


@cached_image
def text_image(text: str, size: int, color: Color) -> Image:
    """Outlined by copying it round a circle: stroking a line of large letters takes most of a frame."""
    font, rim = bold(size), max(1, round(size / 8))
    width = math.ceil(min(text_width(text, font), _WIDEST_TEXT)) + 2 * rim
    height = math.ceil(font_metrics(font).height) + 2 * rim
    shadow, image, whole = new_image(width, height), new_image(width, height), Rect(0, 0, width, height)
    with shadow.canvas() as canvas:
        draw_line(canvas, whole, text, font, INK)
    with image.canvas() as canvas:
        for step in range(_OUTLINE_COPIES):
            angle = step * math.tau / _OUTLINE_COPIES
            canvas.blit(shadow, round(rim * math.cos(angle)), round(rim * math.sin(angle)))
        draw_line(canvas, whole, text, font, color)
    return image


@dataclass
class FloatingText(Effect):
    """Words that pop up, rise and fade."""

    center: Vec2
    text: str
    size: float
    color: Color = CREAM
    rises: bool = True

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        rise = self.size * ease_out(progress) if self.rises and not MOTION.reduced else 0
        scale = 1 if MOTION.reduced else min(1, 0.5 + progress * 5)
        with SpriteBatch(canvas, self.size) as batch:
            words = text_image(self.text, batch.side, self.color)
            batch.draw(words, self.center.x, self.center.y - rise, scale, min(1, 4 * (1 - progress)))
