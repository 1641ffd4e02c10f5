"""What plays round a special while it waits: a flame, sparks, petals or smoke."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.kinds.board.model.tokens import COLORS, parse_piece
from ofrenda.kinds.board.view.blocker_tokens import is_blocker
from ofrenda.kinds.board.view.pieces import CELL, Sprite, special_art
from ofrenda.theme.art import Art
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda.view.effects import MOTION


class IdleParticle(NamedTuple):
    """One particle of an idle animation. Lengths are in cells, from the special's centre."""

    picture: str
    size: float
    x: float
    y: float
    opacity: float = 1
    scale: float = 1
    angle: float = 0
    color: str = ""


def _flame(wick: tuple[float, float], time: float) -> Iterator[IdleParticle]:
    flicker = math.sin(time * 13) * 0.6 + math.sin(time * 23 + 1) * 0.4
    sway, scale = 11 * math.sin(time * 5.3) + 4 * flicker, 0.9 + 0.1 * flicker
    yield IdleParticle("glow", 0.6, wick[0], wick[1] - 0.14, 0.45 + 0.2 * flicker, color="#ffb43c")
    yield IdleParticle("flame", 0.42, wick[0] + sway * 0.003, wick[1] - 0.19 * scale, 1, scale, sway)


def _sparks(wick: tuple[float, float], time: float) -> Iterator[IdleParticle]:
    yield from _flame(wick, time)
    for index in range(5):
        turn, age = divmod(time * 1.5 + index / 5, 1)
        way = math.sin(turn * 12.9 + index * 2.4)
        yield IdleParticle(
            "spark", 0.2, wick[0] + 0.55 * way * age, wick[1] - 0.15 - 0.9 * age + age**2, min(1, 3 * (1 - age))
        )


def _petals(wick: tuple[float, float], time: float) -> Iterator[IdleParticle]:
    for index in range(5):
        age = (time * 0.35 + index / 5) % 1
        x = 0.36 * math.sin(index * 2.5) + 0.12 * math.sin(time * 2 + index)
        yield IdleParticle(
            "petal", 0.21, x, 0.45 - 1.1 * age, min(1, 2.5 * math.sin(age * math.pi)), 1, 70 * time + 70 * index
        )


def _smoke(wick: tuple[float, float], time: float) -> Iterator[IdleParticle]:
    for index, letter in enumerate(COLORS):
        age = (time * 0.45 + index / len(COLORS)) % 1
        x = (0.08 + 0.3 * age) * math.sin(index * 2.2 + time * 1.3)
        yield IdleParticle("smoke", 0.5, x, -0.12 - 0.62 * age, math.sin(age * math.pi), color=PIECE_COLORS[letter])


_IDLES = {"flame": _flame, "sparks": _sparks, "petals": _petals, "smoke": _smoke}


@lru_cache(maxsize=64)
def _wick(art: Art, special: str) -> tuple[float, float]:
    """Where a flame stands: at the foot of the drawing's `wick` element, or else near its top."""
    area = art.element(special_art(art, special), "wick")
    return (area.center.x / 100 - 0.5, area.bottom / 100 - 0.5) if area else (0, -0.3)


def paint(canvas: Canvas, art: Art, sprites: Sequence[Sprite], idles: Mapping[str, str], time: float) -> None:
    """`idles` names the animation of each special."""
    with SpriteBatch(canvas, CELL) as batch:
        for sprite in sprites:
            piece = None if is_blocker(sprite.token) else parse_piece(sprite.token)
            if not (piece and piece.special and sprite.opacity > 0 and sprite.scale == 1 and not sprite.angle):
                continue
            if motes := _IDLES.get(idles.get(piece.special, "")):
                # Each colour and column keeps its own time, and a falling special does not lose it.
                own_time = 0 if MOTION.reduced else time + 1.7 * (piece.color or 0) + 0.37 * sprite.x
                for mote in motes(_wick(art, piece.special), own_time):
                    side = max(1, round(batch.side * mote.size))
                    picture = art.image(f"particles/{mote.picture}", side, mote.color)
                    x, y = (sprite.x + 0.5 + mote.x) * CELL, (sprite.y + 0.5 + mote.y) * CELL
                    batch.draw(picture, x, y, mote.scale, mote.opacity * sprite.opacity, mote.angle)
