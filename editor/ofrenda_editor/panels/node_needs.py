"""What each command on nodes needs of the selection."""

from collections.abc import Iterable

from ofrenda.i18n import N_
from ofrenda_editor.document.document import Document
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.widgets.availability import Need

NOT_THE_ROOT = N_("Select a node other than the root.")
_ALWAYS = ("node.add", "node.paste", "prefab.place", "node.cut", "node.copy", "node.delete")
"""Cutting, copying and deleting may be meant for a block of cells."""


def node_needs(document: Document, names: Iterable[str]) -> dict[str, list[Need]]:
    """By the name of each command."""
    selection = document.selection
    first = selection[0]
    is_one = Need(len(selection) == 1, N_("Select only one node."))
    is_branch = Need(
        any(node not in (document.root, document.scene.top) for node in selection),
        NOT_THE_ROOT,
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
        needs |= {name: [is_instance] for name in kind.instance_commands} | {name: [] for name in kind.scene_commands}
    return {name: needs.get(name, [is_own, is_branch]) for name in names}
