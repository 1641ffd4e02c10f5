"""Compiling Python for Pyodide. From source, a game would take three times as long to start."""

import hashlib
import io
import zipfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda_editor.exchange.cache import cached_folder
from ofrenda_editor.exchange.processes import error_output_of
from ofrenda_editor.exchange.web.downloads import PYODIDE, find_node
from ofrenda_editor.progress import Progress

Contents = dict[str, bytes]
"""The bytes of files, by their `/`-separated paths."""

_SCRIPT = Path(__file__).with_name("compile.mjs")


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[path], compression)
    return buffer.getvalue()


def unzipped(data: bytes) -> Contents:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def compiled(files: Contents, pyodide: Contents, progress: Progress, *, is_stripped: bool = False) -> Contents:
    """`files`, with bytecode in place of source. What `is_stripped` loses its docstrings and assertions."""
    sources = zipped({path: data for path, data in files.items() if path.endswith(".py")})
    level = "2" if is_stripped else "0"

    def fill(folder: Path) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for name, data in (pyodide | {"sources.zip": sources}).items():
                Path(scratch, name).write_bytes(data)
            arguments = [_SCRIPT, scratch, Path(scratch, "sources.zip"), folder / "compiled.zip", level]
            report = partial(progress, tr("Preparing the web player. This is done once."), 0)
            said = error_output_of([*find_node(progress).node, *map(str, arguments)], report)
        if said is not None:
            cause = excerpt(" ".join(" ".join(said.strip().splitlines()[-4:]).split()), 400)
            raise OfrendaError.at("ofrenda", tr("The web player could not be compiled: {cause}", cause=cause))

    key = (PYODIDE, level, hashlib.sha256(sources + _SCRIPT.read_bytes()).hexdigest())
    bytecode = unzipped((cached_folder("web-bytecode", key, fill, kept=6) / "compiled.zip").read_bytes())
    return {path: data for path, data in files.items() if not path.endswith(".py")} | bytecode
