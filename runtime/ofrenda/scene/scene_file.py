"""Scenes to and from `NAME.scene.toml`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.scene.grids import GridProperty
from ofrenda.scene.limits import MAX_DEPTH, MAX_NODES, MAX_REPORTED_ERRORS
from ofrenda.scene.node import NODE_TYPES, Node
from ofrenda.scene.prefabs import Missing, Prefabs, missing_inner
from ofrenda.scene.record import locate
from ofrenda.scene.references import suggestion
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.storage import Files
from ofrenda.scene.toml_reader import KeyPath, TomlFile, too_many_nodes
from ofrenda.scene.toml_writer import dump

_UNNAMED_TOP = "."
"""The id of a prefab's top node, if its file gives it none."""
_DEFAULT_PREVIEW = "World"
_FIRST_TYPE = re.compile(r"""^[ \t]*["']?type["']?[ \t]*=[ \t]*["']\s*(\w+)""", re.MULTILINE)


def write_scene(scene: Scene) -> bytes:
    tables = scene_tables(scene, lambda node: node.write())
    return dump(tables.pop(()), tables.items())


def scene_tables(scene: Scene, write: Callable[[Node], dict[str, object]]) -> dict[KeyPath, dict[str, object]]:
    """The tables of its file, by their headers; `()` is the top. `write` gives a node's properties."""
    top = scene.top
    head: dict[str, object] = {"type": top.type_name}
    if top.id not in ("", _UNNAMED_TOP):
        head["id"] = top.id
    if top.name != scene.stem:
        head["name"] = top.name
    head |= write(top)
    if scene.is_prefab and (
        scene.root.write() != _empty_level(type(scene.root)).write() or scene.root.type_name != _preview_type(top)
    ):
        head["preview"] = {"type": scene.root.type_name} | scene.root.write()
    tables = ((node.id, _identity(node, top) | write(node)) for node in top.walk() if node is not top)
    return {(): head} | {("nodes", id): table for id, table in tables if table}


def _identity(node: Node, top: Node) -> dict[str, object]:
    if node.is_inner:
        return {}
    table: dict[str, object] = (
        {"instance": node.inheritance.reference} if node.inheritance else {"type": node.type_name}
    )
    if node.name != node.id:
        table["name"] = node.name
    if node.parent and node.parent is not top:
        table["parent"] = node.parent.id
    return table


def read_scene(source: TomlFile, path: str, files: Files) -> Scene:
    """The scene in `source`, with its prefabs from `files`. Raises `OfrendaError` with every error in its form."""
    return _read(source, path, prefabs_in(files))


def read_bare_scene(data: bytes, path: str, files: Files) -> Scene:
    """A scene with only its top node, from the file's first lines. Raises `OfrendaError` if those are broken."""
    source = TomlFile(data.partition(b"\n[nodes.")[0], path)
    source.data.pop("nodes", None)
    return read_scene(source, path, files)


def prefabs_in(files: Files) -> Prefabs:
    return Prefabs(files, _read)


def holds_prefab(text: str) -> bool:
    """What reading the whole scene would say of `is_prefab`, from its first lines."""
    found = _FIRST_TYPE.search(text)
    kind = node_class(found[1]) if found else None
    return kind is not None and not kind.only_root


def node_class(name: str) -> type[Node] | None:
    """The type that a file means by `name`, however it is typed."""
    name = name.strip()
    return NODE_TYPES.get(name) or next((cls for n, cls in NODE_TYPES.items() if n.lower() == name.lower()), None)


def _preview_type(top: Node) -> str:
    return next((node.root_type for node in top.walk() if node.root_type), _DEFAULT_PREVIEW)


def _empty_level(kind: type[Node]) -> Node:
    """An empty level of this kind: only its grids are set."""
    grids = {
        key: value for key, value in kind.starter().values.items() if isinstance(kind.properties[key], GridProperty)
    }
    return kind("", tr("Preview"), **grids)


def _read(source: TomlFile, path: str, prefabs: Prefabs) -> Scene:
    return _Reader(source, path, prefabs).read()


