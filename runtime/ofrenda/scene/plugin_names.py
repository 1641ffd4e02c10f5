"""The plug-ins that a project lists, by the names of their packages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import Distribution, entry_points

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Text

ENTRY_POINT = "ofrenda.plugins"


def canonical(name: str) -> str:
    """Installers take `My_Plugin` and `my-plugin` for one package."""
    return re.sub(r"[-_.]+", "-", name.strip()).lower()


@cache
def installed_plugins() -> dict[str, Distribution]:
    return {canonical(entry.dist.name): entry.dist for entry in entry_points(group=ENTRY_POINT) if entry.dist}


class PluginName(Text):
    """A property that holds the name of a plug-in's package, which must be installed."""

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        if value and canonical(value) not in installed_plugins():
            yield tr("This game needs the plug-in `{name}`, which is not installed.", name=excerpt(value, 80))
