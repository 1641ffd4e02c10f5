"""The Catrina and the mariachi, who watch the board and react to it."""

import math
from typing import Literal, NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS, PINK
from ofrenda.view.effects import MOTION

Mood = Literal["calm", "nod", "gasp", "cheer", "sigh", "dance"]

_SECONDS: dict[Mood, float] = {"calm": 1, "nod": 0.5, "gasp": 1, "cheer": 1.3, "sigh": 0.9, "dance": 3}


class Reaction(NamedTuple):
    """A mood that the calaveras take on at some time."""

    time: float
    mood: Mood
    strength: float = 1


class Pose(NamedTuple):
    """The pose of a calavera. Lengths are shares of the figure's height."""

    hop: float = 0
    tilt: float = 0
    jaw: float = 0
    arms: float = 0
    """From 0, lowered, to 1."""


def pose(reaction: Reaction, time: float) -> Pose:
    since = time - reaction.time
    left = min(1, 3 * (1 - since / _SECONDS[reaction.mood]))
    if left <= 0:
        return Pose() if MOTION.reduced else Pose(hop=0.008 * math.sin(time * 2.2))
    if MOTION.reduced:
        jaw = 0.04 if reaction.mood in ("gasp", "cheer", "dance") else 0
        return Pose(jaw=jaw, arms=1 if reaction.mood in ("cheer", "dance") else 0)
    beat, rise = math.sin(since * 13), min(1, since * 8) * left
    if reaction.mood == "nod":
        return Pose(
            -0.03 * abs(beat) * left * reaction.strength, 0, 0.02 * abs(beat) * left, 0.3 * rise * reaction.strength
        )
    if reaction.mood == "gasp":
        return Pose(0.04 * rise, -7 * rise, 0.06 * rise)
    if reaction.mood == "sigh":
        return Pose(-0.03 * rise, 8 * beat * left)
    hop = 0.07 * min(reaction.strength, 2) * abs(beat) * left
    return Pose(hop, 11 * math.sin(since * 6.5) * left, 0.055 * abs(math.sin(since * 17)) * left, rise + 0.15 * beat)


def paint(canvas: Canvas, art: Art, feet: tuple[Vec2, Vec2], size: float, reaction: Reaction, time: float) -> None:
    """Both figures, `size` tall, each standing on one of `feet`."""
    hop, tilt, jaw, arms = pose(reaction, time)
    with SpriteBatch(canvas, size) as batch:
        for who, foot, side, color in zip(
            ("catrina", "mariachi"), feet, (-1, 1), (PIECE_COLORS["b"], PINK), strict=True
        ):
            x, y = foot.x, foot.y - size / 2
            batch.draw(art.image(f"calaveras/{who}_body", batch.side), x, y)
            for part, drop in (("jaw", jaw), (f"{who}_head", 0)):
                picture = art.image(f"calaveras/{part}", batch.side)
                batch.draw(picture, x, y + (drop - hop) * size, angle=tilt * side)
            maraca = art.image("calaveras/maraca", max(1, round(batch.side * 0.4)), color)
            lift = min(arms, 1.2)
            at = x + side * (0.3 + 0.1 * lift) * size, y + (0.3 - 0.16 * lift) * size
            batch.draw(maraca, *at, angle=side * 30 * lift)
