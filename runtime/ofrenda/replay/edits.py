"""Which edits have been made to a project since a replay of it was recorded."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.opening import find_scene
from ofrenda.i18n import tr, trn
from ofrenda.replay.differences import Difference, differences
from ofrenda.replay.project_copy import ProjectCopy
from ofrenda.rules.travel import PlainData
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.record import Record
from ofrenda.scene.scene_file import node_class
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_reader import TomlFile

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
            edits += _edits_in(*_files_with_defaults(path, recorded, source.data), source)
    return edits


def _files_with_defaults(path: str, recorded: PlainData, edited: PlainData) -> tuple[PlainData, PlainData]:
    """Files leave defaults out, but an edit reads best as from one value to another."""
    if table := next((table for table in TABLES.values() if table.path == path), None):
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


def _edits_in(recorded: PlainData, edited: PlainData, source: TomlFile) -> Iterator[Diagnostic]:
    by_key: dict[tuple[str, ...], list[Difference]] = {}
    for difference in islice(differences(recorded, edited), _MAX_EDITS):
        if not set(difference.path[-2:]) & set(_COSMETIC_KEYS):
            by_key.setdefault(difference.path, []).append(difference)
    for path, (first, *others) in by_key.items():
        message = str(first)
        node = edited.get("nodes", {}).get(path[1]) if len(path) > 2 and path[0] == "nodes" else None
        if isinstance(node, dict) and "name" in node:  # the designer knows it by its name, not its id
            message = f"{excerpt(str(node['name']))}: {first._replace(path=path[2:])}"
        if others:
            message += " " + trn("{n} more cell differs.", "{n} more cells differ.", len(others))
        yield source.problem(path, message, "warning", first.cell[1] if first.cell else None)
