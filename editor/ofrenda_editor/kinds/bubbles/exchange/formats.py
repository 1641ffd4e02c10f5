"""The formats in which bubble fields are imported and exported."""

from ofrenda.i18n import N_
from ofrenda.scene.counts import CountOrAll
from ofrenda_editor.exchange_formats import AS_IN_FILES, ExchangeFormats, SceneFormat
from ofrenda_editor.lazy import Lazy

BUBBLE_SHEET = "bubbles"

BUBBLE_FORMATS = ExchangeFormats(
    importer=Lazy(f"{__package__}.importer:BubbleImporter"),
    sheet_types={BUBBLE_SHEET: N_("Bubble fields")},
    scene_formats={".csv": SceneFormat(N_("Spreadsheet"), Lazy(f"{__package__}.csv_writer:write_csv"))},
    property_schemas={CountOrAll: AS_IN_FILES},
)
