"""One version of a file, once it has been read: what every sort of file has in common."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Property
from ofrenda.scene.record import Record
from ofrenda.scene.storage import Files, Overlay
from ofrenda.scene.toml_reader import KeyPath, TomlFile
from ofrenda_editor.versions.values import ABSENT, Place, Tables


class Version(NamedTuple):
    """The bytes of a file at some time. They are empty if there was no such file."""

    data: bytes
    label: str
    """How messages name it."""
    files: Files | None = None
    """The project's other files at that time, if they are known."""


class Contents(ABC):
    """A version of the file `path` of `project`. Making one raises `OfrendaError` if it cannot be read."""

    def __init__(self, version: Version, path: str, project: Project) -> None:
        self.version = version
        self.path = path
        self.project = project
        self.source = TomlFile(version.data, version.label)

    @property
    def project_then(self) -> Project:
        """As it was at this version, as far as that is known."""
        return Project(self.version.files, self.project.lone_scene) if self.version.files else self.project

    @abstractmethod
    def tables(self) -> Tables: ...

    @abstractmethod
    def record_type(self, header: KeyPath) -> type[Record] | None: ...

    @abstractmethod
    def title(self, header: KeyPath) -> str:
        """What designers call one of its tables; nothing if it has none such."""

    @abstractmethod
    def is_implicit(self, header: KeyPath) -> bool:
        """Whether a table describes something that is there without it, as a tile or a built-in row is."""

    @abstractmethod
    def problems(self) -> list[Diagnostic]: ...

    def in_project(self) -> Project:
        """The project, with this version in it."""
        return Project(Overlay(self.project.files, {self.path: self.version.data}), self.project.lone_scene)

    def declared(self, place: Place) -> Property[Any] | None:
        record = self.record_type(place[0]) if len(place) == 2 else None
        return record.properties.get(place[1]) if record else None

    def unstated(self, place: Place) -> Any:
        """The value that a key has if the file leaves it out, where that is known."""
        declared = None if place[0] and self.is_implicit(place[0]) else self.declared(place)
        return declared.write(declared.default) if declared and not isinstance(declared, GridProperty) else ABSENT

    def subject(self, place: Place) -> str:
        """As in `Prize (Chest), Position`; nothing if it lacks that table."""
        header, *keys = place
        declared = self.declared(place[:2])
        words = [tr(declared.label), *keys[1:]] if declared else keys
        return (title := self.title(header)) and ", ".join([title, *words])


def first_cause(error: OfrendaError) -> str:
    problem = error.problems[0]
    return tr("line {line}: {cause}", line=problem.line, cause=problem.message) if problem.line else problem.message
