"""A world's sounds through pygame's mixer."""

import io

import pygame

from ofrenda.audio.files import to_wav
from ofrenda.platforms.qt.decoder import decode
from ofrenda.scene.project import Project
from ofrenda.theme.sounds import SoundBank


def play(name: str, volume: float, project: Project) -> None:
    """With no mixer there is silence."""
    if settings := pygame.mixer.get_init():
        sound = project.remember((play, name, settings), lambda: pygame.mixer.Sound(file=_wav(name, project)))
        sound.set_volume(volume)
        sound.play()


def _wav(name: str, project: Project) -> io.BytesIO:
    """From a file, the mixer converts to whatever rate and channels it was opened with."""
    return io.BytesIO(to_wav(SoundBank.of(project).get(name, decode)))
