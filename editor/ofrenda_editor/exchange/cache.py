"""Folders that are slow to fetch or to build, kept in the user's cache."""

import hashlib
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from ofrenda.scene.storage import retry_while_in_use

_CONTENTS = "contents"
_INVENTORY = "inventory"


def cache_root() -> Path:
    return platformdirs.user_cache_path("Ofrenda", appauthor=False)


def cached_folder(group: str, key: object, fill: Callable[[Path], object], kept: int = 3) -> Path:
    """The folder that `fill` filled for this `key`, which counts by its `repr`. Nobody may change it afterwards.

    If `fill` raises, nothing is kept. A `group` holds only the `kept` folders that were used last.
    """
    home = cache_root() / group
    entry = home / hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    if not _is_whole(entry):
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=home, ignore_cleanup_errors=True) as scratch:
            new = Path(scratch, "new")
            (new / _CONTENTS).mkdir(parents=True)
            fill(new / _CONTENTS)
            (new / _INVENTORY).write_text(_inventory(new))
            if not _is_whole(entry):  # another export may have been quicker
                shutil.rmtree(entry, ignore_errors=True)
                retry_while_in_use(partial(new.rename, entry))
    os.utime(entry)
    others = [other for other in home.glob("[0-9a-f]*/") if other != entry]
    for old in sorted(others, key=os.path.getmtime, reverse=True)[kept - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
    return entry / _CONTENTS


def _inventory(entry: Path) -> str:
    sizes = [file.stat().st_size for file in (entry / _CONTENTS).rglob("*") if file.is_file()]
    return f"{len(sizes)} files, {sum(sizes)} bytes\n"


def _is_whole(entry: Path) -> bool:
    """Programs that clean caches take some files and leave others."""
    with suppress(OSError):
        return (entry / _INVENTORY).read_text() == _inventory(entry)
    return False
