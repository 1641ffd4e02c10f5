"""Duplicating branches, and carrying them between scenes. Copies that are made together name each other."""

from collections.abc import Container, Iterable, Sequence

from ofrenda.game.opening import level_node
from ofrenda.i18n import trn
from ofrenda.scene.node import Node, Placed, new_id, outermost
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.document import edits
from ofrenda_editor.document.commands import Placement, PlaceNodes
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.instances import detached, refuse_cycle

_CLIPBOARD = f".clipboard{SCENE_SUFFIX}"
"""Files are named from the top of the project while they are on the clipboard."""


def duplicate(document: Document, nodes: Iterable[Node]) -> None:
    if not (branches := edits.movable(document, nodes)):
        return
    clones = [detached(branch) for branch in branches]
    _assign_new_ids(clones, document.nodes)
    parents = dict.fromkeys(branch.parent for branch in branches if branch.parent)
    namers = {parent: edits.unique_namer(parent.children) for parent in parents}
    following = {a: b for parent in parents for a, b in zip(parent.children, parent.children[1:], strict=False)}
    for branch, clone in zip(branches, clones, strict=True):
        assert branch.parent
        clone.name = namers[branch.parent](branch.name)
    edits.check_can_add(document, clones, document.root)
    places = [
        Placement(clone, branch.parent, following.get(branch)) for branch, clone in zip(branches, clones, strict=True)
    ]
    document.history.push(PlaceNodes(document, places, trn("Duplicate {n} node", "Duplicate {n} nodes", len(places))))


def copied(document: Document, nodes: Iterable[Node]) -> bytes:
    """A scene that holds only these branches, where they stand."""
    root = type(document.root)(name="", **document.root.values)
    for branch in edits.movable(document, nodes):
        clone = root.add(detached(branch))
        for moved in edits.kept_in_place(clone, branch.parent or root, root):
            setattr(*moved)
    for node in root.walk():
        node.rebase(document.path, _CLIPBOARD)
    scene = Scene(root, _CLIPBOARD)
    root.name = scene.stem
    return write_scene(scene)


def paste(document: Document, data: bytes, parent: Node, at: tuple[float, float] | None, cell: float) -> None:
    """The first node goes to the cell of `at`. Raises `OfrendaError` if `data` is not what `copied` gives."""
    scene = document.read(data, _CLIPBOARD)
    refuse_cycle(document, scene.sources())
    source = level_node(scene)
    for fitted in document.root.fit_pasted(source):
        setattr(*fitted)
    if type(source) is type(document.root):
        for resized in source.resized(0, 0, *document.root.extent):
            setattr(*resized)
    placed = outermost(source.find_all(Placed))
    dx, dy = (0.0, 0.0)
    if at and placed:
        dx, dy = ((there // cell - here // cell) * cell for there, here in zip(at, placed[0].origin, strict=True))
    for branch in placed:
        setattr(*branch.moved_by(dx - parent.origin[0], dy - parent.origin[1]))
    for node in source.walk():
        node.rebase(_CLIPBOARD, document.path)
    if branches := list(source.children):
        _assign_new_ids(branches, document.nodes)
        edits.add_all(document, branches, parent, trn("Paste {n} node", "Paste {n} nodes", len(branches)))


def _assign_new_ids(branches: Sequence[Node], outside: Container[str]) -> None:
    """Give new ids. A reference to any other node is kept if its id is in `outside`, and is dropped if not."""
    nodes = [node for branch in branches for node in branch.walk()]
    ids = {node.id: new_id("instance" if node.inheritance else node.type_name) for node in nodes if not node.is_inner}

    def new_id_of(id: str) -> str:
        instance, slash, inner = id.partition("/")
        if id in ids:
            return ids[id]
        if instance in ids:
            return ids[instance] + slash + inner
        return id if id in outside else ""

    for node in nodes:
        node.retarget(new_id_of)
        node.id = new_id_of(node.id)
