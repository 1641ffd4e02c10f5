"""The sounds of a world. Its tunes are in A minor."""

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
    looped,
    noise,
    pitch,
    sequence,
    together,
    tone,
)

_EIGHTH = 0.34
_A_MINOR, _D_MINOR, _E, _F, _G = (-15, -3, 0), (-22, -7, -3), (-20, -4, -1), (-19, -3, 0), (-17, -5, -1)
_SON = (
    (_A_MINOR, (9, None, 12, 16, None, 12)),
    (_G, (14, None, 11, 7, None, 11)),
    (_F, (12, None, 9, 5, 9, 12)),
    (_E, (11, None, None, 8, None, None)),
    (_D_MINOR, (14, None, 17, 14, 12, 9)),
    (_A_MINOR, (12, None, 16, 12, 11, 9)),
    (_E, (8, 11, 14, None, 12, 11)),
    (_A_MINOR, (9, None, None, None, None, None)),
)


def _music() -> Sound:
    notes = []
    for bar, (chord, tune) in enumerate(_SON):
        for beat, note in enumerate(tune):
            time = (bar * 6 + beat) * _EIGHTH
            notes.append((time, tone(pitch(chord[beat % 3]), 0.8, 0.22, GUITAR)))
            if note is not None:
                notes.append((time, tone(pitch(note), 0.7, 0.26, MARIMBA)))
    return looped(sequence(notes), len(_SON) * 6 * _EIGHTH)


def _rattle(count: int, hz: float) -> Sound:
    return sequence(
        [(n * 0.045, tone(hz * (1.2, 0.9, 1.05)[n % 3] * 0.94**n, 0.06, 0.6, MARIMBA)) for n in range(count)]
    )


SOUNDS: dict[str, Recipe] = {
    "world/music": _music,
    "weapon/slash": lambda: noise(0.15, 0.68, 1500, 6000),
    "weapon/thrust": lambda: together(noise(0.1, 0.52, 2500, 8000), tone(500, 0.1, 0.18, PURE, 1100)),
    "weapon/smash": lambda: sequence([(0, noise(0.25, 0.75, 250, 1600)), (0.12, tone(130, 0.2, 0.75, DRUM, 60))]),
    "weapon/whip": lambda: sequence([(0, noise(0.18, 0.38, 600, 2200)), (0.16, noise(0.05, 1.05, 2500, 10_000))]),
    "spell/flame": lambda: together(noise(0.55, 0.9, 120, 1800), tone(110, 0.4, 0.3, GROWL, 260)),
    "spell/heal": lambda: arpeggio((9, 16, 21, 24, 28), 0.06, 0.6, 0.38, BELL),
    "monster/rattle": lambda: _rattle(3, 900),
    "monster/screech": lambda: tone(2400, 0.16, 0.33, REED, 3300),
    "monster/wail": lambda: together(tone(520, 0.5, 0.33, PURE, 340), tone(531, 0.5, 0.3, PURE, 330)),
    "monster/roar": lambda: together(tone(105, 0.45, 0.75, GROWL, 62), noise(0.4, 0.45, 80, 700)),
    "monster/sting": lambda: together(tone(1500, 0.08, 0.3, REED, 700), noise(0.07, 0.45, 3000, 9000)),
    "monster/snort": lambda: sequence([(0, noise(0.12, 0.75, 200, 1100)), (0.15, noise(0.25, 0.83, 120, 800))]),
    "monster/warning": lambda: tone(420, 0.14, 0.18, PURE, 640),
    "monster/slam": lambda: together(tone(90, 0.4, 0.83, DRUM, 40), noise(0.3, 0.45, 180, 1200)),
    "monster/clang": lambda: together(tone(1320, 0.2, 0.38, BELL), noise(0.04, 0.45, 3000, 9000)),
    "monster/phase": lambda: arpeggio((-15, -14, -9), 0.14, 0.6, 0.6, GROWL),
    "projectile/bow": lambda: together(tone(330, 0.14, 0.45, GUITAR, 220), noise(0.1, 0.3, 2000, 7000)),
    "projectile/fire": lambda: noise(0.3, 0.68, 200, 2200),
    "projectile/soul": lambda: together(tone(660, 0.35, 0.24, PURE, 990), tone(670, 0.35, 0.21, PURE, 975)),
    "monster/hit": lambda: together(tone(260, 0.1, 0.75, MARIMBA, 130), noise(0.06, 0.45, 700, 3500)),
    "monster/crumble": lambda: _rattle(8, 1100),
    "monster/fade": lambda: together(tone(880, 0.55, 0.38, BELL, 220), noise(0.4, 0.27, 1200, 5000)),
    "hero/hurt": lambda: tone(310, 0.2, 0.6, REED, 140),
    "hero/fall": lambda: arpeggio((4, 0, -3, -15), 0.22, 0.8, 0.45, GUITAR),
    "world/switch": lambda: tone(pitch(16), 0.07, 0.38, MARIMBA),
    "world/refused": lambda: arpeggio((-1, -2), 0.09, 0.13, 0.45, MARIMBA),
    "world/chest": lambda: arpeggio((0, 4, 7, 12, 16), 0.07, 0.55, 0.38, BELL),
    "world/gate": lambda: together(tone(150, 0.45, 0.38, GROWL, 205), noise(0.4, 0.22, 400, 2500)),
    "world/item": lambda: arpeggio((21, 28), 0.06, 0.25, 0.33, PURE),
    "world/reward": lambda: arpeggio((-3, 4, 9, 13, 16, 21), 0.09, 0.7, 0.33, BELL),
    "world/appear": lambda: together(tone(330, 0.3, 0.3, BELL, 880), noise(0.25, 0.22, 1000, 5000)),
    "world/click": lambda: together(tone(420, 0.08, 0.52, MARIMBA, 260), noise(0.04, 0.38, 1500, 6000)),
    "world/push": lambda: together(tone(70, 0.2, 0.38, GROWL, 60), noise(0.2, 0.52, 90, 700)),
    "world/break": lambda: together(_rattle(5, 1500), noise(0.25, 0.6, 500, 6000)),
    "world/talk": lambda: arpeggio((4, 7), 0.05, 0.08, 0.33, MARIMBA),
}
