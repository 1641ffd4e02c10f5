"""A map that was exported from Ofrenda, as the world that it was, with whatever was changed in Tiled."""

from collections import defaultdict
from typing import Any

from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import Scenery, TileScenery
from ofrenda.kinds.world.root import World
from ofrenda.scene.links import named_ids
from ofrenda.scene.node import Node, Placed
from ofrenda.scene.scene import Scene
from ofrenda.scene.toml_writer import as_read
from ofrenda_editor.exchange.importing.draft import digest, stable_id
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER, PropertySetter
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL
from ofrenda_editor.kinds.world.exchange.tmx.elements import as_in_tiled, clean, names_node
from ofrenda_editor.kinds.world.exchange.tmx.form import ImportContext, is_same
from ofrenda_editor.kinds.world.exchange.tmx.forms import form_of, is_carried
from ofrenda_editor.kinds.world.exchange.tmx.layer_forms import depth_of
from ofrenda_editor.kinds.world.exchange.tmx.writer import map_properties


class Restorer:
    """Pairs what was read with the nodes of the plain world that was exported, by the labels on it."""

    def __init__(self, exported: World, back: ImportContext) -> None:
        self._exported = exported
        self._had = {node.id: node for node in exported.walk() if node.parent}
        self._back = back
        self._setter = PropertySetter(back.project, back.source, back.draft)
        self._nodes: dict[Node, Node] = {}
        """For each that was read: what it has become, which is itself if it is new."""
        self._containers: dict[Node, Node] = {}
        self._carried: dict[Node, dict[int, Node]] = {}
        """The children that Tiled does not show, by their places."""
        self._by_id: dict[str, Node] = {}
        self._ids: dict[str, str] = {}
        """From the ids that the reader gave, to those of the nodes."""
        self._export = digest(back.original.plain.encode(errors="replace"))

    def world(self, read: World) -> tuple[World, set[Node]]:
        """The world, and those of its nodes that have come back. The others are new, and are as they were read."""
        world = World(self._exported.id, self._exported.name, **self._exported.copied_values())
        world.unknown = self._exported.unknown
        Scene(world, REFERRER)
        world.size, world.tile_size = read.size, read.tile_size
        self._take_pieces(read)
        self._pair(read, world)
        self._build_tree()
        self._take_properties(world, map_properties(world), _renamed({"title": read.title} | read.custom, self._ids))
        reads = {node: old for old, node in self._nodes.items()}
        for node in world.walk():  # parents first, since positions count from theirs
            if node in reads:
                self._restore(node, reads[node])
        settled = {node for node in world.walk() if reads.get(node) is not node}
        alive = {node.id for node in world.walk()}
        for node in (node for node in world.walk() if node in settled):
            self._drop_broken(node, alive)
        return world, settled

    def _take_pieces(self, read: World) -> None:
        labels = {_label(node) for node in read.walk() if form_of(node).has_pieces}
        pieces = defaultdict(list)
        for marker in read.find_all(Marker):
            owner = self._had.get(_label(marker) or "")
            if owner and owner.id in labels and form_of(owner).has_pieces and self._back.tiles.is_plain(marker):
                pieces[owner.id].append(marker)
        gone = {marker for markers in pieces.values() for marker in markers}
        for node in read.walk():
            node.children = [child for child in node.children if child not in gone]
        self._back.pieces.update(pieces)

    def _pair(self, read_parent: Node, container: Node) -> None:
        for read in read_parent.children:
            label = _label(read)
            read.custom = {key: value for key, value in read.custom.items() if key != LABEL}
            if label == "" and form_of(read).is_group and not read.custom:
                self._pair(read, container)
                continue
            had, id_in_map = self._had.get(label or ""), read.id
            read.id = stable_id(read.id.partition("-")[0], read.id, self._export)  # an earlier import may have used it
            node = self._copy_of(had, read) if had and form_of(had).fits(had, read) else read
            self._nodes[read], self._containers[node] = node, container
            self._by_id[node.id], self._ids[id_in_map] = node, node.id
            self._pair(read, node)

    def _copy_of(self, had: Node, read: Node) -> Node:
        """With the nodes that it carries. One that was duplicated in Tiled gets ids of its own."""
        node = type(had)(had.id, had.name, **had.copied_values())
        node.unknown = had.unknown
        self._carried[node] = {n: child.clone() for n, child in enumerate(had.children) if is_carried(child)}
        if had.id in self._by_id:
            branch = [node, *(inner for child in self._carried[node].values() for inner in child.walk())]
            ids = {each.id: f"{read.id}-{n}" if n else read.id for n, each in enumerate(branch)}
            for each in branch:
                each.id = ids[each.id]
                each.retarget(lambda id: ids.get(id, id))
        return node

    def _build_tree(self) -> None:
        """A node that followed its parent in Tiled goes under it again, unless they are now in different groups."""
        for node in self._containers:
            node.children = []
        for node, container in self._containers.items():
            had = self._had.get(node.id)
            parent = self._by_id.get(had.parent.id) if had and had.parent else None
            if parent and not form_of(parent).is_group and self._containers[parent] is container:
                parent.add(node)
            else:
                container.add(node)
        for node, children in self._carried.items():
            for place, child in children.items():
                node.add(child, place)

    def _restore(self, node: Node, read: Node) -> None:
        read.custom = _renamed(read.custom, self._ids)
        if node is read:
            self._settle_new(node)
            return
        form = form_of(node)
        own = form.properties(node)
        form.restore(node, read, self._back)
        if read.name and read.name != clean(node.name):
            node.name = read.name
        self._take_properties(node, own, read.custom | (depth_of(read) if isinstance(read, Scenery) else {}))

    def _settle_new(self, node: Node) -> None:
        if isinstance(node, TileScenery):
            self._back.tiles.recount(node, ())
        if isinstance(node, Placed) and node.parent:
            (x, y), (left, top) = node.position, node.parent.origin
            node.position = x - left, y - top

    def _take_properties(self, node: Node, own: dict[str, Any], read: dict[str, Any]) -> None:
        """`own` are the node's properties that were written among its custom ones."""
        written = as_in_tiled(node.custom | own)
        for key in dict.fromkeys([*written, *read]):
            if key == LABEL or (key in written and key in read and _is_unchanged(written[key], read[key])):
                continue
            if not self._setter.has_property(node, key) or (key in node.custom and key not in own):
                kept = {name: value for name, value in node.custom.items() if name != key}
                node.custom = node.custom | {key: read[key]} if key in read else kept
            elif key in read:
                self._setter.set(node, key, read[key])
            else:
                node.revert(key)

    def _drop_broken(self, node: Node, alive: set[str]) -> None:
        """What names a node that is gone, or something that this project lacks."""
        for key, value in list(node.values.items()):
            declared = node.properties[key]
            if declared.names_nodes and (gone := [id for id in named_ids(declared, value) if id not in alive]):
                node.put(key, value := declared.retargeted(value, lambda id: id if id in alive else ""))
                names = ", ".join(self._had[id].name if id in self._had else id for id in dict.fromkeys(gone))
                message = tr("{name}: its `{key}` no longer names {gone}.", name=node.name, key=key, gone=names)
                self._back.draft.note(self._back.source, message)
            if not self._setter.is_usable(node, key, value):
                node.custom = node.custom | as_read({key: declared.write(value)})
                node.revert(key)
                message = tr(
                    "{name}: its `{key}` names something that this project lacks, and is kept as a custom property.",
                    name=node.name,
                    key=key,
                )
                self._back.draft.note(self._back.source, message)


def _is_unchanged(written: Any, read: Any) -> bool:
    """Tiled 1.8 empties a property whose class it does not know."""
    return is_same(written, read) or (isinstance(written, dict) and read == {})


def _label(read: Node) -> str | None:
    return label if isinstance(label := read.custom.get(LABEL), str) else None


def _renamed(value: Any, ids: dict[str, str]) -> Any:
    """Custom values that name objects name the nodes which those have become."""
    if names_node(value, ids):
        return {"node": ids.get(value["node"], "")}
    if isinstance(value, list):
        return [_renamed(item, ids) for item in value]
    return {key: _renamed(item, ids) for key, item in value.items()} if isinstance(value, dict) else value
