"""The sounds of each arena. A gem's chime is the same in both, so that it is always recognised."""

from ofrenda.audio.synth import (
    BELL,
    DRUM,
    GROWL,
    GUITAR,
    MARIMBA,
    PURE,
    REED,
    Recipe,
    Sound,
    arpeggio,
    drone,
    looped,
    noise,
    sequence,
    surf,
    together,
    tone,
)

_STEP = 0.5
_OCEAN_TUNE = (
    *(9, None, 12, 14, 16, None, None, None, 14, 12, 9, None, 7, None, None, None),
    *(9, None, 12, 14, 19, None, 16, None, 14, None, 16, 14, 12, None, None, None),
    *(21, None, 19, 16, 14, None, 16, None, 12, None, 9, 7, 9, None, None, None),
)
_OCEAN_CHORDS = ((-3, 0, 4), (-5, -1, 2), (-3, 0, 5), (-5, 0, 4), (-3, 0, 5), (-3, 0, 4))
_SPACE_TUNE = (
    *(19, None, None, 26, None, None, 24, None, 19, None, None, None, 14, None, 16, None),
    *(19, None, None, 26, None, None, 28, None, 31, None, None, None, 26, None, None, None),
    *(24, None, 23, None, 19, None, None, 16, None, None, 14, None, 12, None, None, None),
)
_LOOP_SECONDS = len(_OCEAN_TUNE) * _STEP


def _ocean_music() -> Sound:
    """A slow marimba over a rocking guitar, and three waves."""
    rocking = [chord[note] for chord in _OCEAN_CHORDS for note in (0, 1, 2, 1) * 2]
    notes = together(arpeggio(_OCEAN_TUNE, _STEP, 1.2, 0.28, MARIMBA), arpeggio(rocking, _STEP, 1, 0.18, GUITAR))
    wave = surf(_LOOP_SECONDS / 3, 0.1)
    return looped(sequence([(0, notes), *((n * _LOOP_SECONDS / 3, wave) for n in range(3))]), _LOOP_SECONDS)


def _space_music() -> Sound:
    """Bells and their echo, over a chord that drifts."""
    bells = arpeggio(_SPACE_TUNE, _STEP, 2, 0.25, BELL)
    chord = drone((-12, 0, 7, 11, 14), _LOOP_SECONDS, 0.25)
    return looped(sequence([(0, chord), (0, bells), (1.5 * _STEP, bells * 0.35)]), _LOOP_SECONDS)


def _arena(arena: str) -> dict[str, Recipe]:
    ocean = arena == "ocean"
    voice, tune = (PURE, MARIMBA) if ocean else (REED, REED)
    # Under water pitches rise, as a bubble's does; in space they fall, as a ray's does.
    glide, shot = (2.2, 240) if ocean else (0.4, 900)
    knock = DRUM if ocean else GROWL
    pops = (520, 660, 780, 990)
    sounds: dict[str, Recipe] = {
        "music": _ocean_music if ocean else _space_music,
        "shot": lambda: tone(shot, 0.16, 0.45, voice, shot * glide),
        "stuck": lambda: tone(190, 0.08, 0.6, knock, 140),
        "pop": lambda: sequence([(n * 0.05, tone(hz, 0.09, 0.45, voice, hz * glide)) for n, hz in enumerate(pops)]),
        "drop": lambda: tone(520, 0.5, 0.3, voice, 130),
        "row": lambda: tone(98, 0.4, 0.8, knock, 70),
        "won": lambda: arpeggio((0, 4, 7, 12, 16, 19), 0.11, 0.7, 0.38, tune),
        "lost": lambda: arpeggio((3, 0, -4, -9), 0.2, 0.7, 0.38, tune),
    }
    return {f"{arena}/{name}": recipe for name, recipe in sounds.items()}


SOUNDS: dict[str, Recipe] = {
    **_arena("ocean"),
    **_arena("space"),
    "bubble/break": lambda: sequence([(0, tone(210, 0.07, 0.6, DRUM, 120)), (0.05, tone(150, 0.1, 0.52, DRUM, 80))]),
    "bubble/shatter": lambda: arpeggio((31, 36, 29, 34), 0.025, 0.18, 0.24, BELL),
    "bubble/puff": lambda: tone(330, 0.22, 0.27, PURE, 660),
    "bubble/free": lambda: arpeggio((12, 16, 19, 24), 0.06, 0.4, 0.33, MARIMBA),
    "bubble/blast": lambda: together(tone(140, 0.45, 0.7, GROWL, 50), noise(0.45, 0.45, 200, 2400)),
    "gem/normal": lambda: arpeggio((19, 24), 0.09, 0.6, 0.38, BELL),
    "gem/golden": lambda: arpeggio((19, 24, 28, 31), 0.08, 0.8, 0.33, BELL),
    "gem/collected": lambda: arpeggio((26, 31), 0.05, 0.25, 0.38, PURE),
}
