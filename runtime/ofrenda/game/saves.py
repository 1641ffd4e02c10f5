"""Saved games. Each is a new file, so that writing one can never harm another."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ofrenda.game.run import Run
from ofrenda.game.snapshot import resume, take_snapshot
from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError, Problem
from ofrenda.rules.level import RULES_VERSION
from ofrenda.scene.project import Project
from ofrenda.scene.storage import read_bytes, write_atomically
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import Block, dump
from ofrenda.version import __version__

SAVE_SUFFIX = ".save.toml"
KEPT = 3


class Save(NamedTuple):
    file: Path
    snapshot: str
    saved_at: str


class Found(NamedTuple):
    save: Save | None
    """The latest that can be played."""
    damage: list[Problem]
    """Why each later one cannot."""


def read_save(file: Path) -> Save:
    source = TomlFile(read_bytes(file), str(file))
    snapshot = str(source.data.get("run", "")).strip()
    if source.data.get("checksum") != _checksum(snapshot):
        raise source.error(("run",), tr("The saved game is damaged."))
    return Save(file, snapshot, str(source.data.get("saved_at", "")))


def _checksum(snapshot: str) -> str:
    return hashlib.sha256(snapshot.encode()).hexdigest()[:16]


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def files(self) -> list[Path]:
        """The latest first."""
        numbered = (file for file in self.folder.glob(f"*{SAVE_SUFFIX}") if re.match(r"[0-9]{6}\.", file.name))
        return sorted(numbered, reverse=True)

    def save(self, run: Run) -> Path:
        """Raises `OfrendaError` if it cannot be written; the earlier ones are then untouched."""
        earlier, snapshot, settings = self.files(), take_snapshot(run), run.project.settings
        file = self.folder / f"{int(earlier[0].name[:6]) + 1 if earlier else 1:06}{SAVE_SUFFIX}"
        about = {
            "game": settings.id,
            "game_version": settings.version,
            "engine": __version__,
            "rules": RULES_VERSION,
        }
        saved_at = datetime.now().strftime("%Y-%m-%d %H:%M")
        content = {"saved_at": saved_at, "checksum": _checksum(snapshot), "run": Block(snapshot)}
        write_atomically(file, dump(about | content))
        for old in list(filter(_is_whole, earlier))[KEPT - 1 :]:  # a damaged one stays: it may yet be mended
            with suppress(OSError):
                old.unlink()
        return file

    def latest(self, project: Project) -> Found:
        damage = []
        for file in self.files():
            try:
                save = read_save(file)
                resume(project, save.snapshot, file)
            except OfrendaError as error:
                damage.append(error.problems[0])
            else:
                return Found(save, damage)
        return Found(None, damage)


def _is_whole(file: Path) -> bool:
    try:
        read_save(file)
    except OfrendaError:
        return False
    return True
