"""Which edits have been made to a project since a replay of it was recorded."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.opening import find_scene
from ofrenda.i18n import tr, trn
from ofrenda.replay.differences import Difference, differences
from ofrenda.replay.project_copy import ProjectCopy
from ofrenda.replay.sentences import was_and_is
from ofrenda.rules.travel import PlainData
from ofrenda.scene.project import PROJECT_FILE, Project, scene_at
from ofrenda.scene.properties import Property
from ofrenda.scene.record import Record
from ofrenda.scene.scene_file import node_class
from ofrenda.scene.tables import TABLES, Table
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import to_toml

_COSMETIC_KEYS = ("name", "title", "description", "custom")
_MAX_EDITS = 200


def edits_since(copy: ProjectCopy, project: Project) -> list[Diagnostic]:
    """What has been edited in the scenes and tables of a recording, each with today's file and line."""
    edits = []
    for path in dict.fromkeys([*copy.texts, *project.table_paths()]):
        if path == PROJECT_FILE:
            continue
        try:
            recorded = TomlFile(copy.texts[path], path).data if path in copy.texts else {}
            moved_to = find_scene(project, path, str(recorded.get("id", "")))
            source = project.toml(moved_to) if moved_to else None
        except OfrendaError:  # the run has not needed it, or it would have stopped
            continue
        if source is None:
            edits.append(Diagnostic.in_file(project.files.label(path), tr("The file is gone."), severity="warning"))
        else:
            words = _EditWords(project, moved_to or path)
            edits += _edits_in(*_files_with_defaults(path, recorded, source.data), source, words)
    return edits


def _table_at(path: str) -> Table[Any] | None:
    return next((table for table in TABLES.values() if table.path == path), None)


def _files_with_defaults(path: str, recorded: PlainData, edited: PlainData) -> tuple[PlainData, PlainData]:
    """Files leave defaults out, but an edit reads best as from one value to another."""
    if table := _table_at(path):
        builtin, recorded, edited = table.rows(None), dict(recorded), dict(edited)
        for id in builtin.keys() & {*recorded, *edited}:
            recorded[id], edited[id] = _with_defaults(builtin[id], recorded.get(id, {}), edited.get(id, {}))
        return recorded, edited
    recorded, edited = _node_with_defaults(recorded, edited)
    if isinstance(old := recorded.get("nodes"), dict) and isinstance(new := edited.get("nodes"), dict):
        recorded["nodes"], edited["nodes"] = dict(old), dict(new)
        for id in old.keys() & new.keys():
            recorded["nodes"][id], edited["nodes"][id] = _node_with_defaults(old[id], new[id])
    return recorded, edited


def _node_with_defaults(recorded: Any, edited: Any) -> tuple[Any, Any]:
    kind = node_class(str(edited.get("type"))) if isinstance(edited, dict) else None
    return _with_defaults(kind() if kind else Record(), recorded, edited)


def _with_defaults(defaults_from: Record, recorded: Any, edited: Any) -> tuple[Any, Any]:
    if not (isinstance(recorded, dict) and isinstance(edited, dict)):
        return recorded, edited
    keys = [key for key in defaults_from.properties if (key in recorded) != (key in edited)]
    defaults = {key: defaults_from.properties[key].write(getattr(defaults_from, key)) for key in keys}
    return defaults | recorded, defaults | edited


def _edits_in(recorded: PlainData, edited: PlainData, source: TomlFile, words: "_EditWords") -> Iterator[Diagnostic]:
    by_key: dict[tuple[str, ...], list[Difference]] = {}
    for difference in islice(differences(recorded, edited), _MAX_EDITS):
        if not set(difference.path[-2:]) & set(_COSMETIC_KEYS):
            by_key.setdefault(difference.path, []).append(difference)
    for path, (first, *others) in by_key.items():
        message = words.describe(first)
        if others:
            message += " " + trn("{n} more cell differs.", "{n} more cells differ.", len(others))
        yield source.problem(path, message, "warning", first.cell[1] if first.cell else None)


class _EditWords:
    """Words the edits of one file as the editor shows them: with names, labels and titles, and not with keys."""

    def __init__(self, project: Project, path: str) -> None:
        self._project = project
        self._table = _table_at(path)
        self._scene = None if self._table else scene_at(path, project)

    def describe(self, edit: Difference) -> str:
        name, record, keys = self._owner(edit.path)
        if not keys:  # a whole node or row
            table = edit.now if edit.then is None else edit.then
            name = name or excerpt(str(table.get("name", edit.path[-1]) if isinstance(table, dict) else edit.path[-1]))
            if edit.then is None:
                return tr("{subject} is new.", subject=name)
            if record is None:
                return tr("{subject} is gone.", subject=name)
            return tr("{subject} has changed.", subject=name)
        declared = record.properties.get(keys[0]) if record else None
        subject = " ▸ ".join([tr(declared.label) if declared else excerpt(keys[0]), *map(excerpt, keys[1:])])
        if edit.cell:
            subject = tr("Cell {x},{y}", x=edit.cell[0], y=edit.cell[1])
        values = (self._value(None if edit.cell or keys[1:] else declared, raw) for raw in (edit.then, edit.now))
        sentence = was_and_is(subject, *values)
        return f"{name}: {sentence}" if name else sentence

    def _owner(self, path: tuple[str, ...]) -> tuple[str, Record | None, tuple[str, ...]]:
        """The name of the node or row that `path` leads into, that as it is today, and the keys within it."""
        if self._table:
            row = self._table.load(self._project).rows.get(path[0])
            return excerpt(row.title) if row else "", row, path[1:]
        if path[0] == "nodes" and len(path) > 1:
            node = self._scene.node(path[1]) if self._scene else None
            return excerpt(node.name) if node else "", node, path[2:]
        return "", self._scene.root if self._scene else None, path

    def _value(self, declared: Property[Any] | None, raw: Any) -> str:
        if raw in (None, "", [], {}):
            return tr("nothing")
        if isinstance(raw, bool):
            return tr("yes") if raw else tr("no")
        return excerpt(to_toml(declared.rows_renamed(raw, self._title) if declared else raw), 80)

    def _title(self, table: str, id: str) -> str:
        row = TABLES[table].load(self._project).rows.get(id)
        return row.title if row else id
