"""The Python that goes into a web player from this machine: the runtime, the game's plug-ins, and what those need."""

import re
import sys
from collections.abc import Iterable
from importlib.metadata import packages_distributions

from ofrenda import __version__
from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.plugin_names import canonical, installed_plugins
from ofrenda_editor.exchange.standalone.binaries import is_binary
from ofrenda_editor.exchange.standalone.component import Component, FileMap
from ofrenda_editor.exchange.standalone.notices import wheel_component
from ofrenda_editor.exchange.standalone.packages import (
    imports_of,
    metadata_files,
    module_files,
    package_files,
    plugin_files,
    with_requirements,
)

_DESKTOP_ONLY = re.compile(
    r"ofrenda/((platforms/(?!web/)\w+|cli|pygame|locale|platforms/web/page)/"
    r"|(__main__|standalone|process_pool|replay/(parallel|suite|updating|junit))\.py)"
)
_NOT_FROM_HERE = {"numpy", "polib", "pyside6-essentials", "shiboken6"}
"""The page has a numpy of its own, and its catalogues are compiled. A plug-in needs Qt only in the editor."""
_MARKERS = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix"}


def web_components(plugins: Iterable[str]) -> list[Component]:
    """Raises `OfrendaError` if a plug-in, or something that it needs, is not pure Python."""
    runtime = {path: file for path, file in module_files("ofrenda").items() if not _DESKTOP_ONLY.match(path)}
    sources = (file for path, file in runtime.items() if path.endswith(".py"))
    modules = {name.partition(".")[0] for source in sources for name in imports_of(source)} - sys.stdlib_module_names
    owners = packages_distributions()
    components = {"ofrenda": Component("Ofrenda", __version__, "", [], runtime)}
    components |= _libraries([package for module in modules for package in owners.get(module, ())], "Ofrenda")
    # One that is listed and not installed is reported by the checks, and by the player.
    for name in sorted(installed_plugins().keys() & map(canonical, plugins)):
        components |= _libraries([name], name)
    return [components[name] for name in sorted(components)]


def _libraries(names: list[str], needed_by: str) -> dict[str, Component]:
    components = {}
    for name, package in with_requirements(names, _MARKERS).items():
        # Once Dask has imported `importlib_metadata`, a package is no instance of the standard `Distribution`.
        if not isinstance(package, str) and name not in _NOT_FROM_HERE:
            files = plugin_files(package) if name in installed_plugins() else package_files(package)
            components[name] = wheel_component(package, _pure(files, name, needed_by) | metadata_files(package))
    return components


def _pure(files: FileMap, package: str, needed_by: str) -> FileMap:
    """Compiled code that only speeds up the source beside it is left out."""
    for path in filter(is_binary, files):
        if re.sub(r"\.[^/]*$", ".py", path) not in files and "__mypyc" not in path:
            message = tr(
                "A browser runs only plug-ins that are pure Python, and `{package}` holds compiled code: `{file}`. "
                "Do without it, or export a standalone game.",
                package=package,
                file=path,
            )
            raise OfrendaError.at(needed_by, message)
    return {path: file for path, file in files.items() if not is_binary(path)}
