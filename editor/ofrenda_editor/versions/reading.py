"""Which sort of file some versions are of. Git hands a driver temporary files, whose names say nothing."""

import os
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import find_enclosing_project
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda.scene.storage import Folder
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.editor_kind import EDITOR_KINDS, file_type_of
from ofrenda_editor.versions.contents import Contents, Version
from ofrenda_editor.versions.git import FilesThen
from ofrenda_editor.versions.row_contents import RowContents
from ofrenda_editor.versions.scene_contents import SceneContents


class ProjectFile(NamedTuple):
    """The file that versions are of. It need not exist."""

    project: Project
    path: str

    @property
    def is_scene(self) -> bool:
        return self.path.lower().endswith(SCENE_SUFFIX)

    def version(self, data: bytes, label: str = "", folder: Folder | None = None) -> Version:
        """With the project's other files as git had them when `data` was committed."""
        files = folder or self.project.files
        return Version(
            data, label or self.path, FilesThen(files, self.path, data) if isinstance(files, Folder) else None
        )

    def read(self, version: Version) -> Contents:
        return (SceneContents if self.is_scene else RowContents)(version, self.path, self.project)


def mergeable_suffixes() -> list[str]:
    return [SCENE_SUFFIX, *(suffix for kind in EDITOR_KINDS.values() for suffix in kind.file_types)]


def is_mergeable(path: str) -> bool:
    is_table = posixpath.dirname(path) == "data" and path.endswith(".toml")
    return is_table or path == PROJECT_FILE or path.lower().endswith(tuple(mergeable_suffixes()))


def project_file(file: Path, versions: Iterable[bytes]) -> ProjectFile:
    """If the name does not tell the sort of file, `versions` do, and the path gets that sort's suffix."""
    file = Path(os.path.abspath(file))  # noqa: PTH100 - resolving would follow a link out of its project
    project = find_enclosing_project(file) or Project(Folder(file.parent), lone_scene=file.name)
    assert isinstance(project.files, Folder)
    path = file.relative_to(project.files.root).as_posix()
    return ProjectFile(project, path if is_mergeable(path) else path + _suffix_of(versions))


def _suffix_of(versions: Iterable[bytes]) -> str:
    for data in versions:
        with suppress(OfrendaError):
            stated = TomlFile(data, "").data
            if isinstance(stated.get("type"), str):
                return SCENE_SUFFIX
            keys = {key for key, value in stated.items() if not isinstance(value, dict)}
            for suffix in mergeable_suffixes():
                file_type = file_type_of(suffix)
                if file_type and keys and stated.keys() <= {*file_type.record.properties, *file_type.rows}:
                    return suffix
    return ""