class _Reader:
    """Builds one scene from its parsed file, and collects the errors."""

    def __init__(self, source: TomlFile, path: str, prefabs: Prefabs) -> None:
        self._source, self._path, self._prefabs = source, path, prefabs
        self._errors: list[Diagnostic] = []
        self._is_too_large = False
        self._nodes: dict[str, Node] = {}
        self._parents: dict[str, str] = {}
        """The id of the parent of each node that this file adds."""

    def read(self) -> Scene:
        head = dict(self._source.data)
        tables = head.pop("nodes", {})
        kind = self._pop_type(head, ())
        preview = None if kind.only_root else head.pop("preview", {})
        id = self._pop_text(head, (), "id") or ("" if kind.only_root else _UNNAMED_TOP)
        top = self._read_values(kind(id, scene_stem(self._path)), head, ())
        if not isinstance(tables, dict):
            raise self._not_a_table(("nodes",))
        self._check_size(tables)
        self._read_nodes(tables)
        self._raise_if_errors()
        self._attach_to_parents(top)
        scene = Scene(top, self._path, self._source) if preview is None else self._prefab_scene(preview, top)
        self._check_tree(scene)
        self._raise_if_errors()
        return scene

    def _raise_if_errors(self) -> None:
        if self._errors:
            raise OfrendaError(*self._errors[:MAX_REPORTED_ERRORS])

    def _not_a_table(self, where: KeyPath) -> OfrendaError:
        return self._source.error(where, tr("Each node must be a table of its own: `[nodes.ID]`."))

    def _check_size(self, tables: Mapping[str, Any]) -> None:
        """A scene whose prefabs have grown too large still opens, with stand-ins, so that it can be fixed."""
        sizes = (size for _, size in self._prefabs.sizes(tables, self._path))
        self._is_too_large = sum(size for size in sizes if size <= MAX_NODES) > MAX_NODES

    def _read_nodes(self, tables: Mapping[str, Any]) -> None:
        instances = {id for id, raw in tables.items() if isinstance(raw, dict) and "instance" in raw}
        overrides = {id for id in tables if "/" in id and id.partition("/")[0] in instances}
        for id in sorted(tables, key=overrides.__contains__):
            try:
                if not id or not isinstance(tables[id], dict):
                    raise self._not_a_table(("nodes", id))
                if id not in overrides:
                    self._read_node(id, dict(tables[id]))
                elif inner := self._find(id):
                    self._errors += inner.read(tables[id], self._source, ("nodes", id))
            except OfrendaError as error:
                self._errors += error.problems
            if len(self._nodes) > MAX_NODES:
                raise self._source.error(("nodes", id), too_many_nodes())
            if len(self._errors) >= MAX_REPORTED_ERRORS:
                break

    def _read_node(self, id: str, table: dict[str, Any]) -> None:
        where = ("nodes", id)
        parent = self._pop_text(table, where, "parent")
        if "instance" in table:
            if "/" in id:
                raise self._source.error(where, tr("The id of an instance cannot have a `/` in it."))
            reference = self._pop_text(table, where, "instance")
            if self._is_too_large:
                node = self._prefabs.unexpanded(id, reference)
            else:
                node = self._prefabs.instance(id, reference, self._path)
            self._nodes |= {inner.id: inner for inner in node.walk()}
        else:
            node = self._pop_type(table, where)(id, id)
        self._nodes[id], self._parents[id] = self._read_values(node, table, where), parent

    def _find(self, id: str) -> Node | None:
        """A node of this scene; or a stand-in, if `id` names one in an instance that has none such."""
        instance = self._nodes.get(id.partition("/")[0])
        if id not in self._nodes and instance and instance.is_instance:
            self._nodes[id] = missing_inner(id, instance)
        return self._nodes.get(id)

    def _pop_text(self, table: dict[str, Any], where: KeyPath, key: str) -> str:
        value = table.pop(key, "")
        if not isinstance(value, str):
            raise self._source.error((*where, key), tr("`{key}` must be a text in quotes.", key=key))
        return value

    def _pop_type(self, table: dict[str, Any], where: KeyPath) -> type[Node]:
        name = self._pop_text(table, where, "type").strip()
        if not name:
            raise self._source.error(where, tr('The node does not state its type, as in `type = "MatchBoard"`.'))
        if (kind := node_class(name)) is None:
            message = tr("Unknown node type `{type}`.", type=excerpt(name)) + suggestion(name, NODE_TYPES)
            raise self._source.error((*where, "type"), message, code="bad-node-type")
        return kind

    def _read_values(self, node: Node, table: dict[str, Any], where: KeyPath) -> Node:
        node.name = self._pop_text(table, where, "name") or node.name
        self._errors += node.read(table, self._source, where)
        return node

    def _prefab_scene(self, preview: object, top: Node) -> Scene:
        where = ("preview",)
        table = {"type": _preview_type(top)} | preview if isinstance(preview, dict) else {}
        kind = self._pop_type(table, where)
        if not kind.only_root:
            roots = ", ".join(name for name, cls in NODE_TYPES.items() if cls.only_root)
            raise self._source.error(where, tr("A prefab's `preview` must be one of: {known}.", known=roots))
        level = self._read_values(_empty_level(kind), table, where)
        level.add(top)
        return Scene(level, self._path, self._source, is_prefab=True)

    def _check_tree(self, scene: Scene) -> None:
        root = scene.root
        for node in root.walk():
            if node is not root and not node.fits_under(root):
                message = tr("A {type} cannot stand inside a {root}.", type=node.type_name, root=root.type_name)
                self._errors.append(
                    self._source.problem((*scene.key_path(node), "type"), message, code="bad-node-type")
                )
        self._raise_if_errors()
        for node in root.walk():
            if isinstance(node, Missing):
                continue
            for error in node.load_errors():
                located = locate(error, self._source, scene.key_path(node))
                self._errors.append(replace(located, node=node.id if node.parent else None))

    def _attach_to_parents(self, top: Node) -> None:
        parents = {id: self._find(parent) for id, parent in self._parents.items()}
        for id, parent in self._parents.items():
            if parent not in ("", top.id) and not parents[id]:
                message = tr("The parent `{id}` is not a node of this scene.", id=excerpt(parent))
                raise self._source.error(("nodes", id, "parent"), message + suggestion(parent, self._nodes))
            (parents[id] or top).add(self._nodes[id])
        reached: set[Node] = set()
        generation = top.children
        for _ in range(MAX_DEPTH):
            reached.update(generation)
            generation = [child for node in generation for child in node.children]
        if generation:
            message = tr("Nodes are nested deeper than the limit of {limit}.", limit=MAX_DEPTH)
            raise self._source.error(("nodes", generation[0].id, "parent"), message)
        for node in self._nodes.values():
            if node not in reached:
                raise self._loop_error(node)

    def _loop_error(self, node: Node) -> OfrendaError:
        visited: dict[str, None] = {}
        while node.id not in visited and node.parent:
            visited[node.id] = None
            node = node.parent
        loop = [*list(visited)[list(visited).index(node.id) :], node.id]
        message = tr("These nodes are each other's parents, in a loop: {loop}.", loop=excerpt(" → ".join(loop), 200))
        return self._source.error(("nodes", node.id, "parent"), message)
