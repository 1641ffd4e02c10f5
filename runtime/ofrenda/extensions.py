"""Filling the registry at start: first the built-in kinds of level, and then the installed plug-ins.

Plug-ins are installed packages, never files in a project, so opening a file runs no code.
"""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import isfunction

from ofrenda.audio.library import SOUNDS
from ofrenda.diagnostics import Diagnostic
from ofrenda.faults import PLUGIN_PACKAGES, describe_fault
from ofrenda.i18n import tr
from ofrenda.kinds.board.kind import BOARD
from ofrenda.kinds.bubbles.kind import BUBBLES
from ofrenda.kinds.campaign.kind import CAMPAIGN
from ofrenda.kinds.world.kind import WORLD
from ofrenda.level_kind import register_kind
from ofrenda.loaders import record_loader
from ofrenda.registry import watching_replacements
from ofrenda.rules.buttons import BUTTONS, SHARED_BUTTONS
from ofrenda.scene.node import Group, Node, node_type
from ofrenda.scene.plugin_names import ENTRY_POINT, canonical
from ofrenda.scene.tables import TABLES
from ofrenda.theme.library import SHARED_ART, add_pictures
from ofrenda.theme.table import THEME
from ofrenda.theme.title_music import TITLE_MUSIC, title_music


@cache
def register_builtins() -> None:
    node_type(Node)
    node_type(Group)
    TABLES.add(THEME.name, THEME)
    add_pictures(SHARED_ART)
    SOUNDS.add(TITLE_MUSIC, title_music)
    BUTTONS.add_all(SHARED_BUTTONS)
    for kind in (BOARD, BUBBLES, WORLD, CAMPAIGN):
        register_kind(kind)


@cache
def load_plugins() -> list[Diagnostic]:
    """Every process calls this before it opens a project. Returns the warnings of `load_entry_points`."""
    record_loader(load_plugins)
    register_builtins()
    return load_entry_points(ENTRY_POINT)


def load_entry_points(group: str, only: Iterable[str] | None = None) -> list[Diagnostic]:
    """Returns a warning for each plug-in that fails, and for each thing that one replaces. `only` names packages."""
    warnings: list[Diagnostic] = []
    wanted = None if only is None else set(map(canonical, only))
    for entry in sorted(entry_points(group=group), key=lambda entry: entry.name):
        if wanted is None or (entry.dist and canonical(entry.dist.name) in wanted):
            warnings += [Diagnostic(message, file=entry.name, code="plug-in") for message in _load(entry)]
    return warnings


def _load(entry: EntryPoint) -> list[str]:
    """An entry point names a module, which registers what it brings as it is imported, or a function that does."""
    PLUGIN_PACKAGES.add(entry.module.partition(".")[0])
    with watching_replacements() as replaced:
        try:
            register = entry.load()
            if isfunction(register):
                register()
        except Exception as error:
            return [tr("The plug-in failed to load: {cause}", cause=describe_fault(error))]
    return [
        tr("The plug-in replaces `{name}`, in: {registry}.", name=key, registry=tr(title)) for title, key in replaced
    ]
