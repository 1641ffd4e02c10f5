"""How boosters look: their pictures, and their way onto the board."""

import math
from collections.abc import Iterable

from ofrenda.graphics.backend import new_image
from ofrenda.graphics.canvas import Image
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.image_cache import cached_image
from ofrenda.i18n import trn
from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.view.lights import SpriteGroup, SpritePose
from ofrenda.kinds.board.view.motions import Point, ease_in_out
from ofrenda.kinds.board.view.pieces import special_art
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, PINK
from ofrenda.view.effects import MOTION, Effect, ease_out
from ofrenda.view.hud import outlined_text

SWING_SECONDS = 0.42
CARRY_SECONDS = 0.4

_STAND_INS = {"hit": "hammer", "swap": "glove", "shuffle": "shuffle", "extend": "extra_moves"}
_LINGER_SECONDS = 0.25


def booster_art(art: Art, booster: BoosterRow) -> str:
    """The name of its picture. Until a theme gives it one, that of its action or of the special that it makes."""
    if (own := f"boosters/{booster.id}") in art.names:
        return own
    if booster.action in _STAND_INS:
        return f"boosters/{_STAND_INS[booster.action]}"
    return special_art(art, booster.makes)


def booster_image(art: Art, booster: BoosterRow, side: int) -> Image:
    """One that borrows a picture wears its initial, to tell it apart."""
    name = booster_art(art, booster)
    return _lettered(art, name, "" if name == f"boosters/{booster.id}" else booster.title[:1].upper(), side)


@cached_image
def _lettered(art: Art, name: str, letter: str, side: int) -> Image:
    picture = new_image(side, side)
    with picture.canvas() as canvas:
        canvas.blit(art.image(name, side, PINK), 0, 0)
        if letter:
            outlined_text(canvas, Vec2(0.2, 0.2) * side, letter, side * 0.36, CREAM)
    return picture


def more_text(count: int, *, is_timed: bool) -> str:
    if is_timed:
        return trn("{n} more second", "{n} more seconds", count)
    return trn("{n} more move", "{n} more moves", count)


def extension_text(booster: BoosterRow, *, is_timed: bool) -> str:
    """What a booster that adds moves or time gives on such a board."""
    return more_text(booster.seconds if is_timed else booster.moves, is_timed=is_timed)


def swing(picture: str, at: Point, time: float) -> Effect:
    """The picture is raised beside `at`, and comes down on it `SWING_SECONDS` after `time`."""
    duration = SWING_SECONDS + _LINGER_SECONDS
    impact = SWING_SECONDS / duration

    def poses(progress: float) -> Iterable[SpritePose]:
        swung = min(1, progress / impact)
        angle = 25 * math.sin(swung * math.pi) - 95 * swung**4
        opacity = min(6 * progress, (1 - progress) / (1 - impact))
        # It turns about its handle, which lies below and to the right of the cell.
        turn = math.radians(-95 if MOTION.reduced else angle)
        return [
            (
                at[0] + 0.95 + 0.75 * math.sin(turn),
                at[1] - 0.1 - 0.75 * math.cos(turn),
                1,
                opacity,
                math.degrees(turn) - 38,
            )
        ]

    return SpriteGroup(time, duration, picture, 1.6, poses, PINK)


def carry(picture: str, start: Point, end: Point, time: float) -> Effect:
    """The picture goes with a piece from `start` to `end`."""
    duration = CARRY_SECONDS + _LINGER_SECONDS

    def poses(progress: float) -> Iterable[SpritePose]:
        share = ease_in_out(min(1, progress * duration / CARRY_SECONDS))
        x, y = (one + (other - one) * share for one, other in zip(start, end, strict=True))
        return [(x + 0.25, y + 0.45, 1, min(10 * progress, 3 * (1 - progress)), 0)]

    return SpriteGroup(time, duration, picture, 1.1, poses, PINK)


def pop_up(picture: str, at: Point, time: float) -> Effect:
    """The picture swells at `at`, and fades."""

    def poses(progress: float) -> Iterable[SpritePose]:
        scale = 1 if MOTION.reduced else ease_out(min(1, 2.5 * progress))
        return [(*at, scale, 3 * (1 - progress), 0)]

    return SpriteGroup(time, 0.8, picture, 2, poses, PINK)
