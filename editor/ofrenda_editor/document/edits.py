"""Edits in the designer's terms. Each is one undo step, and none leaves a scene that cannot be read back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.scene.limits import MAX_DEPTH, MAX_NODES
from ofrenda.scene.links import named_ids
from ofrenda.scene.node import Change, Node, Placed, outermost
from ofrenda.scene.prefabs import Missing
from ofrenda.scene.properties import BadValue, Property
from ofrenda.scene.toml_reader import too_many_nodes
from ofrenda.scene.toml_writer import as_read
from ofrenda_editor.document.commands import Placement, PlaceNodes, ReplaceAll, SetValues
from ofrenda_editor.document.document import Document


class Refused(Exception):
    """An edit that cannot be made; the argument says why, for the designer."""


@contextmanager
def undo_macro(document: Document, text: str) -> Iterator[None]:
    document.history.beginMacro(text)
    try:
        yield
    finally:
        document.history.endMacro()


def change(document: Document, changes: Sequence[Change], text: str, gesture: object = None) -> None:
    command = SetValues(document, changes, text, gesture)
    if not command.changes_nothing:
        document.history.push(command)


def text_for_setting(declared: Property[Any]) -> str:
    """The name of the undo step that sets a property."""
    return tr("Set {property}", property=tr(declared.label))


def set_property(document: Document, node: Node, key: str, value: Any, gesture: object = None) -> None:
    set_properties(document, key, {node: value}, gesture)


def set_properties(document: Document, key: str, values: dict[Node, Any], gesture: object = None) -> None:
    text = text_for_setting(next(iter(values)).properties[key])
    change(document, [each for node, value in values.items() for each in node.changes_for(key, value)], text, gesture)


def rename(document: Document, node: Node, name: str) -> None:
    refuse_inner([node])
    if name.strip():
        change(document, [Change(node, "name", name.strip())], tr("Rename"))


def resize(document: Document, left: int, top: int, width: int, height: int) -> None:
    if (left, top, width, height) != (0, 0, *document.root.extent):
        change(document, document.root.resized(left, top, width, height), tr("Resize"))


def add(document: Document, node: Node, parent: Node) -> None:
    add_all(document, [node], parent, tr("Add {type}", type=node.type_title()))


def text_for_adding(nodes: Sequence[Node]) -> str:
    if len(nodes) == 1:
        return tr("Add {type}", type=nodes[0].name)
    return trn("Add {n} node", "Add {n} nodes", len(nodes))


def add_all(document: Document, nodes: Sequence[Node], parent: Node, text: str, before: Node | None = None) -> None:
    """The positions of `nodes` count from `parent`'s. They go last, unless they are to go `before` a sibling."""
    holder = actual_parent(document, parent)
    check_can_add(document, nodes, holder)
    free_name = unique_namer(holder.children)
    for node in nodes:
        node.name = free_name(node.name)
        for moved in kept_in_place(node, parent, holder):
            setattr(*moved)
    document.history.push(PlaceNodes(document, [Placement(node, holder, before) for node in nodes], text))


def delete(document: Document, nodes: Iterable[Node]) -> None:
    """Delete the nodes, and every reference and link to them."""
    if branches := movable(document, nodes):
        refuse_inner(node for node in branches if not isinstance(node, Missing))
        gone = {node.id for branch in branches for node in branch.walk()}
        with undo_macro(document, trn("Delete {n} node", "Delete {n} nodes", len(branches))):
            staying = (node for node in document.root.walk() if node.id not in gone)
            change(document, retargeted(staying, lambda id: "" if id in gone else id), "")
            document.history.push(PlaceNodes(document, [Placement(node, None) for node in branches], ""))


def reparent(document: Document, nodes: Iterable[Node], parent: Node, index: int | None = None) -> None:
    """Move branches under `parent`, ahead of its child `index`. They stay where they are in the world."""
    branches, parent = movable(document, nodes), actual_parent(document, parent)
    moving = set(branches)
    refuse_inner(branches)
    if any(above in moving for above in (parent, *parent.ancestors())):
        raise Refused(tr("A node cannot be moved into itself."))
    _check_depth(branches, parent)
    staying = [child for child in parent.children if child not in moving]
    after = [] if index is None else [c for c in parent.children[index:] if c not in moving and not c.is_inner]
    if [*staying[: len(staying) - len(after)], *branches, *after] == parent.children:
        return
    with undo_macro(document, tr("Move in the tree")):
        change(document, [each for node in branches for each in kept_in_place(node, node.parent or parent, parent)], "")
        document.history.push(
            PlaceNodes(document, [Placement(n, parent, next(iter(after), None)) for n in branches], "")
        )


def reorder(document: Document, node: Node, step: int) -> None:
    """Move a node one place up (-1) or down (1) among its siblings."""
    if node.parent:
        index = node.parent.children.index(node)
        reparent(document, [node], node.parent, max(index - 1, 0) if step < 0 else index + 2)


def has_type_as_name(node: Node) -> bool:
    """Whether it was never given a name of its own."""
    return node.name.rstrip("0123456789 ") in (node.type_name, node.type_label(), node.type_title())


