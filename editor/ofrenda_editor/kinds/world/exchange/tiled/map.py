"""A Tiled map as a world: its size and its layers."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.model.outlines import box_round
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import ImageLayer, Scenery
from ofrenda.kinds.world.nodes.tile_layer import ORDERS, TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import LARGEST_WORLD, MAX_TILESETS, LooseTile
from ofrenda.scene.grids import Grid
from ofrenda.scene.limits import MAX_DEPTH, MAX_FILE_BYTES
from ofrenda.scene.node import Node
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject, too_deep
from ofrenda_editor.kinds.world.exchange.limits import map_too_large
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, art_path
from ofrenda_editor.kinds.world.exchange.tiled.cells import ID_MASK, Chunk, joined, read_chunk, tile_codes
from ofrenda_editor.kinds.world.exchange.tiled.fields import TILED_FIELDS
from ofrenda_editor.kinds.world.exchange.tiled.objects import ObjectReader, object_id
from ofrenda_editor.kinds.world.exchange.tiled.properties import PropertyReader
from ofrenda_editor.kinds.world.exchange.tiled.style import LayerStyle, read_color
from ofrenda_editor.kinds.world.exchange.tiled.tilesets import KnownTileset, TiledTileset, TilesetReader

_MOST_CELLS = MAX_FILE_BYTES // 4
_MOST_LOOSE = 1_000_000


class TiledMap:
    """Reads a Tiled map as a world, whose objects are all markers."""

    def __init__(
        self, source: SourceObject, draft: Draft, pictures: PictureImporter, known: KnownTileset | None = None
    ) -> None:
        if (orientation := source.text("orientation", "orthogonal")) != "orthogonal":
            raise source.error(
                tr("The map is {orientation}. Only orthogonal maps can be imported.", orientation=excerpt(orientation))
            )
        self._source = source
        self._draft = draft
        self._pictures = pictures
        self._cell = source.whole("tilewidth", 32, 1, 1024), source.whole("tileheight", 32, 1, 1024)
        self._stated_size = source.whole("width", 1, 0, 1e12), source.whole("height", 1, 0, 1e12)
        self._is_infinite = source.flag("infinite")
        self._order = order if (order := source.text("renderorder")) in ORDERS else "right-down"
        self._properties = PropertyReader(source.path, draft, partial(object_id, source.path))
        self._chunks = self._read_chunks()
        reader = TilesetReader(draft, pictures, self._properties, self._cell, known)
        self.tilesets = self._read_tilesets(reader)
        self._objects = ObjectReader(source.path, draft, self._properties, reader, self.tilesets)
        self._tile_layers: dict[TileLayer, SourceObject] = {}
        self._picture_boxes: list[Box] = []
        self._layer_keys: Counter[object] = Counter()
        self.corner = 0, 0
        """Where its `world` begins, in the map's pixels: an infinite map is cropped."""

    def world(self) -> World:
        source = self._source
        world = World(tile_size=min(self._cell), custom=self._properties.with_class(source, "map"))
        with suppress(BadValue):  # as `tmx` writes it
            world.title = World.title.read(world.custom.get("title", ""))
            world.custom.pop("title", None)
        self._add_background(world)
        self._add_layers(world, source, LayerStyle())
        self._lay_out(world)
        for node in world.find_all(Scenery):
            with suppress(BadValue):  # as `tmx` writes it
                node.depth = Scenery.depth.read(node.custom.get("depth"))
                del node.custom["depth"]
        TILED_FIELDS.report(source, self._draft)
        return world

    def _layers(self, owner: SourceObject, depth: int = 0) -> Iterator[SourceObject]:
        if depth > MAX_DEPTH - 2:
            raise too_deep(owner.path)
        for layer in owner.children("layers"):
            yield layer
            yield from self._layers(layer, depth + 1)

    def _read_chunks(self) -> dict[SourceObject, list[Chunk]]:
        if max(self._stated_size) > LARGEST_WORLD and not self._is_infinite:
            raise map_too_large(self._source, self._stated_size)
        found: dict[SourceObject, list[Chunk]] = {}
        total = 0
        for layer in (layer for layer in self._layers(self._source) if layer.text("type").lower() == "tilelayer"):
            found[layer] = []
            whole = [layer] if layer.data.get("data") or not self._is_infinite else []
            for block in list(layer.children("chunks")) or whole:
                found[layer].append(chunk := read_chunk(block, layer, self._stated_size))
                if (total := total + chunk.ids.size) > _MOST_CELLS:
                    raise map_too_large(self._source, self._stated_size)
        return found

    def _read_tilesets(self, reader: TilesetReader) -> list[TiledTileset]:
        entries = sorted(self._source.children("tilesets"), key=lambda entry: entry.whole("firstgid", 1, 1, 2**28))
        if len(entries) > MAX_TILESETS:
            raise self._source.error(tr("The map has more tilesets than the limit of {limit}.", limit=MAX_TILESETS))
        used = [int((chunk.ids & ID_MASK).max(initial=0)) for chunks in self._chunks.values() for chunk in chunks]
        objects = (entry for layer in self._layers(self._source) for entry in layer.children("objects"))
        highest = max([1, *used, *(entry.whole("gid", 0, 0, 2**32) & ID_MASK for entry in objects)])
        ends = [entry.whole("firstgid", 1, 1, 2**28) - 1 for entry in entries[1:]] + [highest]
        return [reader.read(entry, end) for entry, end in zip(entries, ends, strict=False)]

    def _add_background(self, world: World) -> None:
        if text := self._source.text("backgroundcolor"):
            image = self._pictures.flat_color(read_color(text))
            id = stable_id("background", self._source.path.name)
            world.add(ImageLayer(id, tr("Background"), image=image, repeat_x=True, repeat_y=True))

    def _add_layers(self, parent: Node, owner: SourceObject, above: LayerStyle) -> None:
        for layer in owner.children("layers"):
            style = above.within(layer)
            node = parent.add(self._node_for(layer, style))
            node.id = self._layer_id(layer)
            node.name = layer.text("name") or node.type_name
            node.custom = self._properties.with_class(layer, "layer")
            entries = list(enumerate(layer.children("objects")))
            if layer.text("draworder", "topdown") == "topdown":
                entries.sort(key=lambda pair: pair[1].number("y"))
            for index, entry in entries:
                node.add(self._objects.marker(entry, style, (node.id, index)))
            self._add_layers(node, layer, style)

    def _layer_id(self, layer: SourceObject) -> str:
        """It stays the same when other layers come and go. Before Tiled 1.2, a layer had only its name."""
        key = layer.whole("id", 0, 0, 2**31) or layer.text("name")
        self._layer_keys[key] += 1
        return stable_id("layer", self._source.path.name, key, self._layer_keys[key])

    def _node_for(self, layer: SourceObject, style: LayerStyle) -> Node:
        kind = layer.text("type").lower()
        if kind == "imagelayer":
            return self._image_layer(layer, style)
        if kind == "tilelayer":
            tilesets = tuple(tileset.reference for tileset in self.tilesets)
            node = TileLayer(tilesets=tilesets, offset=(style.x, style.y), order=self._order, **style.values())
            self._tile_layers[node] = layer
            return node
        if kind not in ("objectgroup", "group"):
            message = tr("{name}: this kind of layer is unknown, and only its name is kept.", name=layer.where)
            self._draft.note(layer.path, message)
        return Node()

    def _image_layer(self, layer: SourceObject, style: LayerStyle) -> ImageLayer:
        node = ImageLayer(repeat_x=layer.flag("repeatx"), repeat_y=layer.flag("repeaty"), **style.values())
        node.offset = style.x + layer.number("x"), style.y + layer.number("y")
        expected = layer.whole("imagewidth", 64), layer.whole("imageheight", 64)
        color_key = layer.text("transparentcolor")
        if reference := layer.text("image"):
            file, size = self._pictures.bring(layer.path, reference, expected, color_key)
            node.image = art_path(file)
            if not (node.repeat_x or node.repeat_y):
                self._picture_boxes.append(Box(0, 0, *size).moved(*node.offset))
        return node

    def _lay_out(self, world: World) -> None:
        """Give the world its size and its tiles, and move all else to count from its corner."""
        left, top, columns, rows = self._bounds(world)
        width, height = self._cell
        world.size = math.ceil(columns * width / world.tile_size), math.ceil(rows * height / world.tile_size)
        if max(world.size) > LARGEST_WORLD or math.prod(world.size) * len(self._chunks) > _MOST_CELLS:
            raise map_too_large(self._source, world.size)
        self.corner = x, y = left * width, top * height
        for marker in world.find_all(Marker):
            marker.position = round(marker.position[0] - x, 4), round(marker.position[1] - y, 4)
        for picture in world.find_all(ImageLayer):
            picture.offset = picture.offset[0] - x, picture.offset[1] - y
        for node, layer in self._tile_layers.items():
            ids = joined(self._chunks[layer], left, top, columns, rows)
            self._set_tiles(node, layer, tile_codes(ids, [tileset.first_id for tileset in self.tilesets], layer))

    def _bounds(self, world: World) -> tuple[int, int, int, int]:
        """Left, top, columns and rows. An infinite map reaches as far as what is on it, whatever size it states."""
        painted = [box for chunks in self._chunks.values() for chunk in chunks if (box := chunk.painted())]
        if not (self._is_infinite and (boxes := [*painted, *self._cells_of_objects(world)])):
            return 0, 0, max(1, self._stated_size[0]), max(1, self._stated_size[1])
        left, top, right, bottom = map(int, reduce(Box.joined, boxes))
        if painted and max(right - left, bottom - top) > LARGEST_WORLD:  # a stray object is no reason to refuse it
            left, top, right, bottom = map(int, reduce(Box.joined, painted))
            message = tr("Some objects or pictures lie too far out for a world, which reaches only round the tiles.")
            self._draft.note(self._source.path, message)
        return left, top, right - left, bottom - top

    def _cells_of_objects(self, world: World) -> Iterator[Box]:
        width, height = self._cell
        for box in (*self._picture_boxes, *(box_round(marker.corners) for marker in world.find_all(Marker))):
            left, top = box.left // width, box.top // height
            yield Box(left, top, max(-(-box.right // width), left + 1), max(-(-box.bottom // height), top + 1))

    def _set_tiles(self, node: TileLayer, layer: SourceObject, codes: Grid) -> None:
        width, height = self._cell
        if not self.tilesets and codes.any():
            self._draft.note(layer.path, tr("The map has no tileset, so its tiles are flat colours."))
        if width == height:
            node.tiles = codes
            return
        if np.count_nonzero(codes) > _MOST_LOOSE:
            raise map_too_large(self._source, codes.shape[::-1])
        cells = np.argwhere(codes).tolist()
        node.loose = tuple(LooseTile(x * width, (y + 1) * height, int(codes[y, x])) for y, x in cells)
        message = tr("The map's cells are not square, so its tiles are placed loose, over a finer grid.")
        self._draft.note(layer.path, message)
