"""Saved games. Each is a new file, so that writing one can never harm another."""

import hashlib
import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.run import Run
from ofrenda.game.snapshot import deserialize_run, serialize_run
from ofrenda.game.storage import Storage
from ofrenda.i18n import tr
from ofrenda.rules.level import RULES_VERSION
from ofrenda.scene.project import Project
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import Block, dump
from ofrenda.version import __version__

SAVE_SUFFIX = ".save.toml"
MAX_SAVES = 3


class SaveFile(NamedTuple):
    """A saved game that has been read."""

    file: Path
    snapshot: str
    saved_at: str


class SaveSearch(NamedTuple):
    """The result of looking for a saved game to go on from."""

    save: SaveFile | None
    """The latest that can be played."""
    errors: list[Diagnostic]
    """Why each later one cannot."""


def read_save(storage: Storage, file: Path) -> SaveFile:
    source = TomlFile(storage.read(file), str(file))
    snapshot = str(source.data.get("run", "")).strip()
    if source.data.get("checksum") != _checksum(snapshot):
        raise source.error(("run",), tr("The saved game is damaged."))
    return SaveFile(file, snapshot, str(source.data.get("saved_at", "")))


def _checksum(snapshot: str) -> str:
    return hashlib.sha256(snapshot.encode()).hexdigest()[:16]


class SaveStore:
    """The saved games in one folder of a player's storage."""

    def __init__(self, storage: Storage, folder: Path) -> None:
        self._storage = storage
        self.folder = folder

    def files(self) -> list[Path]:
        """The latest first."""
        files = self._storage.files(self.folder, SAVE_SUFFIX)
        return sorted((file for file in files if re.match(r"[0-9]{6}\.", file.name)), reverse=True)

    def save(self, run: Run) -> Path:
        """Raises `OfrendaError` if it cannot be written; the earlier ones are then untouched."""
        earlier, snapshot, settings = self.files(), serialize_run(run), run.project.settings
        number = int(earlier[0].name[:6]) + 1 if earlier else 1
        file = self.folder / f"{number:06}{SAVE_SUFFIX}"
        header = {
            "game": settings.id,
            "game_version": settings.version,
            "engine": __version__,
            "rules": RULES_VERSION,
        }
        saved_at = datetime.now().strftime("%Y-%m-%d %H:%M")
        content = {"saved_at": saved_at, "checksum": _checksum(snapshot), "run": Block(snapshot)}
        self._storage.write(file, dump(header | content))
        valid = [old for old in earlier if self._is_valid(old)]  # a damaged one stays: it may still be repaired
        for old in valid[MAX_SAVES - 1 :]:
            self._storage.delete(old)
        return file

    def latest(self, project: Project) -> SaveSearch:
        errors = []
        for file in self.files():
            try:
                save = read_save(self._storage, file)
                deserialize_run(project, save.snapshot, file)
            except OfrendaError as error:
                errors.append(error.problems[0])
            else:
                return SaveSearch(save, errors)
        return SaveSearch(None, errors)

    def _is_valid(self, file: Path) -> bool:
        try:
            read_save(self._storage, file)
        except OfrendaError:
            return False
        return True
