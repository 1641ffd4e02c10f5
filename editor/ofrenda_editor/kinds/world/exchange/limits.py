"""The error for a foreign map that is too large to be a world."""

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD
from ofrenda.scene.limits import MAX_FILE_BYTES
from ofrenda_editor.exchange.importing.sources import SourceObject


def map_too_large(source: SourceObject, size: tuple[int, ...]) -> OfrendaError:
    message = tr(
        "The map is {size} tiles, past the limit of {limit} a side or of {most} MB for all its layers.",
        size="×".join(map(str, size)),
        limit=LARGEST_WORLD,
        most=MAX_FILE_BYTES >> 20,
    )
    return source.error(message)
