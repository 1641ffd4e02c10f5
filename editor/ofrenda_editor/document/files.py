"""Naming, copying in and moving a project's files. A move rewrites every reference to what moved."""

import itertools
import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.file_names import composed, existing_spelling, folded, path_error, portable_name
from ofrenda.scene.images import is_drawing, png_size, svg_size
from ofrenda.scene.storage import Folder, read_bytes, resolve, write_atomically
from ofrenda_editor.document.file_references import FileReferences, is_within, mover
from ofrenda_editor.transaction import file_transaction

_UNPORTABLE = set('<>:"|?*\\')
_DOUBLE_SUFFIX = re.compile(r"(\.(scene|tileset|sprite|autotile|replay))?\.[^./]+$", re.IGNORECASE)


def split_name(path: str) -> tuple[str, str]:
    """`boards/a.scene.toml` is `boards/a` and `.scene.toml`."""
    found = _DOUBLE_SUFFIX.search(path)
    return (path[: found.start()], found[0]) if found else (path, "")


def new_path(folder: Folder, typed: str, suffix: str = "", renaming: str = "") -> str:
    """The path that a designer's name stands for. Raises `OfrendaError` if it is taken, or unfit for other systems."""
    stem = typed.strip().removesuffix(suffix)
    path = resolve("", stem + suffix) if posixpath.basename(stem) else None
    if not path or _UNPORTABLE & set(path) or any(part.startswith(".") for part in path.split("/")):
        message = tr('Give a name inside the project that does not begin with a dot, and has none of < > : " | ? *')
        raise OfrendaError.at(stem or tr("Name"), message)
    spelt = ""
    for part in path.split("/"):  # what is there keeps its spelling
        step = posixpath.join(spelt, part)
        spelt = step if os.path.lexists(folder.root / step) else posixpath.join(spelt, composed(part))
    _require_portable(folder, spelt, renaming)  # first, since Windows finds `AUX` in every folder
    _require_free(folder, spelt, renaming)
    return spelt


def _require_free(folder: Folder, path: str, renaming: str) -> None:
    if os.path.lexists(folder.root / path) and not _is_same_file(folder, path, renaming):
        raise OfrendaError.at(folder.label(path), tr("Something is there already. Choose another name."))


def _require_portable(folder: Folder, path: str, renaming: str) -> None:
    if message := path_error(folder.root, path, leaving=[renaming] if folded(path) == folded(renaming) else []):
        raise OfrendaError.at(folder.label(path), message)


def _is_same_file(folder: Folder, path: str, other: str) -> bool:
    """As when only the case of a name changes, on a disk that ignores case."""
    return folded(path) == folded(other) and (folder.root / path).samefile(folder.root / other)


def free_path(folder: Folder, path: str) -> str:
    """`path`, or one like it, that every system allows and that nothing has yet."""
    return next(name for name in _paths_like(folder, path) if not _is_taken(folder, name))


def _paths_like(folder: Folder, path: str) -> Iterator[str]:
    parent, name = posixpath.split(path)
    stem, suffix = split_name(posixpath.join(existing_spelling(folder.root, parent), portable_name(name)))
    numbered = (f"{re.sub(r'_[0-9]+$', '', stem)}_{n}{suffix}" for n in itertools.count(2))
    return itertools.chain([stem + suffix], numbered)


def _is_taken(folder: Folder, path: str) -> bool:
    return os.path.lexists(folder.root / existing_spelling(folder.root, path))


def copy_into_project(folder: Folder, file: Path, into: str) -> str:
    """The path of `file` in the project; of a copy in the folder `into`, if it lies outside."""
    if file.is_relative_to(folder.root):
        return file.relative_to(folder.root).as_posix()
    data = read_bytes(file)
    paths = (existing_spelling(folder.root, path) for path in _paths_like(folder, posixpath.join(into, file.name)))
    path = next(path for path in paths if not _is_taken(folder, path) or folder.peek(path) == data)
    if not folder.exists(path):
        write_atomically(folder.root / path, data)
    return path


def copy_picture_into_project(folder: Folder, file: Path) -> str:
    """As `copy_into_project`, but a file from outside that is no sound picture is refused, and not copied."""
    if not file.is_relative_to(folder.root):
        (svg_size if is_drawing(file.name) else png_size)(read_bytes(file), str(file))
    return copy_into_project(folder, file, "art")


def check_destinations(folder: Folder, moves: Mapping[str, str]) -> None:
    """Raises `OfrendaError` if a new path is unfit for other systems. Undo may bring any old name back."""
    for old, new in moves.items():
        _require_portable(folder, new, old)


def _require_links_intact(folder: Folder, moves: Mapping[str, str]) -> None:
    """A relative link leads somewhere else once it, or its target, moves without the other."""
    moved = mover(moves)
    for path in (*folder.folders(), *folder.paths()):
        if (link := folder.root / path).is_symlink() and not (target := link.readlink()).is_absolute():
            before, after = (posixpath.normpath(f"{each}/../{target.as_posix()}") for each in (path, moved(path)))
            if after != moved(before):
                message = tr("The move would break this link. Make it a link to a full path, or remove it, first.")
                raise OfrendaError.at(folder.label(path), message)


def move(folder: Folder, moves: Mapping[str, str]) -> None:
    """Each is a file or a folder. Raises `OfrendaError`, with everything as it was."""
    arriving = Counter(folded(new) for new in moves.values())
    with file_transaction(folder.root) as transaction:
        for old, new in moves.items():
            if arriving[folded(new)] > 1:
                message = tr("Another of these files has the same name. Rename one first.")
                raise OfrendaError.at(folder.label(old), message)
            if is_within(new, old):
                raise OfrendaError.at(folder.label(old), tr("A folder cannot be moved into itself."))
            if not os.path.lexists(folder.root / old):
                raise OfrendaError.at(folder.label(old), tr("There is no such file."))
            _require_free(folder, new, old)
            transaction.move(old, new)
        _require_links_intact(folder, moves)
        for path, data in FileReferences(folder).rewritten_files(mover(moves)).items():
            transaction.write(path, data)
