"""`NAME.ofrenda`: a zip of a project. It is read in memory, and nothing in it ever reaches the disk."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_FILE_BYTES
from ofrenda.scene.name_order import by_name
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.storage import Files, read_bytes, resolve

ARCHIVE_SUFFIX = ".ofrenda"
MAX_ENTRIES = 20_000

_DIRECTORY_ENTRY = b"PK\x01\x02"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


def bundled_game_path(executable: Path) -> Path:
    """Where a standalone game keeps its archive. macOS may run an app apart from its folder, so there it is inside."""
    folder = executable.parent
    return (folder.with_name("Resources") if folder.match("*.app/Contents/MacOS") else folder) / f"game{ARCHIVE_SUFFIX}"


def pack_archive(files: Mapping[str, bytes], label: object, *, compress: bool = True) -> bytes:
    """The same files always give the same bytes."""
    _check_limits(len(files), sum(map(len, files.values())), label)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, files[path], zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED)
    return buffer.getvalue()


def _check_limits(count: int, size: int, label: object) -> None:
    if count > MAX_ENTRIES:
        raise OfrendaError.at(label, tr("The game has more files than the limit of {limit}.", limit=MAX_ENTRIES))
    if size > MAX_FILE_BYTES:
        message = tr("Unpacked, the game is larger than the limit of {limit} MB.", limit=MAX_FILE_BYTES >> 20)
        raise OfrendaError.at(label, message)


class Archive(Files):
    """The files of an exported game, read from its zip."""

    def __init__(self, path: Path) -> None:
        self._path = path
        data = read_bytes(path)
        _check_limits(data.count(_DIRECTORY_ENTRY), 0, path)  # before zipfile builds an object for each
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise self._damaged() from None
        self._entries = {entry.filename: entry for entry in self._zip.infolist() if not entry.filename.endswith("/")}
        _check_limits(0, sum(entry.file_size for entry in self._entries.values()), path)
        for name, entry in self._entries.items():
            if resolve("", name) != posixpath.normpath(name):
                raise OfrendaError.at(path, tr("The entry `{name}` points outside the archive.", name=excerpt(name)))
            # Only deflate can be unpacked a bounded piece at a time.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self._damaged()
        if PROJECT_FILE not in self._entries:
            raise OfrendaError.at(path, tr("This is not an Ofrenda game: it holds no {file}.", file=PROJECT_FILE))

    def __reduce__(self) -> tuple[type["Archive"], tuple[Path]]:
        """A worker process opens the file again."""
        return Archive, (self._path,)

    def read(self, path: str) -> bytes:
        if path not in self._entries:
            raise OfrendaError.at(self.label(path), tr("There is no such file."))
        entry = self._entries[path]
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)  # a size that lies fails the checksum
        except _ZIP_ERRORS:
            raise self._damaged() from None

    def exists(self, path: str) -> bool:
        return path in self._entries

    def paths(self) -> list[str]:
        return by_name(name for name in self._entries if "/." not in f"/{name}")

    def label(self, path: str) -> str:
        return f"{self._path}/{path}"

    def _damaged(self) -> OfrendaError:
        return OfrendaError.at(self._path, tr("The file is damaged, cut off, or not an Ofrenda game. Get a new copy."))
