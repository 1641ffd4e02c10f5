"""The theme in force: which pictures are drawn and which sounds are heard."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from ofrenda.problems import OfrendaError
from ofrenda.scene.images import image_size, is_drawing
from ofrenda.scene.project import Project
from ofrenda.sound.library import SOUNDS
from ofrenda.sound.speaker import speaker
from ofrenda.sound.synth import Sound, silence, transposed
from ofrenda.theme.sounds import SoundFile, sound_file
from ofrenda.theme.table import THEME
from ofrenda.view import art


@dataclass
class _Theme:
    """What a project replaces or adds, each by its name."""

    pictures: dict[str, art.OwnPicture] = field(default_factory=dict)
    sounds: dict[str, SoundFile] = field(default_factory=dict)
    volumes: dict[str, float] = field(default_factory=dict)


_current = _Theme()


def use_theme(project: Project) -> None:
    """From now on, show and play `project`'s theme. A file that cannot be used leaves the built-in one in place."""
    global _current
    theme = project.remember(_Theme, lambda: _read_theme(project))
    if theme is not _current:
        _current = theme
        art.replace(theme.pictures)


def _read_theme(project: Project) -> _Theme:
    theme = _Theme(theme_pictures(project))
    for row in project.table(THEME).values():
        theme.volumes[row.subject] = row.volume / 100
        if row.path and row.is_sound:
            with suppress(OfrendaError):  # the checks report it
                theme.sounds[row.subject] = sound_file(row.path, project)
    return theme


def theme_pictures(project: Project) -> dict[str, art.OwnPicture]:
    """The project's own art, by name. Whatever is drawn depends on it."""

    def read() -> dict[str, art.OwnPicture]:
        pictures = {}
        for row in project.table(THEME).values():
            if row.path and not row.is_sound:
                with suppress(OfrendaError):  # the checks report it
                    size = image_size(row.path, project)
                    pictures[row.subject] = art.OwnPicture(project.files.read(row.path), size, is_drawing(row.path))
        return pictures

    return project.remember(theme_pictures, read, stable=True)


@cache
def _builtin(name: str) -> Sound:
    return SOUNDS.get(name, silence)()


def _samples(name: str) -> Sound:
    if name in _current.sounds:
        with suppress(OfrendaError):  # it is damaged past its headers, or has gone
            return _current.sounds[name].samples()
    return _builtin(name)


def sound(name: str) -> Sound:
    """The sound of that name, at the theme's volume for it; silence if there is none."""
    samples, volume = _samples(name), _current.volumes.get(name, 1)
    return samples if volume == 1 else samples * volume


def play(name: str, volume: float = 1, semitones: float = 0) -> None:
    if name:
        samples = transposed(sound(name), semitones) if semitones else sound(name)
        speaker().play(samples if volume == 1 else samples * volume)
