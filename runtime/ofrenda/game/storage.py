"""What a platform implements to store a player's saves, replays, reports and settings."""

from abc import ABC, abstractmethod
from pathlib import Path


class Storage(ABC):
    """Stores a player's own files. A path is only a name, which messages show: it need not be on a disk."""

    @property
    @abstractmethod
    def games_folder(self) -> Path:
        """Holds a folder for each game."""

    @property
    @abstractmethod
    def settings_file(self) -> Path: ...

    @abstractmethod
    def exists(self, file: Path) -> bool: ...

    @abstractmethod
    def files(self, folder: Path, suffix: str) -> list[Path]:
        """The files directly in `folder` whose names end with `suffix`, oldest first."""

    @abstractmethod
    def read(self, file: Path) -> bytes:
        """Raises `OfrendaError` if it cannot be read."""

    @abstractmethod
    def write(self, file: Path, data: bytes) -> None:
        """Replace all of `file`, making its folders; or raise `OfrendaError` and leave it as it was."""

    @abstractmethod
    def append(self, file: Path, data: bytes) -> None:
        """Add to a file that has been written, if that is possible. It never raises."""

    @abstractmethod
    def delete(self, file: Path) -> None:
        """Delete `file` if that is possible. It never raises."""
