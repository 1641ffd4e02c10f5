"""How one piece moves, as a function of time."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ofrenda.kinds.board.view.pieces import Sprite
from ofrenda.view.effects import MOTION, ease_out

Point = tuple[float, float]
Style = Callable[[Sprite, Point, float], Sprite]
"""(the piece where it begins, where it is bound, progress from 0 to 1) → the piece to draw."""


class Motion(NamedTuple):
    """A tween of one piece."""

    sprite: Sprite
    target: Point
    start: float
    duration: float
    style: Style
    shown_from: float = -math.inf
    shown_until: float = math.inf

    @property
    def end(self) -> float:
        return self.start + self.duration

    def at(self, time: float) -> Sprite:
        if not self.shown_from <= time < self.shown_until:
            return self.sprite._replace(opacity=0)
        return self.style(self.sprite, self.target, min(max((time - self.start) / self.duration, 0), 1))


def _along(sprite: Sprite, target: Point, share: float) -> Sprite:
    return sprite._replace(x=sprite.x + (target[0] - sprite.x) * share, y=sprite.y + (target[1] - sprite.y) * share)


def ease_in_out(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def slide(sprite: Sprite, target: Point, progress: float) -> Sprite:
    return _along(sprite, target, ease_in_out(progress))


def bounce_back(sprite: Sprite, target: Point, progress: float) -> Sprite:
    return _along(sprite, target, 0.6 * math.sin(progress * math.pi))


def knock(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Bump twice against a wall."""
    return _along(sprite, target, 0.12 * abs(math.sin(progress * math.tau)))


def nudge(sprite: Sprite, target: Point, progress: float) -> Sprite:
    return sprite if MOTION.reduced else _along(sprite, target, 0.16 * math.sin(progress * math.tau) ** 2)


def depart(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Hop, and sink through an exit."""
    return _along(sprite, target, progress * (2.4 * progress - 1.4))._replace(opacity=min(1, 3 * (1 - progress)))


def vanish(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Swell, then shrink away, towards the special that the match makes if there is one."""
    scale = 1 + progress if progress < 0.25 else 1.25 * (1 - progress) / 0.75
    return _along(sprite, target, progress**2)._replace(scale=scale)


def charge(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Swell and tremble, just before firing."""
    return sprite._replace(
        scale=1 + 0.4 * progress, angle=0 if MOTION.reduced else 9 * progress * math.sin(progress * 22)
    )


def appear(sprite: Sprite, target: Point, progress: float) -> Sprite:
    eased = ease_out(progress)
    if MOTION.reduced or progress == 1:
        return sprite._replace(opacity=eased)
    return sprite._replace(scale=eased + 0.45 * math.sin(progress * math.pi), angle=-300 * (1 - eased))


def flinch(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Jolt under a hit, and settle."""
    if MOTION.reduced or progress == 1:
        return sprite
    left = 1 - progress
    return sprite._replace(x=sprite.x + 0.07 * left * math.sin(progress * 20), scale=1 + 0.1 * left)


def throb(sprite: Sprite, target: Point, progress: float) -> Sprite:
    return sprite if MOTION.reduced or progress == 1 else sprite._replace(scale=1 + 0.18 * math.sin(progress * math.pi))


def fade(sprite: Sprite, target: Point, progress: float) -> Sprite:
    return sprite._replace(opacity=1 - progress, scale=1 if MOTION.reduced else 1 + 0.15 * progress)


def sprout(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Creep out of another cell, growing on the way."""
    eased = ease_out(progress)
    return _along(sprite, target, eased)._replace(scale=0.3 + 0.7 * eased, opacity=min(1, 4 * progress))


def throw(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Fly in an arc, growing on the way."""
    flying = _along(sprite, target, progress)._replace(scale=min(1, 0.4 + progress))
    return flying if MOTION.reduced else flying._replace(y=flying.y - 3.2 * progress * (1 - progress))


def rise(sprite: Sprite, target: Point, progress: float) -> Sprite:
    """Come up out of the floor, hang for a moment, and float away."""
    sprite = sprite._replace(opacity=min(1, 6 * progress, 4 * (1 - progress)))
    if MOTION.reduced:
        return sprite
    leaving = max(0, progress - 0.6) / 0.4
    return sprite._replace(y=sprite.y - 1.2 * leaving**2, scale=1 + 0.2 * ease_out(progress) - 0.6 * leaving**2)
