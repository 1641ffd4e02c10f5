"""From a path that a user gives to a project, and from a project to a scene that is fit to play."""

import os
from pathlib import Path
from typing import NamedTuple

from ofrenda.game.archive import ARCHIVE_SUFFIX, Archive
from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.rules.level import LevelNode
from ofrenda.scene.limits import MAX_REPORTED_ERRORS
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import Scene
from ofrenda.scene.storage import Folder


class Target(NamedTuple):
    project: Project
    scene: str | None
    """The scene that the path named; None if it named the whole project."""

    def first_scene(self) -> str:
        if scene := self.scene or self.project.main_scene:
            return scene
        message = tr("The project has no main scene. Choose one in the editor, or set `main_scene`.")
        raise OfrendaError.at(self.project.files.label(PROJECT_FILE), message)


def open_path(path: Path) -> Target:
    """A project's folder or its project.toml, an export, or a scene with the project around it, if any."""
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on an overlong name
        raise OfrendaError.at(path, tr("There is no such file."))
    if path.is_dir():
        if not (path / PROJECT_FILE).is_file():
            raise OfrendaError.at(path, tr("This folder is not a project: it holds no {file}.", file=PROJECT_FILE))
        return Target(Project(Folder(path)), None)
    if path.name == PROJECT_FILE:
        return Target(Project(Folder(path.parent)), None)
    if path.suffix.lower() == ARCHIVE_SUFFIX:
        return Target(Project(Archive(path)), None)
    absolute = Path(os.path.abspath(path))  # noqa: PTH100 - resolving would follow a link out of its project
    for folder in absolute.parents:
        if (folder / PROJECT_FILE).is_file():
            root = folder if path.is_absolute() else Path(os.path.relpath(folder))
            return Target(Project(Folder(root)), absolute.relative_to(folder).as_posix())
    return Target(Project(Folder(path.parent), lone_scene=path.name), path.name)


def level_node(scene: Scene) -> LevelNode:
    assert isinstance(scene.root, LevelNode), "only levels may be roots"
    return scene.root


def playable(project: Project, path: str) -> LevelNode:
    """The level at `path`. Raises `OfrendaError` if it, or a data table, has errors."""
    errors = [problem for problem in project.table_problems() if problem.is_error]
    if not errors:
        scene = project.load_scene(path)
        errors = [problem for problem in scene.problems(project) if problem.is_error]
    if errors:
        raise OfrendaError(*errors[:MAX_REPORTED_ERRORS])
    return level_node(scene)
