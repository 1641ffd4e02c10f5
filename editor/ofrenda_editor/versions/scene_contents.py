"""A version of a scene. It is read even if it has nodes of types that nothing here declares."""

import re
from contextlib import suppress
from copy import copy
from typing import Any

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.game.opening import level_node
from ofrenda.scene.grids import Grid, GridProperty, GridRow
from ofrenda.scene.node import Group, Node, Placed
from ofrenda.scene.project import Project
from ofrenda.scene.properties import BadValue
from ofrenda.scene.record import Record
from ofrenda.scene.scene_file import node_class, read_scene, scene_tables
from ofrenda.scene.toml_reader import KeyPath
from ofrenda.scene.toml_writer import Block, dump
from ofrenda_editor.versions.contents import Contents, Version
from ofrenda_editor.versions.values import ABSENT, Cells, Place, Tables

_FIRST_KEYS = ("type", "instance", "id", "name", "parent")
_FIRST_ROW = re.compile(r" *0: ")


class UnknownGrid(GridProperty):
    """Reads the numbered rows of a property that nothing here declares."""

    smallest, largest = 1, 4096
    blank = None

    def read_row(self, row: GridRow, index: int) -> Grid:
        return np.array(self.tokens(row), dtype=object)

    def write_rows(self, value: Grid) -> list[str]:
        return [" ".join(row) for row in value]


UNKNOWN_GRID = UnknownGrid("", "", np.zeros((0, 0), object))


class SceneContents(Contents):
    """A version of a scene.

    A node of an unknown type is a `Node`, or a `Group` if it has a position, with its type among `unknown`.
    """

    def __init__(self, version: Version, path: str, project: Project) -> None:
        super().__init__(version, path, project)
        head, nodes = self.source.data, self.source.data.get("nodes")
        tables = {None: head} | (nodes if isinstance(nodes, dict) else {})
        unknown = {id: name for id, table in tables.items() if (name := _stand_in_for(table))}
        self.scene = read_scene(self.source, path, project.files)
        self.root = level_node(self.scene)
        self._nodes = self.scene.nodes_by_id()
        for id, name in unknown.items():
            (self.scene.top if id is None else self._nodes[id]).unknown["type"] = name

    def node(self, header: KeyPath) -> Node | None:
        return self._nodes.get(header[1]) if header else self.scene.top

    def counterpart(self, node: Node) -> Node | None:
        """Its version of another version's node, if that has kept its type."""
        found = self.root if node.root_of else self._nodes.get(node.id)
        return found if type(found) is type(node) else None

    def tables(self) -> Tables:
        return scene_tables(self.scene, _values)

    def record_type(self, header: KeyPath) -> type[Record] | None:
        return type(node) if (node := self.node(header)) else None

    def title(self, header: KeyPath) -> str:
        node = self.node(header)
        return f"{node.name} ({self.type_name(header)})" if node else ""

    def type_name(self, header: KeyPath) -> str:
        node = self.node(header)
        return str(node.unknown.get("type", node.type_name)) if node else ""

    def is_implicit(self, header: KeyPath) -> bool:
        node = self.node(header)
        return bool(node and node.is_inner)

    def unstated(self, place: Place) -> Any:
        node = self.node(place[0])
        return ABSENT if node and node.inheritance else super().unstated(place)

    def problems(self) -> list[Diagnostic]:
        return list(self.scene.problems(self.project))

    def position(self, header: KeyPath) -> tuple[float, float] | None:
        """Where a node is to be pointed out, if it or something above it has a place."""
        node = self.node(header)
        return node.origin if node and any(isinstance(each, Placed) for each in (node, *node.ancestors())) else None

    def written(self, header: KeyPath, table: dict[str, Any]) -> dict[str, Any]:
        """A merged table, with its keys in the editor's order and its grids as text."""
        record = self.record_type(header)
        keys = dict.fromkeys([*_FIRST_KEYS, *(record.properties if record else ()), *table])
        is_own = "type" in table
        return {
            key: value.declared.write(value.grid) if isinstance(value, Cells) else value
            for key, value in ((key, table[key]) for key in keys if key in table)
            if not (is_own and isinstance(value, Cells) and value.declared.is_default(value.grid))
        }


def write_tables(tables: Tables, versions: list[SceneContents]) -> bytes:
    """`versions` are those that the tables were merged from."""
    written = {
        header: next((each for each in versions if each.node(header)), versions[0]).written(header, table)
        for header, table in tables.items()
        if table
    }
    return dump(written.pop(()), written.items())


def _stand_in_for(table: Any) -> str:
    """If the table's type is unknown, replace it and return it."""
    name = table.get("type") if isinstance(table, dict) else None
    if not (isinstance(name, str) and name.strip()) or node_class(name):
        return ""
    table["type"] = Node.__name__
    with suppress(BadValue):
        Placed.position.read(table.get("position"))
        table["type"] = Group.__name__
    return name


def _values(node: Node) -> dict[str, object]:
    """Writing a large grid is slow, so grids are left as they are. One that is not painted yet is among them."""
    grids = {
        key: Cells(declared, getattr(node, key))
        for key, declared in node.properties.items()
        if isinstance(declared, GridProperty) and (not node.inheritance or node.is_stated(key))
    }
    rest = copy(node)
    rest.values = {key: value for key, value in node.values.items() if key not in grids}
    rest.unknown = {key: _unknown_value(raw) for key, raw in node.unknown.items()}
    return rest.write() | grids


def _unknown_value(raw: Any) -> Any:
    if not (isinstance(raw, str) and _FIRST_ROW.match(raw) and raw.endswith("\n") and "'''" not in raw):
        return raw
    with suppress(BadValue):
        return Cells(UNKNOWN_GRID, UNKNOWN_GRID.read(raw))
    return Block(raw[:-1])
