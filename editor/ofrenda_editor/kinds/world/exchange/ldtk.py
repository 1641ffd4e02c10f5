"""An LDtk project as one world for each of its levels. Entities become markers; `mapping` decides what they are."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import ImageLayer
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import FLIPS, LARGEST_WORLD, LooseTile
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.node import Node
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject, locate, parse_json, read_text, storable
from ofrenda_editor.kinds.world.exchange.layouts import Place, ldtk_layout
from ofrenda_editor.kinds.world.exchange.ldtk_auto_layers import StoredLayer
from ofrenda_editor.kinds.world.exchange.ldtk_rules import Sheet, value_color
from ofrenda_editor.kinds.world.exchange.limits import map_too_large
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, art_path, swatches, tiles_across, to_png

_MOST_VALUES = 256
_MOST_LAYER_CELLS = 2**26


class LdtkProject:
    """Reads an LDtk project as worlds."""

    def __init__(self, source: SourceObject, draft: Draft, pictures: PictureImporter) -> None:
        self._source = source
        self._draft = draft
        self._pictures = pictures
        self.layouts: list[list[Place]] = []
        """One for each of LDtk's worlds that has been read so far."""
        definitions = source.child("defs")
        self._tileset_defs = {entry.whole("uid"): entry for entry in definitions.children("tilesets", "identifier")}
        self._layer_defs = {entry.whole("uid"): entry for entry in definitions.children("layers", "identifier")}
        self._tilesets: dict[tuple[int, int], tuple[str, Tileset]] = {}
        self.stored_layers: list[StoredLayer] = []
        """Of the worlds that have been read so far."""

    def worlds(self) -> Iterator[tuple[str, World]]:
        for owner in [self._source, *self._source.children("worlds", "identifier")]:
            levels = [
                (level, self._world(self._load_external(level))) for level in owner.children("levels", "identifier")
            ]
            self.layouts.append(ldtk_layout(owner, levels))
            for level, world in levels:
                yield "_".join(filter(None, (owner.text("identifier"), level.text("identifier")))), world

    def _load_external(self, level: SourceObject) -> SourceObject:
        if "layerInstances" in level or not (reference := level.text("externalRelPath")):
            return level
        if path := locate(level.path, reference, (".ldtkl",)):
            return SourceObject(parse_json(read_text(path), path), path, level.where)
        self._draft.note(
            level.path, tr("The level file `{file}` is missing, so that level is empty.", file=excerpt(reference, 120))
        )
        return level

    def _world(self, level: SourceObject) -> World:
        layers = list(level.children("layerInstances", "__identifier"))[::-1]  # LDtk lists the top one first
        grids = Counter(
            layer.whole("__gridSize", 16, 1, 1024) for layer in layers if layer.text("__type") != "Entities"
        )
        tile = max(
            grids, key=lambda size: (grids[size], size), default=self._source.whole("defaultGridSize", 16, 1, 1024)
        )
        size = tuple(max(1, math.ceil(level.whole(key, 0, 0, 1e12) / tile)) for key in ("pxWid", "pxHei"))
        if max(size) > LARGEST_WORLD or size[0] * size[1] * len(layers) > _MOST_LAYER_CELLS:
            raise map_too_large(level, size)
        place = {key: level.whole(key, 0, -1e9, 1e9) for key in ("worldX", "worldY", "worldDepth")}
        world = World(size=size, tile_size=tile, custom=_custom_fields(level) | {"ldtk": place})
        if level.text("bgRelPath"):
            image, _ = self._pictures.bring(self._source.path, level.text("bgRelPath"), (64, 64))
            world.add(
                ImageLayer(
                    name=tr("Background"), image=art_path(image), offset=level.child("__bgPos").pair("topLeftPx")
                )
            )
            self._draft.note(
                level.path,
                tr("{name}: its background image is placed 1:1, without its scale or crop.", name=level.where),
            )
        for layer in layers:
            for node in self._nodes(layer, world):
                world.add(node)
        for index, node in enumerate(world.walk()):
            node.id = node.id or stable_id("layer", level.text("iid"), level.where, index)
        return world

    def _nodes(self, layer: SourceObject, world: World) -> Iterator[Node]:
        name = layer.text("__identifier")
        offset = layer.number("__pxTotalOffsetX"), layer.number("__pxTotalOffsetY")
        appearance: dict[str, Any] = {
            "visible": layer.flag("visible", True),
            "opacity": layer.number("__opacity", 1, 0, 1),
        }
        definition = self._layer_defs.get(layer.whole("layerDefUid"), SourceObject({}, layer.path))
        if definition.number("parallaxFactorX") or definition.number("parallaxFactorY"):
            self._draft.note(self._source.path, tr("{name}: parallax is not carried over.", name=name))
        if layer.text("__type") == "Entities":
            group = Node(name=name)
            for entity in layer.children("entityInstances", "__identifier"):
                group.add(self._marker(entity, offset, appearance))
            yield group
            return
        tiles = [*layer.children("autoLayerTiles"), *layer.children("gridTiles")]
        values = pictures = None
        if layer.text("__type") == "IntGrid":
            values = TileLayer(name=tr("{name} values", name=name) if tiles else name, offset=offset, **appearance)
            values.visible = values.visible and not tiles  # its tiles are its picture
            self._fill_values(values, layer, definition, world)
            yield values
        if tiles or layer.text("__type") != "IntGrid":
            pictures = TileLayer(name=name, offset=offset, **appearance)
            self._fill_tiles(pictures, layer, tiles, world)
            yield pictures
        sheet = self._sheet(layer.whole("__tilesetDefUid"), world) if "__tilesetDefUid" in layer and tiles else None
        self.stored_layers.append(StoredLayer(layer, definition, world, values, pictures, sheet))

    def _sheet(self, uid: int, world: World) -> Sheet:
        reference, tileset = self._tileset(uid, world.tile_size)
        source = self._tileset_defs.get(uid, SourceObject({}, self._source.path))
        stride = max(source.whole("__cWid"), tileset.size[0], 1)
        return Sheet(reference, tileset.size[0], stride, source.child("cachedPixelData").text("opaqueTiles"))

    def _fill_values(self, node: TileLayer, layer: SourceObject, definition: SourceObject, world: World) -> None:
        """IntGrid values become flat tiles of their own colours and names."""
        side = layer.whole("__gridSize", 16, 1, 1024)
        values = _int_grid(layer)
        known = {entry.whole("value", n + 1): entry for n, entry in enumerate(definition.children("intGridValues"))}
        count = max([1, int(values.max(initial=0)), *known])
        if count > _MOST_VALUES:
            raise layer.error(tr("The layer has more values than the limit of {limit}.", limit=_MOST_VALUES))
        entries = [known.get(value, SourceObject({}, layer.path)) for value in range(1, count + 1)]
        colors = list(map(value_color, entries))
        name = f"{self._source.path.stem}_{layer.where}"
        fits = side == world.tile_size
        drawn = 8 if fits else side
        image = self._draft.add_art(name, ".png", to_png(swatches(colors, drawn)))
        names = tuple(entry.text("identifier") or str(n + 1) for n, entry in enumerate(entries))
        tileset = Tileset(image=image, size=(count, 1), tile_size=(drawn, drawn), fit=fits, names=names)
        tiles = {n + 1: Tile(kind=entry.text("identifier")) for n, entry in enumerate(entries)}
        node.tilesets = (self._pictures.add_tileset(name, tileset, tiles),)
        cells = np.argwhere(values).tolist()
        _place(node, [LooseTile(x * side, (y + 1) * side, int(values[y, x])) for y, x in cells], side, world)

    def _fill_tiles(self, node: TileLayer, layer: SourceObject, tiles: list[SourceObject], world: World) -> None:
        if "__tilesetDefUid" not in layer:
            return
        reference, tileset = self._tileset(layer.whole("__tilesetDefUid"), world.tile_size)
        side = tileset.tile_size[0]
        step = tileset.tile_size[0] + tileset.spacing
        placed = []
        for tile in tiles:
            (x, y), (left, top), flips = tile.pair("px"), tile.pair("src"), tile.whole("f")
            number = int((top - tileset.margin) // step * tileset.size[0] + (left - tileset.margin) // step) + 1
            code = max(number, 1) | FLIPS["h"] * (flips & 1) | FLIPS["v"] * (flips >> 1 & 1)
            placed.append(LooseTile(x, y + side, code, tile.number("a", 1, 0, 1)))
        node.tilesets = (reference,)
        _place(node, placed, side, world)

    def _tileset(self, uid: int, cell: int) -> tuple[str, Tileset]:
        if (uid, cell) not in self._tilesets:
            source = self._tileset_defs.get(uid, SourceObject({}, self._source.path))
            side = source.whole("tileGridSize", cell, 1, 1024)
            margin = source.whole("padding")
            spacing = source.whole("spacing")
            expected = source.whole("pxWid", 256), source.whole("pxHei", 256)
            image, size = self._pictures.bring(self._source.path, source.text("relPath") or source.where, expected)
            across = tiles_across(size, (side, side), margin, spacing)
            tileset = Tileset(
                image=image, size=across, tile_size=(side, side), margin=margin, spacing=spacing, fit=side == cell
            )
            tiles = {
                e.whole("tileId") + 1: Tile(custom={"data": e.text("data")}) for e in source.children("customData")
            }
            if tags := source.items("enumTags"):
                tileset.custom = {"enumTags": storable(tags, source.path)}
            self._tilesets[uid, cell] = self._pictures.add_tileset(source.where, tileset, tiles), tileset
        return self._tilesets[uid, cell]

    def _marker(self, entity: SourceObject, offset: tuple[float, float], appearance: dict[str, Any]) -> Marker:
        """`px` is where the entity's pivot is."""
        (x, y), pivot = entity.pair("px"), entity.pair("__pivot")
        width, height = entity.number("width", 0, 0), entity.number("height", 0, 0)
        position = (offset[0] + x + (0.5 - pivot[0]) * width, offset[1] + y + (0.5 - pivot[1]) * height)
        id = stable_id("object", entity.text("iid")) if "iid" in entity else ""
        marker = Marker(
            id, kind=entity.where, position=position, size=(width, height), custom=_custom_fields(entity), **appearance
        )
        marker.name = entity.where
        if "__tile" in entity:
            self._draft.note(
                self._source.path, tr("{name}: the icon of an entity is not carried over.", name=entity.where)
            )
        return marker


def _int_grid(layer: SourceObject) -> Grid:
    width, height = layer.whole("__cWid", 0, 0, 2 * LARGEST_WORLD), layer.whole("__cHei", 0, 0, 2 * LARGEST_WORLD)
    try:
        values = np.array(layer.items("intGridCsv") or np.zeros(width * height), np.uint32)
        if not layer.items("intGridCsv"):  # before LDtk 0.8
            for entry in layer.children("intGrid"):
                values[entry.whole("coordId", 0, 0, 1e9)] = entry.whole("v") + 1
        if len(values) != width * height:
            raise layer.error(
                tr("The layer has {found} cells, and should have {count}.", found=len(values), count=width * height)
            )
        return values.reshape(height, width)
    except (ValueError, TypeError, OverflowError, IndexError) as error:
        raise layer.error(tr("The layer's data is damaged: {cause}.", cause=excerpt(error, 80))) from None


def _place(node: TileLayer, tiles: list[LooseTile], side: int, world: World) -> None:
    """A tile goes on the grid if it fits a cell exactly and nothing lies under it. The rest stay loose, in order."""
    cell, (columns, rows) = world.tile_size, world.size
    grid = np.zeros((rows, columns), np.uint32)
    loose: list[LooseTile] = []
    covered: set[Cell] = set()
    for tile in tiles:
        (x, dx), (y, dy) = divmod(tile.x, cell), divmod(tile.y - side, cell)
        under = [
            (int(x) + i, int(y) + j)
            for i in range(math.ceil((dx + side) / cell))
            for j in range(math.ceil((dy + side) / cell))
        ]
        if (
            side == cell
            and not (dx or dy)
            and tile.opacity == 1
            and under[0] not in covered
            and 0 <= x < columns
            and 0 <= y < rows
        ):
            grid[int(y), int(x)] = tile.code
        else:
            loose.append(tile)
        covered.update(under)
    node.tiles = grid
    node.loose = tuple(loose)


def _custom_fields(owner: SourceObject) -> dict[str, Any]:
    def value(raw: Any) -> Any:
        if isinstance(raw, dict) and "entityIid" in raw:
            return {"node": stable_id("object", raw["entityIid"])}
        return [value(item) for item in raw] if isinstance(raw, list) else raw

    fields = owner.children("fieldInstances", "__identifier")
    return {entry.text("__identifier"): value(storable(entry.data.get("__value"), owner.path)) for entry in fields}
