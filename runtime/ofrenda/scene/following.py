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
    """Make anew each instance whose prefab has changed in `files`. Returns whether there was any."""
    prefabs, peek, changed = prefabs_in(files), cache(files.peek), False
    for old in [node for node in scene.root.walk() if node.inheritance and not node.inheritance.is_inner]:
        assert old.inheritance
        if any(peek(path) != data for path, data in old.inheritance.sources.items()):
            fresh = prefabs.instance(old.id, old.inheritance.reference, scene.path)
            if all(node.fits_under(scene.root) for node in fresh.walk()):
                _succeed(old, fresh)
                changed = True
    return changed


def _succeed(old: Node, fresh: Node) -> None:
    assert old.parent
    replacements = {node.id: node for node in fresh.walk()}
    pending = [old]
    while pending:
        node = pending.pop(0)
        pending += [child for child in node.children if child.is_inner]
        overrides, own_children = node.write(), [child for child in node.children if not child.is_inner]
        if overrides or own_children:
            replacement = replacements.get(node.id) or missing_inner(node.id, fresh)
            _override(replacement, overrides)
            for child in own_children:
                replacement.add(child)
    fresh.name, fresh.parent = old.name, old.parent
    old.parent.children[old.parent.children.index(old)] = fresh
    old.parent = None


def _override(node: Node, written: dict[str, object]) -> None:
    """As reading would, since the node may be of another type by now."""
    for key, raw in as_read(written).items():
        if key not in node.properties:
            node.unknown[key] = raw
            continue
        with suppress(BadValue):  # the new type means something else by this key
            node.put(key, node.properties[key].read(raw))
