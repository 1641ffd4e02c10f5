"""Edits that make prefabs, place their instances, and make them local."""

from collections.abc import Callable, Container, Iterable, Sequence

from ofrenda.i18n import tr
from ofrenda.scene.links import named_ids
from ofrenda.scene.node import Change, Group, InstanceFit, Node, Placed, new_id
from ofrenda.scene.prefabs import Missing
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.scene_file import prefabs_in, write_scene
from ofrenda.scene.storage import relative, resolve
from ofrenda_editor.document import edits
from ofrenda_editor.document.commands import REVERT, values_equal
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.edits import Refused

_NOT_PREVIEWED = {"title", *Node.properties}

Window = tuple[int, int, int, int]
"""Left, top, width and height, in cells."""


def refuse_cycle(document: Document, prefabs: Container[str]) -> None:
    if document.path in prefabs:
        raise Refused(tr("That would put {name} inside itself.", name=document.scene.stem))


def new_instance(document: Document, path: str, id: str = "") -> Node:
    """An instance of the scene at `path`, not yet placed."""
    prefabs, id = prefabs_in(document.live), id or new_id("instance")
    unhosted = prefabs.instance(id, path, "").inheritance  # in this scene, a loop would be cut short
    refuse_cycle(document, {path, *(unhosted.sources if unhosted else ())})
    instance = prefabs.instance(id, relative(document.path, path), document.path)
    if isinstance(instance, Missing):
        raise Refused(instance.cause.message)
    instance.name = scene_stem(path)
    return instance


