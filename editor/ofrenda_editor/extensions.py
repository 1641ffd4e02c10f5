"""Filling the editor's part of the registry at start: first what is built in, and then the installed plug-ins."""

from functools import cache
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.extensions import load_entry_points, load_plugins
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import N_
from ofrenda.loaders import record_loader
from ofrenda.scene.node import Node
from ofrenda.scene.tables import TABLES
from ofrenda.theme.table import THEME
from ofrenda_editor.commands import COMMANDS, CORE_COMMANDS
from ofrenda_editor.editor_kind import EDITOR_KINDS, PANELS, ROW_PREVIEWS, PanelKind, register_editor_kind
from ofrenda_editor.kinds.board.kind import BOARD
from ofrenda_editor.kinds.bubbles.kind import BUBBLES
from ofrenda_editor.kinds.campaign.kind import CAMPAIGN
from ofrenda_editor.kinds.world.kind import WORLD
from ofrenda_editor.lazy import Lazy

EDITOR_ENTRY_POINT = "ofrenda.editor_plugins"
"""Apart from the runtime's, since an exported game has no editor to import."""


def _is_table(file: Path) -> bool:
    return file.parent.name == "data" and file.suffix == ".toml" and file.stem in TABLES


def _is_replay(file: Path) -> bool:
    return file.name.lower().endswith(REPLAY_SUFFIX)


def _has_playtests(root: Node | None) -> bool:
    """Of the level itself, of those that it leads through, or with no scene of the whole project."""
    kind = EDITOR_KINDS.for_class(type(root))
    return root is None or bool(kind and (kind.simulator or kind.level_order))


_CORE_PANELS = {
    "data": PanelKind(N_("Data"), Lazy("ofrenda_editor.panels.data.panel:DataPanel"), opens=_is_table),
    "replay": PanelKind(N_("Replay"), Lazy("ofrenda_editor.panels.replay.panel:ReplayPanel"), 440, _is_replay),
    "playtest": PanelKind(
        N_("Playtest"), Lazy("ofrenda_editor.panels.playtest.panel:PlaytestPanel"), applies=_has_playtests
    ),
}


@cache
def load_editor_plugins() -> list[Diagnostic]:
    """As `load_plugins`, which it includes. Every process of the editor calls it before it opens a project."""
    warnings = load_plugins()
    record_loader(load_editor_plugins)
    COMMANDS.add_all(CORE_COMMANDS)
    PANELS.add_all(_CORE_PANELS)
    ROW_PREVIEWS.add(THEME.name, Lazy("ofrenda_editor.panels.data.theme_preview:ThemePreview"))
    for kind in (BOARD, BUBBLES, WORLD, CAMPAIGN):
        register_editor_kind(kind)
    return [*warnings, *load_entry_points(EDITOR_ENTRY_POINT)]
