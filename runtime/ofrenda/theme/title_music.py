"""The tune of the title screen: a slow lullaby for guitar and bells."""

from ofrenda.audio.synth import BELL, GUITAR, Sound, arpeggio, looped, together

TITLE_MUSIC = "title/music"

_EIGHTH = 0.4
_BARS = (
    ((-12, 0, 4, 7), (19, None, None, 16, None, 19)),
    ((-7, 0, 5, 9), (21, None, None, 17, None, None)),
    ((-12, 0, 4, 7), (16, None, 19, 24, None, 19)),
    ((-5, -1, 2, 7), (14, None, None, None, None, None)),
    ((-3, 0, 4, 9), (16, None, None, 12, None, 16)),
    ((-7, 0, 5, 9), (17, None, 21, 17, None, 14)),
    ((-5, -1, 2, 7), (11, None, 14, 19, None, 17)),
    ((-12, 0, 4, 7), (16, None, None, 12, None, None)),
)
"""Each bar's chord, and the six quavers of its tune."""


def title_music() -> Sound:
    picked = [chord[string] for chord, _ in _BARS for string in (0, 1, 2, 3, 2, 1)]
    tune = [note for _, notes in _BARS for note in notes]
    parts = together(arpeggio(picked, _EIGHTH, 1.1, 0.23, GUITAR), arpeggio(tune, _EIGHTH, 1.4, 0.23, BELL))
    return looped(parts, len(tune) * _EIGHTH)
