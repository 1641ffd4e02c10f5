"""The licence notices of all that a player bundles, found from where each of its files came."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from typing import NamedTuple

from ofrenda import __version__
from ofrenda.scene.plugin_names import canonical
from ofrenda_editor.exchange.standalone.packages import files_of, plugin_modules

_NOTICE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)(?!.*\.pyc?$)", re.IGNORECASE)
_QT = ("pyside6", "shiboken6")
_QT_NOTICES = [Path(__file__).with_name("licenses") / f"{name}.txt" for name in ("Qt", "ICU", "LGPL-3.0", "GPL-3.0")]
"""Qt's wheels name their licence, and hold no copy of it."""
_DEBIAN_LICENSES = "/usr/share/common-licenses/"


class Component(NamedTuple):
    """A piece of other people's software in a standalone game, as its notices list it."""

    name: str
    version: str
    terms: str
    texts: list[Path]


def write_notices(sources: Iterable[Path], plugins: list[str], folder: Path) -> None:
    """A text for each component, and an index."""
    left = {_place(source) for source in sources}
    left -= {_place(file) for module in ("ofrenda", *plugin_modules(plugins)) for file in files_of(module)}
    # The executable begins as PyInstaller's bootloader, and an editable plug-in does not list its files.
    packages = {canonical(name): distribution(name) for name in ("pyinstaller", *plugins)}
    for package in distributions():
        home = os.path.realpath(str(package.locate_file("")))
        if own := left & {os.path.normpath(f"{home}/{file}") for file in package.files or ()}:
            packages[canonical(package.name)] = package
            left -= own
    libraries = sorted(path for path in left if _is_foreign_library(path))
    components = [
        Component("Ofrenda", __version__, "", list(_texts_of(distribution("ofrenda")))),
        _python(),
        *map(_from_wheel, packages.values()),
        *_from_system(libraries),
    ]
    folder.mkdir(parents=True)
    lines = ["This game bundles the following. Each file here holds the licence notices of one of them.", ""]
    for name, version, terms, texts in sorted(components, key=lambda each: each.name.lower()):
        lines.append(f"{name} {version}".strip() + (f": {terms}" if terms else ""))
        if texts:
            (folder / f"{name}.txt").write_bytes(b"\n\n".join(text.read_bytes() for text in texts))
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _place(file: Path) -> str:
    """A file that is a link stays under its own name, by which its package lists it."""
    return str(file.parent.resolve() / file.name)


def _is_foreign_library(path: str) -> bool:
    is_pythons = re.search(r"[/\\](lib-dynload[/\\]|DLLs[/\\]|(lib)?python[\d.]*\.(so|dll|dylib))", path)
    return bool(re.search(r"\.(so[.\d]*|dll|dylib)$", path, re.IGNORECASE)) and not is_pythons


def _python() -> Component:
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    return Component("Python", sys.version.split()[0], "PSF-2.0", [text for text in places if text.is_file()][:1])


def _texts_of(package: Distribution) -> Iterator[Path]:
    for file in sorted(package.files or ()):
        is_declared = file.parts[0].endswith(".dist-info") and file.parts[1] == "licenses"
        if (is_declared or _NOTICE.match(file.name)) and (text := Path(file.locate())).is_file():
            yield text


def _from_wheel(package: Distribution) -> Component:
    name = canonical(package.name)
    texts = list(_texts_of(package))
    if name.startswith(_QT):
        return Component(name, package.version, "LGPL-3.0-only", [*_QT_NOTICES, *texts])
    stated = [*package.metadata.get_all("License-Expression", []), *package.metadata.get_all("License", []), ""]
    return Component(name, package.version, stated[0].partition("\n")[0], texts)


def _from_system(libraries: list[str]) -> Iterator[Component]:
    """One whose package cannot be told is still named, so that the designer can look its terms up."""
    owners: dict[str, list[Path]] = {}
    # Debian's packages list a library under /lib or /usr/lib, which are now one folder.
    tails = {library: library.removeprefix("/usr") for library in libraries}
    listed = _ask("dpkg-query", "--search", *(top + tail for tail in tails.values() for top in ("", "/usr")))
    debian = {tail: name for name, tail in re.findall(r"(?m)^([\w.+-]+)\S*: (?:/usr)?(/.*)$", listed)}
    for library, tail in tails.items():
        name, texts = _debian_notices(debian.get(tail)) or _rpm_notices(library) or (Path(library).name, [])
        owners[name] = texts
    for name, texts in owners.items():
        yield Component(name, "", "" if texts else "no notice was found on the machine that built this game", texts)


def _ask(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False).stdout


def _debian_notices(name: str | None) -> tuple[str, list[Path]] | None:
    if not name or not (notice := Path("/usr/share/doc", name, "copyright")).is_file():
        return None
    cited = re.findall(rf"{_DEBIAN_LICENSES}([\w.+-]*\w)", notice.read_text("utf-8", "replace"))
    texts = (Path(_DEBIAN_LICENSES, each) for each in sorted(set(cited)))
    return name, [notice, *filter(Path.is_file, texts)]


def _rpm_notices(library: str) -> tuple[str, list[Path]] | None:
    found = re.match(r"=(\S+)", _ask("rpm", "--query", "--file", "--queryformat", "=%{NAME}\n", library))
    texts = map(Path, _ask("rpm", "--query", "--licensefiles", found[1]).splitlines()) if found else ()
    return (found[1], list(filter(Path.is_file, texts))) if found else None
