"""The values in a Tiled file that need decoding: a layer's look and its cells, and custom properties."""

import base64
import binascii
import io
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import zstandard

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD
from ofrenda.scene.grids import Grid
from ofrenda_editor.exchange.importing.sources import SourceObject, storable

ID_MASK = 2**28 - 1
"""Of a global id, all but its flips."""
_ZLIB_OR_GZIP = 47
_PLAIN_CSV = re.compile(r"[0-9][0-9, \t\n]*")


class LayerStyle(NamedTuple):
    """The offset, opacity, visibility and tint that a layer inherits from its groups."""

    x: float = 0
    y: float = 0
    opacity: float = 1
    visible: bool = True
    tint: tuple[float, ...] = (1, 1, 1)

    def within(self, layer: SourceObject) -> "LayerStyle":
        digits = layer.text("tintcolor").lstrip("#")
        alpha, *color = (
            n / 255
            for n in bytes.fromhex(digits.rjust(8, "f") if re.fullmatch("[0-9a-fA-F]{6,8}", digits) else "f" * 8)
        )
        return LayerStyle(
            self.x + layer.number("offsetx"),
            self.y + layer.number("offsety"),
            self.opacity * layer.number("opacity", 1, 0, 1) * alpha,
            self.visible and layer.flag("visible", True),
            tuple(a * b for a, b in zip(self.tint, color, strict=True)),
        )

    def values(self) -> dict[str, Any]:
        tint = "#" + bytes(round(n * 255) for n in self.tint).hex()
        return {"visible": self.visible, "opacity": round(self.opacity, 4), "tint": tint}


def read_cells(block: SourceObject, layer: SourceObject, width: int, height: int) -> Grid:
    """The global ids, with their flag bits, of a whole layer or of one of its chunks."""
    width, height = block.whole("width", width, 0, LARGEST_WORLD), block.whole("height", height, 0, LARGEST_WORLD)
    data = block.data.get("data")
    count = width * height
    if not data:
        return np.zeros((height, width), np.uint32)
    try:
        if isinstance(data, str) and layer.text("encoding") == "base64":
            ids: Grid = np.frombuffer(_unpack(base64.b64decode(data), layer, count * 4), "<u4")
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


def _unpack(packed: bytes, layer: SourceObject, size: int) -> bytes:
    """Never much more than `size` bytes, whatever the data would swell to."""
    compression = layer.text("compression")
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, size + 4)
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(size + 4)
    if compression:
        raise ValueError(compression)
    return packed


def read_properties(owner: SourceObject, node_id: Callable[[int], str]) -> dict[str, Any]:
    """`node_id` gives the node that stands for one of the map's objects."""
    if isinstance(old_style := owner.data.get("properties"), dict):
        return dict(storable(old_style, owner.path))
    return {entry.text("name"): _value(entry, node_id) for entry in owner.children("properties")}


def _value(entry: SourceObject, node_id: Callable[[int], str]) -> Any:
    kind = entry.text("type")
    value = entry.data.get("value")
    if kind == "class" and not isinstance(value, dict):
        return read_properties(entry, node_id)
    if kind == "list":
        return [_value(item, node_id) for item in entry.children("value" if isinstance(value, list) else "items")]
    if kind == "bool":
        return entry.flag("value")
    with suppress(TypeError, ValueError, OverflowError):
        if kind == "object":
            return {"node": node_id(int(str(value))) if int(str(value)) else ""}
        if kind in ("int", "float"):
            return int(str(value)) if kind == "int" else float(str(value))
    return storable(value, entry.path)
