"""Tiled's tilesets: embedded or external, sheets or collections of images."""

import math
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, locate, storable
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, Size, tiles_across
from ofrenda_editor.kinds.world.exchange.tiled_collision import is_rectangle, kept_shapes, rectangles_of
from ofrenda_editor.kinds.world.exchange.tiled_data import read_properties
from ofrenda_editor.kinds.world.exchange.tiled_xml import read_tiled
from ofrenda_editor.kinds.world.exchange.wang import terrains_of

COMPANIONS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")

_PLACEHOLDER_TILES = 1024


class TiledTileset(NamedTuple):
    """A tileset that has been imported, with what is needed to resolve a map's global ids."""

    first_id: int
    reference: str
    tileset: Tileset
    tiles: dict[int, Tile]
    sizes: dict[int, Size]
    """Of the tiles that have pictures of their own."""
    alignment: str


def _add_collisions(tileset: Tileset, tiles: dict[int, Tile], sizes: dict[int, Size], path: Path) -> bool:
    """A shape that fills its cell makes a plain wall. False if any shape could only be approached."""
    is_exact, solid = True, []
    for number, size in sizes.items():
        shapes = kept_shapes(tiles[number], path)
        rectangles = rectangles_of(shapes, size)
        is_exact &= all(map(is_rectangle, shapes))
        if tileset.fit and (0, 0, *size) in rectangles:
            solid.append(number)
        else:
            tiles[number].collision = rectangles
    tileset.solid = tuple(solid)
    return is_exact


