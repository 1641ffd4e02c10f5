"""Playing sounds. With no sound device there is silence, and nothing on the terminal."""

import atexit
import os
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ofrenda.sound.synth import RATE, Sound

if TYPE_CHECKING:
    import miniaudio

SOUND_VARIABLE = "OFRENDA_SOUND"

_VOICES = 16
_BUFFER_MS = 40
"""The device's callback needs the GIL; with less, a slow frame would be heard."""


class Mixer:
    """`play` and `loop` are called by the game, and `mix` by the device's thread."""

    def __init__(self) -> None:
        self.muted = False
        self.effects_volume = 1.0
        self.music_volume = 1.0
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
        return np.tanh(mixed * (not self.muted))  # loud moments are squeezed, not clipped

    def stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self.mix(frames).tobytes()


class Speaker(Mixer):
    """Opens the sound device when there is first something to hear."""

    def __init__(self, backends: "list[miniaudio.Backend] | None" = None) -> None:
        super().__init__()
        self._backends = backends
        self._tried = os.environ.get(SOUND_VARIABLE) == "off"
        self.device: miniaudio.PlaybackDevice | None = None

    def play(self, sound: Sound) -> None:
        self._open()
        super().play(sound)

    def loop(self, sound: Sound | None) -> None:
        if sound is not None:
            self._open()
        super().loop(sound)

    def _open(self) -> None:
        if self._tried:
            return
        import miniaudio  # slow, and the editor starts in silence

        self._tried = True
        stream = self.stream()
        next(stream)
        try:
            with _without_stderr():
                device = miniaudio.PlaybackDevice(
                    miniaudio.SampleFormat.FLOAT32, 1, RATE, _BUFFER_MS, backends=self._backends, app_name="Ofrenda"
                )
                device.start(stream)
        except miniaudio.MiniaudioError:
            return
        self.device = device
        atexit.register(device.close)  # its thread must stop before the interpreter does


@cache
def speaker() -> Speaker:
    return Speaker()


@contextmanager
def _without_stderr() -> Iterator[None]:
    """ALSA prints its search for a device from C."""
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)
