"""What each import last gave, kept in the project, so that the next can tell whose a change is."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from ofrenda.scene.storage import Files

FOLDER = ".imported"

_HEAD = b"# From "


class ImportRecord(NamedTuple):
    """A file as an import gave it, before anybody edited it."""

    sources: frozenset[str]
    """Where it came from: two maps of one name in different folders are two maps."""
    contents: bytes

    @classmethod
    def of(cls, path: str, data: bytes, sources: frozenset[str] = frozenset()) -> Self:
        """Only a TOML file can be merged, so any other is known by its digest."""
        return cls(sources, data if path.endswith(".toml") else hashlib.sha256(data).hexdigest().encode() + b"\n")

    @classmethod
    def read(cls, files: Files, path: str) -> Self | None:
        """None if there is none, or if it is damaged. Git may have changed its line ends."""
        head, _, contents = (files.peek(path) or b"").replace(b"\r\n", b"\n").partition(b"\n")
        with suppress(ValueError, TypeError, RecursionError):
            return cls(frozenset(json.loads(head.removeprefix(_HEAD))), contents)
        return None

    def written(self) -> bytes:
        return _HEAD + json.dumps(sorted(self.sources)).encode() + b"\n" + self.contents


def record_path(path: str, sort: str = "base") -> str:
    """Its suffix keeps every tool from taking it for a scene."""
    return f"{FOLDER}/{path}.{sort}"


def is_as_imported(files: Files, path: str, data: bytes) -> bool:
    """Whether an import has given `data` for `path` before."""
    record = ImportRecord.read(files, record_path(path))
    return record is not None and record.contents == ImportRecord.of(path, data).contents


def source_folders(sources: Iterable[Path], root: Path) -> frozenset[str]:
    """Counted from the project, so that they are the same in every copy of a repository."""
    return frozenset(_relative(source if source.is_dir() else source.parent, root) for source in sources)


def _relative(folder: Path, root: Path) -> str:
    try:
        return Path(os.path.relpath(folder.resolve(), root.resolve())).as_posix()
    except ValueError:  # on another drive
        return folder.name
