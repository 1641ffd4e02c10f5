"""What a Tiled tileset says of a tile: class, properties, animation, and what it blocks."""

from collections.abc import Iterator
from contextlib import suppress

from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, storable
from ofrenda_editor.kinds.world.exchange.guesses import blocks, has_word
from ofrenda_editor.kinds.world.exchange.pictures import Size
from ofrenda_editor.kinds.world.exchange.tiled.collision import is_rectangle, rectangles_of
from ofrenda_editor.kinds.world.exchange.tiled.properties import PropertyReader
from ofrenda_editor.kinds.world.exchange.tiled.templates import Templates

_NOT_IN_THE_WAY = "navigation|occluder|occlusion|sensor|trigger"
"""Classes of shapes, as Godot's importers and physics engines read them."""


def tile_entries(tileset: SourceObject) -> Iterator[tuple[int, SourceObject]]:
    """Each with its number, from 1."""
    if isinstance(tileset.data.get("tiles"), dict) or "tileproperties" in tileset:
        _list_old_tiles(tileset)
    return ((entry.whole("id", 0, 0, NUMBER_MASK - 1) + 1, entry) for entry in tileset.children("tiles"))


def _list_old_tiles(tileset: SourceObject) -> None:
    """Before Tiled 1.2, JSON had the tiles by id, and their properties apart from them."""
    old = SourceObject(tileset.data, tileset.path, tileset.where)
    tiles, properties = old.child("tiles"), old.child("tileproperties")
    listed = [
        {**tiles.child(id).data, "id": id, "properties": properties.value(id)}
        for id in sorted({*tiles.data, *properties.data})
    ]
    tileset.data = {**tileset.data, "tiles": listed, "tileproperties": None}


def read_tile(entry: SourceObject, properties: PropertyReader) -> Tile:
    frames = list(entry.children("animation"))
    kind = class_of(entry)
    tile = Tile(
        frames=tuple(frame.whole("tileid", 0, 0, NUMBER_MASK - 1) + 1 for frame in frames),
        durations=tuple(max(1, frame.whole("duration", 100, 0, 3_600_000)) for frame in frames),
        kind=kind,
        custom=properties.defaults(kind, "tile") | properties.own(entry),
    )
    if terrain := entry.value("terrain"):
        tile.tiled = {"terrain": storable(terrain, entry.path)}
    with suppress(BadValue):  # as `tmx` writes it
        tile.foot = Tile.foot.read(tile.custom.get("foot"))
        del tile.custom["foot"]
    return tile


def class_of(entry: SourceObject) -> str:
    """Of a tile or an object. Tiled 1.9 alone called it `class`."""
    old, new = entry.text("class"), entry.text("type")
    return new or old


class TileBlocking:
    """Works out what the tiles of one tileset block, from their collision shapes and their properties."""

    def __init__(self, tileset: Tileset, name: str, properties: PropertyReader, draft: Draft) -> None:
        self._tileset = tileset
        self._name = name
        self._properties = properties
        self._templates = Templates(properties, draft)
        self._draft = draft

    def shape(self, tile: Tile, entry: SourceObject, size: Size) -> None:
        """Give `tile` the collision shape that it has in its `entry`."""
        drawn = list(entry.child("objectgroup").children("objects"))
        shapes = [shape for shape in drawn if self._is_in_the_way(shape)]
        if shapes:
            tile.tiled = {"shapes": [storable(shape.data, entry.path) for shape in shapes]} | tile.tiled
        rectangles = rectangles_of(shapes, size)
        tile.collision = rectangles if blocks(tile.custom) is not False else ()
        for shape in (shape for shape in drawn if shape not in shapes):
            shape.pass_over()
            message = tr("{name}: shapes for navigation, shadows or sensors are left out.", name=self._name)
            self._draft.note(entry.path, message)
        if not all(map(is_rectangle, shapes)):
            message = tr("{name}: slopes and curves of collision shapes have become small steps.", name=self._name)
            self._draft.note(entry.path, message)

    def _is_in_the_way(self, shape: SourceObject) -> bool:
        template = self._templates.apply(shape)
        kind = class_of(shape)
        said = blocks(self._properties.defaults(kind, "object") | template.custom | self._properties.own(shape))
        return not has_word(_NOT_IN_THE_WAY, kind) if said is None else said

    def make_walls(self, tiles: dict[int, Tile], sizes: dict[int, Size]) -> None:
        """A tile is a plain wall if its shape fills its cell, or if it has none and a property says so."""
        solid, plain, of_all = [], Tile(), blocks(self._tileset.custom)
        for number, size in sizes.items():
            tile = tiles.get(number, plain)
            if self._tileset.fit and (0, 0, *size) in tile.collision:
                tile.collision = ()
                solid.append(number)
            elif not tile.collision and (of_all if (said := blocks(tile.custom)) is None else said):
                solid.append(number)
        self._tileset.solid = tuple(sorted(solid))
