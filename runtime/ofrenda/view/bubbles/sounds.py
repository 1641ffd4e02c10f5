"""The sounds of each arena. A gem's chime is the same in both, so that it is always recognised."""

from functools import cache
from typing import NamedTuple

from ofrenda.sound.synth import BELL, MARIMBA, PURE, REED, Sound, arpeggio, drone, sequence, surf, tone

_LOOP_SECONDS = 8


class ArenaSounds(NamedTuple):
    ambience: Sound
    shot: Sound
    stuck: Sound
    pop: Sound
    drop: Sound
    row: Sound
    gem: Sound
    golden_gem: Sound
    collected: Sound
    won: Sound
    lost: Sound


@cache
def arena_sounds(arena: str) -> ArenaSounds:
    ocean = arena == "ocean"
    voice, tune = (PURE, MARIMBA) if ocean else (REED, REED)
    # Under water pitches rise, as a bubble's does; in space they fall, as a ray's does.
    glide = 2.2 if ocean else 0.4
    pops = [(n * 0.05, tone(hz, 0.09, 0.3, voice, hz * glide)) for n, hz in enumerate((520, 660, 780, 990))]
    return ArenaSounds(
        ambience=surf(_LOOP_SECONDS, 0.12) if ocean else drone((-24, -17, -10, -5), _LOOP_SECONDS, 0.1),
        shot=tone(240 if ocean else 900, 0.16, 0.3, voice, (240 if ocean else 900) * glide),
        stuck=tone(190, 0.08, 0.35, tune, 140),
        pop=sequence(pops),
        drop=tone(520, 0.5, 0.2, voice, 130),
        row=tone(98, 0.4, 0.45, tune, 70),
        gem=arpeggio((19, 24), 0.09, 0.6, 0.25, BELL),
        golden_gem=arpeggio((19, 24, 28, 31), 0.08, 0.8, 0.22, BELL),
        collected=arpeggio((26, 31), 0.05, 0.25, 0.25, PURE),
        won=arpeggio((0, 4, 7, 12, 16, 19), 0.11, 0.7, 0.25, tune),
        lost=arpeggio((3, 0, -4, -9), 0.2, 0.7, 0.25, tune),
    )
