"""The formats in which worlds and their items are imported and exported."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.kinds.world.tiles.codes import LooseTiles, TileCode, TileGrid
from ofrenda_editor.exchange_formats import ExchangeFormats, JsonSchema, JsonSection, SceneFormat
from ofrenda_editor.lazy import Lazy

LAYER_SHEET = "layer"
ASEPRITE_SUFFIXES = (".aseprite", ".ase")

_TILE_CODE: JsonSchema = {
    "type": "integer",
    "$comment": "0 is empty. Bits 0-19: the tile's number, from 1. Bits 20-27: which of `tilesets`. "
    "Bits 30, 29, 28: flips h, v, d.",
}
_LOOSE_TILE: JsonSchema = {"type": "array", "items": {"type": "number"}, "minItems": 4, "maxItems": 4}

WORLD_FORMATS = ExchangeFormats(
    importer=Lazy(f"{__package__}.importer:WorldImporter"),
    sheet_types={LAYER_SHEET: N_("Tile layers")},
    row_adapters={ITEMS.name: Lazy(f"{__package__}.items:adapt_item")},
    scene_formats={
        ".tmx": SceneFormat(N_("Tiled map"), Lazy(f"{__package__}.tmx.writer:write_tmx")),
        ".csv": SceneFormat(N_("Spreadsheet"), Lazy(f"{__package__}.csv_writer:write_csv")),
    },
    json_sections={
        "tilesets": JsonSection(
            Lazy(f"{__package__}.resolved:resolved_tilesets"), Lazy(f"{__package__}.resolved:tilesets_schema")
        ),
        "auto_layers": JsonSection(
            Lazy(f"{__package__}.resolved:resolved_auto_layers"), Lazy(f"{__package__}.resolved:auto_layers_schema")
        ),
    },
    property_schemas={
        TileCode: _TILE_CODE,
        TileGrid: {"type": "array", "items": {"type": "array", "items": _TILE_CODE}},
        LooseTiles: {"type": "array", "items": _LOOSE_TILE},
    },
)
