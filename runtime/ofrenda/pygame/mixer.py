"""A world's sounds through pygame's mixer."""

import io

import numpy as np
import pygame

from ofrenda.scene.project import Project
from ofrenda.sound.files import to_wav
from ofrenda.sound.library import SOUNDS
from ofrenda.sound.synth import silence
from ofrenda.theme.table import THEME, sound_in


def play(name: str, volume: float, project: Project) -> None:
    """With no mixer there is silence."""
    if settings := pygame.mixer.get_init():
        sound = project.remember((play, name, settings), lambda: pygame.mixer.Sound(file=_wav(name, project)))
        sound.set_volume(volume)
        sound.play()


def _wav(name: str, project: Project) -> io.BytesIO:
    """From a file, the mixer converts to whatever rate and channels it was opened with."""
    samples = SOUNDS.get(name, silence)()
    for row in project.table(THEME).values():
        if row.subject == name:
            samples = (sound_in(row.path, project) if row.path else samples) * np.float32(row.volume / 100)
    return io.BytesIO(to_wav(samples))
