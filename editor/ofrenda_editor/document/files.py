"""Copying, moving and deleting a project's files. A move mends every reference to what moved."""

import itertools
import os
import posixpath
import re
import shutil
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.storage import Files, Folder, read_bytes, relative, resolve, write_atomically
from ofrenda.scene.text import decode, with_line_ends_of
from ofrenda.scene.toml_reader import quoted_texts
from ofrenda.scene.toml_writer import spell

_UNPORTABLE = set('<>:"|?*\\')
_FILE_NAME = re.compile(r".+\.(toml|png|svg|wav|ogg|mp3|flac|ofrenda)", re.IGNORECASE)
_NO_REFERENCES = ("name", "start")
"""A layer is often called after its picture. A recording's `start` is a path in its own copy of the project."""
_DOUBLE_SUFFIX = re.compile(r"(\.(scene|tileset|replay))?\.[^./]+$", re.IGNORECASE)


def split_name(path: str) -> tuple[str, str]:
    """`boards/a.scene.toml` is `boards/a` and `.scene.toml`."""
    found = _DOUBLE_SUFFIX.search(path)
    return (path[: found.start()], found[0]) if found else (path, "")


def new_path(folder: Folder, typed: str, suffix: str = "", renaming: str = "") -> str:
    """The path that a designer's name stands for. Raises `OfrendaError` if it is taken, or unfit for other systems."""
    stem = typed.strip().removesuffix(suffix)
    path = resolve("", stem + suffix) if posixpath.basename(stem) else None
    if not path or _UNPORTABLE & set(path) or not path.isprintable() or any(p.startswith(".") for p in path.split("/")):
        message = tr('Give a name inside the project that does not begin with a dot, and has none of < > : " | ? *')
        raise OfrendaError.at(stem or tr("Name"), message)
    if os.path.lexists(folder.root / path) and not _is_same_file(folder, path, renaming):
        raise OfrendaError.at(folder.label(path), tr("Something is there already. Choose another name."))
    return path


def _is_same_file(folder: Folder, path: str, other: str) -> bool:
    """As when only the case of a name changes, on a disk that ignores case."""
    return path.lower() == other.lower() and (folder.root / path).samefile(folder.root / other)


def free_path(folder: Folder, path: str) -> str:
    stem, suffix = split_name(path)
    names = itertools.chain([path], (f"{re.sub(r'_[0-9]+$', '', stem)}_{n}{suffix}" for n in itertools.count(2)))
    return next(name for name in names if not os.path.lexists(folder.root / name))


def bring_in(folder: Folder, file: Path, into: str) -> str:
    """The path of `file` in the project; of a copy in the folder `into`, if it lies outside."""
    if file.is_relative_to(folder.root):
        return file.relative_to(folder.root).as_posix()
    data, path = read_bytes(file), posixpath.join(into, file.name)
    if folder.peek(path) != data:
        write_atomically(folder.root / (path := free_path(folder, path)), data)
    return path


@contextmanager
def reporting(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OfrendaError.at(file, tr("The file cannot be written: {cause}.", cause=error.strerror or error)) from None


def _references(text: str, referrer: str) -> Iterator[tuple[re.Match[str], str]]:
    """Every file names others by quoted relative paths, so one search serves all kinds, even a file that is broken."""
    for found in quoted_texts(text):
        if _FILE_NAME.fullmatch(found[0][1:-1]) and _key_before(text, found.start()) not in _NO_REFERENCES:
            with suppress(tomllib.TOMLDecodeError):
                if path := resolve(referrer, tomllib.loads(f"path = {found[0]}")["path"]):
                    yield found, path


def _key_before(text: str, start: int) -> str:
    return text[text.rfind("\n", 0, start) + 1 : start].strip(" \t=")


def _texts(files: Files) -> Iterator[tuple[str, bytes]]:
    return ((path, data) for path in files.paths() if path.lower().endswith(".toml") and (data := files.peek(path)))


def _text(data: bytes) -> str:
    try:
        return decode(data, "")
    except OfrendaError:
        return ""


def is_within(path: str, top: str) -> bool:
    return path == top or path.startswith(f"{top}/")


def users(files: Files, top: str) -> list[str]:
    """The files outside `top`, a file or a folder, that name something in it."""
    outside = ((path, data) for path, data in _texts(files) if not is_within(path, top))
    return [path for path, data in outside if any(is_within(used, top) for _, used in _references(_text(data), path))]


def mended(data: bytes, old: str, moved: Callable[[str], str]) -> bytes:
    """The file that was at `old`, once every path is as `moved` says. Only its references change."""
    text, new = _text(data), moved(old)
    parts, done = [], 0
    for found, path in _references(text, old):
        if relative(new, moved(path)) != relative(old, path):
            parts += [text[done : found.start()], spell(relative(new, moved(path)))]
            done = found.end()
    return with_line_ends_of(data, "".join([*parts, text[done:]]).encode()) if parts else data


def mover(moves: Mapping[str, str]) -> Callable[[str], str]:
    return lambda path: next((new + path[len(old) :] for old, new in moves.items() if is_within(path, old)), path)


def move(folder: Folder, moves: Mapping[str, str]) -> None:
    """Each is a file or a folder. Raises `OfrendaError`, with everything back as it was."""
    arriving = Counter(new.lower() for new in moves.values())
    for old, new in moves.items():
        if arriving[new.lower()] > 1:
            raise OfrendaError.at(folder.label(old), tr("Another of these files has the same name. Rename one first."))
        if is_within(new, old):
            raise OfrendaError.at(folder.label(old), tr("A folder cannot be moved into itself."))
        new_path(folder, new, renaming=old)
    moved, undoing = mover(moves), list[Callable[[], object]]()
    rewritten = [
        (moved(path), data, after) for path, data in _texts(folder) if (after := mended(data, path, moved)) != data
    ]
    try:
        for old, new in moves.items():
            source, target = folder.root / old, folder.root / new
            with reporting(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
            undoing.append(partial(target.rename, source))
        for path, data, new_data in rewritten:
            write_atomically(folder.root / path, new_data)
            undoing.append(partial(write_atomically, folder.root / path, data))
    except OfrendaError:
        for undo in reversed(undoing):
            with suppress(OSError, OfrendaError):
                undo()
        raise


def restore(trashed: Path, file: Path) -> None:
    """Take a file back out of the trash."""
    if os.path.lexists(file):
        raise OfrendaError.at(file, tr("Something is there already. Choose another name."))
    with reporting(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(trashed, file)
        (trashed.parent.parent / "info" / f"{trashed.name}.trashinfo").unlink(missing_ok=True)
