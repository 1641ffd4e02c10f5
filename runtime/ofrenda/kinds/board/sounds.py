"""The sounds of a board: marimba, guitar and bells, all in C major so that any of them may sound together."""

from ofrenda.audio.synth import (
    BELL,
    DRUM,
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

_EIGHTH = 0.3
_C, _F, _G, _A_MINOR = (-12, -5, 0, 4), (-19, -7, -3, 0), (-17, -5, -1, 2), (-15, -3, 0, 4)
_WALTZ = (
    (_C, (16, None, 19, 16, 12, None)),
    (_A_MINOR, (16, None, 14, 12, 9, None)),
    (_F, (9, 12, 17, None, 16, 14)),
    (_G, (14, None, None, 11, 14, None)),
    (_C, (16, None, 19, 24, 19, None)),
    (_F, (21, None, 19, 17, 12, None)),
    (_G, (14, 17, 19, None, 14, 11)),
    (_C, (12, None, None, None, None, None)),
    (_A_MINOR, (None, 9, 12, 16, None, 12)),
    (_F, (17, None, None, 12, 9, None)),
    (_C, (None, 7, 12, 16, None, 19)),
    (_G, (14, None, None, None, None, None)),
    (_F, (None, 12, 17, 21, None, 17)),
    (_C, (19, None, 16, None, 12, None)),
    (_G, (11, 14, 17, None, 14, None)),
    (_C, (12, None, None, None, 7, None)),
)
"""Each bar's chord, and the six quavers of its tune."""


def _music() -> Sound:
    parts = []
    for bar, ((bass, *chord), tune) in enumerate(_WALTZ):
        start = bar * 6 * _EIGHTH
        parts.append((start, tone(pitch(bass), 1.4, 0.38, GUITAR)))
        for beat in (2, 4):
            parts += [
                (start + beat * _EIGHTH + n * 0.02, tone(pitch(s), 0.6, 0.14, GUITAR)) for n, s in enumerate(chord)
            ]
        parts += [(start + n * _EIGHTH, tone(pitch(s), 0.7, 0.24, MARIMBA)) for n, s in enumerate(tune) if s]
    return looped(sequence(parts), len(_WALTZ) * 6 * _EIGHTH)


def _boom(loudness: float, hertz: float = 110) -> Sound:
    return together(tone(hertz, 0.55, loudness, DRUM, 55), noise(0.5, loudness * 0.65, 200, 1800))


def _whoosh(start: float, end: float) -> Sound:
    return together(noise(0.45, 0.38, 500, 4000), tone(start, 0.4, 0.24, PURE, end))


SOUNDS: dict[str, Recipe] = {
    "board/music": _music,
    "board/swap": lambda: tone(330, 0.09, 0.24, MARIMBA, 440),
    "board/refused": lambda: arpeggio((0, -3), 0.1, 0.16, 0.36, MARIMBA),
    "board/match": lambda: arpeggio((7, 12), 0.05, 0.3, 0.36, MARIMBA),
    "board/land": lambda: tone(170, 0.06, 0.15, DRUM, 120),
    "board/conveyor": lambda: sequence(
        [(0, noise(0.4, 0.11, 150, 700)), (0, arpeggio((-12, -5, -12, -5), 0.1, 0.07, 0.3, DRUM))]
    ),
    "board/special": lambda: arpeggio((12, 16, 19, 24), 0.05, 0.45, 0.26, BELL),
    "board/charge": lambda: tone(260, 0.24, 0.18, REED, 780),
    "board/shuffle": lambda: sequence([(n * 0.09, noise(0.08, 0.3, 3000, 9000)) for n in range(8)]),
    "board/clay": lambda: together(noise(0.14, 0.45, 900, 5000), arpeggio((21, 16), 0.04, 0.08, 0.24, BELL)),
    "board/stone": lambda: together(noise(0.3, 0.52, 120, 1400), tone(130, 0.2, 0.38, DRUM, 80)),
    "board/web": lambda: together(noise(0.16, 0.24, 2500, 8000), tone(700, 0.14, 0.15, GUITAR, 350)),
    "board/web_spread": lambda: arpeggio((-3, -2, -1), 0.08, 0.22, 0.21, REED),
    "board/lock": lambda: arpeggio((28, 33), 0.06, 0.18, 0.24, BELL),
    "board/underlay": lambda: noise(0.2, 0.18, 4000, 11_000),
    "board/coconut": lambda: together(arpeggio((9, 2), 0.06, 0.09, 0.45, MARIMBA), noise(0.05, 0.3, 900, 3000)),
    "board/tomb": lambda: together(noise(0.5, 0.52, 70, 900), tone(98, 0.4, 0.45, DRUM, 55)),
    "board/lantern": lambda: together(noise(0.18, 0.3, 1800, 7000), arpeggio((19, 24), 0.07, 0.35, 0.18, BELL)),
    "board/firecracker": lambda: together(noise(0.4, 0.22, 5000, 11_000), tone(1050, 0.35, 0.12, PURE, 260)),
    "board/petals": lambda: together(noise(0.3, 0.12, 3000, 8000), arpeggio((12, 16, 19), 0.05, 0.35, 0.18, GUITAR)),
    "board/cage": lambda: together(arpeggio((16, 17, 23), 0.03, 0.3, 0.2, BELL), noise(0.08, 0.3, 2000, 6000)),
    "board/pinata": lambda: together(noise(0.12, 0.52, 300, 2500), arpeggio((0, 7), 0.05, 0.15, 0.36, MARIMBA)),
    "board/unearthed": lambda: together(
        arpeggio((7, 12, 16, 19, 24, 31), 0.07, 0.8, 0.24, BELL), noise(0.25, 0.18, 200, 1500)
    ),
    "board/gift": lambda: tone(390, 0.16, 0.24, PURE, 1050),
    "board/tick": lambda: arpeggio((24, 19), 0.13, 0.05, 0.3, MARIMBA),
    "board/time_up": lambda: sequence(
        [(0, _boom(0.75)), *((0.1 + n * 0.06, noise(0.04, 0.38, 2000, 9000)) for n in range(6))]
    ),
    "board/delivered": lambda: arpeggio((12, 19, 24, 28), 0.09, 0.8, 0.3, BELL),
    "board/finale": lambda: arpeggio((-5, 0, 4, 7, 12, 16, 19, 24), 0.07, 0.6, 0.26, GUITAR),
    "board/won": lambda: together(
        arpeggio((0, 4, 7, 12, 7, 12, 16), 0.12, 0.6, 0.33, MARIMBA), arpeggio(_C, 0.03, 1.5, 0.15, GUITAR)
    ),
    "board/lost": lambda: arpeggio((4, 0, -3, -8), 0.22, 0.8, 0.33, GUITAR),
    "power/row": lambda: _whoosh(400, 1200),
    "power/column": lambda: _whoosh(1200, 400),
    "power/bomb": lambda: _boom(0.75),
    "power/cross": lambda: together(arpeggio((4, 7, 12, 16), 0.035, 0.6, 0.24, GUITAR), noise(0.4, 0.15, 2000, 7000)),
    "power/copal": lambda: arpeggio((12, 14, 16, 19, 21, 24, 26, 28), 0.04, 0.6, 0.18, BELL),
    "power/flight": lambda: sequence([(n * 0.045, noise(0.04, 0.15, 500 + 90 * n, 2500)) for n in range(11)]),
    "power/bird": lambda: sequence([(n * 0.07, tone(pitch(28), 0.09, 0.21, PURE, pitch(36))) for n in range(2)]),
    "power/rocket": lambda: sequence(
        [(0, _boom(0.6, 150)), *((0.2 + n * 0.06, noise(0.04, 0.27, 2500, 9000)) for n in range(6))]
    ),
    "booster/hammer": lambda: together(tone(190, 0.22, 0.68, DRUM, 70), noise(0.07, 0.52, 600, 4000)),
    "booster/glove": lambda: together(noise(0.2, 0.12, 2000, 6000), arpeggio((12, 16), 0.09, 0.3, 0.24, GUITAR)),
    "booster/shuffle": lambda: arpeggio((0, 7, 4, 12, 7, 16, 12, 19), 0.06, 0.3, 0.22, GUITAR),
    "booster/extend": lambda: arpeggio((12, 14, 16, 19, 24), 0.08, 0.6, 0.27, BELL),
    "board/clock": lambda: tone(pitch(19), 0.07, 0.21, MARIMBA),
    "pair/giant_cross": lambda: sequence(
        [(0, _whoosh(200, 900)), (0.12, _whoosh(900, 200)), (0, arpeggio((-12, -5, 0), 0, 0.9, 0.15, REED))]
    ),
    "pair/candle_bomb": lambda: sequence(
        [(0, noise(1.1, 0.6, 150, 2200)), *((n * n * 0.02, noise(0.03, 0.3, 2500, 9000)) for n in range(1, 7))]
    ),
    "pair/candle_cross": lambda: arpeggio((0, 4, 2, 7, 4, 9, 7, 12, 9, 16), 0.07, 0.3, 0.33, MARIMBA),
    "pair/candle_copal": lambda: together(
        arpeggio((12, 19, 24, 28), 0, 1.4, 0.17, BELL), tone(520, 0.9, 0.18, PURE, 2090)
    ),
    "pair/bomb_bomb": lambda: sequence([(0, _boom(0.68, 140)), (0.24, _boom(0.75, 90))]),
    "pair/bomb_cross": lambda: sequence([(0, _boom(0.6)), (0.1, arpeggio((7, 12, 16, 19, 24), 0.03, 0.9, 0.15, REED))]),
    "pair/bomb_copal": lambda: sequence(
        [(n * 0.08, tone(pitch(s), 0.3, 0.21, PURE, pitch(s - 12))) for n, s in enumerate((31, 26, 28, 21, 24, 19, 16))]
    ),
    "pair/cross_cross": lambda: sequence(
        [(n * 0.2, arpeggio([s + 12 for s in chord], 0.02, 0.7, 0.2, GUITAR)) for n, chord in enumerate((_F, _G, _C))]
    ),
    "pair/cross_copal": lambda: together(
        noise(1.1, 0.18, 800, 3000), arpeggio((24, 21, 19, 16, 19, 21, 24, 28), 0.1, 0.45, 0.26, PURE)
    ),
    "pair/copal_copal": lambda: sequence(
        [
            (0, tone(pitch(0), 2, 0.4, BELL)),
            (0, _boom(0.38)),
            (0.15, arpeggio((0, 4, 7, 12, 16, 19, 24, 28), 0.08, 1, 0.2, BELL)),
        ]
    ),
}
