"""The licence notices of all that a player bundles."""

import re
from collections.abc import Iterable
from importlib.metadata import Distribution
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import cast

from ofrenda.scene.plugin_names import canonical
from ofrenda_editor.exchange.standalone.component import Component, FileMap

_NOTICE = re.compile(r"[^/]+\.dist-info/licenses/|(.*/)?(LICEN[CS]E|COPYING|NOTICE)(?!.*\.pyc?$)[^/]*$", re.IGNORECASE)
_QT = ("pyside6", "shiboken6")
_QT_NOTICES = [Path(__file__).with_name("licenses") / f"{name}.txt" for name in ("Qt", "ICU", "LGPL-3.0", "GPL-3.0")]
"""Qt's wheels name their licence, and hold no copy of it."""


def wheel_component(package: Distribution, files: FileMap) -> Component:
    """Those files of a Python package, with its terms and its notices."""
    name = canonical(package.name)
    paths = sorted(path.as_posix() for path in package.files or ())
    located = (cast(Traversable, package.locate_file(path)) for path in paths if _NOTICE.match(path))
    notices = [notice for notice in located if notice.is_file()]
    if name.startswith(_QT):
        return Component(name, package.version, "LGPL-3.0-only", [*_QT_NOTICES, *notices], files)
    stated = [*package.metadata.get_all("License-Expression", []), *package.metadata.get_all("License", []), ""]
    return Component(name, package.version, stated[0].partition("\n")[0], notices, files)


def write_notices(components: Iterable[Component], folder: Path) -> None:
    """A text for each component that has one, and an index."""
    folder.mkdir(parents=True)
    lines = ["This game bundles the following. Each file here holds the licence notices of one of them.", ""]
    for name, version, terms, notices, _ in sorted(components, key=lambda each: each.name.lower()):
        lines.append(f"{name} {version}" + (f": {terms}" if terms else "") + ("" if notices else " (it has no notice)"))
        if notices:
            (folder / f"{name}.txt").write_bytes(b"\n\n".join(notice.read_bytes() for notice in notices))
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
