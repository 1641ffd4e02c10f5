"""The panels, as the window knows them before any is shown. A panel's code is imported when it is first wanted."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import N_
from ofrenda.kinds.world.tiles.tilesets import TILESET_SUFFIX
from ofrenda.scene.tables import TABLES


class PanelKind(NamedTuple):
    name: str
    title: str
    home: str
    """Its subclass of `Panel`, as `module:Class` within this package."""
    room: int = 320
    """The height that it takes when it is brought up."""
    opens: Callable[[Path], bool] = lambda file: False
    """Whether a file is this panel's, when it is opened in FileSystem or dropped on the window."""

    def load(self) -> Any:
        return resolve_name(f"{__package__}.{self.home}")


def _is_table(file: Path) -> bool:
    return file.parent.name == "data" and file.suffix == ".toml" and file.stem in TABLES


def _ending(suffix: str) -> Callable[[Path], bool]:
    return lambda file: file.name.lower().endswith(suffix)


PANELS = (
    PanelKind("data", N_("Data"), "data.panel:DataPanel", opens=_is_table),
    PanelKind("dialogue", N_("Dialogue"), "dialogue:DialoguePanel", 260),
    PanelKind("replay", N_("Replay"), "replay.panel:ReplayPanel", 440, _ending(REPLAY_SUFFIX)),
    PanelKind("playtest", N_("Playtest"), "playtest.panel:PlaytestPanel", 310),
    PanelKind("tileset", N_("Tileset"), "tileset.panel:TilesetPanel", opens=_ending(TILESET_SUFFIX)),
)
