"""Putting a standalone game's folder in place, without harm to other files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.file_names import require_portable_name
from ofrenda.scene.storage import making_folder, retry_while_in_use

_WRITTEN = ".exported"
"""Lists what an export wrote, which is all that the next one may replace."""


def destination(output: Path, name: str) -> Path:
    """`output`; or, if other things are kept there, a folder within it."""
    if output.exists() and not output.is_dir():
        raise OfrendaError.at(output, tr("This kind of export is a folder, and this is a file. Choose another name."))
    require_portable_name(output)
    is_taken = output.is_dir() and not (output / _WRITTEN).is_file() and any(output.iterdir())
    return output / name if is_taken else output


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder whose contents, if all goes well, take the place of the last export's in `folder`."""
    with making_folder(folder), TemporaryDirectory(prefix=".", dir=folder, ignore_cleanup_errors=True) as scratch:
        new = Path(scratch, "new")
        old = Path(scratch, "old")
        new.mkdir()
        old.mkdir()
        yield new
        _swap(folder, new, old)


def _swap(folder: Path, new: Path, old: Path) -> None:
    names = sorted(entry.name for entry in new.iterdir())
    (new / _WRITTEN).write_text("\n".join(names) + "\n", "utf-8")
    listed = (folder / _WRITTEN).read_text("utf-8", "replace").split("\n") if (folder / _WRITTEN).is_file() else []
    earlier = [entry.name for entry in folder.iterdir() if entry.name in (*listed, _WRITTEN)]
    moves = [(folder / name, old / name) for name in earlier] + [(new / n, folder / n) for n in (_WRITTEN, *names)]
    done = []
    try:
        for source, target in moves:
            if os.path.lexists(target):
                raise OfrendaError.at(target, tr("Something is there already. Choose another name."))
            retry_while_in_use(partial(source.rename, target))
            done.append((source, target))
    except BaseException:  # Windows refuses to move a game that is running
        for source, target in reversed(done):
            target.rename(source)
        raise


def unwritable(error: OSError, place: object) -> OfrendaError:
    """It names the file at fault, or else `place`."""
    message = tr("The file cannot be written: {cause}.", cause=error.strerror or error)
    return OfrendaError.at(error.filename or place, message)
