"""Mixing, for a sound device that takes a single stream."""

from collections import deque
from collections.abc import Generator

import numpy as np

from ofrenda.audio.output import AudioOutput
from ofrenda.audio.synth import Sound

_VOICES = 16


class Mixer(AudioOutput):
    """Adds sounds up into one stream. The game calls `play` and `loop`, and a device's thread calls `mix`."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[Sound] = deque(maxlen=_VOICES)
        self._voices: list[Sound] = []
        self._loop: Sound | None = None
        self._played = 0

    def play(self, sound: Sound) -> None:
        self._waiting.append(sound)

    def loop(self, sound: Sound | None) -> None:
        self._loop = sound

    def mix(self, frames: int) -> Sound:
        while self._waiting:
            self._voices.append(self._waiting.popleft())
        mixed = np.zeros(frames, np.float32)
        for voice in self._voices[-_VOICES:]:
            mixed[: len(voice)] += voice[:frames]
        mixed *= self.effects_volume
        self._voices = [voice[frames:] for voice in self._voices[-_VOICES:] if len(voice) > frames]
        if (loop := self._loop) is not None:
            mixed += loop[np.arange(self._played, self._played + frames) % len(loop)] * self.music_volume
        self._played += frames
        if self.muted:
            mixed[:] = 0
        return np.tanh(mixed)  # loud moments are squeezed, not clipped

    def stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self.mix(frames).tobytes()
