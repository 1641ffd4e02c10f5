"""The installed packages from which a player is built."""

import ast
import importlib.util
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from packaging.requirements import Requirement

from ofrenda.scene.plugin_names import ENTRY_POINT, canonical


def with_requirements(names: Iterable[str], but: str = "") -> dict[str, Distribution]:
    """Those packages and all that they need, as far as they are installed."""
    found: dict[str, Distribution] = {}
    pending = [(name, "") for name in names]
    seen = set()
    while pending:
        name, extra = wanted = pending.pop()
        if wanted not in seen and canonical(name) != but:
            seen.add(wanted)
            with suppress(PackageNotFoundError):
                found[canonical(name)] = package = distribution(name)
                for needed in map(Requirement, package.requires or ()):
                    if not needed.marker or needed.marker.evaluate({"extra": extra}):
                        pending += [(needed.name, each) for each in ("", *needed.extras)]
    return found


def plugin_modules(plugins: Iterable[str]) -> list[str]:
    """The top-level module or package of each entry point."""
    entries = (entry for name in plugins for entry in distribution(name).entry_points.select(group=ENTRY_POINT))
    return sorted({entry.module.partition(".")[0] for entry in entries})


def locations(module: str) -> list[Path]:
    """The folders of a package, or the file of a module, however it was installed."""
    spec = importlib.util.find_spec(module)
    return [Path(each) for each in spec.submodule_search_locations or [spec.origin or ""] if each] if spec else []


def imported_by(modules: Iterable[str]) -> set[str]:
    """The top-level names that their code imports."""
    sources = (file for module in modules for file in files_of(module) if file.suffix == ".py")
    names: list[str] = []
    for node in (node for source in sources for node in ast.walk(ast.parse(source.read_bytes()))):
        if isinstance(node, ast.Import):
            names += (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


def files_of(module: str) -> Iterator[Path]:
    for location in locations(module):
        files = sorted(location.rglob("*")) if location.is_dir() else [location]
        for file in files:
            if file.is_file() and "__pycache__" not in file.parts:
                yield file
