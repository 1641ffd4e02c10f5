"""A Tiled map as a world. Its objects all become markers here; `mapping` decides what they are."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ofrenda.i18n import N_, tr
from ofrenda.problems import excerpt
from ofrenda.scene.grids import Grid, window
from ofrenda.scene.limits import MAX_DEPTH, MAX_FILE_BYTES
from ofrenda.scene.node import Node
from ofrenda.scene.properties import BadValue
from ofrenda.world.nodes import World
from ofrenda.world.scenery import ORDERS, ImageLayer, Marker, TileLayer
from ofrenda.world.tiles import ALL_FLIPS, LARGEST_WORLD, MAX_TILESETS, NUMBER_MASK, SET_SHIFT, LooseTile
from ofrenda_editor.exchange.importing.draft import Draft, stable_id
from ofrenda_editor.exchange.importing.pictures import Pictures, art_path
from ofrenda_editor.exchange.importing.sources import Fields, locate, storable, too_deep
from ofrenda_editor.exchange.importing.tiled_data import read_cells, read_properties
from ofrenda_editor.exchange.importing.tiled_tilesets import COMPANIONS, TiledTileset, TilesetReader
from ofrenda_editor.exchange.importing.tiled_xml import read_tiled

_ID_MASK = 2**28 - 1
_MOST_CELLS = MAX_FILE_BYTES // 4
_MOST_LOOSE = 1_000_000
_LOST = {
    "parallaxx": (("1", "1.0"), N_("{name}: parallax is not carried over.")),
    "parallaxy": (("1", "1.0"), N_("{name}: parallax is not carried over.")),
    "mode": (("normal",), N_("{name}: its blend mode is not carried over.")),
    "backgroundcolor": ((), N_("{name}: the background colour is not carried over.")),
    "text": ((), N_("{name}: text objects are kept as markers, and are not drawn.")),
    "capsule": (("False",), N_("{name}: a capsule is kept as a rectangle.")),
}

Block = tuple[int, int, Grid]
"""Cells, and the column and row of their corner."""


class _Look(NamedTuple):
    """What groups pass down to their layers."""

    x: float = 0
    y: float = 0
    opacity: float = 1
    visible: bool = True
    tint: tuple[float, ...] = (1, 1, 1)

    def within(self, layer: Fields) -> "_Look":
        digits = layer.text("tintcolor").lstrip("#")
        alpha, *color = (
            n / 255
            for n in bytes.fromhex(digits.rjust(8, "f") if re.fullmatch("[0-9a-fA-F]{6,8}", digits) else "f" * 8)
        )
        return _Look(
            self.x + layer.number("offsetx"),
            self.y + layer.number("offsety"),
            self.opacity * layer.number("opacity", 1, 0, 1) * alpha,
            self.visible and layer.flag("visible", True),
            tuple(a * b for a, b in zip(self.tint, color, strict=True)),
        )

    def values(self) -> dict[str, Any]:
        tint = "#" + bytes(round(n * 255) for n in self.tint).hex()
        return {"visible": self.visible, "opacity": round(self.opacity, 4), "tint": tint}


class TiledMap:
    def __init__(self, source: Fields, draft: Draft, pictures: Pictures) -> None:
        if (orientation := source.text("orientation", "orthogonal")) != "orthogonal":
            raise source.error(
                tr("The map is {orientation}. Only orthogonal maps can be imported.", orientation=excerpt(orientation))
            )
        self._source, self._draft, self._pictures = source, draft, pictures
        self._cell = (source.whole("tilewidth", 32, 1, 1024), source.whole("tileheight", 32, 1, 1024))
        self._reader = TilesetReader(draft, pictures, self._cell)
        self._templates: dict[str, tuple[Fields, TiledTileset | None]] = {}
        self._blocks: dict[int, list[Block]] = {}
        self._count = 0
        self._object_ids = {0}

    def world(self) -> World:
        source = self._source
        self._read_blocks()
        self._left, self._top, columns, rows = self._bounds()
        self._extent = columns, rows
        tile = min(self._cell)
        size = tuple(math.ceil(cells * side / tile) for cells, side in zip(self._extent, self._cell, strict=True))
        if max(size) > LARGEST_WORLD or size[0] * size[1] * len(self._blocks) > _MOST_CELLS:
            raise too_large(source, size)
        self._tilesets = self._read_tilesets()
        world = World(size=size, tile_size=tile, custom=self._properties(source))
        with suppress(BadValue):  # as `tmx` writes it
            world.title = World.title.read(world.custom.get("title", ""))
            world.custom.pop("title", None)
        self._note_losses(source, source.path.name)
        self._add_layers(world, source, _Look())
        return world

    def _layers(self, owner: Fields, depth: int = 0) -> Iterator[Fields]:
        if depth > MAX_DEPTH - 2:
            raise too_deep(owner.path)
        for layer in owner.children("layers"):
            yield layer
            yield from self._layers(layer, depth + 1)

    def _read_blocks(self) -> None:
        source, total = self._source, 0
        size = source.whole("width", 1, 0, 1e12), source.whole("height", 1, 0, 1e12)
        if max(size) > LARGEST_WORLD and not source.flag("infinite"):
            raise too_large(source, size)
        for layer in self._layers(source):
            if layer.text("type").lower() == "tilelayer":
                self._blocks[id(layer.data)] = blocks = []
                for block in list(layer.children("chunks")) or (
                    [layer] if layer.data.get("data") or not source.flag("infinite") else []
                ):
                    blocks.append(
                        (
                            block.whole("x", 0, -1e9, 1e9),
                            block.whole("y", 0, -1e9, 1e9),
                            read_cells(block, layer, *size),
                        )
                    )
                    if (total := total + blocks[-1][2].size) > _MOST_CELLS:
                        raise too_large(source, size)

    def _bounds(self) -> tuple[int, int, int, int]:
        """An infinite map's declared size means nothing; it is as large as its tiles reach."""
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
        used = [int((cells & _ID_MASK).max(initial=0)) for blocks in self._blocks.values() for *_, cells in blocks]
        objects = (entry for layer in self._layers(self._source) for entry in layer.children("objects"))
        highest = max([1, *used, *(entry.whole("gid", 0, 0, 2**32) & _ID_MASK for entry in objects)])
        ends = [entry.whole("firstgid", 1, 1, 2**28) - 1 for entry in entries[1:]] + [highest]
        return [self._reader.read(entry, end) for entry, end in zip(entries, ends, strict=False)]

    def _node_id(self, key: object) -> str:
        return stable_id("object", self._source.path.name, key)

    def _properties(self, owner: Fields) -> dict[str, Any]:
        return read_properties(owner, self._node_id)

    def _note_losses(self, owner: Fields, name: str) -> None:
        for key, (harmless, message) in _LOST.items():
            if key in owner and owner.text(key) not in harmless:
                self._draft.note(self._source.path, tr(message, name=name))

    def _add_layers(self, parent: Node, owner: Fields, above: _Look) -> None:
        for layer in owner.children("layers"):
            self._count += 1
            look, kind = above.within(layer), layer.text("type").lower()
            node = (
                self._tile_layer(layer, look)
                if kind == "tilelayer"
                else self._image_layer(layer, look)
                if kind == "imagelayer"
                else Node()
            )
            node.id = stable_id("layer", self._source.path.name, self._count)
            node.name, node.custom = layer.text("name") or node.type_name, self._properties(layer)
            parent.add(node)
            if kind not in ("tilelayer", "imagelayer", "objectgroup", "group"):
                self._draft.note(
                    layer.path, tr("{name}: this kind of layer is unknown, and only its name is kept.", name=node.name)
                )
            self._note_losses(layer, node.name)
            objects = list(layer.children("objects"))
            if layer.text("draworder", "topdown") == "topdown":
                objects.sort(key=lambda entry: entry.number("y"))
            for entry in objects:
                self._note_losses(entry, node.name)
                node.add(self._marker(entry, look))
            self._add_layers(node, layer, look)

    def _tile_layer(self, layer: Fields, look: _Look) -> TileLayer:
        ids = np.zeros(self._extent[::-1], np.uint32)
        for x, y, cells in self._blocks[id(layer.data)]:
            left, top = max(x - self._left, 0), max(y - self._top, 0)
            place = ids[top : top + cells.shape[0], left : left + cells.shape[1]]
            place |= window(cells, left - x + self._left, top - y + self._top, place.shape[1], place.shape[0], 0)
        codes = self._codes(ids, layer)
        if not self._tilesets and ids.any():
            self._draft.note(layer.path, tr("The map has no tileset, so its tiles are flat colours."))
        order = self._source.text("renderorder")
        node = TileLayer(tilesets=tuple(t.reference for t in self._tilesets), offset=(look.x, look.y), **look.values())
        node.order = order if order in ORDERS else "right-down"
        width, height = self._cell
        if width == height:
            node.tiles = codes
        elif np.count_nonzero(codes) > _MOST_LOOSE:
            raise too_large(self._source, self._extent)
        else:
            node.loose = tuple(
                LooseTile(x * width, (y + 1) * height, int(codes[y, x])) for y, x in np.argwhere(codes).tolist()
            )
            self._draft.note(
                layer.path,
                tr("The map's cells are not square, so its tiles are placed loose, over a finer grid."),
            )
        return node

    def _codes(self, ids: Grid, layer: Fields) -> Grid:
        plain = (ids & _ID_MASK).astype(np.int32)
        firsts = np.array([tileset.first_id for tileset in self._tilesets] or [1], np.int32)
        index = np.maximum(firsts.searchsorted(plain, "right") - 1, 0)
        numbers = plain - firsts[index] + 1
        if ((plain != 0) & ((numbers < 1) | (numbers > NUMBER_MASK))).any():
            raise layer.error(tr("The layer uses a tile that is in none of the map's tilesets."))
        codes = (index.astype(np.uint32) << SET_SHIFT) | numbers.astype(np.uint32) | (ids >> 1 & ALL_FLIPS)
        return np.where(plain != 0, codes, 0).astype(np.uint32)

    def _corner(self, look: _Look) -> tuple[float, float]:
        return look.x - self._left * self._cell[0], look.y - self._top * self._cell[1]

    def _image_layer(self, layer: Fields, look: _Look) -> ImageLayer:
        node = ImageLayer(repeat_x=layer.flag("repeatx"), repeat_y=layer.flag("repeaty"), **look.values())
        x, y = self._corner(look)
        node.offset = x + layer.number("x"), y + layer.number("y")
        if layer.text("image"):
            expected = layer.whole("imagewidth", 64), layer.whole("imageheight", 64)
            node.image = art_path(
                self._pictures.bring(layer.path, layer.text("image"), expected, layer.text("transparentcolor"))[0]
            )
        return node

    def _template(self, entry: Fields) -> tuple[Fields, TiledTileset | None]:
        reference = entry.text("template")
        if reference not in self._templates:
            self._templates[reference] = Fields({}, entry.path), None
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

    def _marker(self, own: Fields, look: _Look) -> Marker:
        self._count += 1
        template, template_tileset = self._template(own)
        entry = Fields({**template.data, **own.data}, own.path, own.where)
        id = own.whole("id", 0, 0, 2**31)
        key = (
            id if id not in self._object_ids else -self._count
        )  # an old map has no ids, and a merged one may repeat them
        self._object_ids.add(id)
        marker = Marker(self._node_id(key), **look.within(entry).values())
        marker.kind, marker.custom = (
            entry.text("type") or entry.text("class"),
            self._properties(template) | self._properties(own),
        )
        marker.size = max(entry.number("width"), 0), max(entry.number("height"), 0)
        marker.rotation = math.fmod(entry.number("rotation"), 360)
        marker.shape = next((shape for shape in ("polygon", "polyline", "ellipse") if entry.flag(shape)), "rectangle")
        if marker.shape in ("polygon", "polyline"):
            marker.points, marker.size = (
                tuple((p.number("x"), p.number("y")) for p in entry.children(marker.shape)),
                (0, 0),
            )
        if "text" in entry:
            marker.custom = marker.custom | {"text": storable(entry.data["text"], entry.path)}
        dx, dy = marker.size[0] / 2, marker.size[1] / 2
        if gid := entry.whole("gid", 0, 0, 2**32):
            dx, dy = self._dress(
                marker, gid, self._tilesets if "gid" in own else list(filter(None, [template_tileset]))
            )
        angle, (left, top) = math.radians(marker.rotation), self._corner(look)
        x = left + entry.number("x") + dx * math.cos(angle) - dy * math.sin(angle)
        y = top + entry.number("y") + dx * math.sin(angle) + dy * math.cos(angle)
        marker.position, marker.name = (round(x, 4), round(y, 4)), entry.text("name")
        return marker

    def _dress(self, marker: Marker, gid: int, tilesets: list[TiledTileset]) -> tuple[float, float]:
        """Give a marker its tile. Returns the way from the object's origin to its centre."""
        source = next((t for t in reversed(tilesets) if t.first_id <= gid & _ID_MASK < t.first_id + NUMBER_MASK), None)
        if source is None:
            self._draft.note(
                self._source.path, tr("An object's tile is in none of the tilesets; it is kept with no picture.")
            )
            return marker.size[0] / 2, -marker.size[1] / 2
        number = (gid & _ID_MASK) - source.first_id + 1
        marker.tilesets, marker.tile = (source.reference,), number | gid >> 1 & ALL_FLIPS
        if tile := source.tiles.get(number):
            marker.kind, marker.custom = marker.kind or tile.kind, tile.custom | marker.custom
        natural = source.sizes.get(number, source.tileset.tile_size)
        width, height = marker.size = marker.size[0] or natural[0], marker.size[1] or natural[1]
        alignment = source.alignment if source.alignment not in ("", "unspecified") else "bottomleft"
        dx = width / 2 * (("left" in alignment) - ("right" in alignment))
        dy = height / 2 * (("top" in alignment) - ("bottom" in alignment))
        offset = source.tileset.offset
        return dx + offset[0] * width / natural[0], dy + offset[1] * height / natural[1]


def too_large(source: Fields, size: tuple[int, ...]) -> Exception:
    message = tr(
        "The map is {size} tiles, past the limit of {limit} a side or of {most} MB for all its layers.",
        size="×".join(map(str, size)),
        limit=LARGEST_WORLD,
        most=MAX_FILE_BYTES >> 20,
    )
    return source.error(message)
