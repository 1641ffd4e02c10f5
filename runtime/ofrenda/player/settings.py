"""A player's settings, which hold for every game."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

import platformdirs

from ofrenda.i18n import LANGUAGE_VARIABLE, N_, choose_language
from ofrenda.problems import OfrendaError, Problem
from ofrenda.scene.properties import Data, Flag, Integer, Text
from ofrenda.scene.record import Record
from ofrenda.scene.storage import read_bytes, write_atomically
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump
from ofrenda.sound.speaker import speaker
from ofrenda.view.bindings import use_keys
from ofrenda.view.effects import MOTION


def _file() -> Path:
    return platformdirs.user_config_path("Ofrenda", appauthor=False) / "player.toml"


class Settings(Record):
    music = Integer(N_("Music"), "", 100, 0, 100)
    effects = Integer(N_("Sound effects"), "", 100, 0, 100)
    full_screen = Flag(N_("Full screen"), "", False)
    language = Text(N_("Language"), "", "")
    reduced_motion = Flag(N_("Reduced motion"), "", False)
    keys = Data(N_("Keys"), "")

    @classmethod
    def load(cls) -> Self:
        """Put them in force. What cannot be read is left at its default: it must not keep anyone from playing."""
        settings, file = cls(), _file()
        problems: Sequence[Problem] = ()
        try:
            if os.path.exists(file):  # noqa: PTH110 - never raises
                source = TomlFile(read_bytes(file), str(file))
                problems = settings.read(source.data, source, ())
        except OfrendaError as error:
            problems = error.problems
        for problem in problems:
            print(replace(problem, severity="warning"), file=sys.stderr)
        settings._apply()
        if settings.language and not os.environ.get(LANGUAGE_VARIABLE):
            choose_language(settings.language)
        return settings

    def change(self, **values: object) -> None:
        self.values |= values
        self._apply()
        if "language" in values:
            choose_language(self.language)
        with suppress(OfrendaError):  # they still hold until the game is closed
            write_atomically(_file(), dump(self.write()))

    def _apply(self) -> None:
        speaker().music_volume, speaker().effects_volume = self.music / 100, self.effects / 100
        MOTION.reduced = self.reduced_motion
        use_keys(self.keys)
