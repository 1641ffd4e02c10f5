"""The effects that show what a shot has done."""

import math
from collections import defaultdict
from collections.abc import Iterator

from ofrenda.graphics.geometry import Vec2
from ofrenda.kinds.bubbles import events as bubble_events
from ofrenda.kinds.bubbles.layout import centre_of
from ofrenda.kinds.bubbles.tokens import color_of
from ofrenda.kinds.bubbles.view.bubble_art import BubbleArt
from ofrenda.kinds.bubbles.view.effects import Falling, Popping
from ofrenda.kinds.bubbles.view.pieces import BUBBLE, to_scene
from ofrenda.theme.palette import PIECE_COLORS
from ofrenda.view.effects import Beam, Effect, Shockwave
from ofrenda.view.particles import Particles, ParticleStyle

_POP_SECONDS, _FALL_SECONDS, _BLAST_SECONDS = 0.45, 0.8, 0.45
_SHARDS = ParticleStyle("confetti", count=5, reach=1.0, size=0.26, fall=0.8, seconds=0.55)


def removal_effects(event: bubble_events.BubblesRemoved, art: BubbleArt, now: float) -> Iterator[Effect]:
    bubbles = [(token, to_scene(centre_of(cell, event.top_shifted))) for cell, token in event.bubbles]
    if isinstance(event, bubble_events.Dropped):
        yield Falling(now, _FALL_SECONDS, art, bubbles)
        return
    timed = [(*bubble, 0.6 * index / len(bubbles)) for index, bubble in enumerate(reversed(bubbles))]
    yield Popping(now, _POP_SECONDS, art, timed)
    origins = defaultdict(list)
    for token, at, moment in timed:
        if color := color_of(token):
            origins[PIECE_COLORS[color]].append((at.x, at.y, now + moment * _POP_SECONDS))
        yield from _debris(token, at, art, now + moment * _POP_SECONDS)
    yield from (Particles(_SHARDS, thrown, BUBBLE, paint) for paint, thrown in origins.items())


def hit_effects(event: bubble_events.SpecialHit, art: BubbleArt, now: float) -> Iterator[Effect]:
    """The layer that is lost swells and fades, over what is left."""
    at = to_scene(centre_of(event.at, event.top_shifted))
    yield Popping(now, _POP_SECONDS, art, [(event.token, at, 0)])
    yield from _debris(event.token, at, art, now)


def blast_effects(event: bubble_events.Blasted, art: BubbleArt, now: float) -> Iterator[Effect]:
    special = art.specials.in_token(event.token)
    assert special
    at, tint = to_scene(centre_of(event.at, event.top_shifted)), special.row.tint
    reached = [to_scene(centre_of(cell, event.top_shifted)) for cell in event.cells]
    if special.blast == "around":
        yield Shockwave(now, _BLAST_SECONDS, at, max(math.dist(at, other) for other in reached) + BUBBLE / 2, tint)
    elif special.blast == "row":
        yield from (Beam(now, _BLAST_SECONDS, at, end, BUBBLE, tint) for end in (reached[0], reached[-1]))
    else:
        yield from (Beam(now, _BLAST_SECONDS, at, end, BUBBLE / 4, tint) for end in reached)


def _debris(token: str, at: Vec2, art: BubbleArt, when: float) -> Iterator[Effect]:
    if (special := art.specials.in_token(token)) and special.row.particle:
        count, reach = (7, 1.3) if special.shape == "one" else (18, 2.4)
        style = ParticleStyle(special.row.particle, count, reach, size=0.42, fall=0.6, seconds=0.7)
        yield Particles(style, [(at.x, at.y, when)], BUBBLE, special.row.tint)
