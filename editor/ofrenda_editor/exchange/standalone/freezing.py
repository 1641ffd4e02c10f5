"""What PyInstaller is to bundle. Only the spec file that `template` writes imports this, in a process of its own."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distribution, packages_distributions
from pathlib import Path, PurePath
from typing import Any

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from ofrenda.i18n import LANGUAGES
from ofrenda.scene.plugin_names import canonical
from ofrenda_editor.exchange.standalone.layout import LICENSES, PLAYER
from ofrenda_editor.exchange.standalone.notices import write_notices
from ofrenda_editor.exchange.standalone.packages import imported_by, locations, plugin_modules, with_requirements

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the bundle, the source, and the kind."""

_NEVER = ("ofrenda_editor", "ofrenda.pygame", "pygame", "pyqtgraph", "qtawesome", "readline", "tkinter")
_SELDOM = ("ssl", "_ssl", "_hashlib", "curses", "sqlite3", "pydoc", "unittest", "PySide6.QtDBus", "PySide6.QtNetwork")
"""Imported only behind a guard, or by code that the player never runs; but a plug-in's libraries may need them."""
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)|imageformats/(lib)?q(svg|jpeg)"
    r"|platforminputcontexts/(lib)?compose|wayland-(decoration-client|shell-integration)/"
)


def freeze(plugins: list[str], folder: str) -> None:
    """Leaves in `folder`, which is PyInstaller's `distpath`, the player and its licences."""
    modules = plugin_modules(plugins)
    (runtime,) = locations("ofrenda")
    roots = {str(each.parent) for module in ("ofrenda", *modules) for each in locations(module)}
    analysis = Analysis(
        [str(runtime / "standalone.py")],
        pathex=sorted(roots - set(sys.path)),  # an editable install may be found by a hook, which PyInstaller ignores
        datas=[*_data(["ofrenda", *modules]), *_metadata(plugins, Path(folder).parent)],
        hiddenimports=["_cffi_backend", "ofrenda.plugins", *(each for m in modules for each in collect_submodules(m))],
        excludes=_unwanted(plugins, modules),
    )
    files = _without_unused_qt([*analysis.binaries, *analysis.datas])
    executable = EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # an empty environment names no encoding, and a game's name may need one
        exclude_binaries=True,
        name=PLAYER,
        hide_console="hide-early" if sys.platform == "win32" else None,  # and `replay` still prints in a terminal
    )
    collected: Any = COLLECT(executable, files, name=PLAYER)
    if sys.platform == "darwin":
        from PyInstaller.building.osx import BUNDLE

        BUNDLE(collected, name=f"{PLAYER}.app", info_plist={"LSBackgroundOnly": False})
    elif sys.platform == "linux":
        _strip(files, Path(collected.name, "_internal"))
    sources = (Path(source) for _, source, kind in [*files, *analysis.pure] if kind != "SYMLINK" and source != "-")
    write_notices(sources, plugins, Path(folder, LICENSES))


def _data(modules: Iterable[str]) -> list[tuple[str, str]]:
    packages = (module for module in modules if any(each.is_dir() for each in locations(module)))
    return [entry for package in packages for entry in collect_data_files(package)]


def _metadata(plugins: Iterable[str], scratch: Path) -> Iterable[tuple[str, str]]:
    """What finding an entry point needs. The rest of it tells of the machine that installed it."""
    for package in map(distribution, plugins):
        folder = scratch / f"{canonical(package.name).replace('-', '_')}-{package.version}.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text(package.read_text("METADATA") or package.read_text("PKG-INFO") or "", "utf-8")
        (folder / "entry_points.txt").write_text(package.read_text("entry_points.txt") or "", "utf-8")
        yield str(folder), folder.name


def _unwanted(plugins: list[str], modules: list[str]) -> list[str]:
    """Libraries import whatever else happens to be installed, and a player must not depend on that."""
    owners = packages_distributions()
    plain = {"ofrenda", *modules, *sys.stdlib_module_names}
    libraries = imported_by(["ofrenda", *modules]) - plain - set(_NEVER)
    needed = with_requirements(package for library in libraries for package in owners.get(library, ()))
    needed |= with_requirements(plugins, but="ofrenda")
    strangers = [m for m, packages in owners.items() if m not in plain and not needed.keys() & map(canonical, packages)]
    needs_more = imported_by(modules) - (plain - set(_SELDOM))
    return [*_NEVER, *(() if needs_more else _SELDOM), *sorted(filter(str.isidentifier, strangers))]


def _is_unused_qt(name: str) -> bool:
    path = PurePath(name).as_posix()
    if plugin := re.match(r"PySide6/(Qt/)?plugins/", path):
        return not _QT_PLUGINS.match(path, plugin.end())
    if re.match(r"PySide6/(Qt/)?translations/", path):
        return PurePath(name).stem not in [f"qtbase_{code}" for code in LANGUAGES]
    return path.endswith("opengl32sw.dll")


def _without_unused_qt(files: list[Entry]) -> list[Entry]:
    """Qt's plug-ins bring most of a desktop with them: GTK, QML, a PDF reader."""
    gone = {name for name, _, _ in files if _is_unused_qt(name)}
    if sys.platform != "darwin":  # where a library is a framework of many files, and is left whole
        libraries = {name: source for name, source, kind in files if kind in ("BINARY", "EXTENSION")}
        by_file = {PurePath(name).name.lower(): name for name in libraries}
        imports = {
            name: {by_file[file] for each, _ in get_imports(source) if (file := PurePath(each).name.lower()) in by_file}
            for name, source in libraries.items()
        }
        suspects = _reached(gone & libraries.keys(), imports)
        gone |= suspects - _reached(libraries.keys() - suspects, imports)
    return [
        (name, source, kind)
        for name, source, kind in files
        if name not in gone and not (kind == "SYMLINK" and source in gone)
    ]


def _reached(names: set[str], imports: dict[str, set[str]]) -> set[str]:
    more = {each for name in names for each in imports[name]} - names
    return _reached(names | more, imports) if more else names


def _strip(files: list[Entry], folder: Path) -> None:
    """These are mostly debugging symbols. Stripping can break the libraries that a wheel carries."""
    own = [
        folder / name
        for name, source, kind in files
        if kind in ("BINARY", "EXTENSION") and re.search(r"/lib-dynload/|/(libpython|_miniaudio|_cffi)[^/]*$", source)
    ]
    if own and shutil.which("strip"):
        subprocess.run(["strip", "--strip-unneeded", *own], check=True)
