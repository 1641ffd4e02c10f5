"""The files of the large libraries that a player does without."""

import re
from collections.abc import Collection

from ofrenda.i18n import LANGUAGES
from ofrenda_editor.exchange.standalone.binaries import is_binary, linked_libraries
from ofrenda_editor.exchange.standalone.component import FileMap

_UNUSED = re.compile(
    r".*\.(pyi|pyc|pxd|h|lib|a|cmake)$|(.*/)?__pycache__/"
    r"|numpy/(.*/)?(tests|f2py|distutils|_pyinstaller|_examples|include)/"
    r"|shiboken6/(vcamp|vccorlib|vcomp|concrt)|sdl2dll/dll/(?!(lib)?SDL2[.-])"
)
_QT_PLUGINS = re.compile(
    r"PySide6/(Qt/)?plugins/(platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)|imageformats/(lib)?q(svg|jpeg)"
    r"|platforminputcontexts/(lib)?compose|wayland-(decoration-client|shell-integration)/)"
)
_QT_LIBRARY = re.compile(r"PySide6/(Qt/lib/.*|(lib)?pyside6[^/]*|(Qt6|msvcp|vcruntime)[^/]*)")
_QT_MODULE = re.compile(r"PySide6/(Qt\w+)(\.abi3\.so|\.pyd)")
_QT_OTHERS = re.compile(rf"PySide6/((support/)?\w+\.py|(Qt/)?translations/qtbase_({'|'.join(LANGUAGES)})\.qm)")


def trimmed(files: FileMap, imports: Collection[str]) -> FileMap:
    """A package's `files`, less those of no use to code that has these `imports`."""
    files = {path: file for path, file in files.items() if not _UNUSED.match(path)}
    qt = {path: file for path, file in files.items() if path.startswith("PySide6/")}
    return {path: file for path, file in files.items() if path not in qt} | _used_of_qt(qt, imports)


def _used_of_qt(qt: FileMap, imports: Collection[str]) -> FileMap:
    """The rest is most of a desktop: QML, a designer, a PDF reader."""
    libraries = {path: file for path, file in qt.items() if _QT_LIBRARY.fullmatch(path) and is_binary(path)}
    modules = {found[1]: path for path in qt if (found := _QT_MODULE.fullmatch(path))}
    imported = [qt[path] for name, path in modules.items() if f"PySide6.{name}" in imports]
    # A module imports those of the libraries that it links to.
    names = re.findall(r"Qt6?([A-Z]\w+)", " ".join(linked_libraries(imported, libraries)))
    binaries = {path: qt[path] for name, path in modules.items() if name.removeprefix("Qt") in names}
    binaries |= {path: file for path, file in qt.items() if _QT_PLUGINS.match(path)}
    binaries |= linked_libraries(binaries.values(), libraries)
    # The signature of a framework for macOS covers its `Resources`.
    frameworks = tuple(path.partition(".framework/")[0] + ".framework/" for path in binaries if ".framework/" in path)
    return binaries | {path: qt[path] for path in qt if path.startswith(frameworks) or _QT_OTHERS.fullmatch(path)}
