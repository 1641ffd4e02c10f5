"""A Tiled map's objects. They all become markers here; `mapping` decides what they are."""

import math
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, NUMBER_MASK
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject, locate, storable
from ofrenda_editor.kinds.world.exchange.tiled_data import ID_MASK, LayerStyle, read_properties
from ofrenda_editor.kinds.world.exchange.tiled_tilesets import COMPANIONS, TiledTileset, TilesetReader
from ofrenda_editor.kinds.world.exchange.tiled_xml import read_tiled


class ObjectReader:
    """Reads a Tiled map's objects as markers."""

    def __init__(self, path: Path, draft: Draft, reader: TilesetReader, tilesets: list[TiledTileset]) -> None:
        self._path = path
        self._draft = draft
        self._reader = reader
        self._tilesets = tilesets
        self._templates: dict[str, tuple[SourceObject, TiledTileset | None]] = {}
        self._ids = {0}

    def _node_id(self, key: object) -> str:
        return stable_id("object", self._path.name, key)

    def properties(self, owner: SourceObject) -> dict[str, Any]:
        """Custom ones, which may name the map's objects."""
        return read_properties(owner, self._node_id)

    def _template(self, entry: SourceObject) -> tuple[SourceObject, TiledTileset | None]:
        reference = entry.text("template")
        if reference not in self._templates:
            self._templates[reference] = SourceObject({}, entry.path), None
            if path := locate(entry.path, reference, COMPANIONS):
                template = read_tiled(path)
                tileset = self._reader.read(template.child("tileset")) if "tileset" in template else None
                self._templates[reference] = template.child("object"), tileset
            elif reference:
                message = tr(
                    "The template `{file}` is missing; its objects keep only their own values.",
                    file=excerpt(reference, 120),
                )
                self._draft.note(entry.path, message)
        return self._templates[reference]

    def marker(self, own: SourceObject, style: LayerStyle, corner: tuple[float, float], number: int) -> Marker:
        """`number` stands in for the object's id: an old map has none, and a merged one may repeat them."""
        template, template_tileset = self._template(own)
        entry = SourceObject({**template.data, **own.data}, own.path, own.where)
        id = own.whole("id", 0, 0, 2**31)
        key = -number if id in self._ids else id
        self._ids.add(id)
        marker = Marker(self._node_id(key), **style.within(entry).values())
        marker.kind = entry.text("type") or entry.text("class")
        marker.custom = self.properties(template) | self.properties(own)
        marker.size = max(entry.number("width"), 0), max(entry.number("height"), 0)
        marker.rotation = math.fmod(entry.number("rotation"), 360)
        marker.shape = next((shape for shape in ("polygon", "polyline", "ellipse") if entry.flag(shape)), "rectangle")
        if marker.shape in ("polygon", "polyline"):
            marker.points = tuple((p.number("x"), p.number("y")) for p in entry.children(marker.shape))
            marker.size = 0, 0
        if "text" in entry:
            marker.custom = marker.custom | {"text": storable(entry.data["text"], entry.path)}
        dx, dy = marker.size[0] / 2, marker.size[1] / 2
        if gid := entry.whole("gid", 0, 0, 2**32):
            dx, dy = self._set_tile(
                marker, gid, self._tilesets if "gid" in own else list(filter(None, [template_tileset]))
            )
        angle, (left, top) = math.radians(marker.rotation), corner
        x = left + entry.number("x") + dx * math.cos(angle) - dy * math.sin(angle)
        y = top + entry.number("y") + dx * math.sin(angle) + dy * math.cos(angle)
        marker.position = (round(x, 4), round(y, 4))
        marker.name = entry.text("name")
        return marker

    def _set_tile(self, marker: Marker, gid: int, tilesets: list[TiledTileset]) -> tuple[float, float]:
        """Give a marker its tile. Returns the way from the object's origin to its centre."""
        source = next((t for t in reversed(tilesets) if t.first_id <= gid & ID_MASK < t.first_id + NUMBER_MASK), None)
        if source is None:
            self._draft.note(self._path, tr("An object's tile is in none of the tilesets; it is kept with no picture."))
            return marker.size[0] / 2, -marker.size[1] / 2
        number = (gid & ID_MASK) - source.first_id + 1
        marker.tilesets = (source.reference,)
        marker.tile = number | gid >> 1 & ALL_FLIPS
        if tile := source.tiles.get(number):
            marker.kind = marker.kind or tile.kind
            marker.custom = tile.custom | marker.custom
        natural = source.sizes.get(number, source.tileset.tile_size)
        width, height = marker.size = marker.size[0] or natural[0], marker.size[1] or natural[1]
        alignment = source.alignment if source.alignment not in ("", "unspecified") else "bottomleft"
        dx = width / 2 * (("left" in alignment) - ("right" in alignment))
        dy = height / 2 * (("top" in alignment) - ("bottom" in alignment))
        offset = source.tileset.offset
        return dx + offset[0] * width / natural[0], dy + offset[1] * height / natural[1]
