"""The formats in which boards are imported and exported."""

from ofrenda.i18n import N_
from ofrenda.scene.counts import CountOrAll
from ofrenda_editor.exchange_formats import AS_IN_FILES, ExchangeFormats, SceneFormat
from ofrenda_editor.lazy import Lazy

BOARD_SHEET = "board"

BOARD_FORMATS = ExchangeFormats(
    importer=Lazy(f"{__package__}.importer:BoardImporter"),
    priority=-1,  # any table of letters can be a board, so the others go first
    sheet_types={BOARD_SHEET: N_("Boards")},
    scene_formats={".csv": SceneFormat(N_("Spreadsheet"), Lazy(f"{__package__}.csv_writer:write_csv"))},
    property_schemas={CountOrAll: AS_IN_FILES},
)
