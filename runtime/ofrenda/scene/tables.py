"""Data tables: built-in rows, which a project's `data/NAME.toml` extends or overrides by id."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import N_, localize, tr
from ofrenda.registry import Registry
from ofrenda.scene.ids import id_error
from ofrenda.scene.limits import MAX_REPORTED_ERRORS
from ofrenda.scene.properties import Translated
from ofrenda.scene.record import Record
from ofrenda.scene.toml_reader import TomlFile

if TYPE_CHECKING:
    from ofrenda.scene.project import Project


class Row(Record):
    name = Translated(N_("Name"), N_("What players and designers call it."), "")

    def __init__(self, id: str = "", **values: Any) -> None:
        super().__init__(**values)
        self.id = id
        self.builtin: dict[str, Any] | None = None
        """The values of a built-in row, before the project's own."""

    def fallback(self, key: str) -> Any:
        return (self.builtin or {}).get(key, super().fallback(key))

    def diagnostics(self, project: Project, referrer: str) -> Iterator[Diagnostic]:
        if message := id_error(self.id):  # only a warning, because stored tables hold such ids
            yield Diagnostic(f"`{excerpt(self.id)}`: {message}")
        yield from super().diagnostics(project, referrer)

    def __deepcopy__(self, memo: object) -> Self:
        """Play never changes a row, so copies of a level share them."""
        return self

    @property
    def title(self) -> str:
        return localize(self.name) or self.id


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Table(Generic[R]):
    name: str
    row_type: type[R]
    home: Path
    """The package whose `data/NAME.toml` holds the built-in rows."""

    label: str = ""

    @property
    def title(self) -> str:
        return tr(self.label) if self.label else self.name

    @property
    def path(self) -> str:
        return f"data/{self.name}.toml"

    def rows(self, overrides: TomlFile | None) -> dict[str, R]:
        """The built-in rows; each key in `overrides` replaces that key of its row."""
        rows: dict[str, R] = {}
        errors: list[Diagnostic] = []
        for source in filter(None, (_builtin(self.home / self.path), overrides)):
            for id, table in source.data.items():
                if isinstance(table, dict):
                    errors += rows.setdefault(id, self.row_type(id)).read(table, source, (id,))
                else:
                    errors.append(source.problem((id,), tr("Each row must be a table: `[{id}]`.", id=excerpt(id))))
            for row in rows.values() if source is not overrides else ():
                row.builtin = dict(row.values)
        if errors:
            raise OfrendaError(*errors[:MAX_REPORTED_ERRORS])
        return rows


TABLES: Registry[str, Table[Any]] = Registry(N_("Data tables"))


@cache
def _builtin(path: Path) -> TomlFile:
    return TomlFile(path.read_bytes(), str(path))
