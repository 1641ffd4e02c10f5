"""A project: its settings, scenes and data tables. A scene on its own is a project with no settings."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import N_, localize
from ofrenda.scene.plugin_names import PluginName
from ofrenda.scene.properties import Integer, ListOf, Text, Translated
from ofrenda.scene.record import Record, place
from ofrenda.scene.references import FilePath
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.scene_file import holds_prefab, read_scene
from ofrenda.scene.storage import Files, resolve
from ofrenda.scene.tables import TABLES, R, Table
from ofrenda.scene.text import decode
from ofrenda.scene.toml_reader import TomlFile

PROJECT_FILE = "project.toml"

T = TypeVar("T")


class ProjectSettings(Record):
    id = Text(N_("Id"), N_("Tells this game from every other, whatever it is called."), "")
    name = Translated(N_("Name"), N_("The title of the game."), "")
    version = Text(N_("Version"), N_("The game's own version, which replays and saved games record."), "")
    main_scene = FilePath(N_("Main scene"), N_("The scene with which the game begins."), SCENE_SUFFIX)
    plugins = ListOf(
        PluginName(
            N_("Plug-ins"), N_("The packages of the plug-ins that the game uses. A standalone bundles them."), ""
        )
    )
    first_win_rate = Integer(
        N_("First win rate"),
        N_("How often bots should win the first level. Playtest's target curve starts here."),
        90,
        0,
        100,
        unit="%",
    )
    last_win_rate = Integer(N_("Last win rate"), N_("How often bots should win the last level."), 40, 0, 100, unit="%")


class Project:
    """Reads each file once; make a new one to see what has changed on disk."""

    def __init__(self, files: Files, lone_scene: str | None = None) -> None:
        self.files = files
        self.lone_scene = lone_scene
        self._cache: dict[Hashable, Any] = {}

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
            return sorted((path for path in self.scene_paths() if not self.is_prefab(path)), key=_naturally)

        return list(self.remember(Project.level_paths, find))

    def is_prefab(self, path: str) -> bool:
        """False also for a file that cannot be read, so that it is reported where levels are."""

        def look() -> bool:
            if scene := self.open_scene(path):
                return scene.is_prefab
            with suppress(OfrendaError):
                return holds_prefab(decode(self.files.read(path), path))
            return False

        return self.remember((holds_prefab, path), look, stable=True)

    def toml(self, path: str) -> TomlFile:
        return TomlFile(self.files.read(path), self.files.label(path))

    def load_scene(self, path: str) -> Scene:
        """A fresh copy of the scene at `path`."""
        return read_scene(self.toml(path), path, self.files)

    def open_scene(self, path: str) -> Scene | None:
        """The scene that stands in for the file at `path`. Only the editor has any."""
        return None

    def remember(self, key: Hashable, make: Callable[[], T], *, stable: bool = False) -> T:
        """What `make` works out from this project's files, made once. It must get all that it uses from the project.

        The editor forgets a value when a file that it was made from changes. Call it `stable` if it is quick to make
        and seldom differs: what is made from it is then kept for as long as it comes out the same.
        """
        if key not in self._cache:
            self._cache[key] = make()
        value: T = self._cache[key]
        return value

    def missing_plugins(self) -> list[Diagnostic]:
        """Settings that cannot be read list none, and are reported where they are needed."""
        with suppress(OfrendaError):
            absences = ProjectSettings.plugins.broken_references(self.settings.plugins, self, PROJECT_FILE)
            return [self.toml(PROJECT_FILE).problem(("plugins",), message) for message in absences]
        return []

    def table(self, table: Table[R]) -> dict[str, R]:
        """A table whose file is broken has its built-in rows; `table_problems` says what is wrong."""
        return self._read_table(table)[0]

    def table_errors(self, table: Table[Any]) -> tuple[Diagnostic, ...]:
        return self._read_table(table)[2]

    def table_paths(self) -> list[str]:
        if self.lone_scene:
            return []
        return [table.path for table in TABLES.values() if self.files.exists(table.path)]

    def table_problems(self) -> Iterator[Diagnostic]:
        for table in TABLES.values():
            rows, source, errors = self._read_table(table)
            yield from errors
            if source:
                for id in source.data:
                    yield from (
                        place(diagnostic, source, (id,)) for diagnostic in rows[id].diagnostics(self, table.path)
                    )

    def _read_table(self, table: Table[R]) -> tuple[dict[str, R], TomlFile | None, tuple[Diagnostic, ...]]:
        def read() -> tuple[dict[str, R], TomlFile | None, tuple[Diagnostic, ...]]:
            try:
                source = self.toml(table.path) if table.path in self.table_paths() else None
                return table.rows(source), source, ()
            except OfrendaError as error:
                return table.rows(None), None, error.problems

        return self.remember(table, read)


def scene_at(path: str, project: Project) -> Scene | None:
    """To be read and not changed. None if it is broken, which its own check reports."""

    def load() -> Scene | None:
        with suppress(OfrendaError):
            return project.open_scene(path) or project.load_scene(path)
        return None

    return project.remember((scene_at, path), load) if path else None


def _naturally(path: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", path.lower())]
