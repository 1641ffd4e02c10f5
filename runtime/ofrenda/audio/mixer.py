"""Mixing, for a sound device that takes a single stream."""

from collections import deque
from collections.abc import Generator

import numpy as np

from ofrenda.audio.output import FADE_SECONDS, AudioOutput
from ofrenda.audio.synth import RATE, Sound

_VOICES = 16
_MOST_FADING = 2


class _Track:
    """A piece of music that loops, and fades towards being heard or not. While it is silent it keeps its place."""

    def __init__(self, sound: Sound) -> None:
        self.is_wanted = True
        self._sound = sound
        self._played = 0
        self._gain = 1.0

    @property
    def is_silent(self) -> bool:
        return not (self.is_wanted or self._gain)

    def take(self, frames: int) -> Sound:
        step = (1 if self.is_wanted else -1) / (FADE_SECONDS * RATE)
        gains = (self._gain + step * np.arange(1, frames + 1, dtype=np.float32)).clip(0, 1)
        samples = self._sound[np.arange(self._played, self._played + frames) % len(self._sound)]
        self._played += frames
        self._gain = float(gains[-1])
        return np.asarray(samples * gains, np.float32)


class Mixer(AudioOutput):
    """Adds sounds up into one stream. The game starts and stops them, and a device's thread calls `mix`."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[Sound] = deque(maxlen=_VOICES)
        self._voices: list[Sound] = []
        self._track: _Track | None = None
        self._tracks: list[_Track] = []
        """The present track, and earlier ones that may still be fading out."""

    def play(self, sound: Sound) -> None:
        self._waiting.append(sound)

    def change_music(self, sound: Sound | None) -> None:
        self.pause_music()
        tracks = [track for track in self._tracks[-_MOST_FADING:] if not track.is_silent]
        self._track = None if sound is None else _Track(sound)
        self._tracks = [*tracks, self._track] if self._track else tracks

    def pause_music(self) -> None:
        if self._track:
            self._track.is_wanted = False

    def resume_music(self) -> None:
        if self._track:
            self._track.is_wanted = True

    def mix(self, frames: int) -> Sound:
        while self._waiting:
            self._voices.append(self._waiting.popleft())
        mixed = np.zeros(frames, np.float32)
        for voice in self._voices[-_VOICES:]:
            mixed[: len(voice)] += voice[:frames]
        mixed *= self.effects_volume
        self._voices = [voice[frames:] for voice in self._voices[-_VOICES:] if len(voice) > frames]
        for track in self._tracks:
            if frames and not track.is_silent:
                mixed += track.take(frames) * self.music_volume
        if self.muted:
            mixed[:] = 0
        return np.tanh(mixed)  # loud moments are squeezed, not clipped

    def stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self.mix(frames).tobytes()
