"""A set of declared properties: what nodes, rows of data tables and whole files have in common."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any, ClassVar, Self

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.images import drawing_warnings, is_drawing
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import BadValue, Property
from ofrenda.scene.references import FilePath, suggestion
from ofrenda.scene.toml_reader import KeyPath, TomlFile


class Record:
    """An object whose attributes are declared properties, and that is read from and written to a TOML table."""

    properties: ClassVar[dict[str, Property[Any]]] = {}
    dropped_properties: ClassVar[tuple[str, ...]] = ()
    """Those of its bases that mean nothing to it. Files and forms lack them, and they read as their defaults."""
    lenient_properties: ClassVar[tuple[str, ...]] = ()
    """Those that older files may use for something of their own. A value that does not fit is kept as unknown."""
    _changed_in_place: ClassVar[list[str]] = []
    _checked_defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        """Collect the class's own and inherited properties. This registers nothing."""
        members = (member for base in reversed(cls.__mro__) for member in vars(base).items())
        cls.properties = {
            name: value for name, value in members if isinstance(value, Property) and name not in cls.dropped_properties
        }
        cls._changed_in_place = [name for name, p in cls.properties.items() if type(p).copy is not Property.copy]
        cls._checked_defaults = {n: p.default for n, p in cls.properties.items() if p.has_checked_default and p.default}

    def __init__(self, **values: Any) -> None:
        self.values = values
        self.unknown: dict[str, Any] = {}  # kept as read, for whichever version wrote them

    @classmethod
    def from_file(cls, source: TomlFile) -> Self:
        """The record that is the whole of `source`."""
        record = cls()
        if errors := record.read(source.data, source, ()):
            raise OfrendaError(*errors)
        return record

    def read(self, table: Mapping[str, Any], source: TomlFile, path: KeyPath) -> list[Diagnostic]:
        """Take the values of `table`, which stands at `path` in `source`. Returns the errors."""
        errors = []
        for key, raw in table.items():
            if key not in self.properties:
                self.unknown[key] = raw
                continue
            try:
                self.put(key, self.properties[key].read(raw))
            except BadValue as error:
                if key in self.lenient_properties:
                    self.unknown[key] = raw
                else:
                    errors.append(source.problem((*path, key), error.message, row=error.row))
        return errors

    def adapt_to(self, project: ProjectFiles) -> Self:
        """Give a new record other values in place of any defaults that `project` has dropped."""
        for key in self._checked_defaults.keys() - self.values.keys():
            if (value := self.properties[key].first_value(project)) != self._checked_defaults[key]:
                self.put(key, value)
        return self

    def copied_values(self) -> dict[str, Any]:
        values = self.values.copy()
        for key in self._changed_in_place:
            if key in values:
                values[key] = self.properties[key].copy(values[key])
        return values

    def put(self, key: str, value: Any) -> None:
        self.values[key] = value

    def fallback(self, key: str) -> Any:
        """The value that `key` has when the file does not state it."""
        return self.properties[key].default

    def is_stated(self, key: str) -> bool:
        """Whether the file is to state `key`."""
        return key in self.values and not self.properties[key].is_default(self.values[key])

    def write(self) -> dict[str, object]:
        table = {
            key: p.write(self.values[key])
            for key, p in self.properties.items()
            if key in self.values and self.is_stated(key)
        }
        return table | {key: raw for key, raw in self.unknown.items() if key not in table}

    def files(self, project: ProjectFiles, referrer: str) -> Iterator[str]:
        """The project's files that this record, standing in the file `referrer`, names."""
        for name, value in self.values.items():
            yield from self.properties[name].files(value, project, referrer)

    def diagnostics(self, project: ProjectFiles, referrer: str) -> Iterator[Diagnostic]:
        """Unknown keys and broken references; and if nothing is broken, the record's own warnings."""
        for key in self.unknown:
            yield Diagnostic(self._unknown_key_message(key), key, code="unknown-key")
        broken = [
            Diagnostic(message, name, "error", code="broken-reference")
            for name, value in (self._checked_defaults | self.values).items()
            for message in self.properties[name].broken_references(value, project, referrer)
        ]
        yield from broken or chain(self._svg_warnings(project, referrer), self.warnings(project))

    def _unknown_key_message(self, key: str) -> str:
        if key in self.properties:
            return tr("`{key}` holds a value that Ofrenda does not know; it is kept, and has no effect.", key=key)
        message = tr("Unknown key `{key}`; it is kept, and has no effect.", key=excerpt(key))
        return message + suggestion(key, self.properties)

    def _svg_warnings(self, project: ProjectFiles, referrer: str) -> Iterator[Diagnostic]:
        """What cannot be drawn in the SVGs that this record names."""
        for name, value in self.values.items():
            if isinstance(declared := self.properties[name], FilePath):
                for path in filter(is_drawing, declared.files(value, project, referrer)):
                    with suppress(OfrendaError):  # a plug-in's property may name a file that it never draws
                        yield from (
                            Diagnostic(message, name, code="undrawable-svg")
                            for message in drawing_warnings(path, project)
                        )

    def warnings(self, project: Any) -> Iterator[Diagnostic]:
        """Problems that involve more than one value, each with how to fix it.

        Subclasses receive the whole `Project`. It is built from records, so this class cannot name its type.
        """
        return iter(())


def locate(diagnostic: Diagnostic, source: TomlFile, path: KeyPath) -> Diagnostic:
    """`diagnostic`, about the record at `path`, with its file and line filled in."""
    where = (*path, diagnostic.key) if diagnostic.key else path
    return source.problem(where, diagnostic.message, diagnostic.severity, diagnostic.row, diagnostic.code)
