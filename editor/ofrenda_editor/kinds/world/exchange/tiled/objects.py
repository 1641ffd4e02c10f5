"""A Tiled map's objects. They all become markers here; `mapping` decides what they are."""

import math
from pathlib import Path

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.model.outlines import placed, rotated
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import Tile
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject, storable
from ofrenda_editor.kinds.world.exchange.tiled.cells import ID_MASK
from ofrenda_editor.kinds.world.exchange.tiled.collision import points_of, shape_name
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL, PropertyReader
from ofrenda_editor.kinds.world.exchange.tiled.style import LayerStyle
from ofrenda_editor.kinds.world.exchange.tiled.templates import Template, Templates
from ofrenda_editor.kinds.world.exchange.tiled.tiles import class_of
from ofrenda_editor.kinds.world.exchange.tiled.tilesets import TiledTileset, TilesetReader


def object_id(map_file: Path, key: object) -> str:
    return stable_id("object", map_file.name, key)


class ObjectReader:
    """Reads a Tiled map's objects as markers, in the map's own pixels."""

    def __init__(
        self, path: Path, draft: Draft, properties: PropertyReader, reader: TilesetReader, tilesets: list[TiledTileset]
    ) -> None:
        self._path = path
        self._draft = draft
        self._properties = properties
        self._reader = reader
        self._tilesets = tilesets
        self._templates = Templates(properties, draft)
        self._of_templates: dict[SourceObject, TiledTileset] = {}
        self._ids = {0}

    def marker(self, entry: SourceObject, style: LayerStyle, place: object) -> Marker:
        """`place` stands in for the object's id: an old map has none, and a merged one may repeat them."""
        has_own_tile = "gid" in entry
        template = self._templates.apply(entry)
        id = entry.whole("id", 0, 0, 2**31)
        marker = Marker(object_id(self._path, place if id in self._ids else id), **style.within(entry).values())
        self._ids.add(id)
        marker.name = entry.text("name")
        marker.kind = class_of(entry)
        marker.rotation = math.fmod(entry.number("rotation"), 360)
        to_centre, tile = _set_shape(marker, entry), Tile()
        if gid := entry.whole("gid", 0, 0, 2**32):
            tilesets = self._tilesets if has_own_tile else self._tilesets_of(template)
            to_centre, tile = self._set_tile(marker, gid, tilesets)
        dx, dy = rotated(to_centre, marker.rotation)
        marker.position = round(style.x + entry.number("x") + dx, 4), round(style.y + entry.number("y") + dy, 4)

        marker.custom = template.custom | self._properties.own(entry)
        if LABEL not in marker.custom:  # an export of ours states all that it has
            marker.kind = marker.kind or tile.kind
            marker.custom = self._properties.defaults(marker.kind, "object") | tile.custom | marker.custom
        if (text := entry.value("text")) is not None:
            marker.custom["text"] = storable(text, entry.path)
            self._draft.note(self._path, tr("Text objects are kept as markers, and are not drawn."))
        return marker

    def _tilesets_of(self, template: Template) -> list[TiledTileset]:
        if template.tileset and template.tileset not in self._of_templates:
            self._of_templates[template.tileset] = self._reader.read(template.tileset)
        return [self._of_templates[template.tileset]] if template.tileset else []

    def _set_tile(self, marker: Marker, gid: int, tilesets: list[TiledTileset]) -> tuple[Vector, Tile]:
        """Returns the way from the object's origin to its centre, and the tile."""
        source = next((t for t in reversed(tilesets) if t.first_id <= gid & ID_MASK < t.first_id + NUMBER_MASK), None)
        if source is None:
            self._draft.note(self._path, tr("An object's tile is in none of the tilesets; it is kept with no picture."))
            return (marker.size[0] / 2, -marker.size[1] / 2), Tile()
        number = (gid & ID_MASK) - source.first_id + 1
        marker.tilesets = (source.reference,)
        marker.tile = number | gid >> 1 & ALL_FLIPS
        natural = source.sizes.get(number, source.tileset.tile_size)
        width, height = marker.size = marker.size[0] or natural[0], marker.size[1] or natural[1]
        across, down = width / natural[0], height / natural[1]
        if source.keeps_aspect:
            across = down = min(across, down)
            marker.size = round(natural[0] * across, 4), round(natural[1] * down, 4)
        alignment = source.alignment if source.alignment not in ("", "unspecified") else "bottomleft"
        dx = width / 2 * (("left" in alignment) - ("right" in alignment)) + source.tileset.offset[0] * across
        dy = height / 2 * (("top" in alignment) - ("bottom" in alignment)) + source.tileset.offset[1] * down
        return (dx, dy), source.tiles.get(number) or Tile()


def _set_shape(marker: Marker, entry: SourceObject) -> Vector:
    """Returns the way from the object's origin to the marker's position."""
    name = shape_name(entry)
    width, height = max(entry.number("width"), 0), max(entry.number("height"), 0)
    if name in ("polygon", "polyline"):
        marker.shape, marker.points = name, tuple(points_of(entry))
        return 0, 0
    marker.size = width, height
    if name == "capsule":
        marker.shape, marker.points = "polygon", tuple(placed(points_of(entry), 0, (-width / 2, -height / 2)))
    else:
        marker.shape = name
    return width / 2, height / 2
