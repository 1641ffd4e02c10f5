"""The tilesets of an LDtk project."""

import json
import math
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from PIL import Image

from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.images import check_image_size
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, storable
from ofrenda_editor.kinds.world.exchange import guesses
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import Definitions, says_wall, whole_numbers
from ofrenda_editor.kinds.world.exchange.pictures import Picture, PictureImporter

_USUAL_SIDE = 256
_SETTING = re.compile(r"\s*([\w -]+?)\s*(?:[=:]\s*(.*?))?\s*")


class TileSheet(NamedTuple):
    """A tileset that has been brought into the project."""

    reference: str
    """As a scene names it."""
    tileset: Tileset
    stride: int
    """The columns by which LDtk's ids count: fewer than the tileset's, if the picture has since been widened."""
    opaque: str
    """A 1 for each tile that hides all below it, by id."""

    def number_of(self, id: int) -> int:
        """0 if there is no such tile."""
        return self._number(*divmod(id, self.stride))

    def number_at(self, left: float, top: float) -> int:
        """Of the tile with that corner in the picture; 0 if there is none."""
        margin, step = self.tileset.margin, self.tileset.tile_size[0] + self.tileset.spacing
        return self._number(int((top - margin) // step), int((left - margin) // step))

    def _number(self, row: int, column: int) -> int:
        columns, rows = self.tileset.size
        return row * columns + column + 1 if 0 <= column < columns and 0 <= row < rows else 0

    def is_opaque(self, code: int) -> bool:
        row, column = divmod((code & NUMBER_MASK) - 1, self.tileset.size[0])
        return column < self.stride and self.opaque[row * self.stride + column :][:1] == "1"


class TilesetReader:
    """Brings in each tileset when it is first used."""

    def __init__(self, definitions: Definitions, draft: Draft, pictures: PictureImporter) -> None:
        self._definitions = definitions
        self._draft = draft
        self._pictures = pictures
        self.sheet = cache(self._read_sheet)
        """By the uid of a tileset, and the tile size of a world."""

    def _picture(self, source: SourceObject) -> Picture:
        expected = source.whole("pxWid", _USUAL_SIDE), source.whole("pxHei", _USUAL_SIDE)
        if not source.text("embedAtlas"):
            return self._pictures.load(source.path, source.text("relPath") or source.where, expected)
        message = tr("{name}: its picture is part of LDtk itself, and is replaced by a placeholder.", name=source.where)
        self._draft.note(source.path, message)
        return Picture.missing(source.where, expected)

    def cut(self, rectangle: SourceObject) -> Image.Image | None:
        """A part of a tileset's picture; None if that is one of LDtk's own icons."""
        source = self._definitions.tileset(rectangle.whole("tilesetUid"))
        if "srcRect" in rectangle:  # before LDtk 1.0
            rectangle = SourceObject(dict(zip("xywh", rectangle.items("srcRect"), strict=False)), rectangle.path)
        left, top, width, height = (rectangle.whole(key) for key in "xywh")
        if source.text("embedAtlas"):
            return None
        check_image_size((width, height), source.path)
        return self._picture(source).image.crop((left, top, left + max(width, 1), top + max(height, 1)))

    def _read_sheet(self, uid: int, cell: int) -> TileSheet:
        source = self._definitions.tileset(uid)
        side = source.whole("tileGridSize", cell, 1, 1024)
        margin, spacing = source.whole("padding", 0, 0, 1024), source.whole("spacing", 0, 0, 1024)
        picture = self._picture(source)
        # LDtk counts a last column or row that is cut off, so the picture is filled out to whole tiles.
        columns, rows = (
            min(max(math.ceil((length - 2 * margin) / (side + spacing)), 1), Tileset.size.high)
            for length in picture.size
        )
        tileset = Tileset(size=(columns, rows), tile_size=(side, side), margin=margin, spacing=spacing)
        tileset.fit = side == cell
        check_image_size(tileset.sheet_size, source.path)
        tileset.image = self._pictures.add(picture.at_least(tileset.sheet_size))
        opaque = source.child("cachedPixelData").text("opaqueTiles")
        sheet = TileSheet("", tileset, source.whole("__cWid") or columns, opaque)
        tiles = _special_tiles(source, sheet)
        tileset.solid = tuple(number for number, tile in sorted(tiles.items()) if _blocks(tile))
        if tags := source.items("enumTags"):
            tileset.custom = {"enumTags": storable(tags, source.path)}
        return sheet._replace(reference=self._pictures.add_tileset(source.where, tileset, tiles))


def _special_tiles(source: SourceObject, sheet: TileSheet) -> dict[int, Tile]:
    """Those with custom data or tags, by number."""
    custom: dict[int, dict[str, object]] = defaultdict(dict)
    for entry in source.children("customData"):
        custom[sheet.number_of(entry.whole("tileId"))]["data"] = entry.text("data")
    tags: dict[int, list[str]] = defaultdict(list)
    for entry in source.children("enumTags", "enumValueId"):
        for id in whole_numbers(entry, entry.items("tileIds")):
            tags[sheet.number_of(id)].append(entry.text("enumValueId"))
    for number, names in tags.items():
        custom[number]["tags"] = names
    return {number: Tile(custom=values) for number, values in custom.items() if number}


def _blocks(tile: Tile) -> bool:
    """By a tag such as Solid, or by custom data such as `solid`, `collides = true` or the same in JSON."""
    data = tile.custom.get("data", "")
    settings = {found[1]: found[2] or "" for found in map(_SETTING.fullmatch, re.split("[\n,;]", data[:1000])) if found}
    with suppress(ValueError, TypeError, RecursionError):
        settings = dict(json.loads(data))
    said = guesses.blocks({str(key): value for key, value in settings.items()})
    return says_wall(tile.custom.get("tags", ())) if said is None else said
