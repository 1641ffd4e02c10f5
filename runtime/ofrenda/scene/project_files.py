"""The part of a project that properties and tables use: its files, and a cache of what is made from them."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ofrenda.scene.storage import Files
from ofrenda.scene.toml_reader import TomlFile

T = TypeVar("T")


class ProjectFiles:
    """A project's files, and a cache of values made from them. `Project` adds settings and scenes."""

    def __init__(self, files: Files, lone_scene: str | None = None) -> None:
        self.files = files
        self.lone_scene = lone_scene
        """The path of a scene that was opened on its own. Such a project has no settings and no tables of its own."""
        self._cache: dict[Hashable, Any] = {}

    def toml(self, path: str) -> TomlFile:
        return TomlFile(self.files.read(path), self.files.label(path))

    def remember(self, key: Hashable, make: Callable[[], T], *, stable: bool = False) -> T:
        """What `make` works out from this project's files, made once. It must get all that it uses from the project.

        The editor forgets a value when a file that it was made from changes. Call it `stable` if it is quick to make
        and seldom differs: what is made from it is then kept for as long as it comes out the same.
        """
        if key not in self._cache:
            self._cache[key] = make()
        value: T = self._cache[key]
        return value
