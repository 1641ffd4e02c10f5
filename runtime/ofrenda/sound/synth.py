"""Making sounds from numbers. A sound is mono float32 samples between -1 and 1."""

from collections.abc import Sequence

import numpy as np
import numpy.typing as npt

RATE = 44_100

Sound = npt.NDArray[np.float32]
Timbre = Sequence[tuple[float, float]]
"""Partials: a multiple of the pitch, and its loudness."""

PURE: Timbre = ((1, 1),)
BELL: Timbre = ((1, 1), (2.76, 0.3), (5.4, 0.1))
MARIMBA: Timbre = ((1, 1), (4, 0.25))
REED: Timbre = ((1, 1), (3, 0.3), (5, 0.14), (7, 0.06))

_ATTACK_SECONDS = 0.004


def pitch(semitones: float) -> float:
    """The frequency that many semitones above middle C."""
    return float(261.63 * 2 ** (semitones / 12))


def tone(start: float, seconds: float, loudness: float, timbre: Timbre = PURE, end: float | None = None) -> Sound:
    """A struck note that dies away, gliding from `start` Hz to `end`."""
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end or start, len(time))) / RATE
    wave = sum(level * np.sin(phase * multiple) * np.exp(-multiple * time / seconds) for multiple, level in timbre)
    envelope = np.minimum(1, time / _ATTACK_SECONDS) * (1 - time / seconds) ** 2
    return np.asarray(wave * envelope * loudness / sum(level for _, level in timbre), np.float32)


def sequence(parts: Sequence[tuple[float, Sound]]) -> Sound:
    """Each sound from its own time, in seconds."""
    starts = [int(time * RATE) for time, _ in parts]
    result = np.zeros(max(start + len(sound) for start, (_, sound) in zip(starts, parts, strict=True)), np.float32)
    for start, (_, sound) in zip(starts, parts, strict=True):
        result[start : start + len(sound)] += sound
    return result


def arpeggio(semitones: Sequence[float], step: float, seconds: float, loudness: float, timbre: Timbre) -> Sound:
    return sequence([(n * step, tone(pitch(note), seconds, loudness, timbre)) for n, note in enumerate(semitones)])


def surf(seconds: float, loudness: float) -> Sound:
    """Low noise that swells once. It is built from whole cycles, so it loops without a seam."""
    count = int(seconds * RATE)
    frequencies = np.fft.rfftfreq(count, 1 / RATE)
    phases = np.exp(2j * np.pi * np.random.default_rng(1).random(len(frequencies)))
    noise = np.fft.irfft(phases * (frequencies > 50) / (1 + (frequencies / 320) ** 2), count)
    swell = 0.65 - 0.35 * np.cos(2 * np.pi * np.arange(count) / count)
    return np.asarray(noise / np.abs(noise).max() * swell * loudness, np.float32)


def drone(semitones: Sequence[float], seconds: float, loudness: float) -> Sound:
    """A chord whose notes fade in turn. Each has a whole number of cycles, so it loops without a seam."""
    turn = np.arange(int(seconds * RATE)) / int(seconds * RATE) * 2 * np.pi
    notes = (
        np.sin(turn * round(pitch(note) * seconds)) * (1 + np.sin(turn + 2 * n)) for n, note in enumerate(semitones)
    )
    return np.asarray(sum(notes) * loudness / (2 * len(semitones)), np.float32)
