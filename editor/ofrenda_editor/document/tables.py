"""Edits to a project's data tables. Each is saved at once, and is one step of the project's history."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.scene.tables import KEPT_KEY, Row, Table
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.document.commands import values_equal
from ofrenda_editor.document.edits import text_for_setting
from ofrenda_editor.document.row_references import RowReferences
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.toml_edits import edit_toml


class TableFile:
    """An editor for a data table's file, as it is on disk now.

    Raises `OfrendaError` if the file is broken: writing would lose what it says.
    """

    def __init__(self, workspace: Workspace, table: Table[Any]) -> None:
        self._workspace, self._table = workspace, table
        source = Project(workspace.folder).toml(table.path) if workspace.folder.exists(table.path) else None
        self.rows: dict[str, Row] = table.rows(source)
        self.builtin = [id for id, row in self.rows.items() if row.builtin is not None]
        """The ids of the built-in rows that the project keeps."""
        stated = source.data if source else {}
        self.stated: dict[str, list[str]] = {id: list(keys) for id, keys in stated.items() if id in self.rows}
        """The keys that the file gives for each row."""
        self._original, self._before = workspace.folder.peek(table.path), self._dump()

    def set(self, key: str, values: Mapping[str, Any], gesture: object = None) -> None:
        for id, value in values.items():
            row, keys = self.rows[id], self.stated.setdefault(id, [])
            row.put(key, value)
            if values_equal(value, row.fallback(key)):
                keys[:] = [other for other in keys if other != key]
            elif key not in keys:
                keys.append(key)
        self._save(text_for_setting(self._table.row_type.properties[key]), gesture)

    def _require_free(self, id: str) -> None:
        if message := self._table.row_type.id_error(id):
            raise OfrendaError.at(id or tr("Id"), message)
        if id in self.rows or id == KEPT_KEY:
            raise OfrendaError.at(id, tr("There is a row with this id already."))

    def rename(self, id: str, new_id: str) -> None:
        """Every use of the row follows, in one step of the history."""
        workspace = self._workspace
        if id in self.builtin:
            raise OfrendaError.at(id, tr("A built-in row keeps its id. Duplicate it to make one of your own."))
        if id not in self.rows or new_id == id:
            return
        self._require_free(new_id)
        contents = RowReferences(workspace.folder, self._table, id).rewritten_files(new_id)
        edited = (use.path for use in RowReferences(workspace.live, self._table, id).uses())
        for path in (*contents, *edited):
            if (document := workspace.document(path)) and document.is_modified:
                raise OfrendaError.at(path, tr("Save this scene first: it uses `{id}`.", id=id))
        workspace.edits.rewrite_all(contents, tr("Rename {old} to {new}", old=id, new=new_id))

    def add(self, id: str, like: str = "") -> None:
        """Its name, which players read, begins as its id in words."""
        self._require_free(id)
        values = {**(self.rows[like].values if like else {}), "name": id.replace("_", " ").capitalize()}
        self.rows[id] = row = self._table.row_type(id, **values)
        self.stated[id] = list(row.write())
        self._save(tr("Add {type}", type=id))

    def remove(self, ids: Iterable[str]) -> None:
        """A built-in row goes back to its built-in values."""
        for id in ids:
            self.stated.pop(id, None)
        self._save(tr("Delete rows"))

    def keeping_only(self, ids: Sequence[str]) -> bytes:
        """The file without the other built-in rows, and without what the project has changed of them."""
        for id in set(self.builtin).difference(ids):
            self.stated.pop(id, None)
        self.builtin = list(ids)
        return self._contents()

    def _save(self, text: str, gesture: object = None) -> None:
        self._workspace.edits.rewrite(self._table.path, self._contents(), text, gesture)

    def _contents(self) -> bytes:
        path = self._table.path
        data = edit_toml(self._original, self._before, self._dump(), self._workspace.folder.label(path))
        self._table.rows(TomlFile(data, path))  # a table may need a row
        return data

    def _dump(self) -> bytes:
        kept = {} if len(self.builtin) == len(self._table.rows(None)) else {KEPT_KEY: self.builtin}
        return dump(
            kept, [((id,), self._written(id)) for id, keys in self.stated.items() if keys or id not in self.builtin]
        )

    def _written(self, id: str) -> dict[str, object]:
        row = self.rows[id]
        return {
            k: row.properties[k].write(row.values[k]) if k in row.properties else row.unknown[k]
            for k in self.stated[id]
        }


def keep_builtin_rows(workspace: Workspace, kept: Mapping[Table[Any], Sequence[str]]) -> None:
    """Drop the other built-in rows of each table, as one step of the history."""
    contents = {table.path: TableFile(workspace, table).keeping_only(ids) for table, ids in kept.items()}
    workspace.edits.rewrite_all(contents, tr("Built-in Rows"))