def instance_at(document: Document, path: str, parent: Node, point: tuple[float, float], cell: float) -> Node:
    """An instance that is scaled to the scene's tiles, and will stand in the cell of `point` once `parent` has it."""
    instance = new_instance(document, path)
    fit = _fit(document, instance)
    for scaled in fit.changes:
        setattr(*scaled)
    if isinstance(instance, Placed) and instance.inheritance:
        # Whole cells from where it stands in its own file, so that its tiles and its objects still agree.
        home = (n * fit.scale for n in instance.inheritance.home)
        parts = zip(home, point, fit.offset, parent.origin, strict=True)
        x, y = (at + (there // cell - at // cell) * cell + offset - origin for at, there, offset, origin in parts)
        instance.position = (x, y)
    return instance


def _fit(document: Document, instance: Node) -> InstanceFit:
    """How the scene's root adapts `instance` from the level that its prefab was made in."""
    assert instance.inheritance
    path = resolve(document.path, instance.inheritance.reference) or ""
    data = instance.inheritance.sources.get(path)
    if not data or isinstance(instance, Missing):
        return InstanceFit()
    return document.root.fit_instance(instance, document.read(data, path).root)


def scale_to_tiles(document: Document, instances: Iterable[Node]) -> None:
    """What is overridden is in this scene's pixels already."""
    changes = [change for each in instances for change in _fit(document, each).changes]
    unscaled = [change for change in changes if not change.node.is_stated(change.key)]
    edits.change(document, unscaled, tr("Scale to World’s Tiles"))


def instance_of(node: Node) -> Node | None:
    """The instance that `node` is the top of, or that brought it."""
    return next((n for n in (node, *node.ancestors()) if n.is_instance), None) if node.inheritance else None


def revert_overrides(document: Document, instance: Node) -> None:
    """All but where it stands, and its scaling to the scene's tiles."""
    changes = [
        Change(node, key, REVERT)
        for node in instance.walk()
        if node.inheritance and instance_of(node) is instance
        for key in sorted(node.inheritance.overrides - ({"position"} if node is instance else set()))
    ]
    changes += _fit(document, instance).changes
    edits.change(document, changes, tr("Revert the overrides"))


def detached(branch: Node) -> Node:
    """A copy of `branch`, with its ids, that can stand anywhere: what an instance round it brought becomes its own."""
    clone, instance = branch.clone(), instance_of(branch)
    if branch.is_inner:
        for copy, node in zip(clone.walk(), branch.walk(), strict=True):
            if instance_of(node) is instance:
                copy.values, copy.inheritance = node.local_values(), None
    return clone


def make_local(document: Document, instance: Node) -> None:
    """The prefab's nodes become the scene's own. Instances among them stay instances."""
    if any(isinstance(node, Missing) for node in instance.walk()):
        raise Refused(tr("Something in {name} is missing. Fix that first.", name=instance.name))
    brought = [node for node in instance.walk() if instance_of(node) is instance]
    ids = {node.id: new_id(node.type_name) for node in brought if node.id.count("/") == 1}

    def local_id(id: str) -> str:
        own = "/".join(id.split("/")[:2])
        return ids[own] + id[len(own) :] if own in ids else id

    replacement, prefabs, nested = instance.clone(), prefabs_in(document.live), dict[str, Node]()
    for copy, node in zip(replacement.walk(), instance.walk(), strict=True):
        if node.id in ids and node.inheritance and node.inheritance.reference:
            fresh = prefabs.instance(ids[node.id], node.inheritance.reference, document.path)
            nested |= {inner.id: inner for inner in fresh.walk()}
        copy.id = local_id(node.id)
        if copy.id not in nested and instance_of(node) is instance:
            copy.values, copy.inheritance = node.local_values(), None
        copy.retarget(local_id)
        if (base := nested.get(copy.id)) and base.inheritance:
            copy.inheritance = base.inheritance
            base.inheritance.overrides = {
                key for key in copy.values if not values_equal(copy.values[key], base.fallback(key))
            }
    _replace_and_retarget(document, [instance], replacement, local_id, tr("Make Local"))


def _replace_and_retarget(
    document: Document, branches: Sequence[Node], replacement: Node, new_id: Callable[[str], str], text: str
) -> None:
    with edits.undo_macro(document, text):
        edits.replace(document, branches, replacement)
        edits.change(document, edits.retargeted(document.root.walk(), new_id), "")


class PrefabExtraction:
    """An edit that turns branches into a prefab at `path`, previewed in the part `window` of a level like theirs."""

    def __init__(self, document: Document, nodes: Iterable[Node], path: str, window: Window, cell: float) -> None:
        self._document, self._path = document, path
        self._branches = branches = edits.movable(document, nodes)
        edits.refuse_inner(branches)
        self._top = top = self._gathered(window, cell)
        self._inside = {node.id for node in top.walk()}
        root = type(document.root)(**{k: v for k, v in document.root.values.items() if k not in _NOT_PREVIEWED})
        root.add(clone := top.clone())
        self.scene = scene = Scene(root, path, is_prefab=True)
        for resized in root.resized(*window):
            setattr(*resized)
        clone.id, clone.name = new_id(clone.type_name), scene.stem
        for node in root.walk():
            node.rebase(document.path, path)
            node.retarget(lambda id: clone.id if id == top.id else id if id in self._inside else "")

    def _gathered(self, window: Window, cell: float) -> Placed:
        """One branch that holds them all, with its position counted from the level's corner."""
        first, root = self._branches[0], self._document.root
        if len(self._branches) == 1 and isinstance(first, Placed) and not first.inheritance:
            alone = first.clone()
            alone.position = first.origin
            return alone
        left, top, width, height = window
        group = Group.create(position=((left + width // 2 + 0.5) * cell, (top + height // 2 + 0.5) * cell))
        is_folder = len(self._branches) == 1 and type(first) is Node
        branches = first.children if is_folder else self._branches
        for branch in branches:
            for moved in edits.kept_in_place(group.add(branch.clone()), branch.parent or root, group):
                setattr(*moved)
        return group

    def to_bytes(self) -> bytes:
        return write_scene(self.scene)

    def finish(self) -> None:
        """Once the prefab is written: an instance takes the branches' place, and keeps their signals to the rest."""
        document, top, parent = self._document, self._top, self._branches[0].parent
        instance = new_instance(document, self._path, top.id)
        assert parent
        assert isinstance(instance, Placed)

        def inner_id(id: str) -> str:
            return f"{top.id}/{id}" if id in self._inside and id != top.id else id

        replacements = {node.id: node for node in instance.walk()}
        for node in top.walk():
            for key, value in node.values.items():
                declared = node.properties[key]
                if not self._inside.issuperset(named_ids(declared, value)):
                    replacements[inner_id(node.id)].put(key, declared.retargeted(value, inner_id))
        instance.position = (top.position[0] - parent.origin[0], top.position[1] - parent.origin[1])
        instance.name = self._branches[0].name if len(self._branches) == 1 else instance.name
        _replace_and_retarget(document, self._branches, instance, inner_id, tr("Save Branch as Prefab"))
