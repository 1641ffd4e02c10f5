"""Scenes to and from `NAME.scene.toml`."""

from collections.abc import Mapping
from typing import Any

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError, Problem, excerpt
from ofrenda.scene.limits import MAX_DEPTH, MAX_NODES, MAX_REPORTED_ERRORS
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.record import place
from ofrenda.scene.references import suggestion
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.toml_reader import KeyPath, TomlFile, too_many_nodes
from ofrenda.scene.toml_writer import dump


def write_scene(scene: Scene) -> bytes:
    root = scene.root
    top: dict[str, object] = {"type": root.type_name}
    if root.id:
        top["id"] = root.id
    if root.name != scene_stem(scene.path):
        top["name"] = root.name
    nodes = [(("nodes", node.id), _write_node(node)) for node in root.walk() if node is not root]
    return dump(top | root.write(), nodes)


def _write_node(node: Node) -> dict[str, object]:
    table: dict[str, object] = {"type": node.type_name}
    if node.name != node.id:
        table["name"] = node.name
    if node.parent and node.parent.parent:
        table["parent"] = node.parent.id
    return table | node.write()


def read_scene(source: TomlFile, path: str) -> Scene:
    """The scene in `source`. Raises `OfrendaError` with every fault of structure or type in it."""
    return _Reader(source).read(path)


class _Reader:
    def __init__(self, source: TomlFile) -> None:
        self._source = source
        self._errors: list[Problem] = []

    def read(self, path: str) -> Scene:
        top = dict(self._source.data)
        tables = top.pop("nodes", {})
        root = self._node(self._text(top, (), "id"), scene_stem(path), top, ())
        if not root.only_root:
            roots = ", ".join(name for name, cls in NODE_TYPES.items() if cls.only_root)
            message = tr("A scene cannot begin with a {type}. Use one of: {known}.", type=root.type_name, known=roots)
            raise self._source.error(("type",), message)
        if not isinstance(tables, dict):
            raise self._source.error(("nodes",), tr("Each node must be a table of its own: `[nodes.ID]`."))
        if len(tables) > MAX_NODES:
            raise self._source.error(("nodes",), too_many_nodes())
        nodes, parents = self._children(tables, root)
        self._stop_at_errors()
        self._link(root, nodes, parents)
        for node in root.walk():
            where = ("nodes", node.id) if node.parent else ()
            self._errors += [place(fault, self._source, where) for fault in node.faults()]
        self._stop_at_errors()
        return Scene(root, path, self._source)

    def _stop_at_errors(self) -> None:
        if self._errors:
            raise OfrendaError(*self._errors[:MAX_REPORTED_ERRORS])

    def _children(self, tables: Mapping[str, Any], root: Node) -> tuple[dict[str, Node], dict[str, str]]:
        nodes: dict[str, Node] = {}
        parents: dict[str, str] = {}
        for id, raw in tables.items():
            where = ("nodes", id)
            try:
                if not id or not isinstance(raw, dict):
                    raise self._source.error(where, tr("Each node must be a table of its own: `[nodes.ID]`."))
                table = dict(raw)
                parents[id] = self._text(table, where, "parent")
                nodes[id] = node = self._node(id, id, table, where)
                if not node.fits_under(root):
                    message = tr("A {type} cannot stand inside a {root}.", type=node.type_name, root=root.type_name)
                    raise self._source.error((*where, "type"), message)
            except OfrendaError as error:
                self._errors += error.problems
            if len(self._errors) >= MAX_REPORTED_ERRORS:
                break
        return nodes, parents

    def _text(self, table: dict[str, Any], where: KeyPath, key: str) -> str:
        value = table.pop(key, "")
        if not isinstance(value, str):
            raise self._source.error((*where, key), tr("`{key}` must be a text in quotes.", key=key))
        return value

    def _node(self, id: str, default_name: str, table: dict[str, Any], where: KeyPath) -> Node:
        name = self._text(table, where, "type").strip()
        if not name:
            raise self._source.error(where, tr('The node does not state its type, as in `type = "MatchBoard"`.'))
        cls = NODE_TYPES.get(name) or next((c for n, c in NODE_TYPES.items() if n.lower() == name.lower()), None)
        if cls is None:
            message = tr("Unknown node type `{type}`.", type=excerpt(name)) + suggestion(name, NODE_TYPES)
            raise self._source.error((*where, "type"), message)
        node = cls(id, self._text(table, where, "name") or default_name)
        self._errors += node.read(table, self._source, where)
        return node

    def _link(self, root: Node, nodes: dict[str, Node], parents: dict[str, str]) -> None:
        for id, parent in parents.items():
            if parent and parent not in nodes and parent != root.id:
                message = tr("The parent `{id}` is not a node of this scene.", id=excerpt(parent))
                raise self._source.error(("nodes", id, "parent"), message + suggestion(parent, nodes))
            nodes.get(parent, root).add(nodes[id])
        reached: set[str] = set()
        generation = root.children
        for _ in range(MAX_DEPTH):
            reached.update(node.id for node in generation)
            generation = [child for node in generation for child in node.children]
        if generation:
            message = tr("Nodes are nested deeper than the limit of {limit}.", limit=MAX_DEPTH)
            raise self._source.error(("nodes", generation[0].id, "parent"), message)
        for id in nodes:
            if id not in reached:
                raise self._loop(id, parents)

    def _loop(self, id: str, parents: dict[str, str]) -> OfrendaError:
        trail: dict[str, None] = {}
        while id not in trail:
            trail[id] = None
            id = parents[id]
        loop = [*list(trail)[list(trail).index(id) :], id]
        message = tr("These nodes are each other's parents, in a loop: {loop}.", loop=excerpt(" → ".join(loop), 200))
        return self._source.error(("nodes", id, "parent"), message)
