"""Where a project's files name a row of a data table, and rewriting just those values when it gets another id."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.replay.assertion_edits import with_rows_renamed
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.properties import Property, RowRenamer
from ofrenda.scene.storage import Files
from ofrenda.scene.tables import Table
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import Block, dump
from ofrenda_editor.document.file_references import FileReferences
from ofrenda_editor.toml_edits import edit_toml

_Tables = Mapping[tuple[str, ...], Mapping[str, Any]]


class RowUse:
    """A property that names a row."""

    def __init__(self, path: str, where: tuple[str, ...], declared: Property[Any], raw: Any) -> None:
        self.path, self.declared, self.raw = path, declared, raw
        self.where = where
        """The keys of the table that holds it, such as `nodes` and a node's id."""
        self.is_grid = isinstance(declared, GridProperty) and isinstance(raw, str) and "\n" in raw


class RowReferences:
    """The uses of the row `id` of `table` in `files`. Of a replay, only the assertions follow a new id."""

    def __init__(self, files: Files, table: Table[Any], id: str) -> None:
        self._files, self._table, self._id = files, table, id

    def uses(self) -> Iterator[RowUse]:
        """Raises `OfrendaError` if a file that mentions the id is broken: nothing tells how it is meant."""
        references = FileReferences(self._files)
        for path, data in references.sources():
            if path.lower().endswith(REPLAY_SUFFIX) or not self._is_mentioned_in(data):
                continue
            try:
                stated = list(references.stated(data, path, path))
            except OfrendaError as error:
                message = tr("It mentions `{id}`, and has errors. Correct it first.", id=self._id)
                raise OfrendaError(Diagnostic.in_file(self._files.label(path), message), *error.problems) from None
            for place, declared, raw in stated:
                use = RowUse(path, tuple(map(str, place[:-1])), declared, raw)
                if self._renamed(use, f"{self._id}_") != raw:
                    yield use

    def rewritten_files(self, new_id: str) -> dict[str, bytes]:
        """The files that change if the row is called `new_id`, its table's included. Their comments stay."""
        contents = dict(self._rewritten_replays(new_id))
        for path, uses in groupby(self.uses(), lambda use: use.path):
            data = self._files.read(path)
            old: dict[tuple[str, ...], dict[str, Any]] = {}
            new: dict[tuple[str, ...], dict[str, Any]] = {}
            for use in uses:
                old.setdefault(use.where, {})[use.declared.name] = use.raw
                raw = self._renamed(use, new_id)
                new.setdefault(use.where, {})[use.declared.name] = Block(raw.rstrip()) if use.is_grid else raw
            # A table would be edited key by key, and a renamed key would go last, though their order may matter.
            blank = {at: {k: "" if isinstance(v, dict) else v for k, v in keys.items()} for at, keys in old.items()}
            contents[path] = self._edited(path, self._edited(path, data, old, blank), blank, new)
        path = self._table.path
        data = contents.get(path) or self._files.read(path)
        row = TomlFile(data, self._files.label(path)).data[self._id]
        return contents | {path: self._edited(path, data, {(self._id,): row}, {(new_id,): row})}

    def _renamed(self, use: RowUse, new_id: str) -> Any:
        return use.declared.rows_renamed(use.raw, self._renamer(new_id))

    def _renamer(self, new_id: str) -> RowRenamer:
        return lambda table, id: new_id if (table, id) == (self._table.name, self._id) else id

    def _rewritten_replays(self, new_id: str) -> Iterator[tuple[str, bytes]]:
        for path, data in FileReferences(self._files).sources():
            if path.lower().endswith(REPLAY_SUFFIX) and self._is_mentioned_in(data):
                with suppress(OfrendaError):  # a damaged replay fails its suite as it is
                    if (rewritten := with_rows_renamed(data, self._files.label(path), self._renamer(new_id))) != data:
                        yield path, rewritten

    def _is_mentioned_in(self, data: bytes) -> bool:
        return self._id.encode() in data.replace(b"\0", b"")  # it may be UTF-16

    def _edited(self, path: str, data: bytes, old: _Tables, new: _Tables) -> bytes:
        def text(tables: _Tables) -> bytes:
            return dump(tables.get((), {}), [(where, keys) for where, keys in tables.items() if where])

        return edit_toml(data, text(old), text(new), self._files.label(path))
