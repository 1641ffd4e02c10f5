"""A player's files on the desktop's disk. Importing this loads no Qt."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.game.storage import Storage
from ofrenda.scene.storage import read_bytes, write_atomically

_MAX_LATEST = 20


class DiskStorage(Storage):
    """Keeps files in the folders that the system sets aside for a user's data and settings."""

    @property
    def games_folder(self) -> Path:
        return platformdirs.user_data_path("Ofrenda", appauthor=False) / "games"

    @property
    def settings_file(self) -> Path:
        return platformdirs.user_config_path("Ofrenda", appauthor=False) / "player.toml"

    def exists(self, file: Path) -> bool:
        return os.path.exists(file)  # noqa: PTH110 - never raises

    def files(self, folder: Path, suffix: str) -> list[Path]:
        return sorted(folder.glob(f"*{suffix}"), key=_modified)

    def read(self, file: Path) -> bytes:
        return read_bytes(file)

    def write(self, file: Path, data: bytes) -> None:
        write_atomically(file, data)

    def append(self, file: Path, data: bytes) -> None:
        with suppress(OSError), file.open("ab") as opened:
            opened.write(data)

    def delete(self, file: Path) -> None:
        with suppress(OSError):
            file.unlink()


def _modified(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:  # another game has just deleted it
        return 0


def latest_replays() -> list[Path]:
    """Of any game, the latest first. Their names begin with the time."""
    games = DiskStorage().games_folder
    found = (file for folder in ("replays", "reports") for file in games.glob(f"*/{folder}/*{REPLAY_SUFFIX}"))
    return sorted(found, key=lambda file: file.name, reverse=True)[:_MAX_LATEST]
