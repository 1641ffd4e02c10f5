"""Particles, thrown and drawn by the hundred."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Canvas, Image
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.image_cache import cached_image
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Color
from ofrenda.theme.art import Art
from ofrenda.view.effects import MOTION, Effect

_TURNS = 16
_SIZES = (0.55, 0.75, 1)
_LARGEST_PARTICLE = 160


@dataclass(frozen=True)
class ParticleStyle:
    """How a kind of particle looks and flies. Lengths are in units of the cell or tile that throws it."""

    art: str
    """The name of a picture, or of one in `particles/`."""
    count: int
    reach: float
    size: float
    fall: float
    seconds: float


@cached_image
def _atlas(art: Art, name: str, side: int, color: Color) -> Image:
    """A particle at each of its sizes, in rows, and each of its turns, in columns."""
    atlas = new_image(side * _TURNS, side * len(_SIZES))
    with atlas.canvas() as canvas:
        for row, size in enumerate(_SIZES):
            sprite = art.image(name, max(1, round(side * size * 0.9)), color)
            middle = round(side * size) / 2
            for turn in range(_TURNS):
                with canvas.saved():
                    canvas.translate(turn * side + middle, row * side + middle)
                    canvas.rotate(turn * 360 / _TURNS)
                    canvas.draw_image(sprite, Rect.around((0, 0), sprite.width))
    return atlas


class Particles(Effect):
    """Particles of one style, thrown from each of `origins`, which are (x, y, when).

    They are copied pixel for pixel from an atlas, which is several times faster than turning and scaling each.
    """

    def __init__(
        self, style: ParticleStyle, origins: Sequence[tuple[float, float, float]], unit: float, color: Color = ""
    ) -> None:
        thrown = np.repeat(np.array(origins), style.count, axis=0)
        super().__init__(thrown[:, 2].min(), np.ptp(thrown[:, 2]) + style.seconds)
        self._style, self._unit, self._color = style, unit, color
        self._origin, self._born = thrown[:, :2], thrown[:, 2]
        # Not the rules' generator: drawing must not change play.
        rng = np.random.default_rng([int(abs(thrown.sum()) * 1000), *style.art.encode()])
        angle, speed, spin, size = rng.random((4, len(thrown)))
        reach = (0.25 + 0.75 * speed) * style.reach * unit
        self._travel = np.column_stack((np.cos(angle * 2 * np.pi) * reach, np.sin(angle * 2 * np.pi) * reach))
        self._spin = (spin - 0.5) * 1.5 * _TURNS * (0.15 if style.fall < 0 else 1)  # what rises stays upright
        self._size = (size * len(_SIZES)).astype(int)

    def absorb(self, other: "Particles", now: float) -> None:
        """Take over particles of the same style, and drop the spent ones: one large effect is cheaper than many."""
        live, end = self._born + self._style.seconds > now, max(self.end, other.end)
        for name in ("_origin", "_born", "_travel", "_spin", "_size"):
            setattr(self, name, np.concatenate((getattr(self, name)[live], getattr(other, name))))
        self.start = float(self._born.min())
        self.duration = end - self.start

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        style = self._style
        age = (self.start + progress * self.duration - self._born) / style.seconds
        alive = (age > 0) & (age < 1)
        if MOTION.reduced:
            alive &= np.arange(len(age)) % 4 == 0
        age, size = age[alive], self._size[alive]
        if not len(age):
            return
        flown = np.full_like(age, 0.1) if MOTION.reduced else age
        at = self._origin[alive] + self._travel[alive] * (1 - (1 - flown[:, None]) ** 3)
        at[:, 1] += style.fall * self._unit * flown**2
        with SpriteBatch(canvas, style.size * self._unit * 1.25) as batch:
            (zoom, dx, dy), side = batch.to_pixels, min(batch.side + batch.side % 2, _LARGEST_PARTICLE)
            sides = np.round(np.array(_SIZES) * side)[size]
            corners = np.round(at * zoom + (dx, dy)) - sides[:, None] // 2
            turns = np.round(self._spin[alive] * flown) % _TURNS
            parts = np.column_stack((corners, turns * side, size * side, sides, sides, np.minimum(1, 2.2 * (1 - age))))
            name = style.art if style.art in art.names else f"particles/{style.art}"
            canvas.blit_many(_atlas(art, name, side, self._color), parts)
