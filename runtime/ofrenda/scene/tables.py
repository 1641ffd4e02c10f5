"""Data tables: built-in rows, which a project's `data/NAME.toml` extends or overrides by id."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import N_, localize, tr
from ofrenda.registry import Registry
from ofrenda.scene.ids import id_error
from ofrenda.scene.limits import MAX_REPORTED_ERRORS
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Property, RowRenamer, Text, Translated
from ofrenda.scene.record import Record
from ofrenda.scene.references import suggestion
from ofrenda.scene.toml_reader import TomlFile

KEPT_KEY = "builtin"
"""At the top of a project's table: the ids of the built-in rows that it keeps. Without it, all are kept."""


class Row(Record):
    """One entry of a data table, such as a monster or a special."""

    name = Translated(N_("Name"), N_("What players and designers call it."), "")

    def __init__(self, id: str = "", **values: Any) -> None:
        super().__init__(**values)
        self.id = id
        self.builtin: dict[str, Any] | None = None
        """The values of a built-in row, before the project's own."""

    @classmethod
    def id_error(cls, id: str) -> str:
        """Why a row of this type should not have that id; empty if it may."""
        return id_error(id)

    def fallback(self, key: str) -> Any:
        return (self.builtin or {}).get(key, super().fallback(key))

    def diagnostics(self, project: ProjectFiles, referrer: str) -> Iterator[Diagnostic]:
        if message := self.id_error(self.id):  # only a warning, because stored tables hold such ids
            yield Diagnostic(f"`{excerpt(self.id)}`: {message}", code="bad-id")
        yield from super().diagnostics(project, referrer)

    def __deepcopy__(self, memo: object) -> Self:
        """Play never changes a row, so copies of a level share them."""
        return self

    @property
    def title(self) -> str:
        return localize(self.name) or self.id


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class LoadedTable(Generic[R]):
    """A table's rows in one project, with the project's file for it and the errors in that file."""

    rows: dict[str, R]
    source: TomlFile | None = None
    """None if there is no such file, or it has errors."""
    errors: tuple[Diagnostic, ...] = ()
    is_unreadable: bool = False
    """Whether the file could not be parsed, so that all the project's own rows are missing."""


@dataclass(frozen=True)
class Table(Generic[R]):
    """The declaration of a data table: its name, the type of its rows, and where its built-in rows are."""

    name: str
    row_type: type[R]
    home: Path
    """The package whose `data/NAME.toml` holds the built-in rows."""

    label: str = ""
    is_traceable: bool = False
    """Whether every property that names its rows has `rows_renamed`, so that all uses can be found and renamed."""
    fewest_rows: int | None = None
    """If given, a project may drop the built-in rows, so long as it is left with this many."""

    @property
    def title(self) -> str:
        return tr(self.label) if self.label else self.name

    @property
    def path(self) -> str:
        return f"data/{self.name}.toml"

    def is_in(self, project: ProjectFiles) -> bool:
        """Whether `project` has its own file for this table."""
        return not project.lone_scene and project.files.exists(self.path)

    def load(self, project: ProjectFiles) -> LoadedTable[R]:
        """If the project's file is broken, the result has the errors, and as much as could be read."""

        def read() -> LoadedTable[R]:
            try:
                source = project.toml(self.path) if self.is_in(project) else None
            except OfrendaError as error:
                return LoadedTable(self.rows(None), errors=error.problems, is_unreadable=True)
            return self._read(source)

        return project.remember(self, read)

    def rows(self, overrides: TomlFile | None) -> dict[str, R]:
        """The built-in rows; each key in `overrides` replaces that key of its row."""
        loaded = self._read(overrides)
        if loaded.errors:
            raise OfrendaError(*loaded.errors)
        return loaded.rows

    def _read(self, overrides: TomlFile | None) -> LoadedTable[R]:
        """A wrong value is left out, but not its row, or every scene that uses the table would be blamed too."""
        rows: dict[str, R] = {}
        errors: list[Diagnostic] = []
        for source in filter(None, (_builtin(self.home / self.path), overrides)):
            stated = dict(source.data)
            if isinstance(kept := stated.get(KEPT_KEY), list):
                del stated[KEPT_KEY]
                own_rows = sum(isinstance(row, dict) for row in stated.values())
                if message := self._kept_rows_error(kept, list(rows), own_rows):
                    errors.append(source.problem((KEPT_KEY,), message))
                else:
                    rows = {id: row for id, row in rows.items() if id in kept}
            for id, table in stated.items():
                if isinstance(table, dict):
                    errors += rows.setdefault(id, self.row_type(id)).read(table, source, (id,))
                else:
                    errors.append(source.problem((id,), tr("Each row must be a table: `[{id}]`.", id=excerpt(id))))
            if source is not overrides:
                for row in rows.values():
                    row.builtin = dict(row.values)
        return LoadedTable(rows, None if errors else overrides, tuple(errors[:MAX_REPORTED_ERRORS]))

    def _kept_rows_error(self, kept: list[Any], builtin: list[str], own_rows: int) -> str:
        if self.fewest_rows is None:
            return tr("The built-in rows of {table} cannot be left out. Remove this line.", table=self.title)
        if unknown := [str(id) for id in kept if id not in builtin]:
            return tr("No built-in row is called `{id}`.", id=excerpt(unknown[0])) + suggestion(unknown[0], builtin)
        if len(kept) + own_rows < self.fewest_rows:
            return tr("{table} cannot be empty. Add a row of your own, or keep a built-in one.", table=self.title)
        return ""


