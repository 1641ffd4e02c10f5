"""Where a project's bytes come from, and how they reach the disk whole."""

import itertools
import os
import posixpath
import secrets
import stat
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.limits import MAX_FILE_BYTES
from ofrenda.scene.name_order import by_name

_IN_USE = (5, 32)
"""Windows' errors for a file that is open elsewhere: "access is denied", and a sharing violation."""
_PAUSES = (0.01, 0.03, 0.1, 0.2, 0.3, 0.5)


class Files(ABC):
    """A tree of files, named by `/`-separated paths from its top."""

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def paths(self) -> list[str]:
        """Every file, by name."""

    @abstractmethod
    def label(self, path: str) -> str:
        """How a message names `path`."""

    def peek(self, path: str) -> bytes | None:
        """As `read`, but None if the file cannot be read."""
        try:
            return self.read(path)
        except OfrendaError:
            return None

    def skim(self, path: str) -> bytes | None:
        """As `peek`, for a search through many files, which is no reason for a recording to carry this one."""
        return self.peek(path)


class Folder(Files):
    """The files in a folder on disk."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, path: str) -> bytes:
        return read_bytes(self.root / path)

    def exists(self, path: str) -> bool:
        return os.path.isfile(self.root / path)  # noqa: PTH113 - Path.is_file raises on an overlong name

    def paths(self) -> list[str]:
        return by_name(posixpath.join(folder, name) for folder, names in self._walk() for name in names)

    def folders(self) -> list[str]:
        """Every folder below the top, by name."""
        return by_name(folder for folder, _ in self._walk() if folder)

    def unfollowed_links(self) -> list[str]:
        """The links that lead nowhere, above the top, or to a folder that is listed under another name."""
        listed = {folder for folder, _ in self._walk()}
        entries = ((posixpath.join(f, e.name), e) for f in listed for e in _visible_entries(self.root / f))
        return by_name(path for path, e in entries if e.is_symlink() and path not in listed and not self.exists(path))

    def _walk(self) -> Iterator[tuple[str, list[str]]]:
        """Each folder with its files. Links to folders are followed, but no folder is listed twice.

        Real folders come first, so that one is listed under its own name and not under that of a link to it.
        """
        real_root = self.root.resolve()
        folders = [("", real_root)]
        links: deque[tuple[str, Path]] = deque()
        seen: set[Path] = set()
        while folders or links:
            folder, real = folders.pop() if folders else links.popleft()
            if real in seen:
                continue
            seen.add(real)
            names = []
            for entry in _visible_entries(self.root / folder):
                if not _is_folder(entry):
                    names.append(entry.name)
                elif not entry.is_symlink():
                    folders.append((posixpath.join(folder, entry.name), real / entry.name))
                elif (target := Path(entry.path).resolve()) not in real_root.parents:  # that would list the whole disk
                    links.append((posixpath.join(folder, entry.name), target))
            yield folder, names

    def label(self, path: str) -> str:
        return str(self.root / path)


def _visible_entries(folder: Path) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted((entry for entry in entries if not entry.name.startswith(".")), key=lambda entry: entry.name)
    return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):  # links that lead round in a circle
        return entry.is_dir()
    return False


class Overlay(Files):
    """A view of other files, in which some are replaced by bytes that are not on disk."""

    def __init__(self, below: Files, replaced: Mapping[str, bytes]) -> None:
        self._below = below
        self._replaced = replaced

    def read(self, path: str) -> bytes:
        return self._replaced[path] if path in self._replaced else self._below.read(path)

    def exists(self, path: str) -> bool:
        return path in self._replaced or self._below.exists(path)

    def paths(self) -> list[str]:
        return by_name({*self._below.paths(), *self._replaced})

    def label(self, path: str) -> str:
        return self._below.label(path)


def resolve(referrer: str, reference: str) -> str | None:
    """The path that `reference` means when it stands in the file `referrer`; None if it leaves the tree."""
    reference = reference.replace("\\", "/")
    if reference.startswith("/") or ":" in reference or "\0" in reference:
        return None
    path = posixpath.normpath(posixpath.join(posixpath.dirname(referrer), reference))
    return None if path == ".." or path.startswith("../") else path


def relative(referrer: str, path: str) -> str:
    """How the file `referrer` refers to `path`: the inverse of `resolve`."""
    return posixpath.relpath(f"/{path}", posixpath.dirname(f"/{referrer}"))


def rebased(reference: str, old_referrer: str, new_referrer: str) -> str:
    """How the file `new_referrer` names what `old_referrer` calls `reference`."""
    path = resolve(old_referrer, reference) if reference and old_referrer != new_referrer else None
    return relative(new_referrer, path) if path else reference


def too_large(label: object) -> OfrendaError:
    message = tr("The file is larger than the limit of {limit} MB.", limit=MAX_FILE_BYTES >> 20)
    return OfrendaError.at(label, message)


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        # A pipe or a device would be read for ever.
        if not stat.S_ISREG(status.st_mode):
            raise OfrendaError.at(path, tr("This is not an ordinary file."))
        if status.st_size > MAX_FILE_BYTES:
            raise too_large(path)
        return path.read_bytes()
    except FileNotFoundError:
        raise OfrendaError.at(path, tr("There is no such file.")) from None
    except OSError as error:
        raise OfrendaError.at(path, tr("The file cannot be read: {cause}.", cause=error.strerror)) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns an `OSError` in the block into an `OfrendaError` that names `path`."""
    try:
        yield
    except OSError as error:
        raise OfrendaError.at(path, tr("The file cannot be written: {cause}.", cause=error.strerror or error)) from None


def missing_folders(folder: Path) -> list[Path]:
    """`folder` and those above it, as far as they do not exist; the deepest first."""
    return list(itertools.takewhile(lambda each: not os.path.lexists(each), [folder, *folder.parents]))


@contextmanager
def making_folder(folder: Path) -> Iterator[None]:
    """Makes `folder` if it is missing. If the block fails, the folders that were made for it go again."""
    missing = missing_folders(folder)
    try:
        if missing:
            folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):  # it holds something else by now
                each.rmdir()
        raise


def retry_while_in_use(step: Callable[[], object]) -> None:
    """Take a step that moves or replaces a file, trying again for about a second while the file is in use.

    Windows refuses such a step while another program reads the file, as virus scanners and sync tools briefly do.
    """
    for pause in _PAUSES:
        try:
            step()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            time.sleep(pause)
    step()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or raise and leave everything as it was."""
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends. If the block fails, all is left as it was."""
    target = Path(os.path.realpath(path))  # a link stays a link
    temporary = target.with_name(f".{secrets.token_hex(6)}.tmp")
    with writing(path), making_folder(target.parent):
        try:
            with temporary.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            retry_while_in_use(partial(temporary.replace, target))
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
