"""The large shapes that an effect can draw. A row of the effects table picks one, and gives it colours and time."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import LinearGradient, with_opacity
from ofrenda.kinds.board.view.pieces import CELL, centre
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM
from ofrenda.view.effects import Beam, Effect, Shockwave, ease_out

_SHORTEST_LINE = 3
_MAX_RAYS = 30
_SUNBEAMS = 18


class Strike(NamedTuple):
    """One hit for an effect to show: where it starts, and when it reaches each other cell."""

    at: Cell
    time: float
    reached: Mapping[Cell, float]
    """When it reaches each cell."""
    colors: tuple[str, ...]
    seconds: float
    strength: float
    """1, or more as the multiplier grows."""

    @property
    def radius(self) -> float:
        return max((math.dist(self.at, cell) for cell in self.reached), default=0)

    @property
    def duration(self) -> float:
        return max(self.reached.values(), default=self.time) - self.time + self.seconds

    def color(self, index: int) -> str:
        return self.colors[index % len(self.colors)]

    def ages(self, progress: float, seconds: float) -> Iterator[tuple[Cell, float]]:
        """The cells reached less than `seconds` ago, each with its age from 0 to 1."""
        now = self.time + progress * self.duration
        return ((cell, (now - time) / seconds) for cell, time in self.reached.items() if 0 < now - time < seconds)


SpritePose = tuple[float, float, float, float, float]
"""Column, row, scale, opacity and angle."""


@dataclass
class SpriteGroup(Effect):
    """Copies of one picture, `size` cells wide, wherever `poses` puts them as the effect goes from 0 to 1."""

    picture: str
    size: float
    poses: Callable[[float], Iterable[SpritePose]]
    color: str = ""

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        with SpriteBatch(canvas, self.size * CELL) as batch:
            sprite = art.image(self.picture, batch.side, self.color)
            for x, y, scale, opacity, angle in self.poses(progress):
                batch.draw(sprite, (x + 0.5) * CELL, (y + 0.5) * CELL, scale, min(opacity, 1), angle)


@dataclass
class Sunburst(Effect):
    """An effect: turning rays of light."""

    centre: Vec2
    radius: float
    colors: tuple[str, ...]

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        canvas.set_antialiasing(False)
        canvas.translate(*self.centre)
        canvas.rotate(50 * progress)
        canvas.scale(self.radius * ease_out(min(1, 2 * progress)))
        for index in range(_SUNBEAMS):
            color, length = self.colors[index % len(self.colors)], 0.9 + 0.1 * math.sin(14 * progress + 2.4 * index)
            shades = ((0.05, CREAM, 1), (0.3, color, 0.95), (0.6, color, 0.7), (1, color, 0))
            stops = tuple((place, with_opacity(paint, opacity * _fade(progress))) for place, paint, opacity in shades)
            light = LinearGradient(Vec2(), Vec2(length, 0), stops)
            canvas.draw_polygon([Vec2(), Vec2(length, 0.1), Vec2(length, -0.1)], light)
            canvas.rotate(360 / _SUNBEAMS)


def _ring(at: Cell, radius: float, count: int, turn: float) -> Callable[[float], Iterator[SpritePose]]:
    """`count` things that fly outwards from `at`, and by `turn` radians round it."""

    def poses(progress: float) -> Iterator[SpritePose]:
        far = radius * ease_out(progress)
        for index in range(count):
            angle = index * math.tau / count + turn * progress
            yield at[0] + far * math.cos(angle), at[1] + far * math.sin(angle), 1, _fade(progress), 0

    return poses


def _fade(progress: float) -> float:
    return min(1, 2.5 * (1 - progress))


def _swell(progress: float) -> float:
    return min(1, ease_out(min(1, 3 * progress)) * 1.02)


def _lines(strike: Strike) -> Iterator[tuple[Cell, Cell]]:
    """From beside the special to both ends of each row and column that is hit along most of its length."""
    for along in (0, 1):
        lines: dict[int, list[int]] = defaultdict(list)
        for cell in strike.reached:
            lines[cell[1 - along]].append(cell[along])
        longest = max(map(len, lines.values()), default=0)
        for across, hit in lines.items():
            if len(hit) >= max(_SHORTEST_LINE, 0.6 * longest) and abs(across - strike.at[1 - along]) <= 1:
                for end in {min(hit), max(hit)} - {strike.at[along]}:
                    yield ((across, strike.at[1]), (across, end)) if along else ((strike.at[0], across), (end, across))


def glow(strike: Strike) -> Iterator[Effect]:
    def poses(progress: float) -> Iterator[SpritePose]:
        return ((*cell, 1, math.sin(age * math.pi), 0) for cell, age in strike.ages(progress, strike.seconds))

    yield SpriteGroup(strike.time, strike.duration, "particles/glow", 1.4, poses, strike.color(0))


def beams(strike: Strike) -> Iterator[Effect]:
    for start, end in _lines(strike):
        color = strike.color(start != strike.at)
        line = centre(start), centre(end)
        yield Beam(strike.time, strike.duration * 0.65, *line, CELL * strike.strength**0.5, color)


def _burst(strike: Strike, picture: str, size: float) -> Iterator[Effect]:
    radius, seconds = min(strike.radius, 4) + 0.2 * strike.strength + 0.4, strike.duration * 0.65
    yield Shockwave(strike.time, seconds * 0.7, centre(strike.at), radius * CELL, strike.color(0))
    yield SpriteGroup(strike.time, seconds, picture, size, _ring(strike.at, max(radius * 0.7, 0.9), 9, 0.5))


def flash(strike: Strike) -> Iterator[Effect]:
    return _burst(strike, "particles/spark", 0.35)


def fireball(strike: Strike) -> Iterator[Effect]:
    return _burst(strike, "particles/flame", 1.25)


def rays(strike: Strike) -> Iterator[Effect]:
    for index, cell in enumerate(list(strike.reached)[:: len(strike.reached) // _MAX_RAYS + 1]):
        line = centre(strike.at), centre(cell)
        yield Beam(strike.time, strike.duration / 2, *line, CELL * 0.3 * strike.strength**0.5, strike.color(index))


def wildfire(strike: Strike) -> Iterator[Effect]:
    def poses(progress: float) -> Iterator[SpritePose]:
        for (x, y), age in strike.ages(progress, strike.seconds):
            scale = _swell(age) * (0.88 + 0.12 * math.sin(age * 24 + 2.1 * x + 3.7 * y))
            yield x, y + 0.45 - 0.9 * scale - age**4, scale, _fade(age), 0

    yield from glow(strike)
    yield SpriteGroup(strike.time, strike.duration, "particles/flame", 2.1, poses)


def path(strike: Strike) -> Iterator[Effect]:
    lines = list(_lines(strike)) or [(strike.at, cell) for cell in list(strike.reached)[:6] if cell != strike.at]

    def strand(phase: float) -> Callable[[float], Iterator[SpritePose]]:
        def poses(progress: float) -> Iterator[SpritePose]:
            for (x, y), end in lines:
                length = math.dist((x, y), end)
                dx, dy = (end[0] - x) / length, (end[1] - y) / length
                for step in range(int(min(1, 3 * progress) * (length + 0.5) * 4)):
                    far, side = step / 4, 0.42 * math.sin(step * 0.62 - progress * 9 + phase)
                    yield x + dx * far - dy * side, y + dy * far + dx * side, 1, _fade(progress), 0

        return poses

    yield from glow(strike)
    yield SpriteGroup(strike.time, strike.duration, "particles/petal", 0.45, strand(math.pi))
    yield SpriteGroup(strike.time, strike.duration, "particles/marigold", 0.45, strand(0))


def sunburst(strike: Strike) -> Iterator[Effect]:
    yield Sunburst(strike.time, strike.duration, centre(strike.at), CELL * 5, strike.colors)
    yield SpriteGroup(strike.time, strike.duration, "particles/spark", 0.6, _ring(strike.at, 3.6, _SUNBEAMS, -1))
    yield SpriteGroup(strike.time, strike.duration, "particles/spark", 2.6, _ring(strike.at, 0, 1, 0))


def rings(strike: Strike) -> Iterator[Effect]:
    """Two fireworks, one after the other."""
    for index, radius in enumerate((4.2, 2.8)):
        start, color = strike.time + 0.24 * index, strike.color(index)
        yield Shockwave(start, 0.35, centre(strike.at), CELL * 2, color)
        yield SpriteGroup(
            start, strike.seconds, "particles/glow", 1.1, _ring(strike.at, radius, round(radius * 11), 0), color
        )
        yield SpriteGroup(
            start, strike.seconds, "particles/spark", 0.7, _ring(strike.at, radius, 16, 0.6 - 1.2 * index)
        )


def flower(strike: Strike) -> Iterator[Effect]:
    def poses(progress: float) -> list[SpritePose]:
        return [(*strike.at, _swell(progress), _fade(progress), 90 * progress)]

    yield from glow(strike)
    yield SpriteGroup(strike.time, strike.duration, "particles/fire_flower", 5, poses)


def rain(strike: Strike) -> Iterator[Effect]:
    """Each candle lands as its cell is reached."""
    seconds, height = 0.45, 3
    early = strike._replace(time=strike.time - seconds, reached={c: t - seconds for c, t in strike.reached.items()})

    def poses(progress: float) -> Iterator[SpritePose]:
        return ((x, y - height * (1 - age), 1, 4 * age, 0) for (x, y), age in early.ages(progress, seconds))

    for index, ((x, y), time) in enumerate(list(early.reached.items())[:_MAX_RAYS]):
        line = centre((x, y - height)), centre((x, y))
        yield Beam(time + seconds / 2, 2 * seconds, *line, CELL * 0.3, strike.color(index))
    yield SpriteGroup(early.time, early.duration, "particles/candle", 1.1, poses)


def garden(strike: Strike) -> Iterator[Effect]:
    def poses(progress: float) -> Iterator[SpritePose]:
        return ((*cell, _swell(age), _fade(age), 0) for cell, age in strike.ages(progress, strike.seconds))

    yield from glow(strike)
    yield SpriteGroup(strike.time, strike.duration, "particles/marigold", 1.2, poses)


def spiral(strike: Strike) -> Iterator[Effect]:
    def arm(turn: float, every: int) -> Callable[[float], Iterator[SpritePose]]:
        def poses(progress: float) -> Iterator[SpritePose]:
            for step in range(0, int(34 * min(1, 2.5 * progress)), every):
                angle, far = turn + math.sqrt(step) * 1.35 - 3 * progress, 0.3 + step / 9
                x, y = strike.at[0] + far * math.cos(angle), strike.at[1] + far * math.sin(angle)
                yield x, y, 1, _fade(progress), 0

        return poses

    for index in range(2):
        poses = arm(index * math.pi, 1)
        yield SpriteGroup(strike.time, strike.duration, "particles/smoke", 1.35, poses, strike.color(index))
        yield SpriteGroup(strike.time, strike.duration, "particles/marigold", 0.5, arm(index * math.pi, 3))


def altar(strike: Strike) -> Iterator[Effect]:
    columns, rows = zip(*strike.reached, strict=True)
    x, y = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2

    def skull(progress: float) -> list[SpritePose]:
        return [(x, y, _swell(progress), _fade(progress), 0)]

    def halo(progress: float) -> Iterator[SpritePose]:
        for index in range(14):
            angle, far = index * math.tau / 14 + progress, 3.3 * _swell(progress)
            yield x + far * math.cos(angle), y + far * math.sin(angle), 1, _fade(progress), 0

    yield SpriteGroup(strike.time, strike.duration, "particles/candle", 1.2, halo)
    yield SpriteGroup(strike.time, strike.duration, "particles/calavera", 4.6, skull, strike.color(0))


LIGHTS: dict[str, Callable[[Strike], Iterator[Effect]]] = {
    light.__name__: light
    for light in (
        glow,
        flash,
        beams,
        fireball,
        rays,
        wildfire,
        path,
        sunburst,
        rings,
        flower,
        rain,
        garden,
        spiral,
        altar,
    )
}
