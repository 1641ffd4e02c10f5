"""Opens the project at a user's path, and loads its levels for play."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.archive import ARCHIVE_SUFFIX, Archive
from ofrenda.i18n import N_, tr
from ofrenda.rules.level import LevelNode
from ofrenda.scene.limits import MAX_REPORTED_ERRORS
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.storage import Folder, resolve

NO_MAIN_SCENE = N_(
    "The project has no main scene. Create a scene, choose one in Project > Project Settings, or set `main_scene`."
)

REPLAY_SUFFIX = ".replay.toml"


class OpenedPath(NamedTuple):
    """The project that a path leads to, and the scene in it."""

    project: Project
    scene: str | None
    """The scene that the path named; None if it named the whole project."""

    def first_scene(self) -> str:
        if scene := self.scene or self.project.main_scene:
            return scene
        raise OfrendaError.at(self.project.files.label(PROJECT_FILE), tr(NO_MAIN_SCENE))


def open_path(path: Path) -> OpenedPath:
    """A project's folder or its project.toml, an export, or a scene with the project around it, if any."""
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on an overlong name
        raise OfrendaError.at(path, tr("There is no such file."))
    if path.is_dir():
        if not (path / PROJECT_FILE).is_file():
            raise OfrendaError.at(path, tr("This folder is not a project: it holds no {file}.", file=PROJECT_FILE))
        return OpenedPath(Project(Folder(path)), None)
    if path.name == PROJECT_FILE:
        return OpenedPath(Project(Folder(path.parent)), None)
    if path.suffix.lower() == ARCHIVE_SUFFIX:
        return OpenedPath(Project(Archive(path)), None)
    return _within_project(path) or OpenedPath(Project(Folder(path.parent), lone_scene=path.name), path.name)


def _within_project(path: Path) -> OpenedPath | None:
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 - resolving would follow a link out of its project
    for folder in absolute.parents:
        if (folder / PROJECT_FILE).is_file():
            root = folder if path.is_absolute() else Path(os.path.relpath(folder))
            return OpenedPath(Project(Folder(root)), absolute.relative_to(folder).as_posix())
    return None


def find_enclosing_project(path: Path) -> Project | None:
    opened = _within_project(path)
    return opened.project if opened else None


def find_scene(project: Project, path: str, id: str) -> str | None:
    """Where the scene that was at `path` is now: one that has an `id` may have been moved."""

    def has_id(candidate: str) -> bool:
        with suppress(OfrendaError):
            own = project.remember((find_scene, candidate), lambda: project.toml(candidate).data.get("id"))
            return bool(own == id)
        return False

    here = path if resolve("", path) == path and project.files.exists(path) else None
    if not id or (here and has_id(here)):
        return here
    return next(filter(has_id, project.scene_paths()), here)


def level_node(scene: Scene) -> LevelNode:
    assert isinstance(scene.root, LevelNode), "only levels may be roots"
    return scene.root


def load_level(project: Project, path: str) -> LevelNode:
    """The level at `path`. Raises `OfrendaError` if it, or a data table, has errors."""
    errors = project.missing_plugins() or project.remember(
        Project.table_problems, lambda: [diagnostic for diagnostic in project.table_problems() if diagnostic.is_error]
    )
    if not errors:
        scene = project.load_scene(path)
        errors = [diagnostic for diagnostic in scene.problems(project) if diagnostic.is_error]
    if errors:
        raise OfrendaError(*errors[:MAX_REPORTED_ERRORS])
    return level_node(scene)


def links_to_other_scenes(node: LevelNode, project: Project) -> bool:
    """Whether it names another level, and so whether a run may leave it."""
    return any(
        path.lower().endswith(SCENE_SUFFIX) and not project.is_prefab(path) for path in node.scene.files(project)
    )
