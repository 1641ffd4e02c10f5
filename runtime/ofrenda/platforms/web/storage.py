"""A player's files in a browser."""

from collections.abc import Callable
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.game.storage import Storage
from ofrenda.i18n import N_, tr
from ofrenda.platforms.web.host import Store

_ENCODING = "latin-1"
"""Local storage holds text, and this makes one character of each byte."""
_FAILURES = {
    "full": N_("This browser has no room left for the game's saves. Clear some of this site's data, and save again."),
    "denied": N_("This browser does not let the game keep saves. Allow this site to store data, and save again."),
}


class BrowserStorage(Storage):
    """Keeps saves and settings in the browser's local storage, which writes at once, even as the tab closes.

    It has only a few megabytes for a whole site, so replays stay in memory until they are downloaded.
    """

    def __init__(self, store: Store, warn: Callable[[str], object]) -> None:
        """`warn` is told when writing begins to fail, since the game also saves unasked, and then says nothing."""
        self._store = store
        self._warn = warn
        self._is_failing = False
        self._replays: dict[Path, bytearray] = {}

    @property
    def games_folder(self) -> Path:
        return Path("ofrenda/games")

    @property
    def settings_file(self) -> Path:
        return Path("ofrenda/player.toml")

    def exists(self, file: Path) -> bool:
        return file in self._replays or self._store.read(file.as_posix()) is not None

    def files(self, folder: Path, suffix: str) -> list[Path]:
        stored = map(Path, sorted(self._store.keys()))  # saves are numbered
        return [file for file in (*stored, *self._replays) if file.parent == folder and file.name.endswith(suffix)]

    def read(self, file: Path) -> bytes:
        if file in self._replays:
            return bytes(self._replays[file])
        if (text := self._store.read(file.as_posix())) is None:
            raise OfrendaError.at(file, tr("There is no such file."))
        return text.encode(_ENCODING, "replace")

    def write(self, file: Path, data: bytes) -> None:
        if file.name.endswith(REPLAY_SUFFIX):
            self._replays[file] = bytearray(data)
            return
        failure = self._store.write(file.as_posix(), data.decode(_ENCODING))
        was_failing, self._is_failing = self._is_failing, bool(failure)
        if failure:
            message = tr(_FAILURES[failure])
            if not was_failing:
                self._warn(message)
            raise OfrendaError.at(file.name, message)

    def append(self, file: Path, data: bytes) -> None:
        if file in self._replays:
            self._replays[file] += data
        elif (text := self._store.read(file.as_posix())) is not None:
            self._store.write(file.as_posix(), text + data.decode(_ENCODING))

    def delete(self, file: Path) -> None:
        if self._replays.pop(file, None) is None:
            self._store.remove(file.as_posix())
