"""The one rule for file names: a project made on one system must check out whole on Windows, macOS and Linux."""

import os
import posixpath
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, groupby
from pathlib import Path

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.name_order import by_name
from ofrenda.scene.storage import missing_folders

_MAX_NAME_BYTES = 255
_MAX_STEM_BYTES = 180  # leaves room for a number and a suffix
_FORBIDDEN = re.compile(r'[<>:"|?*\\\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # part of the spelling in Persian and Sinhala


def composed(text: str) -> str:
    """`text` with each accented letter in one character, as keyboards type it and git on macOS stores it."""
    return unicodedata.normalize("NFC", text)


def folded(path: str) -> str:
    """Paths that fold to the same text are one file on Windows or macOS."""
    return composed(composed(path).casefold())


def is_reserved(name: str) -> bool:
    """Whether Windows takes `name` for a device, which it does whatever the suffix."""
    return _DEVICE.fullmatch(name) is not None


def name_error(name: str) -> str:
    """Why some system cannot hold a file or a folder called `name`; nothing if all can."""
    shown = excerpt(name.encode("utf-8", "replace").decode())
    if _FORBIDDEN.search(name):
        return tr('`{name}` has a character that Windows forbids in a name, such as < > : " | ? * or \\.', name=shown)
    if is_reserved(name):
        return tr("Windows keeps the name `{name}` for a device. Choose another name.", name=shown)
    if name.endswith((".", " ")):
        return tr("`{name}` ends in a dot or a space, which Windows forbids. Choose another name.", name=shown)
    if len(name.encode()) > _MAX_NAME_BYTES:
        return tr("The name `{name}` is too long. Choose a shorter one.", name=shown)
    return ""


def name_clash_error(path: str, other_path: str) -> str:
    return tr("`{name}` and `{other}` would be one name on Windows or macOS. Rename one.", name=path, other=other_path)


def require_portable_name(file: Path) -> None:
    """Raises `OfrendaError` if `file`, or a folder that writing it would make, is new and has an unportable name."""
    if sys.platform == "win32":  # which would drop a last dot, or find a device, before the name could be judged
        for name in file.parts:
            if name not in (file.anchor, "..") and (message := name_error(name)):
                raise OfrendaError.at(file, message)
    absolute = Path(os.path.abspath(file))  # noqa: PTH100 - links stay as they are
    missing = missing_folders(absolute)
    if missing and (message := path_error(root := missing[-1].parent, absolute.relative_to(root).as_posix())):
        raise OfrendaError.at(file, message)


def existing_spelling(root: Path, path: str) -> str:
    """`path`, with each part spelt as it is in the folder `root`, if it is there in another case."""
    spelt = ""
    for name in path.split("/"):
        if name not in (siblings := _names_in(root / spelt)):  # a disk that ignores case would find any spelling
            name = next((other for other in siblings if folded(other) == folded(name)), name)
        spelt = posixpath.join(spelt, name)
    return spelt


def path_error(root: Path, path: str, leaving: Collection[str] = ()) -> str:
    """Why `path` cannot be added to the folder `root`, whose paths `leaving` are about to go; nothing if it can.

    What is there already under the very same name is no error: the caller decides whether to replace it.
    """
    for prefix in _prefixes(path):
        folder, name = posixpath.split(prefix)
        siblings = _names_in(root / folder)
        if name in siblings:
            continue
        if message := name_error(name):
            return message
        for sibling in siblings:
            if folded(sibling) == folded(name) and (other_path := posixpath.join(folder, sibling)) not in leaving:
                return name_clash_error(prefix, other_path)
    return ""


def unportable_paths(paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each file or folder among `paths` that would break a checkout on some system, and why."""
    first_spelling: dict[tuple[str, str], str] = {}
    for prefix in by_name({prefix for path in paths for prefix in _prefixes(path)}):
        folder, name = posixpath.split(prefix)
        other_path = first_spelling.setdefault((folder, folded(name)), prefix)
        if message := name_error(name) or (name_clash_error(prefix, other_path) if other_path != prefix else ""):
            yield prefix, message


def safe_stem(text: str, fallback: str, *, separator: str = "_", keep: str = "-", length: int = 60) -> str:
    """A name, without a suffix, that every system allows: the words of `text`, in any script, and what is in `keep`."""

    def is_kept(character: str) -> bool:
        return unicodedata.category(character)[0] in "LMN" or character in f"_{keep}{_JOINERS}"

    words = ("".join(run) for kept, run in groupby(composed(text), is_kept) if kept)
    stem = separator.join(words).strip(separator)[:length]
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore").rstrip(". ") or fallback
    return f"{stem}{separator}{fallback}" if is_reserved(stem) else stem


def portable_name(name: str) -> str:
    """The name of a file from elsewhere, changed no more than every system needs."""
    stem, dot, suffix = _FORBIDDEN.sub("_", composed(name)).strip(". ").partition(".")
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    if not stem or is_reserved(stem):
        stem = f"{stem.rstrip()}_"
    return stem + dot + suffix


def _prefixes(path: str) -> Iterator[str]:
    """`a/b/c` is reached by `a`, `a/b` and `a/b/c`."""
    return accumulate(path.split("/"), posixpath.join)


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return [entry.name for entry in folder.iterdir()]
    return []
