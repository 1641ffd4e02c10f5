"""What a web player needs from the network. Each is fetched once by its ordinary client, and checked."""

import hashlib
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda_editor.exchange.cache import cached_folder
from ofrenda_editor.exchange.processes import RUN_MODULE, error_output_of
from ofrenda_editor.exchange.standalone.target import Target
from ofrenda_editor.progress import Progress
from ofrenda_editor.systems import this_system


class Pin(NamedTuple):
    """One published file, exactly."""

    name: str
    version: str
    sha256: str


PYODIDE = Pin("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
NUMPY = Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc")
PYTHON = "3.14"
"""That of Pyodide, which also fixes the platform of numpy's wheel."""

_WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"
_OLDEST_NODE = 20


class NodeCommands(NamedTuple):
    """The commands that start Node.js and npm."""

    node: list[str]
    npm: list[str]


def pyodide_package(progress: Progress) -> Path:
    """The tarball."""

    def command(folder: Path) -> list[str]:
        # With the prefix, npm reads no settings from the working folder, which may be somebody else's project.
        options = [f"--prefix={folder}", f"--pack-destination={folder}", "--ignore-scripts", "--fetch-retries=0"]
        options += ["--loglevel=error", "--logs-max=0", "--no-update-notifier"]
        return [*find_node(progress).npm, "pack", *options, f"{PYODIDE.name}@{PYODIDE.version}"]

    return _pinned(PYODIDE, command, progress)


def numpy_wheel(progress: Progress) -> Path:
    def command(folder: Path) -> list[str]:
        options = ["--quiet", "--disable-pip-version-check", "--no-input", "--retries=2", "--no-deps"]
        options += ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={_WHEEL_PLATFORM}"]
        return [*RUN_MODULE, "pip", "download", *options, f"--dest={folder}", f"{NUMPY.name}=={NUMPY.version}"]

    return _pinned(NUMPY, command, progress)


def find_node(progress: Progress) -> NodeCommands:
    """This machine's, if it is new enough; or else conda-forge's, kept in the cache."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if node and npm and _major_version(node) >= _OLDEST_NODE:
        return NodeCommands([node], [npm])
    platform = Target.of(this_system()).conda_platform

    def fill(folder: Path) -> None:
        with TemporaryDirectory(ignore_cleanup_errors=True) as packages:
            unpack = [*RUN_MODULE, "ofrenda_editor.exchange.standalone.conda", packages, platform, "nodejs 24.*"]
            _download(unpack, "Node.js", progress)
            for package in Path(packages).iterdir():
                shutil.copytree(package, folder, symlinks=True, dirs_exist_ok=True, ignore=_not_programs)

    home = cached_folder("node", platform, fill, kept=1)
    program, modules = (home / "node.exe", home) if sys.platform == "win32" else (home / "bin/node", home / "lib")
    return NodeCommands([str(program)], [str(program), str(modules / "node_modules/npm/bin/npm-cli.js")])


def _not_programs(folder: str, names: list[str]) -> set[str]:
    return {"info", "include"} if Path(folder, "info/index.json").exists() else set()


def _major_version(node: str) -> int:
    with suppress(OSError):
        if found := re.match(rb"v(\d+)", subprocess.run([node, "--version"], capture_output=True).stdout):
            return int(found[1])
    return 0


def _pinned(pin: Pin, command: Callable[[Path], list[str]], progress: Progress) -> Path:
    what = f"{pin.name} {pin.version}"

    def fill(folder: Path) -> None:
        _download(command(folder), what, progress)
        if [hashlib.sha256(file.read_bytes()).hexdigest() for file in folder.iterdir()] != [pin.sha256]:
            message = tr(
                "The download of {what} is not the file that Ofrenda was tested with, so it was not used. "
                "Check which mirror or proxy you download through.",
                what=what,
            )
            raise OfrendaError.at("ofrenda", message)

    (file,) = cached_folder("web-downloads", pin, fill, kept=4).iterdir()
    return file


def _download(command: list[str], what: str, progress: Progress) -> None:
    report = partial(progress, tr("Downloading {what}. This is done once.", what=what), 0)
    if (said := error_output_of(command, report)) is not None:
        message = tr(
            "{what} could not be downloaded. The first export for the web needs the network: check your connection, "
            "and try again. The download said: {said}",
            what=what,
            said=excerpt(" ".join(said.split()), 300),
        )
        raise OfrendaError.at("ofrenda", message)
