"""Making sounds from numbers. A sound is mono float32 samples between -1 and 1."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import numpy.typing as npt

RATE = 44_100

Sound = npt.NDArray[np.float32]
Recipe = Callable[[], Sound]
Timbre = tuple[tuple[float, float], ...]
"""Partials: a multiple of the pitch, and its loudness."""

PURE: Timbre = ((1, 1),)
BELL: Timbre = ((1, 1), (2.76, 0.3), (5.4, 0.1))
MARIMBA: Timbre = ((1, 1), (4, 0.25))
GUITAR: Timbre = ((1, 1), (2, 0.55), (3, 0.3), (4, 0.14))
REED: Timbre = ((1, 1), (3, 0.3), (5, 0.14), (7, 0.06))
# A phone or a laptop plays next to nothing under 200 Hz, so a low note is carried by its upper partials.
DRUM: Timbre = ((1, 0.5), (2.3, 0.7), (3.6, 1), (5.1, 0.8), (7.2, 0.5))
GROWL: Timbre = ((1, 0.4), (2, 0.5), (3, 0.9), (4, 1), (5, 0.8), (7, 0.6))

_ATTACK_SECONDS = 0.004
_SEAM_SECONDS = 0.01


def pitch(semitones: float) -> float:
    """The frequency of the note that is `semitones` above middle C."""
    return float(261.63 * 2 ** (semitones / 12))


def silence(seconds: float = 0) -> Sound:
    """Silence of at least one sample, so that it can be looped."""
    return np.zeros(max(int(seconds * RATE), 1), np.float32)


def _envelope(time: npt.NDArray[np.floating], seconds: float) -> npt.NDArray[np.floating]:
    return np.asarray(np.minimum(1, time / _ATTACK_SECONDS) * (1 - time / seconds) ** 2)


@lru_cache(maxsize=64)
def tone(start: float, seconds: float, loudness: float, timbre: Timbre = PURE, end: float | None = None) -> Sound:
    """A struck note that dies away, gliding from `start` Hz to `end`."""
    time = np.arange(int(seconds * RATE), dtype=np.float32) / RATE
    turns = np.cumsum(np.geomspace(start, end, len(time))).astype(np.float32) / RATE if end else start * time
    phase = 2 * np.pi * turns
    wave = sum(level * np.sin(phase * multiple) * np.exp(-multiple * time / seconds) for multiple, level in timbre)
    return np.asarray(wave * _envelope(time, seconds) * loudness / sum(level for _, level in timbre), np.float32)


def noise(seconds: float, loudness: float, low: float, high: float) -> Sound:
    """A burst of noise between `low` and `high` Hz that dies away."""
    count = int(seconds * RATE)
    size = 1 << count.bit_length()  # the transform is quickest at a power of two
    frequencies = np.fft.rfftfreq(size, 1 / RATE)
    band = frequencies**2 / (frequencies**2 + low**2) / (1 + (frequencies / high) ** 4)
    hiss = np.fft.irfft(band * np.exp(2j * np.pi * np.random.default_rng(count).random(len(band))))[:count]
    time = np.arange(count) / RATE
    return np.asarray(hiss / np.abs(hiss).max() * _envelope(time, seconds) * loudness, np.float32)


def transposed(sound: Sound, semitones: float) -> Sound:
    """The sound at another pitch, and so at another speed."""
    moments = np.arange(0, len(sound), 2 ** (semitones / 12))
    return np.asarray(np.interp(moments, np.arange(len(sound)), sound), np.float32)


def looped(sound: Sound, seconds: float) -> Sound:
    """The sound as a loop of exactly `seconds`. What rings on past the end is mixed into the start."""
    count = int(seconds * RATE)
    return np.asarray(np.pad(sound, (0, -len(sound) % count)).reshape(-1, count).sum(axis=0), np.float32)


def seamless(sound: Sound) -> Sound:
    """The sound with its last moment bent towards its first sample, so that it loops without a click."""
    count = int(_SEAM_SECONDS * RATE)
    if len(sound) < count:
        return sound
    heading_for = 2 * sound[-1] - sound[-2]
    bend = np.linspace(0, sound[0] - heading_for, count, dtype=np.float32)
    return np.concatenate([sound[:-count], sound[-count:] + bend])


def sequence(parts: Sequence[tuple[float, Sound]]) -> Sound:
    """A mix of sounds, each starting at its own time in seconds."""
    starts = [int(time * RATE) for time, _ in parts]
    result = np.zeros(max(start + len(sound) for start, (_, sound) in zip(starts, parts, strict=True)), np.float32)
    for start, (_, sound) in zip(starts, parts, strict=True):
        result[start : start + len(sound)] += sound
    return result


def together(*sounds: Sound) -> Sound:
    return sequence([(0, sound) for sound in sounds])


def arpeggio(semitones: Sequence[float | None], step: float, seconds: float, loudness: float, timbre: Timbre) -> Sound:
    """Notes that follow each other at equal steps. None is a rest."""
    notes = [(n * step, note) for n, note in enumerate(semitones) if note is not None]
    return sequence([(time, tone(pitch(note), seconds, loudness, timbre)) for time, note in notes])


def surf(seconds: float, loudness: float) -> Sound:
    """Soft noise that swells once. It is built from whole cycles, so it loops without a seam."""
    count = int(seconds * RATE)
    frequencies = np.fft.rfftfreq(count, 1 / RATE)
    phases = np.exp(2j * np.pi * np.random.default_rng(1).random(len(frequencies)))
    noise = np.fft.irfft(phases * (frequencies > 50) / (1 + (frequencies / 700) ** 2), count)
    swell = 0.65 - 0.35 * np.cos(2 * np.pi * np.arange(count) / count)
    return np.asarray(noise / np.abs(noise).max() * swell * loudness, np.float32)


def drone(semitones: Sequence[float], seconds: float, loudness: float) -> Sound:
    """A chord whose notes fade in turn. Each has a whole number of cycles, so it loops without a seam."""
    turn = np.arange(int(seconds * RATE)) / int(seconds * RATE) * 2 * np.pi
    notes = (
        np.sin(turn * round(pitch(note) * seconds)) * (1 + np.sin(turn + 2 * n)) for n, note in enumerate(semitones)
    )
    return np.asarray(sum(notes) * loudness / (2 * len(semitones)), np.float32)
