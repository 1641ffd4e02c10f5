"""The forms of layers in Tiled."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import ImageLayer, Scenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.tiles.codes import SET_SHIFT, LooseTile
from ofrenda.scene.node import Node
from ofrenda.scene.storage import resolve
from ofrenda_editor.exchange.importing.draft import digest
from ofrenda_editor.kinds.world.exchange.property_setter import REFERRER
from ofrenda_editor.kinds.world.exchange.tmx.elements import add
from ofrenda_editor.kinds.world.exchange.tmx.form import ExportContext, Form, ImportContext, is_same, take_changed
from ofrenda_editor.kinds.world.exchange.tmx.returning_tiles import with_own_numbers

LOOK = ("visible", "opacity", "tint")


def look_attributes(opacity: float, tint: str) -> dict[str, object]:
    return {"opacity": None if opacity == 1 else float(opacity), "tintcolor": None if tint == "#ffffff" else tint}


def render_order(world: Node) -> str:
    """A map has one for all its layers."""
    return next((layer.order for layer in world.find_all(TileLayer)), TileLayer.order.default)


def depth_of(node: Scenery) -> dict[str, Any]:
    """Tiled has no depth, so that goes as a property."""
    return {"depth": node.depth} if node.is_stated("depth") else {}


def _add_layer(parent: Element, tag: str, layer: TileLayer | ImageLayer, opacity: float = 1, **more: object) -> Element:
    look = look_attributes(round(layer.opacity * opacity, 6), layer.tint)
    offset = {"offsetx": float(layer.offset[0]) or None, "offsety": float(layer.offset[1]) or None}
    return add(parent, tag, name=layer.name, visible=None if layer.visible else 0, **look, **offset, **more)


class ImageLayerForm(Form[ImageLayer]):
    """An image layer."""

    is_group = False
    read_as = ImageLayer

    def properties(self, node: ImageLayer) -> dict[str, Any]:
        return depth_of(node)

    def write(self, node: ImageLayer, parent: Element, out: ExportContext) -> Element:
        element = _add_layer(parent, "imagelayer", node, repeatx=node.repeat_x or None, repeaty=node.repeat_y or None)
        self.labelled(element, node, out)
        if node.image and (path := resolve(node.scene.path, node.image)):
            add(element, "image", source=(file := out.tilesets.project_picture(path)))
            out.original.digests[node.id] = digest(out.tilesets.files[file])
        return element

    def restore(self, node: ImageLayer, read: ImageLayer, back: ImportContext) -> None:
        take_changed(node, read, (*LOOK, "offset", "repeat_x", "repeat_y"))
        own, copy = (back.project.files.peek(resolve(REFERRER, layer.image) or "") for layer in (node, read))
        is_as_written = copy and digest(copy) == back.original.digests.get(node.id)
        if not (own and is_as_written and back.original.is_from(back.project)):
            node.image = read.image


class TileLayerForm(Form[TileLayer]):
    """A tile layer. Tiled has no loose tiles, so those follow it as tile objects."""

    is_group = False
    has_pieces = True
    read_as = TileLayer

    def properties(self, node: TileLayer) -> dict[str, Any]:
        return depth_of(node) | {"solid": node.solid}

    def write(self, node: TileLayer, parent: Element, out: ExportContext) -> Element:
        width, height = node.world.size
        element = self.labelled(_add_layer(parent, "layer", node, width=width, height=height), node, out)
        gids = out.tilesets.gids(node, node.tiles if node.tiles.size else np.zeros((height, width), np.uint32))
        rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
        add(element, "data", encoding="csv").text = f"\n{rows}\n"
        self._write_loose(node, parent, out)
        return element

    def _write_loose(self, layer: TileLayer, parent: Element, out: ExportContext) -> None:
        """Only a whole layer of objects has an opacity."""
        shapes = layer.shapes(out.project)
        for opacity, tiles in groupby(layer.loose, lambda tile: tile.opacity):
            out.label(group := _add_layer(parent, "objectgroup", layer, opacity, draworder="index"), "", {})
            for x, y, code, _ in tiles:
                box = shapes.box(code, x, y)
                out.last_id += 1
                size = {"width": float(box.right - box.left), "height": float(box.bottom - box.top)}
                gid = int(out.tilesets.gids(layer, np.array(code, np.uint32)))
                element = add(group, "object", id=out.last_id, type="Tile", gid=gid, x=float(x), y=float(y), **size)
                out.label(element, layer.id, depth_of(layer))

    def restore(self, node: TileLayer, read: TileLayer, back: ImportContext) -> None:
        read.loose += tuple(self._loose_tile(piece, node, read, back) for piece in back.pieces.pop(node.id, []))
        back.tiles.recount(read, node.tilesets)
        if not read.tilesets:
            read.tiles = with_own_numbers(read.tiles, node.tiles)
            codes = with_own_numbers(*(np.array([tile.code for tile in each.loose]) for each in (read, node))).tolist()
            read.loose = tuple(tile._replace(code=code) for tile, code in zip(read.loose, codes, strict=True))
        node.tilesets, node.tiles = read.tilesets, read.tiles
        if not is_same(
            tuple(tile._replace(opacity=tile.opacity if node.opacity else 1.0) for tile in node.loose), read.loose
        ):
            node.loose = read.loose
        take_changed(node, read, (*LOOK, "offset", *(["order"] if back.is_order_changed else [])))

    def _loose_tile(self, piece: Marker, node: TileLayer, read: TileLayer, back: ImportContext) -> LooseTile:
        (reference,), (x, y), (width, height) = piece.tilesets, piece.position, piece.size
        (left, top), natural = back.tiles.by_reference[reference].tileset.offset, back.tiles.natural_size(piece)
        return LooseTile(
            round(x - width / 2 - left * width / natural[0] - node.offset[0], 4),
            round(y + height / 2 - top * height / natural[1] - node.offset[1], 4),
            piece.tile | read.tilesets.index(reference) << SET_SHIFT,
            min(round(piece.opacity / node.opacity, 4), 1.0) if node.opacity else 1.0,
        )
