"""Making instances and auto layers again of the plain nodes that stood for them in Tiled."""

from collections.abc import Iterator
from typing import Any

from ofrenda.i18n import tr
from ofrenda.kinds.world.root import World
from ofrenda.scene.link_checks import broken_links
from ofrenda.scene.node import Node, outermost
from ofrenda.scene.prefabs import Missing
from ofrenda_editor.exchange.importing.unread import some_of
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER
from ofrenda_editor.kinds.world.exchange.tmx.form import ImportContext


def revive(world: World, exported: World, exact: World, back: ImportContext) -> list[Node]:
    """`world` has come back from the plain `exported`, which stood for `exact`. Returns the nodes put into it."""
    before, after, own = (_by_id(root) for root in (exported, world, exact))
    special = outermost(n for n in own.values() if n.is_instance or type(before.get(n.id)) is not type(n))
    present = [node for node in special if node.id in after and node.id in before]
    usable = [node for node in present if _is_usable(node, back)]
    revived = [node for node in usable if _take_changes(node, before[node.id], after[node.id])]
    nodes = after | {inner.id: inner for node in revived for inner in node.walk()}
    revived = [node for node in revived if not any(any(broken_links(inner, nodes)) for inner in node.walk())]
    for node in revived:
        plain = after[node.id]
        assert plain.parent
        node.parent = plain.parent
        plain.parent.children[plain.parent.children.index(plain)] = node
    if lacking := [node.name for node in present if node not in usable]:
        message = tr(
            "These come back as plain nodes, since this project lacks their prefabs or rules: {names}.",
            names=some_of(lacking),
        )
        back.draft.note(back.source, message)
    if changed := [node.name for node in usable if node not in revived]:
        message = tr(
            "These come back as plain nodes, since an instance or an auto layer cannot hold their changes: {names}.",
            names=some_of(changed),
        )
        back.draft.note(back.source, message)
    return [inner for node in revived for inner in node.walk()]


def _by_id(top: Node) -> dict[str, Node]:
    return {node.id: node for node in top.walk() if node.parent}


def _is_usable(top: Node, back: ImportContext) -> bool:
    project, nodes = back.project, list(top.walk())
    needs_files = any(node.inheritance or any(node.files(project, REFERRER)) for node in nodes)
    values = ((node.properties[key], value) for node in nodes for key, value in node.values.items())
    return (
        (not needs_files or back.original.is_from(project))
        and not any(isinstance(node, Missing) and node.is_instance for node in nodes)
        and not any(any(declared.broken_references(value, project, REFERRER)) for declared, value in values)
    )


def _take_changes(top: Node, before: Node, after: Node) -> bool:
    """Give `top` the changes that lead from `before` to `after`. False if it cannot hold one."""
    if _structure(before) != _structure(after):
        return False
    targets = _by_id(top)
    for old, new in zip(before.walk(), after.walk(), strict=True):
        target, keys = targets.get(old.id), list(_changed_keys(old, new))
        if old.name != new.name:
            if not target or target.is_inner:
                return False
            target.name = new.name
        if not all(target and _holds(target, key, getattr(new, key)) for key in keys):
            return False
    return True


def _structure(top: Node) -> list[tuple[str, type, int]]:
    return [(node.id, type(node), len(node.children)) for node in top.walk()]


def _changed_keys(old: Node, new: Node) -> Iterator[str]:
    before, after = old.write(), new.write()
    return (key for key in new.properties if before.get(key) != after.get(key))


def _holds(node: Node, key: str, value: Any) -> bool:
    """Set a value. An instance that has been moved shifts its layers, and so may not show it as it is."""
    if not (declared := node.properties.get(key)):
        return False
    node.put(key, value)
    return declared.write(node.local_values()[key]) == declared.write(value)
