"""Bringing the instances in an open scene up to date, with their overrides."""

from contextlib import suppress
from functools import cache

from ofrenda.scene.node import Node
from ofrenda.scene.prefabs import missing_inner
from ofrenda.scene.properties import BadValue
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import prefabs_in
from ofrenda.scene.storage import Files
from ofrenda.scene.toml_writer import as_read


def follow_prefabs(scene: Scene, files: Files) -> bool:
    """Rebuild each instance whose prefab has changed in `files`. Returns whether there was any."""
    prefabs = prefabs_in(files)
    peek = cache(files.peek)
    changed = False
    for old in [node for node in scene.root.walk() if node.is_instance]:
        assert old.inheritance
        if any(peek(path) != data for path, data in old.inheritance.sources.items()):
            new = prefabs.instance(old.id, old.inheritance.reference, scene.path)
            if all(node.fits_under(scene.root) for node in new.walk()):
                _replace_instance(old, new)
                changed = True
    return changed


def _replace_instance(old: Node, new: Node) -> None:
    assert old.parent
    replacements = {node.id: node for node in new.walk()}
    pending = [old]
    while pending:
        node = pending.pop(0)
        pending += [child for child in node.children if child.is_inner]
        overrides = node.write()
        own_children = [child for child in node.children if not child.is_inner]
        if overrides or own_children:
            replacement = replacements.get(node.id) or missing_inner(node.id, new)
            _override(replacement, overrides)
            for child in own_children:
                replacement.add(child)
    new.name, new.parent = old.name, old.parent
    old.parent.children[old.parent.children.index(old)] = new
    old.parent = None


def _override(node: Node, written: dict[str, object]) -> None:
    """Apply the overrides as reading a file would, since the node's type may have changed."""
    for key, raw in as_read(written).items():
        if key not in node.properties:
            node.unknown[key] = raw
            continue
        with suppress(BadValue):  # the new type means something else by this key
            node.put(key, node.properties[key].read(raw))
