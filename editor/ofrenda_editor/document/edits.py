"""Edits in the designer's terms. Each is one undo step, and none leaves a scene that cannot be read back."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ofrenda.i18n import tr, trn
from ofrenda.scene.limits import MAX_DEPTH, MAX_NODES
from ofrenda.scene.node import Change, Node, Placed, new_id, outermost
from ofrenda.scene.toml_reader import too_many_nodes
from ofrenda_editor.document.commands import Place, PlaceNodes, SetValues
from ofrenda_editor.document.document import Document


class Refused(Exception):
    """An edit that cannot be made; the argument says why, for the designer."""


def change(document: Document, changes: Sequence[Change], text: str, gesture: object = None) -> None:
    command = SetValues(document, changes, text, gesture)
    if not command.changes_nothing:
        document.history.push(command)


def set_property(document: Document, node: Node, key: str, value: Any, gesture: object = None) -> None:
    change(
        document, node.changes_for(key, value), tr("Set {property}", property=tr(node.properties[key].label)), gesture
    )


def rename(document: Document, node: Node, name: str) -> None:
    if name.strip():
        change(document, [Change(node, "name", name.strip())], tr("Rename"))


def resize(document: Document, left: int, top: int, width: int, height: int) -> None:
    if (left, top, width, height) != (0, 0, *document.root.extent):
        change(document, document.root.resized(left, top, width, height), tr("Resize"))


def add(document: Document, node: Node, parent: Node) -> None:
    _check_room(document, [node], parent)
    node.name = _free_name(node.name, parent.children)
    document.history.push(PlaceNodes(document, [Place(node, parent)], tr("Add {type}", type=node.type_name)))


def delete(document: Document, nodes: Iterable[Node]) -> None:
    if branches := _branches(document, nodes):
        text = trn("Delete {n} node", "Delete {n} nodes", len(branches))
        document.history.push(PlaceNodes(document, [Place(node, None) for node in branches], text))


def duplicate(document: Document, nodes: Iterable[Node]) -> None:
    places: list[Place] = []
    for node in _branches(document, nodes):
        assert node.parent
        twin, siblings = node.clone(), node.parent.children
        for inner in twin.walk():
            inner.id = new_id(inner.type_name)
        twin.name = _free_name(node.name, [*siblings, *(place.node for place in places)])
        places.append(Place(twin, node.parent, next(iter(siblings[siblings.index(node) + 1 :]), None)))
    if places:
        _check_room(document, [place.node for place in places], document.root)
        document.history.push(
            PlaceNodes(document, places, trn("Duplicate {n} node", "Duplicate {n} nodes", len(places)))
        )


def reparent(document: Document, nodes: Iterable[Node], parent: Node, index: int | None = None) -> None:
    """Move branches under `parent`, ahead of its child `index`. They stay where they are in the world."""
    branches = _branches(document, nodes)
    if any(above in branches for above in (parent, *parent.ancestors())):
        raise Refused(tr("A node cannot be moved into itself."))
    _check_depth(branches, parent)
    after = [] if index is None else [child for child in parent.children[index:] if child not in branches]
    ahead = [child for child in parent.children if child not in branches and child not in after]
    if [*ahead, *branches, *after] == parent.children:
        return
    kept_in_place = [moved for branch in branches for moved in _kept_in_place(branch, parent)]
    document.history.beginMacro(tr("Move in the tree"))
    change(document, kept_in_place, "")
    document.history.push(PlaceNodes(document, [Place(node, parent, next(iter(after), None)) for node in branches], ""))
    document.history.endMacro()


def reorder(document: Document, node: Node, step: int) -> None:
    """Move a node one place up (-1) or down (1) among its siblings."""
    if node.parent:
        index = node.parent.children.index(node)
        reparent(document, [node], node.parent, max(index - 1, 0) if step < 0 else index + 2)


def _kept_in_place(branch: Node, parent: Node) -> list[Change]:
    assert branch.parent
    (x, y), (new_x, new_y) = branch.parent.origin, parent.origin
    return [node.moved_by(x - new_x, y - new_y) for node in outermost(branch.find_all(Placed))]


def _branches(document: Document, nodes: Iterable[Node]) -> list[Node]:
    """`nodes` in the tree's order, without the root or any that is below another."""
    wanted = set(nodes) - {document.root}
    return outermost(node for node in document.root.walk() if node in wanted)


def _free_name(name: str, siblings: Iterable[Node]) -> str:
    taken = {sibling.name for sibling in siblings}
    if name not in taken:
        return name
    stem = re.sub(r" \d+$", "", name)
    return next(free for number in range(2, len(taken) + 3) if (free := f"{stem} {number}") not in taken)


def _check_room(document: Document, branches: list[Node], parent: Node) -> None:
    if sum(1 for top in (*document.root.children, *branches) for _ in top.walk()) > MAX_NODES:
        raise Refused(too_many_nodes())
    _check_depth(branches, parent)


def _check_depth(branches: list[Node], parent: Node) -> None:
    generation = branches
    for _ in range(MAX_DEPTH - len(list(parent.ancestors()))):
        generation = [child for node in generation for child in node.children]
    if generation:
        raise Refused(tr("Nodes are nested deeper than the limit of {limit}.", limit=MAX_DEPTH))
