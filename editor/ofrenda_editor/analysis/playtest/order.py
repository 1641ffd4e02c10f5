"""Which of a project's levels bots play, and in what order a player meets them."""

from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.project import Project, scene_at
from ofrenda.scene.scene_file import node_class
from ofrenda_editor.analysis.playtest.job import simulator_for
from ofrenda_editor.editor_kind import EDITOR_KINDS


def levels_in_order(project: Project, only: str | None = None) -> list[str]:
    """Those of the main scene, then of other campaigns, then the rest by name. With `only`, that scene's alone.

    A scene that cannot be read is listed, so that whoever plays it says what is wrong.
    """
    paths = [only] if only else project.level_paths()
    roots = {path: _root_type(project, path) for path in paths}
    hubs = {path: order for path in paths if (order := _level_order(roots[path]))}
    hub_paths = list(hubs)
    with suppress(OfrendaError):
        hub_paths.sort(key=lambda path: path != project.main_scene)
    ordered = []
    for path in hub_paths:
        if scene := scene_at(path, project):
            ordered += hubs[path](scene.root)
        else:
            roots[path] = None
    roots |= {path: _root_type(project, path) for path in ordered if path not in roots}
    return [path for path in dict.fromkeys([*ordered, *paths]) if not (root := roots[path]) or simulator_for(root)]


def read_ahead(project: Project) -> Generator[None, None, None]:
    """Reads a file at each step, after which `levels_in_order` is quick."""
    for path in project.scene_paths():
        if not project.is_prefab(path):
            _root_type(project, path)
        yield


def _level_order(root: type | None) -> Callable[[Any], list[str]] | None:
    kind = EDITOR_KINDS.for_class(root) if root else None
    return kind.level_order if kind else None


def _root_type(project: Project, path: str) -> type | None:
    def read() -> type | None:
        try:
            return node_class(str(project.toml(path).data.get("type")))
        except OfrendaError:
            return None

    return project.remember((_root_type, path), read)
