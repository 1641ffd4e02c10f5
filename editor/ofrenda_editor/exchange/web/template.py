"""The web player, assembled once for each set of code that goes into it, and kept in the user's cache."""

import gzip
import hashlib
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Iterable
from importlib.metadata import PathDistribution
from pathlib import Path

from ofrenda.i18n import LANGUAGES, compiled_catalog, tr
from ofrenda_editor.exchange.cache import cached_folder
from ofrenda_editor.exchange.standalone.component import Component, FileMap
from ofrenda_editor.exchange.standalone.notices import wheel_component, write_notices
from ofrenda_editor.exchange.standalone.packages import module_files, package_files
from ofrenda_editor.exchange.web.bytecode import Contents, compiled, unzipped, zipped
from ofrenda_editor.exchange.web.downloads import NUMPY, PYODIDE, numpy_wheel, pyodide_package
from ofrenda_editor.exchange.web.packages import web_components
from ofrenda_editor.exchange.web.site import DOWNLOADS, ENGINE, LICENSES, LOCK, PAGE_FOLDER
from ofrenda_editor.progress import Progress

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_UNUSED = re.compile(
    r"(_pyrepl|dbm|unittest|wsgiref|xmlrpc|multiprocessing)/|http/(server|cookiejar)\.py"
    r"|(doctest|pdb|bdb|pydoc|pickletools|imaplib|poplib|smtplib|ftplib|mailbox|optparse|trace|_pydatetime)\.py"
    r"|numpy/(.*/)?(tests|testing|f2py|distutils|_pyinstaller|_examples|include|lib/pkgconfig)/"
    r"|numpy/_core/(\w+_tests|_simd)\.|.*\.(pyi|pxd|h|a|c)$"
)
"""What no game can use in a browser, or uses only to be tested."""


def web_template(plugins: Iterable[str], progress: Progress) -> Path:
    """A folder that holds the engine, with those plug-ins in it, and its licences."""
    components = web_components(plugins)
    own = _read({path: file for each in components for path, file in each.files.items()})
    page = {file.name: file.read_bytes() for file in PAGE_FOLDER.iterdir() if file.suffix in (".js", ".css")}
    makers = _read(module_files(__package__) | module_files("ofrenda.locale"))
    key = [hashlib.sha256(zipped(files)).hexdigest() for files in (own, page, makers)]

    def fill(folder: Path) -> None:
        pyodide, numpy = _pyodide(progress), _numpy(progress)
        notice = Component("Pyodide", PYODIDE.version, "MPL-2.0", [Path(__file__).with_name("Pyodide.txt")], {})
        write_notices([*components, numpy, notice], folder / LICENSES)
        for name, data in (page | _engine(pyodide, _read(numpy.files), own, progress)).items():
            (folder / ENGINE / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / ENGINE / name).write_bytes(data)
        lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
        (folder / LOCK).write_text(json.dumps(lock))

    return cached_folder("web-players", key, fill)


def _engine(pyodide: Contents, numpy: Contents, own: Contents, progress: Progress) -> Contents:
    library = _used(unzipped(pyodide["python_stdlib.zip"]))
    bridge = {path: data for path, data in library.items() if path.startswith(("pyodide/", "_pyodide/"))}
    large = {path: data for path, data in (library | _used(numpy)).items() if path not in bridge}
    everything = compiled(large, pyodide, progress, is_stripped=True)
    everything |= compiled(bridge | own | _catalogs(), pyodide, progress)  # Pyodide reads its own docstrings
    packages = {path: data for path, data in everything.items() if path.removesuffix("c") not in library}
    progress(tr("Packing"), 0)
    large_files = {
        "wasm": pyodide["pyodide.asm.wasm"],
        "library": zipped({path: data for path, data in everything.items() if path not in packages}),
        "packages": bundled(packages),
    }
    # Some servers do not know `.mjs`, and some compress nothing.
    scripts = {f"pyodide/{name}.js": pyodide[f"{name}.mjs"] for name in ("pyodide", "pyodide.asm")}
    return scripts | {DOWNLOADS[name]: gzip.compress(data, mtime=0) for name, data in large_files.items()}


def bundled(files: Contents) -> bytes:
    """As `installBundle` reads it, in `python.js`."""
    paths = sorted(files)
    index = json.dumps({path: len(files[path]) for path in paths})
    return b"".join([index.encode(), b"\n", *(files[path] for path in paths)])


def _read(files: FileMap) -> Contents:
    return {path: file.read_bytes() for path, file in files.items()}


def _used(files: Contents) -> Contents:
    return {path: data for path, data in files.items() if not _UNUSED.match(path)}


def _catalogs() -> Contents:
    return {f"ofrenda/locale/{code}.mo": data for code in LANGUAGES if (data := compiled_catalog(code))}


def _pyodide(progress: Progress) -> Contents:
    with tarfile.open(pyodide_package(progress)) as package:
        return {name: file.read() for name in _PYODIDE_FILES if (file := package.extractfile(f"package/{name}"))}


def _numpy(progress: Progress) -> Component:
    wheel = zipfile.Path(io.BytesIO(numpy_wheel(progress).read_bytes()))
    package = PathDistribution(wheel / f"{NUMPY.name}-{NUMPY.version}.dist-info")
    return wheel_component(package, package_files(package))
