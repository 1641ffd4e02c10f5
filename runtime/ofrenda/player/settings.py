"""A player's settings, which hold for every game."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ofrenda.audio.output import audio
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.storage import Storage
from ofrenda.i18n import LANGUAGE_VARIABLE, N_, choose_language
from ofrenda.player.window import Window
from ofrenda.scene.properties import Data, Flag, Integer, Text
from ofrenda.scene.record import Record
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump
from ofrenda.view.bindings import KEY_MAP
from ofrenda.view.effects import MOTION


class Settings(Record):
    """What the settings file holds."""

    music = Integer(N_("Music"), "", 100, 0, 100)
    effects = Integer(N_("Sound effects"), "", 100, 0, 100)
    full_screen = Flag(N_("Full screen"), "", False)
    language = Text(N_("Language"), "", "")
    reduced_motion = Flag(N_("Reduced motion"), "", False)
    keys = Data(N_("Keys"), "")


class SettingsStore:
    """Reads the settings, puts them in force, and writes them when they change."""

    def __init__(self, storage: Storage, window: Window) -> None:
        self.settings = Settings()
        self._storage = storage
        self._window = window
        for problem in self._read():
            print(replace(problem, severity="warning"), file=sys.stderr)
        self._apply()
        window.set_full_screen(self.settings.full_screen)
        if self.settings.language and not os.environ.get(LANGUAGE_VARIABLE):
            choose_language(self.settings.language)

    def _read(self) -> Sequence[Diagnostic]:
        """What cannot be read is left at its default: it must not keep anyone from playing."""
        file = self._storage.settings_file
        if not self._storage.exists(file):
            return ()
        try:
            source = TomlFile(self._storage.read(file), str(file))
            return self.settings.read(source.data, source, ())
        except OfrendaError as error:
            return error.problems

    def change(self, **values: object) -> None:
        self.settings.values |= values
        self._apply()
        if "full_screen" in values:
            self._window.set_full_screen(self.settings.full_screen)
        if "language" in values:
            choose_language(self.settings.language)
        with suppress(OfrendaError):  # they still hold until the game is closed
            self._storage.write(self._storage.settings_file, dump(self.settings.write()))

    def _apply(self) -> None:
        audio().music_volume, audio().effects_volume = self.settings.music / 100, self.settings.effects / 100
        MOTION.reduced = self.settings.reduced_motion
        KEY_MAP.load(self.settings.keys)
