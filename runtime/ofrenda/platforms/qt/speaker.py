"""Playing sounds. With no sound device there is silence, and nothing on the terminal."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from ofrenda.audio.mixer import Mixer
from ofrenda.audio.synth import RATE, Sound
from ofrenda.platforms.qt.decoder import decode

if TYPE_CHECKING:
    import miniaudio

SOUND_VARIABLE = "OFRENDA_SOUND"

_BUFFER_MS = 40
"""The device's callback needs the GIL; with less, a slow frame would be heard."""


class Speaker(Mixer):
    """The desktop's sound device, through miniaudio. It is opened when there is first something to hear."""

    def __init__(self, backends: "list[miniaudio.Backend] | None" = None) -> None:
        super().__init__()
        self._backends = backends
        self._tried = os.environ.get(SOUND_VARIABLE) == "off"
        self.device: miniaudio.PlaybackDevice | None = None

    def play(self, sound: Sound) -> None:
        self._open()
        super().play(sound)

    def change_music(self, sound: Sound | None) -> None:
        if sound is not None:
            self._open()
        super().change_music(sound)

    def decode(self, data: bytes, label: str) -> Sound:
        return decode(data, label)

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
