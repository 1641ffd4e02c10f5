"""A version of a file that is keys and rows: a data table, a tileset, a sprite sheet or the settings."""

import posixpath
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError, refuse_errors
from ofrenda.i18n import tr
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.record import Record
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_reader import KeyPath, TomlFile
from ofrenda.scene.toml_writer import Block, dump
from ofrenda_editor.editor_kind import file_type_of
from ofrenda_editor.versions.contents import Contents, Version
from ofrenda_editor.versions.values import Tables


class RowContents(Contents):
    """A version of a file of rows.

    A file that nothing declares, such as the table of a plug-in that is not installed, is read as rows too.
    """

    def __init__(self, version: Version, path: str, project: Project) -> None:
        super().__init__(version, path, project)
        self.file_type = file_type_of(path)
        self._table = next((table for table in TABLES.values() if f"/{path}".endswith(f"/{table.path}")), None)
        self._top = ProjectSettings if posixpath.basename(path) == PROJECT_FILE else None
        self._builtin = self._table.rows(None) if self._table else {}
        self.stated = self._split(self.source.data)
        for header, table in self.stated.items():
            if record := self.record_type(header):
                refuse_errors(record().read(table, self.source, header))

    def _split(self, data: dict[str, Any]) -> Tables:
        tables: Tables = {(): {}}
        for key, value in data.items():
            if self.file_type and key in self.file_type.rows and _holds_tables(value):
                tables |= {(key, name): row for name, row in value.items()}
            elif isinstance(value, dict) and not self.record_type(()):
                tables[key,] = value
            else:
                tables[()][key] = value
        return tables

    def restate(self, data: bytes) -> None:
        """Take the values of another text, in which the same is said in other terms."""
        self.stated = self._split(TomlFile(data, self.path).data)

    def tables(self) -> Tables:
        return dict(self.stated)

    def record_type(self, header: KeyPath) -> type[Record] | None:
        if self.file_type:
            return self.file_type.rows.get(header[0]) if header else self.file_type.record
        return (self._table.row_type if self._table else None) if header else self._top

    def title(self, header: KeyPath) -> str:
        return ".".join(header) or tr("The file")

    def is_implicit(self, header: KeyPath) -> bool:
        """A row that is known by a number describes a part of a picture."""
        return header[-1].isdigit() if self.file_type and header else not header or header[0] in self._builtin

    def problems(self) -> list[Diagnostic]:
        project = self.in_project()
        try:
            return list(self.file_type.check(project, self.path) if self.file_type else project.table_problems())
        except OfrendaError as error:
            return list(error.problems)


def write_rows(tables: Tables) -> bytes:
    styled = {header: {key: _styled(value) for key, value in table.items()} for header, table in tables.items()}
    return dump(styled.pop(()), styled.items())


def _styled(value: Any) -> Any:
    """A text of several lines is written on several."""
    is_plain = isinstance(value, str) and "'" not in value and value.replace("\n", "").isprintable()
    return Block(value[:-1]) if is_plain and value.endswith("\n") else value


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(row, dict) for row in value.values())
