"""Bubbles that pop or fall, and prizes on their way to a counter."""

from collections.abc import Callable
from dataclasses import dataclass

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, draw_stars
from ofrenda.theme.art import Art
from ofrenda.view.effects import Effect


@dataclass
class Popping(Effect):
    """An effect: bubbles swell and vanish, each at its own moment, given as a share of the duration."""

    pictures: BubbleArt
    bubbles: list[tuple[str, Vec2, float]]

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        with SpriteBatch(canvas, BUBBLE) as batch:
            for token, at, moment in self.bubbles:
                burst = max(0, (progress - moment) * 2.5)
                if burst < 1:
                    batch.draw(self.pictures.image(token, batch.side), at.x, at.y, 1 + 0.45 * burst, 1 - burst**2)


@dataclass
class Falling(Effect):
    """An effect: bubbles that were cut off fall out of the field."""

    pictures: BubbleArt
    bubbles: list[tuple[str, Vec2]]

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        with SpriteBatch(canvas, BUBBLE) as batch:
            for index, (token, at) in enumerate(self.bubbles):
                drift = index * 0.618 % 1 - 0.5
                x, y = at.x + drift * BUBBLE * progress, at.y + BUBBLE * (11 + 4 * drift) * progress**2
                batch.draw(self.pictures.image(token, batch.side), x, y, opacity=min(1, 3 * (1 - progress)))


@dataclass
class PrizeFlight(Effect):
    """The base of the effects in which something flies from the field to a counter."""

    token: str
    origin: Vec2
    target: Callable[[], Vec2]
    """Asked at each frame: the window may be resized on the way."""

    def place(self, progress: float) -> tuple[Vec2, float]:
        """Where it is, and how high on its arc, from 0 to 1."""
        arc = progress * (1 - progress) * 4
        return self.origin + (self.target() - self.origin) * progress**2 - Vec2(0, BUBBLE * arc), arc


@dataclass
class GemFlight(PrizeFlight):
    """An effect: a collected gem flies to the counter."""

    value: int

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        at, arc = self.place(progress)
        with SpriteBatch(canvas, BUBBLE) as batch:
            draw_stars(batch, art, self.token, at, progress * 10, 1 + 0.8 * arc)


@dataclass
class GoalFlight(PrizeFlight):
    """An effect: a special bubble that a goal counts flies to that goal."""

    pictures: BubbleArt

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        at, arc = self.place(progress)
        with SpriteBatch(canvas, BUBBLE) as batch:
            batch.draw(self.pictures.icon(self.token, batch.side), at.x, at.y, 1 + 0.5 * arc)
