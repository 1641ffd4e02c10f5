"""The format from which bubble fields are imported."""

from ofrenda.scene.counts import CountOrAll
from ofrenda_editor.exchange_formats import AS_IN_FILES, ExchangeFormats
from ofrenda_editor.lazy import Lazy

BUBBLE_FORMATS = ExchangeFormats(
    importer=Lazy(f"{__package__}.frozen_bubble:FrozenBubbleImporter"), property_schemas={CountOrAll: AS_IN_FILES}
)
