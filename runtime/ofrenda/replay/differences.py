"""What differs between two states, or two versions of a file: which cell, which entity, which number."""

from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.opening import find_scene
from ofrenda.i18n import tr, trn
from ofrenda.replay.expectations import grid_rows
from ofrenda.replay.project_copy import ProjectCopy
from ofrenda.rules.hashing import canonicalize
from ofrenda.rules.travel import PlainData
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.record import Record
from ofrenda.scene.scene_file import node_class
from ofrenda.scene.tables import TABLES
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import to_toml

_COSMETIC_KEYS = ("name", "title", "description", "custom")
_MAX_EDITS = 200


class Difference(NamedTuple):
    path: tuple[str, ...]
    then: Any
    now: Any
    """None where there is no such thing."""
    cell: tuple[int, int] | None = None

    @property
    def place(self) -> str:
        key = f"`{excerpt('.'.join(self.path), 120)}`"
        return tr("Cell {x},{y} of {key}", x=self.cell[0], y=self.cell[1], key=key) if self.cell else key

    def __str__(self) -> str:
        then, now = (excerpt(to_toml(value), 80) for value in (self.then, self.now))
        if self.then is None:
            return tr("{place} was not there, and is {now}.", place=self.place, now=now)
        if self.now is None:
            return tr("{place} was {then}, and is gone.", place=self.place, then=then)
        return tr("{place} was {then}, and is {now}.", place=self.place, then=then, now=now)


def differences(then: Any, now: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    if then == now:
        return
    if all(isinstance(text, str) and "\n" in text for text in (then, now)):
        then, now = grid_rows(then), grid_rows(now)
    if _is_grid(then) and _is_grid(now):
        for y, rows in enumerate(zip_longest(then, now, fillvalue=())):
            cells = enumerate(zip_longest(*rows)) if rows[0] != rows[1] else ()
            yield from (Difference(path, old, new, (x, y)) for x, (old, new) in cells if old != new)
    elif (old := _children(then)) is not None and (new := _children(now)) is not None:
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), (*path, str(key)))
    else:
        yield Difference(path, then, now)


def state_differences(then: Mapping[str, Any], now: Mapping[str, Any]) -> list[Difference]:
    """Those that change the hash. The generator comes last, because its number tells a reader nothing."""
    found = (each for each in differences(then, now) if (canonicalize(each.then) or 0) != (canonicalize(each.now) or 0))
    return sorted(found, key=lambda each: each.path[-1] == "chance")


def _is_grid(value: Any) -> bool:
    rows = value if isinstance(value, list) else ()
    return bool(rows) and all(isinstance(row, list) and all(isinstance(each, str) for each in row) for row in rows)


def _children(value: Any) -> Mapping[Any, Any] | None:
    """Of a table, or of a list of records: by id if they have one. A list of numbers, such as a position, is whole."""
    if isinstance(value, list | tuple) and all(isinstance(each, dict) for each in value):
        by_id = {str(each.get("id")): each for each in value if "id" in each}
        return by_id if len(by_id) == len(value) else dict(enumerate(value))
    return value if isinstance(value, dict) else None


def edits_since(copy: ProjectCopy, current: Project) -> list[Diagnostic]:
    """What has been edited in the scenes and tables of a recording, each with today's file and line."""
    edits = []
    for path in dict.fromkeys([*copy.texts, *current.table_paths()]):
        if path == PROJECT_FILE:
            continue
        try:
            then = TomlFile(copy.texts[path], path).data if path in copy.texts else {}
            moved_to = find_scene(current, path, str(then.get("id", "")))
            source = current.toml(moved_to) if moved_to else None
        except OfrendaError:  # the run has not needed it, or it would have stopped
            continue
        if source is None:
            edits.append(Diagnostic.in_file(current.files.label(path), tr("The file is gone."), severity="warning"))
        else:
            edits += _edits_in(*_files_with_defaults(path, then, source.data), source)
    return edits


def _files_with_defaults(path: str, then: PlainData, now: PlainData) -> tuple[PlainData, PlainData]:
    """Files leave defaults out, but an edit reads best as from one value to another."""
    if table := next((table for table in TABLES.values() if table.path == path), None):
        builtin, then, now = table.rows(None), dict(then), dict(now)
        for id in builtin.keys() & {*then, *now}:
            then[id], now[id] = _with_defaults(builtin[id], then.get(id, {}), now.get(id, {}))
        return then, now
    then, now = _node_with_defaults(then, now)
    if isinstance(old := then.get("nodes"), dict) and isinstance(new := now.get("nodes"), dict):
        then["nodes"], now["nodes"] = dict(old), dict(new)
        for id in old.keys() & new.keys():
            then["nodes"][id], now["nodes"][id] = _node_with_defaults(old[id], new[id])
    return then, now


def _node_with_defaults(then: Any, now: Any) -> tuple[Any, Any]:
    kind = node_class(str(now.get("type"))) if isinstance(now, dict) else None
    return _with_defaults(kind() if kind else Record(), then, now)


def _with_defaults(plain: Record, then: Any, now: Any) -> tuple[Any, Any]:
    if not (isinstance(then, dict) and isinstance(now, dict)):
        return then, now
    keys = [key for key in plain.properties if (key in then) != (key in now)]
    defaults = {key: plain.properties[key].write(getattr(plain, key)) for key in keys}
    return defaults | then, defaults | now


def _edits_in(then: PlainData, now: PlainData, source: TomlFile) -> Iterator[Diagnostic]:
    by_key: dict[tuple[str, ...], list[Difference]] = {}
    for each in islice(differences(then, now), _MAX_EDITS):
        if not set(each.path[-2:]) & set(_COSMETIC_KEYS):
            by_key.setdefault(each.path, []).append(each)
    for path, (first, *others) in by_key.items():
        message = str(first)
        node = now.get("nodes", {}).get(path[1]) if len(path) > 2 and path[0] == "nodes" else None
        if isinstance(node, dict) and "name" in node:  # the designer knows it by its name, not its id
            message = f"{excerpt(str(node['name']))}: {first._replace(path=path[2:])}"
        if others:
            message += " " + trn("{n} more cell differs.", "{n} more cells differ.", len(others))
        yield source.problem(path, message, "warning", first.cell[1] if first.cell else None)
