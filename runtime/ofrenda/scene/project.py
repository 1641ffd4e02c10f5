"""A project: its settings, scenes and data tables. A scene on its own is a project with no settings."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import localize
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.properties import Flag
from ofrenda.scene.record import locate
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.scene_file import holds_prefab, read_scene
from ofrenda.scene.storage import resolve
from ofrenda.scene.tables import TABLES, R, Table
from ofrenda.scene.text import decode

PROJECT_FILE = "project.toml"


class Project(ProjectFiles):
    """A game's settings, scenes and tables. Each is read once; make a new one to see what has changed on disk."""

    @property
    def settings(self) -> ProjectSettings:
        return self.remember(ProjectSettings, self._read_settings)

    def _read_settings(self) -> ProjectSettings:
        if self.lone_scene:
            return ProjectSettings(main_scene=self.lone_scene)
        return ProjectSettings.from_file(self.toml(PROJECT_FILE))

    @property
    def name(self) -> str:
        return localize(self.settings.name)

    def has_setting(self, flag: Flag) -> bool:
        """False if the settings cannot be read, which is reported where they are needed."""

        def read() -> bool:
            with suppress(OfrendaError):
                return bool(getattr(self.settings, flag.name))
            return False

        return self.remember(flag, read, stable=True)

    @property
    def shows_only_own_art(self) -> bool:
        return self.has_setting(ProjectSettings.own_art)

    @property
    def opens_upright(self) -> bool:
        return self.has_setting(ProjectSettings.upright)

    @property
    def main_scene(self) -> str | None:
        reference = self.settings.main_scene
        return self.lone_scene or (resolve(PROJECT_FILE, reference) if reference else None)

    def scene_paths(self) -> list[str]:
        if self.lone_scene:
            return [self.lone_scene]
        return [path for path in self.files.paths() if path.lower().endswith(SCENE_SUFFIX)]

    def level_paths(self) -> list[str]:
        """The scenes that are not prefabs. Level 2 comes before level 10."""

        def find() -> list[str]:
            return [path for path in self.scene_paths() if not self.is_prefab(path)]

        return list(self.remember(Project.level_paths, find))

    def is_prefab(self, path: str) -> bool:
        """False also for a file that cannot be read, so that it is reported where levels are."""

        def check() -> bool:
            if scene := self.open_scene(path):
                return scene.is_prefab
            with suppress(OfrendaError):
                return holds_prefab(decode(self.files.read(path), path))
            return False

        return self.remember((holds_prefab, path), check, stable=True)

    def load_scene(self, path: str) -> Scene:
        """A fresh copy of the scene at `path`."""
        return read_scene(self.toml(path), path, self.files)

    def open_scene(self, path: str) -> Scene | None:
        """The scene at `path` as it is being edited, if it is open. Only the editor has open scenes."""
        return None

    def missing_plugins(self) -> list[Diagnostic]:
        """Settings that cannot be read list none, and are reported where they are needed."""
        with suppress(OfrendaError):
            messages = ProjectSettings.plugins.broken_references(self.settings.plugins, self, PROJECT_FILE)
            return [self.toml(PROJECT_FILE).problem(("plugins",), message, code="plug-in") for message in messages]
        return []

    def table(self, table: Table[R]) -> dict[str, R]:
        """A table whose file is broken has what could be read; `table_problems` says what is wrong."""
        return table.load(self).rows

    def table_errors(self, table: Table[Any]) -> tuple[Diagnostic, ...]:
        return table.load(self).errors

    def table_paths(self) -> list[str]:
        return [table.path for table in TABLES.values() if table.is_in(self)]

    def table_problems(self) -> Iterator[Diagnostic]:
        for table in TABLES.values():
            loaded = table.load(self)
            yield from loaded.errors
            if loaded.source:
                for id in filter(loaded.rows.__contains__, loaded.source.data):
                    for diagnostic in loaded.rows[id].diagnostics(self, table.path):
                        yield locate(diagnostic, loaded.source, (id,))


def scene_at(path: str, project: Project) -> Scene | None:
    """The cached scene at `path`, which must not be changed. None if it is broken, which its own check reports."""

    def load() -> Scene | None:
        with suppress(OfrendaError):
            return project.open_scene(path) or project.load_scene(path)
        return None

    return project.remember((scene_at, path), load) if path else None


def scene_key_at(path: str, project: Project) -> str:
    """The `key` of the scene at `path`, which is not loaded for it."""

    def read() -> str:
        with suppress(OfrendaError):
            return str(project.toml(path).data.get("id") or path)
        return path

    return project.remember((scene_key_at, path), read)


def scenes_naming(word: str, project: Project) -> list[str]:
    """The paths of the scenes in whose files `word` stands. None is loaded for it."""
    texts = ((path, project.files.skim(path) or b"") for path in project.scene_paths())
    return [path for path, text in texts if word.encode() in text.replace(b"\0", b"")]  # or UTF-16


def scene_with_key(key: str, project: Project) -> Scene | None:
    """As `scene_at`, for the scene whose `key` that is."""

    def find() -> Scene | None:
        paths = [key] if key in project.scene_paths() else scenes_naming(key, project)
        return scene_at(next((path for path in paths if scene_key_at(path, project) == key), ""), project)

    return project.remember((scene_with_key, key), find)
