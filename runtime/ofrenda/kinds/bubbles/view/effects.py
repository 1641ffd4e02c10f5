"""Bubbles that pop or fall, and gems on their way to the counter."""

from collections.abc import Callable
from dataclasses import dataclass

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, bubble_image, draw_stars
from ofrenda.theme.art import Art
from ofrenda.view.effects import Effect


@dataclass
class Popping(Effect):
    """An effect: bubbles swell and vanish, each at its own moment, given as a share of the duration."""

    bubbles: list[tuple[str, Vec2, float]]

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        with SpriteBatch(canvas, BUBBLE) as batch:
            for token, at, moment in self.bubbles:
                burst = max(0, (progress - moment) * 2.5)
                if burst < 1:
                    batch.draw(bubble_image(art, token, batch.side), at.x, at.y, 1 + 0.45 * burst, 1 - burst**2)


@dataclass
class Falling(Effect):
    """An effect: bubbles that were cut off fall out of the field."""

    bubbles: list[tuple[str, Vec2]]

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        with SpriteBatch(canvas, BUBBLE) as batch:
            for index, (token, at) in enumerate(self.bubbles):
                drift = index * 0.618 % 1 - 0.5
                x, y = at.x + drift * BUBBLE * progress, at.y + BUBBLE * (11 + 4 * drift) * progress**2
                batch.draw(bubble_image(art, token, batch.side), x, y, opacity=min(1, 3 * (1 - progress)))


@dataclass
class GemFlight(Effect):
    """An effect: a collected gem flies to the counter."""

    token: str
    value: int
    origin: Vec2
    target: Callable[[], Vec2]
    """Asked at each frame: the window may be resized on the way."""

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        arc = progress * (1 - progress) * 4
        at = self.origin + (self.target() - self.origin) * progress**2 - Vec2(0, BUBBLE * arc)
        with SpriteBatch(canvas, BUBBLE) as batch:
            draw_stars(batch, art, self.token, at, progress * 10, 1 + 0.8 * arc)
