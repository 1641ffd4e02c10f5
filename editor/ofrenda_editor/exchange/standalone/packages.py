"""The Python packages that go into a player: Ofrenda's runtime, the game's plug-ins, and all that those import."""

import ast
import importlib.util
import json
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib.metadata import Distribution, PackageNotFoundError, distribution, packages_distributions
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import cast

from packaging.requirements import Requirement

from ofrenda import __version__
from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.plugin_names import ENTRY_POINT, canonical, installed_plugins
from ofrenda_editor.exchange.standalone import downloads
from ofrenda_editor.exchange.standalone.binaries import is_binary
from ofrenda_editor.exchange.standalone.component import Component, FileMap
from ofrenda_editor.exchange.standalone.notices import wheel_component
from ofrenda_editor.exchange.standalone.target import Target
from ofrenda_editor.exchange.standalone.trimming import trimmed
from ofrenda_editor.progress import Progress
from ofrenda_editor.systems import SYSTEMS

_NEVER = {"ofrenda", "fontpkg", "pygame", "pygame-ce", "pyqtgraph", "qtawesome", "pyside6", "pyside6-addons"}
"""What no game imports, and what is installed under the same name as the essentials of Qt."""


class PlayerPackages:
    """The packages of a player for `target`, in the versions that are installed here."""

    def __init__(self, plugins: Iterable[str], target: Target) -> None:
        self._target = target
        # One that is listed and not installed is reported by the checks, and by the player.
        self.plugins = {
            name: installed_plugins()[name] for name in map(canonical, plugins) if name in installed_plugins()
        }
        self.own_code = {name: plugin_files(package) for name, package in self.plugins.items()}
        self.own_code["ofrenda"] = module_files("ofrenda")

    @cached_property
    def _imports(self) -> set[str]:
        files = (file for code in self.own_code.values() for path, file in code.items() if path.endswith(".py"))
        return {name for file in files for name in imports_of(file)}

    @cached_property
    def libraries(self) -> dict[str, Distribution | str]:
        """Each as it is installed; or, if only the target system needs it, as a requirement."""
        owners = packages_distributions()
        modules = {name.partition(".")[0] for name in self._imports} - sys.stdlib_module_names
        wanted = [*self.plugins, *(package for module in sorted(modules) for package in owners.get(module, ()))]
        found = with_requirements(wanted, self._target.markers)
        return {name: found[name] for name in sorted(found) if name not in self.plugins}

    def components(self, progress: Progress) -> Iterator[Component]:
        yield Component("Ofrenda", __version__, "", [], self.own_code["ofrenda"])
        for name, plugin in self.plugins.items():
            self._require_portable(plugin, self.own_code[name])
            yield wheel_component(plugin, self.own_code[name] | metadata_files(plugin))
        for library in self.libraries.values():
            package = self._for_target(library, progress)
            yield wheel_component(package, trimmed(package_files(package), self._imports) | metadata_files(package))

    def _for_target(self, library: Distribution | str, progress: Progress) -> Distribution:
        """What is installed here, if that runs on the target; or else the same version, as published for it."""
        if isinstance(library, str):
            return downloads.wheel(library, self._target, progress)
        files = package_files(library)
        if _origin(library):  # a published package of the same name would be a stranger's
            self._require_portable(library, files)
            return library
        # What a system's package manager installs may lean on that system's libraries.
        is_from_wheel = (library.read_text("INSTALLER") or "").strip() in ("pip", "uv")
        if files and (not any(map(is_binary, files)) or (self._target.is_here and is_from_wheel)):
            return library
        return downloads.wheel(f"{library.name}=={library.version}", self._target, progress)

    def _require_portable(self, package: Distribution, files: FileMap) -> None:
        if not self._target.is_here and (binary := next(filter(is_binary, files), None)):
            message = tr(
                "This package holds compiled code, `{file}`, so a game that uses it must be exported on {system}.",
                file=binary,
                system=SYSTEMS[self._target.system],
            )
            raise OfrendaError.at(package.name, message)


def with_requirements(names: Iterable[str], markers: dict[str, str]) -> dict[str, Distribution | str]:
    found: dict[str, Distribution | str] = {}
    pending = list(map(Requirement, names))
    seen = set()
    while pending:
        wanted = pending.pop()
        name = canonical(wanted.name)
        if name in _NEVER or wanted in seen:
            continue
        seen.add(wanted)
        try:
            found[name] = package = distribution(name)
        except PackageNotFoundError:
            if wanted.marker and not _applies(wanted, {}, [""]) and "extra" not in str(wanted.marker):
                found[name] = f"{name}{wanted.specifier}"
            continue
        needs = map(Requirement, package.requires or ())
        pending += [each for each in needs if _applies(each, markers, ["", *wanted.extras])]
    return found


def _applies(requirement: Requirement, markers: dict[str, str], extras: list[str]) -> bool:
    marker = requirement.marker
    return not marker or any(marker.evaluate(markers | {"extra": extra}) for extra in extras)


def imports_of(source: Traversable) -> Iterator[str]:
    """The full names of what it imports. `from a import b` may import the module `a.b`."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (node.module, *(f"{node.module}.{each.name}" for each in node.names))


def module_files(module: str) -> FileMap:
    """The files of a package, or the file of a module, however it was installed."""
    spec = importlib.util.find_spec(module)
    files: FileMap = {}
    for place in map(Path, filter(None, spec.submodule_search_locations or [spec.origin or ""]) if spec else ()):
        for file in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if file.is_file() and "__pycache__" not in file.parts:
                files[file.relative_to(place.parent).as_posix()] = file
    return files


def plugin_files(plugin: Distribution) -> FileMap:
    files = package_files(plugin)
    for entry in plugin.entry_points.select(group=ENTRY_POINT):
        files |= module_files(entry.module.partition(".")[0])
    return files


def package_files(package: Distribution) -> FileMap:
    """What it puts among the importable packages. An editable one lists only the way to its files."""
    if _origin(package).get("dir_info", {}).get("editable"):
        modules = (package.read_text("top_level.txt") or canonical(package.name).replace("-", "_")).split()
        return {path: file for module in modules for path, file in module_files(module).items()}
    files = {}
    for listed in package.files or ():
        path = re.sub(r"^[^/]+\.data/(purelib|platlib)/", "", listed.as_posix())
        file = cast(Traversable, package.locate_file(listed.as_posix()))
        if not re.match(r"\.\./|[^/]+\.(dist-info|egg-info|data)/|.*\.pyc$", path) and file.is_file():
            files[path] = file
    return files


def metadata_files(package: Distribution) -> FileMap:
    """What finding a version or an entry point needs. The rest of it tells of the machine that installed it."""
    listed = (path.as_posix() for path in package.files or ())
    wanted = (path for path in listed if re.fullmatch(r"[^/]+\.dist-info/(METADATA|entry_points\.txt)", path))
    return {path: cast(Traversable, package.locate_file(path)) for path in wanted}


def _origin(package: Distribution) -> dict[str, dict[str, object]]:
    """Empty if it came from an index of packages."""
    return dict(json.loads(package.read_text("direct_url.json") or "{}"))
