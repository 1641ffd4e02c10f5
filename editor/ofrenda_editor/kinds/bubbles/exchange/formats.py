"""The format from which bubble fields are imported."""

from ofrenda_editor.exchange_formats import ExchangeFormats
from ofrenda_editor.lazy import Lazy

BUBBLE_FORMATS = ExchangeFormats(importer=Lazy(f"{__package__}.frozen_bubble:FrozenBubbleImporter"))
