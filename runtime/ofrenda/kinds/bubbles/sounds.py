"""The sounds of each arena. A gem's chime is the same in both, so that it is always recognised."""

from ofrenda.audio.synth import BELL, MARIMBA, PURE, REED, Recipe, arpeggio, drone, sequence, surf, tone

_LOOP_SECONDS = 8


def _arena(arena: str) -> dict[str, Recipe]:
    ocean = arena == "ocean"
    voice, tune = (PURE, MARIMBA) if ocean else (REED, REED)
    # Under water pitches rise, as a bubble's does; in space they fall, as a ray's does.
    glide, shot = (2.2, 240) if ocean else (0.4, 900)
    pops = (520, 660, 780, 990)
    sounds: dict[str, Recipe] = {
        "music": lambda: surf(_LOOP_SECONDS, 0.12) if ocean else drone((-24, -17, -10, -5), _LOOP_SECONDS, 0.1),
        "shot": lambda: tone(shot, 0.16, 0.3, voice, shot * glide),
        "stuck": lambda: tone(190, 0.08, 0.35, tune, 140),
        "pop": lambda: sequence([(n * 0.05, tone(hz, 0.09, 0.3, voice, hz * glide)) for n, hz in enumerate(pops)]),
        "drop": lambda: tone(520, 0.5, 0.2, voice, 130),
        "row": lambda: tone(98, 0.4, 0.45, tune, 70),
        "won": lambda: arpeggio((0, 4, 7, 12, 16, 19), 0.11, 0.7, 0.25, tune),
        "lost": lambda: arpeggio((3, 0, -4, -9), 0.2, 0.7, 0.25, tune),
    }
    return {f"{arena}/{name}": recipe for name, recipe in sounds.items()}


SOUNDS: dict[str, Recipe] = {
    **_arena("ocean"),
    **_arena("space"),
    "bubble/break": lambda: sequence(
        [(0, tone(210, 0.07, 0.4, MARIMBA, 120)), (0.05, tone(150, 0.1, 0.35, MARIMBA, 80))]
    ),
    "bubble/shatter": lambda: arpeggio((31, 36, 29, 34), 0.025, 0.18, 0.16, BELL),
    "bubble/puff": lambda: tone(330, 0.22, 0.18, PURE, 660),
    "bubble/free": lambda: arpeggio((12, 16, 19, 24), 0.06, 0.4, 0.22, MARIMBA),
    "bubble/blast": lambda: sequence([(0, tone(140, 0.45, 0.4, REED, 35)), (0.02, tone(70, 0.5, 0.4, PURE, 30))]),
    "gem/normal": lambda: arpeggio((19, 24), 0.09, 0.6, 0.25, BELL),
    "gem/golden": lambda: arpeggio((19, 24, 28, 31), 0.08, 0.8, 0.22, BELL),
    "gem/collected": lambda: arpeggio((26, 31), 0.05, 0.25, 0.25, PURE),
}
