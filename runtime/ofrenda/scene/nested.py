"""Properties that hold records of their own, which files write as tables in curly brackets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self, TypeVar

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import BadValue, ListOf, Property, RowRenamer
from ofrenda.scene.record import Record
from ofrenda.scene.toml_writer import to_toml


class Entry(Record):
    """A record that is the value of a property. It is replaced and never changed, and equal ones are alike."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and type(other) is type(self) and other.write() == self.write()

    def __hash__(self) -> int:
        return hash(to_toml(self.write()))

    def replaced(self, **values: Any) -> Self:
        clone = type(self)(**self.values | values)
        clone.unknown = dict(self.unknown)
        return clone


E = TypeVar("E", bound=Entry)


class Nested(Property[E]):
    """A property that holds one `Entry`."""

    def __init__(self, label: str, help: str, entry_type: type[E], **more: str) -> None:
        super().__init__(label, help, entry_type(), **more)
        self.entry_type = entry_type

    def read(self, raw: Any) -> E:
        if not isinstance(raw, dict):
            raise self.wrong(tr("a list of tables in curly brackets"), raw)
        known = self.entry_type.properties
        entry = self.entry_type(**{key: known[key].read(value) for key, value in raw.items() if key in known})
        entry.unknown = {key: value for key, value in raw.items() if key not in known}
        return entry

    def first_value(self, project: ProjectFiles) -> E:
        return self.entry_type().adapt_to(project)

    def write(self, value: E) -> object:
        return value.write()

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        if not isinstance(raw, dict):
            return raw
        known = self.entry_type.properties
        return {key: known[key].rows_renamed(value, new_id) if key in known else value for key, value in raw.items()}


class EntryList(ListOf[E]):
    """A property that holds a list of `Entry`s. The record that has it reports their `entry_diagnostics`."""

    def __init__(
        self, label: str, help: str, entry_type: type[E], *, most: int, default: tuple[E, ...] = (), **more: str
    ) -> None:
        super().__init__(Nested(label, help, entry_type, **more), most=most, merged_by="entry")
        self.entry_type = entry_type
        self.default = default

    def read(self, raw: Any) -> tuple[E, ...]:
        """An error says which entry it is in."""
        if not isinstance(raw, list) or len(raw) > self.most:
            return super().read(raw)
        entries = []
        for index, table in enumerate(raw):
            try:
                entries.append(self.item.read(table))
            except BadValue as error:
                raise BadValue(error.message, index) from None
        return tuple(entries)


def entry_diagnostics(key: str, entries: Sequence[Entry], project: ProjectFiles, referrer: str) -> Iterator[Diagnostic]:
    """The problems of the entries of the list `key`, each placed at its entry."""
    for index, entry in enumerate(entries):
        for diagnostic in entry.diagnostics(project, referrer):
            yield replace(diagnostic, key=key, row=index)
