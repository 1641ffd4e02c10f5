"""A Tiled map as a world: its size and its layers."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.nodes.scenery import ImageLayer, Scenery
from ofrenda.kinds.world.nodes.tile_layer import ORDERS, TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, LARGEST_WORLD, MAX_TILESETS, NUMBER_MASK, SET_SHIFT, LooseTile
from ofrenda.scene.grids import Grid, window
from ofrenda.scene.limits import MAX_DEPTH, MAX_FILE_BYTES
from ofrenda.scene.node import Node
from ofrenda.scene.properties import BadValue
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.sources import SourceObject, too_deep
from ofrenda_editor.kinds.world.exchange.limits import map_too_large
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, art_path
from ofrenda_editor.kinds.world.exchange.tiled_data import ID_MASK, LayerStyle, read_cells
from ofrenda_editor.kinds.world.exchange.tiled_objects import ObjectReader
from ofrenda_editor.kinds.world.exchange.tiled_tilesets import TiledTileset, TilesetReader

_MOST_CELLS = MAX_FILE_BYTES // 4
_MOST_LOOSE = 1_000_000
_UNSUPPORTED = {
    "parallaxx": (("1", "1.0"), N_("{name}: parallax is not carried over.")),
    "parallaxy": (("1", "1.0"), N_("{name}: parallax is not carried over.")),
    "mode": (("normal",), N_("{name}: its blend mode is not carried over.")),
    "backgroundcolor": ((), N_("{name}: the background colour is not carried over.")),
    "text": ((), N_("{name}: text objects are kept as markers, and are not drawn.")),
    "capsule": (("False",), N_("{name}: a capsule is kept as a rectangle.")),
}

Block = tuple[int, int, Grid]
"""Cells, and the column and row of their corner."""


class TiledMap:
    """Reads a Tiled map as a world."""

    def __init__(self, source: SourceObject, draft: Draft, pictures: PictureImporter) -> None:
        if (orientation := source.text("orientation", "orthogonal")) != "orthogonal":
            raise source.error(
                tr("The map is {orientation}. Only orthogonal maps can be imported.", orientation=excerpt(orientation))
            )
        self._source = source
        self._draft = draft
        self._pictures = pictures
        self._cell = (source.whole("tilewidth", 32, 1, 1024), source.whole("tileheight", 32, 1, 1024))
        self._reader = TilesetReader(draft, pictures, self._cell)
        self._blocks: dict[int, list[Block]] = {}
        self._count = 0

    def world(self) -> World:
        source = self._source
        self._read_blocks()
        self._left, self._top, columns, rows = self._bounds()
        self._extent = columns, rows
        tile = min(self._cell)
        size = tuple(math.ceil(cells * side / tile) for cells, side in zip(self._extent, self._cell, strict=True))
        if max(size) > LARGEST_WORLD or size[0] * size[1] * len(self._blocks) > _MOST_CELLS:
            raise map_too_large(source, size)
        self._tilesets = self._read_tilesets()
        self._objects = ObjectReader(source.path, self._draft, self._reader, self._tilesets)
        world = World(size=size, tile_size=tile, custom=self._objects.properties(source))
        with suppress(BadValue):  # as `tmx` writes it
            world.title = World.title.read(world.custom.get("title", ""))
            world.custom.pop("title", None)
        self._note_unsupported(source, source.path.name)
        self._add_layers(world, source, LayerStyle())
        for node in world.find_all(Scenery):
            with suppress(BadValue):
                node.depth = Scenery.depth.read(node.custom.get("depth"))
                del node.custom["depth"]
        return world

    @property
    def corner(self) -> tuple[int, int]:
        """Where its `world` begins, in the map's pixels: an infinite map is cropped."""
        return self._left * self._cell[0], self._top * self._cell[1]

    def _layers(self, owner: SourceObject, depth: int = 0) -> Iterator[SourceObject]:
        if depth > MAX_DEPTH - 2:
            raise too_deep(owner.path)
        for layer in owner.children("layers"):
            yield layer
            yield from self._layers(layer, depth + 1)

    def _read_blocks(self) -> None:
        source = self._source
        total = 0
        size = source.whole("width", 1, 0, 1e12), source.whole("height", 1, 0, 1e12)
        if max(size) > LARGEST_WORLD and not source.flag("infinite"):
            raise map_too_large(source, size)
        for layer in self._layers(source):
            if layer.text("type").lower() == "tilelayer":
                self._blocks[id(layer.data)] = blocks = []
                whole = [layer] if layer.data.get("data") or not source.flag("infinite") else []
                for block in list(layer.children("chunks")) or whole:
                    x, y = (block.whole(key, 0, -1e9, 1e9) for key in "xy")
                    blocks.append((x, y, read_cells(block, layer, *size)))
                    if (total := total + blocks[-1][2].size) > _MOST_CELLS:
                        raise map_too_large(source, size)

    def _bounds(self) -> tuple[int, int, int, int]:
        """An infinite map is as large as its tiles reach, whatever size it states."""
        spans = []
        for x, y, cells in (block for blocks in self._blocks.values() for block in blocks):
            if self._source.flag("infinite") and cells.any():
                rows, columns = np.nonzero(cells)
                spans.append((x + columns.min(), y + rows.min(), x + columns.max() + 1, y + rows.max() + 1))
        if not spans:
            return 0, 0, max(1, self._source.whole("width", 1)), max(1, self._source.whole("height", 1))
        (left, top), (right, bottom) = np.min(spans, axis=0)[:2].tolist(), np.max(spans, axis=0)[2:].tolist()
        return left, top, right - left, bottom - top

    def _read_tilesets(self) -> list[TiledTileset]:
        entries = sorted(self._source.children("tilesets"), key=lambda entry: entry.whole("firstgid", 1, 1, 2**28))
        if len(entries) > MAX_TILESETS:
            raise self._source.error(tr("The map has more tilesets than the limit of {limit}.", limit=MAX_TILESETS))
        used = [int((cells & ID_MASK).max(initial=0)) for blocks in self._blocks.values() for *_, cells in blocks]
        objects = (entry for layer in self._layers(self._source) for entry in layer.children("objects"))
        highest = max([1, *used, *(entry.whole("gid", 0, 0, 2**32) & ID_MASK for entry in objects)])
        ends = [entry.whole("firstgid", 1, 1, 2**28) - 1 for entry in entries[1:]] + [highest]
        return [self._reader.read(entry, end) for entry, end in zip(entries, ends, strict=False)]

    def _note_unsupported(self, owner: SourceObject, name: str) -> None:
        for key, (harmless, message) in _UNSUPPORTED.items():
            if key in owner and owner.text(key) not in harmless:
                self._draft.note(self._source.path, tr(message, name=name))

    def _add_layers(self, parent: Node, owner: SourceObject, above: LayerStyle) -> None:
        readers: dict[str, Callable[[SourceObject, LayerStyle], Node]] = {
            "tilelayer": self._tile_layer,
            "imagelayer": self._image_layer,
        }
        for layer in owner.children("layers"):
            self._count += 1
            style = above.within(layer)
            kind = layer.text("type").lower()
            node = readers[kind](layer, style) if kind in readers else Node()
            node.id = stable_id("layer", self._source.path.name, self._count)
            node.name = layer.text("name") or node.type_name
            node.custom = self._objects.properties(layer)
            parent.add(node)
            if kind not in (*readers, "objectgroup", "group"):
                self._draft.note(
                    layer.path, tr("{name}: this kind of layer is unknown, and only its name is kept.", name=node.name)
                )
            self._note_unsupported(layer, node.name)
            objects = list(layer.children("objects"))
            if layer.text("draworder", "topdown") == "topdown":
                objects.sort(key=lambda entry: entry.number("y"))
            for entry in objects:
                self._note_unsupported(entry, node.name)
                self._count += 1
                node.add(self._objects.marker(entry, style, self._corner(style), self._count))
            self._add_layers(node, layer, style)

    def _tile_layer(self, layer: SourceObject, style: LayerStyle) -> TileLayer:
        ids = np.zeros(self._extent[::-1], np.uint32)
        for x, y, cells in self._blocks[id(layer.data)]:
            left, top = max(x - self._left, 0), max(y - self._top, 0)
            place = ids[top : top + cells.shape[0], left : left + cells.shape[1]]
            place |= window(cells, left - x + self._left, top - y + self._top, place.shape[1], place.shape[0], 0)
        codes = self._codes(ids, layer)
        if not self._tilesets and ids.any():
            self._draft.note(layer.path, tr("The map has no tileset, so its tiles are flat colours."))
        order = self._source.text("renderorder")
        node = TileLayer(
            tilesets=tuple(t.reference for t in self._tilesets), offset=(style.x, style.y), **style.values()
        )
        node.order = order if order in ORDERS else "right-down"
        width, height = self._cell
        if width == height:
            node.tiles = codes
        elif np.count_nonzero(codes) > _MOST_LOOSE:
            raise map_too_large(self._source, self._extent)
        else:
            node.loose = tuple(
                LooseTile(x * width, (y + 1) * height, int(codes[y, x])) for y, x in np.argwhere(codes).tolist()
            )
            self._draft.note(
                layer.path,
                tr("The map's cells are not square, so its tiles are placed loose, over a finer grid."),
            )
        return node

    def _codes(self, ids: Grid, layer: SourceObject) -> Grid:
        plain = (ids & ID_MASK).astype(np.int32)
        firsts = np.array([tileset.first_id for tileset in self._tilesets] or [1], np.int32)
        index = np.maximum(firsts.searchsorted(plain, "right") - 1, 0)
        numbers = plain - firsts[index] + 1
        if ((plain != 0) & ((numbers < 1) | (numbers > NUMBER_MASK))).any():
            raise layer.error(tr("The layer uses a tile that is in none of the map's tilesets."))
        codes = (index.astype(np.uint32) << SET_SHIFT) | numbers.astype(np.uint32) | (ids >> 1 & ALL_FLIPS)
        return np.where(plain != 0, codes, 0).astype(np.uint32)

    def _corner(self, style: LayerStyle) -> tuple[float, float]:
        return style.x - self._left * self._cell[0], style.y - self._top * self._cell[1]

    def _image_layer(self, layer: SourceObject, style: LayerStyle) -> ImageLayer:
        node = ImageLayer(repeat_x=layer.flag("repeatx"), repeat_y=layer.flag("repeaty"), **style.values())
        x, y = self._corner(style)
        node.offset = x + layer.number("x"), y + layer.number("y")
        if layer.text("image"):
            expected = layer.whole("imagewidth", 64), layer.whole("imageheight", 64)
            node.image = art_path(
                self._pictures.bring(layer.path, layer.text("image"), expected, layer.text("transparentcolor"))[0]
            )
        return node
