"""The part of conda-forge's Python that a player needs, and the libraries that come with it."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.resources.abc import Traversable
from pathlib import Path

from ofrenda_editor.exchange.standalone.binaries import is_binary, linked_libraries
from ofrenda_editor.exchange.standalone.component import Component, FileMap
from ofrenda_editor.exchange.standalone.target import PYTHON, Target

_UNUSED = re.compile(
    r"(site-packages|test|idlelib|tkinter|turtledemo|ensurepip|venv|lib2to3|distutils|pydoc_data|config-[^/]*)/"
    r"|(.*/)?__pycache__/|.*\.(ico|exe)$"
    r"|(lib-dynload/)?(_test|_xx|xx|_ctypes_test|_tkinter|_curses|readline\.|_crypt\.|nis\.|_g?dbm|_uuid|_msi)"
)
_FOR_PLUGINS = re.compile(r"(lib-dynload/)?(_ssl|_hashlib|_sqlite3)\.")
"""Large, and never needed by the player itself."""
_OF_THE_SYSTEM = re.compile(r"ucrt|libxcb|xorg-.*|libgcc|libgomp|libpython")
"""Packages whose libraries every system has, and whose copies would hide its own."""


def python_components(
    packages: Path, target: Target, others: Iterable[Traversable], *, has_plugins: bool
) -> Iterator[Component]:
    """`packages` is what `python_packages` gave. `others` are the player's other binaries, which need some too."""
    python = _interpreter(packages / "python", target)
    binaries = list(python.values())
    for path, file in _standard_library(packages / "python", target):
        name = path.removeprefix(f"{target.standard_library}/").removeprefix("DLLs/")
        if not _UNUSED.match(name) and (has_plugins or not _FOR_PLUGINS.match(name)):
            python[path] = file
    binaries += [file for path, file in python.items() if is_binary(path)]
    yield _component(packages / "python", python)._replace(name="Python")

    offered = {
        package: _libraries(package, target)
        for package in sorted(packages.iterdir())
        if package.name != "python" and not _OF_THE_SYSTEM.fullmatch(package.name)
    }
    pool = {path: file for files in offered.values() for path, file in files.items()}
    needed = linked_libraries([*binaries, *others], pool)
    for package, files in offered.items():
        if own := {path: file for path, file in needed.items() if file in files.values()}:
            yield _component(package, own)


def _interpreter(python: Path, target: Target) -> FileMap:
    if target.system == "windows":
        return {file.name: file for file in python.iterdir() if file.suffix in (".exe", ".dll")}
    return {target.interpreter: python / f"bin/python{PYTHON}"}


def _standard_library(python: Path, target: Target) -> Iterator[tuple[str, Path]]:
    for folder in (target.standard_library, "DLLs"):
        for file in sorted((python / folder).rglob("*")):
            if file.is_file() and not file.is_symlink():
                yield file.relative_to(python).as_posix(), file


def _libraries(package: Path, target: Target) -> FileMap:
    """Each where the binaries that need it will look."""
    if target.system == "windows":
        source, place = "Library/bin", ""
    else:
        source, place = "lib", f"{target.site_packages}/PySide6/Qt/lib/" if package.name.startswith("xcb") else "lib/"
    files = sorted((package / source).glob("*"))
    return {place + file.name: file for file in files if is_binary(file.name) and not file.is_symlink()}


def _component(package: Path, files: FileMap) -> Component:
    about = json.loads((package / "info/index.json").read_bytes())
    texts = (package / "info/licenses").rglob("*")
    notices = sorted(text for text in texts if text.is_file() and text.suffix.lower() not in (".docx", ".rtf"))
    return Component(about["name"], about["version"], about.get("license", ""), list(notices), files)
