"""The formats of all the kinds of level together. It imports no converter, so it is cheap at start."""

from ofrenda.i18n import N_
from ofrenda.rules.level import LevelNode
from ofrenda_editor.editor_kind import EDITOR_KINDS
from ofrenda_editor.exchange_formats import ExchangeFormats, SceneFormat
from ofrenda_editor.lazy import Lazy

DATA_TABLE = "table"
"""The one type of sheet that belongs to no kind of level."""

_FORMATS_OF_ANY_LEVEL = {".json": SceneFormat(N_("Resolved JSON"), Lazy(f"{__package__}.resolved:write_json"))}


def exchange_formats() -> list[ExchangeFormats]:
    """In order of priority."""
    return sorted((kind.exchange for kind in EDITOR_KINDS.values()), key=lambda formats: -formats.priority)


def sheet_types() -> dict[str, str]:
    """What a spreadsheet can be read as, with a title for each."""
    titles = {name: title for formats in exchange_formats() for name, title in formats.sheet_types.items()}
    return titles | {DATA_TABLE: N_("Rows of a data table")}


def scene_formats(root: type[LevelNode]) -> dict[str, SceneFormat]:
    """The formats in which such a level can be written, by suffix."""
    kind = EDITOR_KINDS.for_class(root)
    own = dict(kind.exchange.scene_formats) if kind else {}
    return own | {suffix: common for suffix, common in _FORMATS_OF_ANY_LEVEL.items() if suffix not in own}


def roots_written_as(suffix: str) -> list[type[LevelNode]]:
    """The kinds of level that have a format with this suffix."""
    return [root for root in EDITOR_KINDS if suffix.lower() in scene_formats(root)]
