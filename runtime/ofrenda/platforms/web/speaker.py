"""Sound, through WebAudio."""

from collections.abc import Callable

import numpy as np

from ofrenda.audio.files import unplayable
from ofrenda.audio.output import FADE_SECONDS, AudioOutput, StillDecoding
from ofrenda.audio.synth import Sound
from ofrenda.platforms.web.host import Speaker


class WebSpeaker(AudioOutput):
    """The browser's sound output. The browser mixes on a thread of its own, so a slow frame is never heard."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self._volumes = (1.0, 1.0)
        self._waiting_effects: list[Callable[[], object]] = []
        self._waiting_music: Callable[[], object] | None = None

    def play(self, sound: Sound) -> None:
        self._speaker.play(np.ascontiguousarray(sound, np.float32))

    def change_music(self, sound: Sound | None) -> None:
        self._waiting_music = None
        self._speaker.changeMusic(None if sound is None else np.ascontiguousarray(sound, np.float32), FADE_SECONDS)

    def pause_music(self) -> None:
        self._waiting_music = None
        self._speaker.pauseMusic()

    def resume_music(self) -> None:
        self._speaker.resumeMusic()

    def decode(self, data: bytes, label: str) -> Sound:
        length = self._speaker.decode(label, data)
        if length < 0:
            raise StillDecoding
        if length == 0:
            raise unplayable(label)
        samples = np.empty(length, np.float32)
        self._speaker.takeDecoded(label, samples)
        return samples

    def play_later(self, retry: Callable[[], object]) -> None:
        self._waiting_effects.append(retry)

    def loop_later(self, retry: Callable[[], object]) -> None:
        self.loop(None)
        self._waiting_music = retry

    def retry(self) -> None:
        """A file has been decoded."""
        effects, self._waiting_effects = self._waiting_effects, []
        for retry in filter(None, [*effects, self._waiting_music]):
            retry()

    def send_volumes(self) -> None:
        volumes = (0.0, 0.0) if self.muted else (self.effects_volume, self.music_volume)
        if volumes != self._volumes:
            self._volumes = volumes
            self._speaker.setVolumes(*volumes)
