"""A project's sound files, which are decoded only when they are played."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from ofrenda.audio.files import check_sound
from ofrenda.audio.synth import Sound
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.storage import Files

Decoder = Callable[[bytes, str], Sound]
"""As `AudioOutput.decode`."""

MOST_DECODED_BYTES = 128 << 20
"""Room for the longest sound that is allowed, and some effects beside it."""


class SoundFile:
    """A sound file whose headers are in order. Raises `OfrendaError` if they are not."""

    def __init__(self, files: Files, path: str) -> None:
        check_sound(files.read(path), files.label(path))
        self._files = files
        self._path = path

    def samples(self, decode: Decoder) -> Sound:
        """Raises `OfrendaError` if it cannot be decoded after all."""
        samples = _decoded.pop(self, None)
        if samples is None:
            samples = decode(self._files.read(self._path), self._files.label(self._path))
            _make_room(samples.nbytes)
        _decoded[self] = samples
        return samples


_decoded: WeakKeyDictionary[SoundFile, Sound] = WeakKeyDictionary()
"""The one that was played longest ago comes first."""


def _make_room(size: int) -> None:
    while _decoded and size + sum(samples.nbytes for samples in _decoded.values()) > MOST_DECODED_BYTES:
        del _decoded[next(iter(_decoded))]


def sound_file(path: str, project: ProjectFiles) -> SoundFile:
    return project.remember((SoundFile, path), lambda: SoundFile(project.files, path))
