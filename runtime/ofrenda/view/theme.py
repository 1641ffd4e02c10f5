"""The theme in force: which pictures are drawn and which sounds are heard."""

from contextlib import suppress
from functools import cache

from ofrenda.problems import OfrendaError
from ofrenda.scene.images import image_size, is_drawing
from ofrenda.scene.project import Project
from ofrenda.sound.library import SOUNDS
from ofrenda.sound.speaker import speaker
from ofrenda.sound.synth import Sound, silence, transposed
from ofrenda.theme.table import THEME, sound_in
from ofrenda.view import art

_own_sounds: dict[str, Sound] = {}
_volumes: dict[str, float] = {}


def use_theme(project: Project) -> None:
    """From now on, show and play `project`'s theme. A file that cannot be used leaves the built-in one in place."""
    pictures: dict[str, art.OwnPicture] = {}
    _own_sounds.clear()
    _volumes.clear()
    for row in project.table(THEME).values():
        _volumes[row.subject] = row.volume / 100
        with suppress(OfrendaError):  # the checks report it
            if row.path and row.is_sound:
                _own_sounds[row.subject] = sound_in(row.path, project)
            elif row.path:
                size = image_size(row.path, project)
                pictures[row.subject] = art.OwnPicture(project.files.read(row.path), size, is_drawing(row.path))
    art.replace(pictures)


@cache
def _builtin(name: str) -> Sound:
    return SOUNDS.get(name, silence)()


def sound(name: str) -> Sound:
    """The sound of that name, at the theme's volume for it; silence if there is none."""
    samples, volume = _own_sounds[name] if name in _own_sounds else _builtin(name), _volumes.get(name, 1)
    return samples if volume == 1 else samples * volume


def play(name: str, volume: float = 1, semitones: float = 0) -> None:
    if name:
        samples = transposed(sound(name), semitones) if semitones else sound(name)
        speaker().play(samples if volume == 1 else samples * volume)
