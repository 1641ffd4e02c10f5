"""The cells of a Tiled map's tile layers: their encodings, their chunks and their global ids."""

import base64
import binascii
import io
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import zstandard

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, LARGEST_WORLD, NUMBER_MASK, SET_SHIFT
from ofrenda.scene.grids import Grid, window
from ofrenda_editor.exchange.importing.sources import SourceObject

ID_MASK = 2**28 - 1
"""Of a global id, all but its flips."""
_ZLIB_OR_GZIP = 47
_PLAIN_CSV = re.compile(r"[0-9][0-9, \t\n]*")


class Chunk(NamedTuple):
    """Global ids with their flag bits, and the column and row of their corner. A finite layer is one chunk."""

    x: int
    y: int
    ids: Grid

    def painted(self) -> Box | None:
        """In cells."""
        rows, columns = np.flatnonzero(self.ids.any(axis=1)).tolist(), np.flatnonzero(self.ids.any(axis=0)).tolist()
        return Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1).moved(self.x, self.y) if rows else None


def read_chunk(block: SourceObject, layer: SourceObject, size: tuple[int, int]) -> Chunk:
    """`block` is one of the layer's chunks, or the layer itself. `size` is the map's."""
    return Chunk(block.whole("x", 0, -1e9, 1e9), block.whole("y", 0, -1e9, 1e9), _read_ids(block, layer, *size))


def joined(chunks: Sequence[Chunk], left: int, top: int, columns: int, rows: int) -> Grid:
    """The ids within a window of the map."""
    ids = np.zeros((rows, columns), np.uint32)
    for x, y, cells in chunks:
        column, row = max(x - left, 0), max(y - top, 0)
        place = ids[row : row + cells.shape[0], column : column + cells.shape[1]]
        place |= window(cells, column - x + left, row - y + top, place.shape[1], place.shape[0], 0)
    return ids


def tile_codes(ids: Grid, first_ids: Sequence[int], layer: SourceObject) -> Grid:
    """Global ids as our codes, which count in the map's tilesets."""
    plain = (ids & ID_MASK).astype(np.int32)
    firsts = np.array(first_ids or [1], np.int32)
    index = np.maximum(firsts.searchsorted(plain, "right") - 1, 0)
    numbers = plain - firsts[index] + 1
    if ((plain != 0) & ((numbers < 1) | (numbers > NUMBER_MASK))).any():
        raise layer.error(tr("The layer uses a tile that is in none of the map's tilesets."))
    codes = (index.astype(np.uint32) << SET_SHIFT) | numbers.astype(np.uint32) | (ids >> 1 & ALL_FLIPS)
    return np.where(plain != 0, codes, 0).astype(np.uint32)


def _read_ids(block: SourceObject, layer: SourceObject, width: int, height: int) -> Grid:
    width, height = block.whole("width", width, 0, LARGEST_WORLD), block.whole("height", height, 0, LARGEST_WORLD)
    data = block.value("data")
    encoding, compression = layer.text("encoding"), layer.text("compression")
    count = width * height
    if not data:
        return np.zeros((height, width), np.uint32)
    try:
        if isinstance(data, str) and encoding == "base64":
            ids: Grid = np.frombuffer(_unpack(base64.b64decode(data), compression, count * 4), "<u4")
        elif isinstance(data, str) and len(data) < 16 * count + 64 and _PLAIN_CSV.fullmatch(data):
            ids = np.fromstring(data.replace(",", " "), np.int64, sep=" ")  # ten times faster, and safe on plain text
        else:
            words = data.replace(",", " ").split(maxsplit=count) if isinstance(data, str) else data
            ids = np.fromiter(map(int, words), np.int64)
    except (ValueError, TypeError, OverflowError, binascii.Error, zlib.error, zstandard.ZstdError) as error:
        raise layer.error(tr("The layer's data is damaged: {cause}.", cause=excerpt(error, 80))) from None
    if len(ids) and not -(2**31) <= ids.min() <= ids.max() < 2**32:
        raise layer.error(tr("The layer uses a tile that is in none of the map's tilesets."))
    if len(ids) != count:
        found = len(ids) if len(ids) < count else f">{count}"
        raise layer.error(tr("The layer has {found} cells, and should have {count}.", found=found, count=count))
    return ids.astype(np.uint32).reshape(height, width)


def _unpack(packed: bytes, compression: str, size: int) -> bytes:
    """Never much more than `size` bytes, whatever the data would swell to."""
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, size + 4)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(size + 4)
    if compression:
        raise ValueError(compression)
    return packed
