"""All that a platform must implement for a game to be heard on it."""

from collections.abc import Callable

from ofrenda.audio.files import unplayable
from ofrenda.audio.synth import Sound, seamless

FADE_SECONDS = 0.5
"""How long music takes to fade out, and to come back after a pause."""


class StillDecoding(Exception):
    """Raised by a platform that decodes sound files in the background."""


class AudioOutput:
    """The sound interface. This base class is silent, and is in use until a platform brings its own."""

    def __init__(self) -> None:
        self.muted = False
        self.effects_volume = 1.0
        self.music_volume = 1.0
        self._music: Sound | None = None
        self._music_gain = 1.0

    def play(self, sound: Sound) -> None:
        """Play an effect once, over whatever else is heard."""

    def loop(self, sound: Sound | None, gain: float = 1) -> None:
        """Make `sound` the music, or stop the music with None. If it is the music already, it goes on where it was."""
        if sound is not None and sound is self._music and gain == self._music_gain:
            self.resume_music()
        else:
            self._music, self._music_gain = sound, gain
            self.change_music(None if sound is None else seamless(sound) * gain)

    def change_music(self, sound: Sound | None) -> None:
        """Fade the music out, while `sound` begins at its beginning. It is played over and over."""

    def pause_music(self) -> None:
        """Fade the music out, and keep its place."""

    def resume_music(self) -> None:
        """Fade the music in again, if it is paused."""

    def decode(self, data: bytes, label: str) -> Sound:
        """The samples of a sound file. Raises `OfrendaError`, naming `label`, if it cannot be played here.

        It may raise `StillDecoding` at first.
        """
        raise unplayable(label)

    def play_later(self, retry: Callable[[], object]) -> None:
        """After `StillDecoding`: call `retry` once a file has been decoded."""

    def loop_later(self, retry: Callable[[], object]) -> None:
        """As `play_later`, but the present music stops, and a later `loop` takes the place of `retry`."""


_output = AudioOutput()


def use_audio(chosen: AudioOutput) -> None:
    global _output
    _output = chosen


def audio() -> AudioOutput:
    return _output
