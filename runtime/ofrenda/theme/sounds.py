"""A project's sounds, built in or its theme's own."""

from contextlib import suppress
from functools import cache, partial

from ofrenda.audio.library import SOUNDS
from ofrenda.audio.output import StillDecoding, audio
from ofrenda.audio.synth import Sound, silence, transposed
from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.project import Project
from ofrenda.theme.sound_files import Decoder, SoundFile, sound_file
from ofrenda.theme.table import THEME


class SoundBank:
    """The sounds that a project knows by name, such as `board/swap`. Each is made or decoded when first wanted."""

    def __init__(self, project: Project) -> None:
        self._files: dict[str, SoundFile] = {}
        self._volumes: dict[str, float] = {}
        for row in project.table(THEME).values():
            self._volumes[row.subject] = row.volume / 100
            if row.path and row.is_sound:
                with suppress(OfrendaError):  # the checks report it, and the built-in sound stays
                    self._files[row.subject] = sound_file(row.path, project)

    @staticmethod
    def of(project: Project) -> "SoundBank":
        return project.remember(SoundBank, lambda: SoundBank(project))

    def get(self, name: str, decode: Decoder | None = None) -> Sound:
        """At the theme's volume for it; silence if nothing has that name. The audio output decodes, by default."""
        samples, volume = self._samples(name, decode or audio().decode), self._volumes.get(name, 1)
        return samples if volume == 1 else samples * volume

    def play(self, name: str, volume: float = 1, semitones: float = 0) -> None:
        if not name:
            return
        try:
            samples = transposed(self.get(name), semitones) if semitones else self.get(name)
        except StillDecoding:
            audio().play_later(partial(self.play, name, volume, semitones))
        else:
            audio().play(samples if volume == 1 else samples * volume)

    def loop(self, name: str) -> None:
        """Make it the music, as `AudioOutput.loop` does."""
        try:
            audio().loop(self._samples(name, audio().decode), self._volumes.get(name, 1))
        except StillDecoding:
            audio().loop_later(partial(self.loop, name))

    def _samples(self, name: str, decode: Decoder) -> Sound:
        if name in self._files:
            with suppress(OfrendaError):  # it is damaged past its headers, or has gone
                return self._files[name].samples(decode)
        return _synthesized(name)


@cache
def _synthesized(name: str) -> Sound:
    return SOUNDS.get(name, silence)()
