"""The forms of objects in Tiled."""

import math
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.model.outlines import rotated
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.base.placed import Area
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.scene.node import Placed
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.exchange.tmx.elements import add, clean
from ofrenda_editor.kinds.world.exchange.tmx.form import ExportContext, Form, ImportContext, is_same, take_changed
from ofrenda_editor.kinds.world.exchange.tmx.layer_forms import LOOK, depth_of
from ofrenda_editor.kinds.world.exchange.tmx.returning_tiles import with_own_numbers


def _move(node: Placed, at: Vector, to: Vector) -> None:
    if not is_same(at, to):
        node.position = round(node.position[0] + to[0] - at[0], 4), round(node.position[1] + to[1] - at[1], 4)


def _flat(value: object) -> object:
    """Tiled has no lists, so one of ids becomes a text."""
    return ", ".join(value) if isinstance(value, list) and all(isinstance(v, str) for v in value) else value


def _size_of(node: WorldObject) -> Vector:
    box = node.box
    return float(box.right - box.left), float(box.bottom - box.top)


class ObjectForm(Form[WorldObject]):
    """A rectangle whose class is the node's type, with all its properties."""

    is_object = True
    is_group = False
    read_as = Marker

    def properties(self, node: WorldObject) -> dict[str, Any]:
        keys = [key for key in node.properties if key not in (*Placed.properties, "size") and getattr(node, key) != ()]
        return {key: _flat(node.properties[key].write(getattr(node, key))) for key in keys}

    def write(self, node: WorldObject, parent: Element, out: ExportContext) -> Element:
        (width, height), box = _size_of(node), node.box
        place = {"x": float(box.left), "y": float(box.top), "width": width, "height": height}
        element = add(parent, "object", id=out.object_ids[node.id], name=node.name, type=node.type_name, **place)
        return self.labelled(element, node, out)

    def fits(self, node: WorldObject, read: Any) -> bool:
        return super().fits(node, read) and read.kind.lower() == node.type_name.lower()

    def restore(self, node: WorldObject, read: Marker, back: ImportContext) -> None:
        if read.rotation or read.points or not is_same(_size_of(node), read.size):
            self.reshape(node, read, back)
        _move(node, node.box.centre, read.position)

    def reshape(self, node: WorldObject, read: Marker, back: ImportContext) -> None:
        message = tr("{name}: a {type} cannot have the shape that it was given.", name=node.name, type=node.type_name)
        back.draft.note(back.source, message)


class AreaForm(ObjectForm):
    """An object that can be resized."""

    def reshape(self, node: WorldObject, read: Marker, back: ImportContext) -> None:
        node.put("size", tuple(min(round(side), Area.size.high) for side in read.size))
        if read.rotation or read.points:
            super().reshape(node, read, back)


class _Outline(NamedTuple):
    """As much of a marker's shape as Tiled holds."""

    shape: str
    size: Vector
    points: tuple[Vector, ...] = ()


def _outline_of(marker: Marker, project: Project) -> _Outline:
    if marker.tile and not any(marker.size):
        box = marker.shapes(project).box(marker.tile, 0, 0)
        return _Outline("rectangle", (float(box.right - box.left), float(box.bottom - box.top)))
    if marker.shape in ("polygon", "polyline") and marker.points and not marker.tile:
        return _Outline(marker.shape, (0.0, 0.0), marker.points)
    shape = "ellipse" if marker.shape == "ellipse" and not marker.tile else "rectangle"
    return _Outline(shape, (float(max(marker.size[0], 0)), float(max(marker.size[1], 0))))


class MarkerForm(Form[Marker]):
    """An object of any shape, or a tile object."""

    is_object = True
    is_group = False
    read_as = Marker

    def look(self, node: Marker) -> tuple[float, str]:
        return node.opacity, node.tint

    def properties(self, node: Marker) -> dict[str, Any]:
        return depth_of(node) | ({"solid": True} if node.solid else {})

    def write(self, node: Marker, parent: Element, out: ExportContext) -> Element:
        shape, (width, height), points = _outline_of(node, out.project)
        to_origin, gid = (-width / 2, -height / 2), None
        if node.tile:
            box = node.shapes(out.project).box(node.tile, 0, 0)
            across, down = width / (box.right - box.left), height / (box.bottom - box.top)
            to_origin = -width / 2 - box.left * across, height / 2 - box.bottom * down
            gid = int(out.tilesets.gids(node, np.array(node.tile, np.uint32)))
        (x, y), (dx, dy) = node.origin, rotated(to_origin, node.rotation)
        place = {"x": round(x + dx, 4), "y": round(y + dy, 4), "width": width, "height": height}
        look = {"rotation": float(node.rotation) or None, "visible": None if node.visible else 0}
        names = {"id": out.object_ids[node.id], "name": node.name, "type": node.kind or None}
        element = self.labelled(add(parent, "object", **names, gid=gid, **place, **look), node, out)
        if shape != "rectangle":
            add(element, shape, points=" ".join(f"{px},{py}" for px, py in points) or None)
        return element

    def restore(self, node: Marker, read: Marker, back: ImportContext) -> None:
        back.tiles.recount(read, node.tilesets)
        if not read.tilesets:
            read.tile = int(with_own_numbers(np.array(read.tile), np.array(node.tile)))
        node.tilesets, node.tile = read.tilesets, read.tile
        if not is_same(_outline_of(node, back.project), _Outline(read.shape, read.size, read.points)):
            node.shape, node.size, node.points = read.shape, read.size, read.points
        if not is_same(math.fmod(node.rotation, 360), read.rotation):
            node.rotation = read.rotation
        if read.kind != clean(node.kind):
            node.kind = read.kind
        take_changed(node, read, LOOK)
        _move(node, node.origin, read.position)
