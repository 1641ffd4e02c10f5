"""What each command on nodes needs of the selection."""

from collections.abc import Iterable, Mapping

from ofrenda.i18n import N_
from ofrenda.scene.node import Node
from ofrenda_editor.document.document import Document
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.lazy import Lazy
from ofrenda_editor.widgets.availability import Need

_ALWAYS = ("node.add", "node.paste", "prefab.place", "node.cut", "node.copy", "node.delete")
"""Cutting, copying and deleting may be meant for a block of cells."""


def offered_by_kind(root: Node) -> Mapping[str, Lazy]:
    """The commands on instances, and on the whole scene, that a scene's kind of level brings."""
    kind = EDITOR_KINDS.for_class(type(root))
    return {**kind.instance_commands, **kind.scene_commands} if kind else {}


def node_needs(document: Document, names: Iterable[str]) -> dict[str, list[Need]]:
    """By the name of each command."""
    selection, offered = document.selection, offered_by_kind(document.root)
    first = selection[0]
    is_one = Need(len(selection) == 1, N_("Select only one node."))
    is_branch = Need(
        any(node not in (document.root, document.scene.top) for node in selection),
        N_("Select a node other than the root."),
    )
    is_own = Need(not first.is_inner, N_("It comes from a prefab. Change it there, or use Edit > Make Local."))
    is_instance = Need(first.inheritance, N_("Select an instance of a prefab."))
    needs: dict[str, list[Need]] = {
        **{name: [] for name in _ALWAYS},
        **{name: [is_branch] for name in ("node.hide", "node.lock", "node.duplicate")},
        **{name: [is_instance, is_one] for name in ("prefab.open", "prefab.revert", "prefab.make_local")},
        "node.rename": [is_own],
        "node.retype": [is_one, is_branch._replace(is_met=first.parent), is_own._replace(is_met=not first.inheritance)],
    }
    for kind in EDITOR_KINDS.values():
        for name in (*kind.instance_commands, *kind.scene_commands):
            is_offered = Need(name in offered, N_("It does not apply to this kind of scene."))
            needs[name] = [is_offered, is_instance] if name in kind.instance_commands else [is_offered]
    return {name: needs.get(name, [is_own, is_branch]) for name in names}