def change_type(document: Document, node: Node, kind: type[Node]) -> None:
    """The node keeps its id, its children, and the properties and signals that mean something to the new type."""
    if node.inheritance or not node.parent:
        raise Refused(tr("The type of {name} is not this scene's to change.", name=node.name))
    replacement = kind(node.id, kind.type_title() if has_type_as_name(node) else node.name)
    for key, raw in as_read(node.write()).items():
        with suppress(KeyError, BadValue):
            replacement.put(key, kind.properties[key].read(raw))
    for child in node.children:
        replacement.add(child.clone())
    if isinstance(node, Placed) and not isinstance(replacement, Placed):
        for below in outermost(replacement.find_all(Placed)):
            setattr(*below.moved_by(*node.position))
    replacement.links = tuple(link for link in replacement.links if link.signal in kind.emits)
    with undo_macro(document, tr("Change the type to {type}", type=kind.type_title())):
        replace(document, [node], replacement)
        kept = {
            other: tuple(link for link in other.links if link.target != replacement.id or link.action in kind.accepts)
            for other in document.root.walk()
        }
        change(document, [Change(n, "links", links) for n, links in kept.items() if links != n.links], "")


def replace(document: Document, branches: Sequence[Node], replacement: Node) -> None:
    """Put `replacement`, which may have the id of one of them, where the first of `branches` stands."""
    parent, leaving = branches[0].parent, set(branches)
    assert parent
    later = (node for node in parent.children[parent.children.index(branches[0]) :] if node not in leaving)
    places = [*(Placement(node, None) for node in branches), Placement(replacement, parent, next(later, None))]
    document.history.push(PlaceNodes(document, places, ""))


def replace_contents(document: Document, data: bytes, text: str) -> None:
    """Raises `OfrendaError` unless `data` is a scene of the same kind."""
    scene = document.read(data, document.path)
    if not document.can_show(scene):
        raise OfrendaError.at(document.path, tr("It is another kind of scene by now."))
    document.history.push(ReplaceAll(document, scene.root, text))


def retargeted(nodes: Iterable[Node], new_id: Callable[[str], str]) -> list[Change]:
    return [
        Change(node, key, node.properties[key].retargeted(value, new_id))
        for node in nodes
        for key, value in node.values.items()
        if node.properties[key].names_nodes and any(new_id(id) != id for id in named_ids(node.properties[key], value))
    ]


def actual_parent(document: Document, parent: Node) -> Node:
    """The node that takes children meant for `parent`. A prefab's preview holds nothing but the prefab."""
    return document.scene.top if parent is document.root else parent


def kept_in_place(branch: Node, old_parent: Node, new_parent: Node) -> list[Change]:
    (x, y), (new_x, new_y) = old_parent.origin, new_parent.origin
    if (x, y) == (new_x, new_y):
        return []
    return [node.moved_by(x - new_x, y - new_y) for node in outermost(branch.find_all(Placed))]


def movable(document: Document, nodes: Iterable[Node]) -> list[Node]:
    """`nodes` in the tree's order, without the top or any that is below another."""
    wanted = set(nodes) - {document.root, document.scene.top}
    return outermost(filter(wanted.__contains__, document.nodes.values()))


def refuse_inner(nodes: Iterable[Node]) -> None:
    if inner := next((node for node in nodes if node.is_inner), None):
        raise prefab_refusal(inner)


def prefab_refusal(node: Node) -> Refused:
    return Refused(tr("{name} comes from a prefab. Change it there, or make the instance local.", name=node.name))


def unique_namer(siblings: Iterable[Node]) -> Callable[[str], str]:
    """Turns each name into one that neither `siblings` nor an earlier call has."""
    taken = {sibling.name for sibling in siblings}
    last_number: dict[str, int] = {}

    def free(name: str) -> str:
        stem = re.sub(r" \d+$", "", name)
        while name in taken:
            last_number[stem] = last_number.get(stem, 1) + 1
            name = f"{stem} {last_number[stem]}"
        taken.add(name)
        return name

    return free


def check_can_add(document: Document, branches: Sequence[Node], parent: Node) -> None:
    root = document.root
    if len(document.nodes) - 1 + sum(1 for top in branches for _ in top.walk()) > MAX_NODES:
        raise Refused(too_many_nodes())
    _check_depth(branches, parent)
    for branch in branches:
        branch.parent = parent
        try:
            _check_fit(branch, root)
        finally:
            branch.parent = None


def _check_fit(branch: Node, root: Node) -> None:
    for node in branch.walk():
        if not node.fits_under(root):
            types = {"type": node.type_title(), "root": root.type_title()}
            raise Refused(tr("A node of the type “{type}” cannot stand inside a scene of the type “{root}”.", **types))
    for node in branch.walk():
        if error := next(node.load_errors(), None):
            raise Refused(error.message)


def _check_depth(branches: Sequence[Node], parent: Node) -> None:
    generation = branches
    for _ in range(MAX_DEPTH - len(list(parent.ancestors()))):
        generation = [child for node in generation for child in node.children]
    if generation:
        raise Refused(tr("Nodes are nested deeper than the limit of {limit}.", limit=MAX_DEPTH))
