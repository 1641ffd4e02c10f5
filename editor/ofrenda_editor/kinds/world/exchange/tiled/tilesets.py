"""Tiled's tilesets: embedded or external, sheets or collections of images."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.limits import LARGEST_IMAGE
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject, locate, storable
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, Size
from ofrenda_editor.kinds.world.exchange.tiled.fields import TILED_FIELDS
from ofrenda_editor.kinds.world.exchange.tiled.files import COMPANIONS, read_tiled
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL, PropertyReader
from ofrenda_editor.kinds.world.exchange.tiled.sheets import add_sheet
from ofrenda_editor.kinds.world.exchange.tiled.tiles import TileBlocking, read_tile, tile_entries
from ofrenda_editor.kinds.world.exchange.tiled.wang import terrains_of

_PLACEHOLDER_TILES = 1024

KnownTileset = Callable[[str, SourceObject], str | None]
"""From the label and the entry of a tileset in an export of ours: how a scene names it, if it need not be imported."""


class TiledTileset(NamedTuple):
    """A tileset that has been imported, with what is needed to resolve a map's global ids."""

    first_id: int
    reference: str
    label: str
    tileset: Tileset
    tiles: dict[int, Tile]
    sizes: dict[int, Size]
    """Of the tiles that have pictures of their own."""
    alignment: str
    keeps_aspect: bool


class TilesetReader:
    """Reads Tiled's tilesets into the draft of an import."""

    def __init__(
        self,
        draft: Draft,
        pictures: PictureImporter,
        properties: PropertyReader,
        cell: Size,
        known: KnownTileset | None = None,
    ) -> None:
        self._draft = draft
        self._pictures = pictures
        self._properties = properties
        self._cell = cell
        self._known = known

    def read(self, entry: SourceObject, highest_id: int = 0) -> TiledTileset:
        """`highest_id` is the last global id that the map uses from it, for sizing a placeholder."""
        first_id = entry.whole("firstgid", 1, 1, 2**28)
        used = min(highest_id - first_id + 1, NUMBER_MASK) if highest_id else _PLACEHOLDER_TILES
        if "source" not in entry:
            return self._convert(entry, first_id, used)
        file = entry.text("source")
        if path := locate(entry.path, file, COMPANIONS):
            converted = self._convert(source := read_tiled(path), first_id, used)
            TILED_FIELDS.report(source, self._draft)
            return converted
        message = tr("The tileset `{file}` is missing, and is replaced by a placeholder.", file=excerpt(file, 120))
        self._draft.note(entry.path, message)
        return self._convert(SourceObject({"name": Path(file).stem}, entry.path), first_id, used)

    def _convert(self, source: SourceObject, first_id: int, used: int) -> TiledTileset:
        tileset = self._layout(source)
        label = str(tileset.custom.pop(LABEL, ""))
        entries = dict(sorted(tile_entries(source), key=lambda pair: pair[0]))
        tiles = {number: read_tile(entry, self._properties) for number, entry in entries.items()}
        keeps_aspect = source.text("fillmode") == "preserve-aspect-fit"
        found = TiledTileset(first_id, "", label, tileset, tiles, {}, source.text("objectalignment"), keeps_aspect)
        if self._known and (reference := self._known(label, source)) is not None:
            own = ((number, entry) for number, entry in entries.items() if "image" in entry)
            found.sizes.update({number: self._stated_size(entry) for number, entry in own})
            source.pass_over()
            return found._replace(reference=reference)

        name = source.text("name") or source.path.stem
        found.sizes.update({n: self._own_picture(tiles[n], entry) for n, entry in entries.items() if "image" in entry})
        sizes = dict(found.sizes)
        if "image" in source or not sizes:
            add_sheet(tileset, source, max(used, source.whole("tilecount"), 1), self._pictures, self._draft)
            sizes = dict.fromkeys(range(1, tileset.size[0] * tileset.size[1] + 1), tileset.tile_size) | sizes
        self._choose_fit(found, source, name, set(sizes.values()))
        if any(frame not in sizes for tile in tiles.values() for frame in tile.frames):
            self._draft.note(source.path, tr("{name}: an animation uses a tile that the tileset lacks.", name=name))
        blocking = TileBlocking(tileset, name, self._properties, self._draft)
        for number in sorted(entries.keys() & sizes.keys()):
            blocking.shape(tiles[number], entries[number], sizes[number])
        blocking.make_walls(tiles, sizes)
        self._add_terrains(found, source, name)
        return found._replace(reference=self._pictures.add_tileset(name, tileset, tiles))

    def _layout(self, source: SourceObject) -> Tileset:
        offset = source.child("tileoffset")
        return Tileset(
            tile_size=(
                source.whole("tilewidth", 0, 0, LARGEST_IMAGE) or self._cell[0],
                source.whole("tileheight", 0, 0, LARGEST_IMAGE) or self._cell[1],
            ),
            margin=source.whole("margin", 0, 0, 1024),
            spacing=source.whole("spacing", 0, 0, 1024),
            offset=(offset.number("x"), offset.number("y")),
            custom=self._properties.with_class(source, "tileset"),
        )

    def _stated_size(self, entry: SourceObject) -> Size:
        return entry.whole("imagewidth") or self._cell[0], entry.whole("imageheight") or self._cell[1]

    def _own_picture(self, tile: Tile, entry: SourceObject) -> Size:
        expected, color_key = self._stated_size(entry), entry.text("transparentcolor")
        tile.image, whole = self._pictures.bring(entry.path, entry.text("image"), expected, color_key)
        size = entry.whole("width") or whole[0], entry.whole("height") or whole[1]
        if (area := (entry.whole("x"), entry.whole("y"), *size)) != (0, 0, *whole):
            tile.area = area
        return size

    def _choose_fit(self, found: TiledTileset, source: SourceObject, name: str, sizes: set[Size]) -> None:
        tileset, is_square = found.tileset, self._cell[0] == self._cell[1]
        is_scaled = source.text("tilerendersize") == "grid" and sizes != {self._cell}
        tileset.fit = is_scaled or (sizes == {self._cell} and is_square and not any(tileset.offset))
        is_stretched = found.keeps_aspect and any(width != height for width, height in sizes)
        if is_scaled and (is_stretched or any(tileset.offset) or not is_square):
            message = tr("{name}: its tiles are stretched over a square cell, with no offset.", name=name)
            self._draft.note(source.path, message)

    def _add_terrains(self, found: TiledTileset, source: SourceObject, name: str) -> None:
        kept = {key: storable(sets, source.path) for key in ("wangsets", "terrains") if (sets := source.items(key))}
        found.tileset.tiled = kept
        for wang_set in (each for each in kept.get("wangsets", ()) if isinstance(each, dict)):
            for number, terrain, joins in terrains_of(wang_set):
                tile = found.tiles.setdefault(number, Tile())
                tile.terrain, tile.joins = terrain, joins
        if kept and not any(tile.terrain for tile in found.tiles.values()):
            message = tr("{name}: its terrains are from before Tiled 1.5. Mark them in the Tileset panel.", name=name)
            self._draft.note(source.path, message)


def import_tileset(source: SourceObject, draft: Draft, pictures: PictureImporter) -> None:
    """One that is imported by itself."""
    cell = source.whole("tilewidth", 32, 1), source.whole("tileheight", 32, 1)
    TilesetReader(draft, pictures, PropertyReader(source.path, draft), cell).read(source)
    TILED_FIELDS.report(source, draft)