TABLES: Registry[str, Table[Any]] = Registry(N_("Data tables"))


class RowId(Text):
    """A property that holds the id of a row of `table`. With an empty default, it may be empty."""

    has_checked_default = True

    def __init__(
        self,
        label: str,
        help: str,
        default: str,
        table: Table[Any],
        offered: Callable[[Any], bool] = lambda row: True,
    ) -> None:
        super().__init__(label, help, default)
        self.table = table
        self._offered = offered

    def choices(self, project: ProjectFiles) -> list[Row]:
        return [row for row in self.table.load(project).rows.values() if self._offered(row)]

    def first_value(self, project: ProjectFiles) -> str:
        ids = [row.id for row in self.choices(project)]
        return ids[0] if ids and self.default not in ("", *ids) else self.default

    def broken_references(self, value: str, project: ProjectFiles, referrer: str) -> Iterator[str]:
        ids = [row.id for row in self.choices(project)]
        if value not in ids and (value or self.default):
            yield _unknown_row(self.name, value, ids or ["–"], self.table)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return new_id(self.table.name, raw) if isinstance(raw, str) else raw


class Family(Text):
    """A property that names a family of the rows of a table. A row that states no family is in that of its id."""

    def __init__(self, label: str, help: str, table_name: str, **more: str) -> None:
        super().__init__(label, help, "", **more)
        self.table_name = table_name

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return new_id(self.table_name, raw) if raw and isinstance(raw, str) else raw


class RowCounts(Property[Mapping[str, int]]):
    """A property that holds a count for some rows of a table, as `{ hammer = 2 }`.

    It names the table, so that a node can count the rows of a table that another kind of level declares.
    """

    most = 999

    def __init__(self, label: str, help: str, table_name: str, **more: str) -> None:
        super().__init__(label, help, {}, **more)
        self.table_name = table_name

    def rows(self, project: ProjectFiles) -> dict[str, Row]:
        return TABLES[self.table_name].load(project).rows

    def read(self, raw: Any) -> Mapping[str, int]:
        if not (isinstance(raw, dict) and all(type(n) is int and 0 <= n <= self.most for n in raw.values())):
            raise self.wrong(tr("ids with whole numbers from 0 to {most}, in curly brackets", most=self.most), raw)
        return dict(raw)

    def broken_references(self, value: Mapping[str, int], project: ProjectFiles, referrer: str) -> Iterator[str]:
        ids = list(self.rows(project))
        return (_unknown_row(self.name, id, ids, TABLES[self.table_name]) for id in value if id not in ids)

    def rows_renamed(self, raw: Any, new_id: RowRenamer) -> Any:
        return {new_id(self.table_name, id): count for id, count in raw.items()} if isinstance(raw, dict) else raw


def _unknown_row(key: str, id: str, ids: list[str], table: Table[Any]) -> str:
    return unknown_row_message(key, id, ids, table) + suggestion(id, ids)


def unknown_row_message(key: str, id: str, ids: list[str], table: Table[Any]) -> str:
    return tr(
        "`{key}` cannot be `{id}`. Choose one of: {known}; or add it to {file}.",
        key=key,
        id=excerpt(id),
        known=excerpt(", ".join(ids), 160),
        file=table.path,
    )


@cache
def _builtin(path: Path) -> TomlFile:
    return TomlFile(path.read_bytes(), str(path))
