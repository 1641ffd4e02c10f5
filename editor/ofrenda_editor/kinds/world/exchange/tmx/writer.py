"""A world's layers and objects, as Tiled's layers and objects."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, indent, tostring

import numpy as np

from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.scenery import ImageLayer, Scenery
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.node import Node, Placed
from ofrenda.scene.project import Project
from ofrenda.scene.storage import resolve
from ofrenda_editor.exchange_formats import Rasterise
from ofrenda_editor.kinds.world.exchange.baking import baked_world
from ofrenda_editor.kinds.world.exchange.tmx.elements import add, add_properties
from ofrenda_editor.kinds.world.exchange.tmx.tilesets import TilesetWriter


def _flat(value: object) -> object:
    """Tiled has no lists, so one of ids becomes a text."""
    return ", ".join(value) if isinstance(value, list) and all(isinstance(v, str) for v in value) else value


def write_tmx(world: World, project: Project, file: Path, rasterise: Rasterise) -> dict[str, bytes]:
    return TmxWriter(baked_world(world, project), project, file.stem, rasterise).files()


class TmxWriter:
    """Writes a world as a Tiled map."""

    def __init__(self, world: World, project: Project, stem: str, rasterise: Rasterise) -> None:
        self._world = world
        self._project = project
        self._stem = stem
        self._tilesets = TilesetWriter(world, project, stem, rasterise)
        self._object_ids = {node.id: number for number, node in enumerate(world.find_all(WorldObject), 1)}
        self._loose_ids = len(self._object_ids)

    def files(self) -> dict[str, bytes]:
        """By their paths from the map's folder; the map comes last."""
        world = self._world
        side = self._world.tile_size
        order = next((layer.order for layer in world.find_all(TileLayer)), "right-down")
        size = {"width": world.size[0], "height": world.size[1], "tilewidth": side, "tileheight": side}
        root = add(Element(""), "map", version="1.8", orientation="orthogonal", renderorder=order, **size, infinite=0)
        self._properties(root, world.custom | ({"title": world.title} if world.title else {}))
        self._tilesets.write(root)
        self._children(root, world)
        root.set("nextobjectid", str(self._loose_ids + 1))
        indent(root, " ")
        return self._tilesets.files | {f"{self._stem}.tmx": tostring(root, "UTF-8", xml_declaration=True) + b"\n"}

    def _layer(self, parent: Element, tag: str, node: Node, **more: object) -> Element:
        if isinstance(node, Scenery):
            more |= {
                "visible": None if node.visible else 0,
                "opacity": float(node.opacity),
                "tintcolor": None if node.tint == "#ffffff" else node.tint,
            }
        if isinstance(node, TileLayer | ImageLayer) and any(node.offset):
            more |= {"offsetx": node.offset[0], "offsety": node.offset[1]}
        return add(parent, tag, name=node.name, **more)

    def _children(self, parent: Element, owner: Node) -> None:
        """Objects that follow each other share an object layer, so the order of drawing is kept."""
        objects: Element | None = None
        for node in owner.children:
            if isinstance(node, WorldObject):
                objects = add(parent, "objectgroup", name="Objects", draworder="index") if objects is None else objects
                self._object(objects, node)
            else:
                objects = None
                self._branch(parent, node)
            if isinstance(node, Scenery | WorldObject):
                self._children(parent, node)

    def _branch(self, parent: Element, node: Node) -> None:
        if isinstance(node, TileLayer):
            self._tile_layer(parent, node)
        elif isinstance(node, ImageLayer):
            element = self._layer(
                parent, "imagelayer", node, repeatx=node.repeat_x or None, repeaty=node.repeat_y or None
            )
            self._properties(element, _custom(node))
            if node.image and (path := resolve(node.scene.path, node.image)):
                add(element, "image", source=self._tilesets.project_picture(path))
        elif all(isinstance(child, WorldObject) and not child.children for child in node.children):
            element = self._layer(parent, "objectgroup", node, draworder="index")
            self._properties(element, _custom(node))
            for child in node.find_all(WorldObject):
                self._object(element, child)
        else:
            element = self._layer(parent, "group", node)
            self._properties(element, _custom(node))
            self._children(element, node)

    def _tile_layer(self, parent: Element, layer: TileLayer) -> None:
        width, height = self._world.size
        element = self._layer(parent, "layer", layer, width=width, height=height)
        self._properties(element, _custom(layer) | {"solid": layer.solid})
        own = layer.local_values()
        gids = self._tilesets.gids(layer, own["tiles"] if layer.tiles.size else np.zeros((height, width), np.uint32))
        add(element, "data", encoding="csv").text = (
            "\n" + ",\n".join(",".join(map(str, row)) for row in gids.tolist()) + "\n"
        )
        # Tiled has no loose tiles, so they become objects; and only a whole layer of those has an opacity.
        shapes = layer.shapes(self._project)
        group = element
        group_opacity = None
        for x, y, code, opacity in own["loose"]:
            if opacity != group_opacity:
                group = self._layer(parent, "objectgroup", layer, draworder="index")
                group_opacity = opacity
                group.set("opacity", f"{layer.opacity * opacity:g}")
            box = shapes.box(code, x, y)
            self._loose_ids += 1
            gid = int(self._tilesets.gids(layer, np.array(code, np.uint32)))
            tile = add(
                group,
                "object",
                id=self._loose_ids,
                type="Tile",
                gid=gid,
                x=float(x),
                y=float(y),
                width=float(box.right - box.left),
                height=float(box.bottom - box.top),
            )
            self._properties(tile, _depth(layer))

    def _object(self, parent: Element, node: WorldObject) -> None:
        x, y = node.origin
        if not isinstance(node, Marker):
            box = node.box
            size = {"width": float(box.right - box.left), "height": float(box.bottom - box.top)}
            element = add(
                parent,
                "object",
                id=self._object_ids[node.id],
                name=node.name,
                type=node.type_name,
                x=float(box.left),
                y=float(box.top),
                **size,
            )
            keys = [
                key for key in node.properties if key not in (*Placed.properties, "size") and getattr(node, key) != ()
            ]
            own = {key: _flat(node.properties[key].write(getattr(node, key))) for key in keys}
            self._properties(element, node.custom | own)
            return
        width, height = node.size
        dx = -width / 2
        dy = -height / 2
        gid = None
        if node.tile:
            natural = node.shapes(self._project).box(node.tile, 0, 0)
            own_width = natural.right - natural.left
            own_height = natural.bottom - natural.top
            width, height = node.size if any(node.size) else (own_width, own_height)
            dx, dy = -width / 2 - natural.left * width / own_width, height / 2 - natural.bottom * height / own_height
            gid = int(self._tilesets.gids(node, np.array(node.tile, np.uint32)))
        cos, sin = math.cos(math.radians(node.rotation)), math.sin(math.radians(node.rotation))
        place = {
            "x": round(x + dx * cos - dy * sin, 4),
            "y": round(y + dx * sin + dy * cos, 4),
            "width": float(width),
            "height": float(height),
        }
        look = {"rotation": float(node.rotation) or None, "visible": None if node.visible else 0}
        element = add(
            parent,
            "object",
            id=self._object_ids[node.id],
            name=node.name,
            type=node.kind or None,
            gid=gid,
            **place,
            **look,
        )
        if node.tile and (node.opacity != 1 or node.tint != "#ffffff"):
            parent.attrib |= {"opacity": f"{node.opacity:g}", "tintcolor": node.tint}
        self._properties(element, _custom(node))
        if node.shape != "rectangle":
            add(element, node.shape, points=" ".join(f"{px},{py}" for px, py in node.points) or None)

    def _properties(self, parent: Element, values: Mapping[str, Any]) -> None:
        add_properties(parent, values, self._object_ids)


def _custom(node: Node) -> dict[str, Any]:
    return node.custom | _depth(node)


def _depth(node: Node) -> dict[str, Any]:
    """Tiled has no depth, so that goes as a property, which an import takes back."""
    return {"depth": node.depth} if isinstance(node, Scenery) and node.depth != "below" else {}