class TilesetReader:
    """Reads Tiled's tilesets into the draft of an import."""

    def __init__(self, draft: Draft, pictures: PictureImporter, cell: Size) -> None:
        self._draft = draft
        self._pictures = pictures
        self._cell = cell

    def read(self, entry: SourceObject, highest_id: int = 0) -> TiledTileset:
        """`highest_id` is the last global id that the map uses from it, for sizing a placeholder."""
        first_id = entry.whole("firstgid", 1, 1, 2**28)
        used = min(highest_id - first_id + 1, NUMBER_MASK) if highest_id else _PLACEHOLDER_TILES
        if "source" not in entry:
            return self._convert(entry, first_id, used)
        if path := locate(entry.path, entry.text("source"), COMPANIONS):
            return self._convert(read_tiled(path), first_id, used)
        message = tr(
            "The tileset `{file}` is missing, and is replaced by a placeholder.",
            file=excerpt(entry.text("source"), 120),
        )
        self._draft.note(entry.path, message)
        return self._convert(SourceObject({"name": Path(entry.text("source")).stem}, entry.path), first_id, used)

    def _convert(self, source: SourceObject, first_id: int, used: int) -> TiledTileset:
        side = tuple(
            source.whole(key, own, 0, LARGEST_IMAGE) or own
            for key, own in zip(("tilewidth", "tileheight"), self._cell, strict=True)
        )
        offset = source.child("tileoffset")
        tileset = Tileset(
            tile_size=side,
            margin=source.whole("margin", 0, 0, 1024),
            spacing=source.whole("spacing", 0, 0, 1024),
            offset=(offset.number("x"), offset.number("y")),
            custom=read_properties(source, str),
        )
        tiles, sizes = self._tiles(source)
        if "image" in source or not sizes:
            self._add_sheet(tileset, source, max(used, source.whole("tilecount"), 1))
        count = tileset.size[0] * tileset.size[1] if tileset.image else 0
        shapes = {*sizes.values(), *([tileset.tile_size] if count else [])}
        exact = shapes == {self._cell} and not any(tileset.offset) and self._cell[0] == self._cell[1]
        tileset.fit = exact or source.text("tilerendersize") == "grid"
        name = source.text("name") or source.path.stem
        if any(frame > count and frame not in sizes for tile in tiles.values() for frame in tile.frames):
            self._draft.note(source.path, tr("{name}: an animation uses a tile that the tileset lacks.", name=name))
        pictured = {n: sizes.get(n, tileset.tile_size) for n in tiles if n <= count or n in sizes}
        if not _add_collisions(tileset, tiles, pictured, source.path):
            message = tr("{name}: slopes and curves of collision shapes have become small steps.", name=name)
            self._draft.note(source.path, message)
        if terrains := {
            key: storable(source.items(key), source.path) for key in ("wangsets", "terrains") if source.items(key)
        }:
            tileset.tiled = terrains
            for wang_set in (each for each in terrains.get("wangsets", ()) if isinstance(each, dict)):
                for number, terrain, joins in terrains_of(wang_set):
                    tile = tiles.setdefault(number, Tile())
                    tile.terrain = terrain
                    tile.joins = joins
            if not any(tile.terrain for tile in tiles.values()):
                message = tr(
                    "{name}: its terrains are from before Tiled 1.5. Mark them in the Tileset panel.", name=name
                )
                self._draft.note(source.path, message)
        reference = self._pictures.add_tileset(name, tileset, tiles)
        return TiledTileset(first_id, reference, tileset, tiles, sizes, source.text("objectalignment"))

    def _add_sheet(self, tileset: Tileset, source: SourceObject, count: int) -> None:
        columns = source.whole("columns") or math.isqrt(count - 1) + 1
        tileset.size = (columns, -(-count // columns))
        expected = (
            source.whole("imagewidth") or tileset.sheet_size[0],
            source.whole("imageheight") or tileset.sheet_size[1],
        )
        name = source.text("name")
        if "image" in source:
            image, size = self._pictures.bring(
                source.path, source.text("image"), expected, source.text("transparentcolor")
            )
        else:
            image, size = self._pictures.placeholder(name, expected)
        tileset.image = image
        tileset.size = tiles_across(size, tileset.tile_size, tileset.margin, tileset.spacing)
        if not all(tileset.size):
            raise source.error(tr("The image is smaller than one tile."))

    def _tiles(self, source: SourceObject) -> tuple[dict[int, Tile], dict[int, Size]]:
        listed = source.data.get("tiles")
        if isinstance(listed, dict) or "tileproperties" in source:  # before Tiled 1.2
            extra = source.child("tileproperties").data
            entries = [
                {**source.child("tiles").child(id).data, "id": id, "properties": extra.get(id)}
                for id in {*source.child("tiles").data, *extra}
            ]
            source = SourceObject({"tiles": entries}, source.path, source.where)
        tiles = {}
        sizes = {}
        for entry in source.children("tiles"):
            number = entry.whole("id", 0, 0, NUMBER_MASK - 1) + 1
            frames = list(entry.children("animation"))
            kept: dict[str, Any] = {
                "shapes": entry.child("objectgroup").items("objects"),
                "terrain": entry.data.get("terrain"),
            }
            tiles[number] = tile = Tile(
                frames=tuple(frame.whole("tileid", 0, 0, NUMBER_MASK - 1) + 1 for frame in frames),
                durations=tuple(max(1, frame.whole("duration", 100, 0, 3_600_000)) for frame in frames),
                kind=entry.text("type") or entry.text("class"),
                custom=read_properties(entry, str),
                tiled={key: storable(value, source.path) for key, value in kept.items() if value},
            )
            with suppress(BadValue):  # as `tmx` writes it
                tile.foot = Tile.foot.read(tile.custom.get("foot"))
                del tile.custom["foot"]
            if "image" in entry:
                expected = (entry.whole("imagewidth", self._cell[0]), entry.whole("imageheight", self._cell[1]))
                tile.image, whole = self._pictures.bring(source.path, entry.text("image"), expected)
                area = (
                    entry.whole("x"),
                    entry.whole("y"),
                    entry.whole("width") or whole[0],
                    entry.whole("height") or whole[1],
                )
                tile.area, sizes[number] = () if area == (0, 0, *whole) else area, area[2:]
        return dict(sorted(tiles.items())), sizes
