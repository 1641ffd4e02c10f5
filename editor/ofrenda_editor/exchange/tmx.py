"""A world as a Tiled map, with its pictures in a folder beside it."""

import io
import math
import posixpath
from collections.abc import Callable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from PIL import Image

from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import resolve
from ofrenda.world.base import Thing
from ofrenda.world.nodes import World
from ofrenda.world.scenery import ImageLayer, Marker, Scenery, Tiled, TileLayer
from ofrenda.world.tiles import FLIPS, GREYBOX, NUMBER_MASK, PICTURE_MASK, SET_SHIFT
from ofrenda.world.tilesets import OpenTileset
from ofrenda_editor.exchange.importing.pictures import swatches, to_png

BuiltinSheet = Callable[[str, int, int, int], bytes]
"""(its path, columns, rows, the side of a tile) → a PNG. Drawing one needs Qt."""

_ALL_FLIPS = sum(FLIPS.values())


def _element(parent: Element, tag: str, /, **attributes: object) -> Element:
    def spell(value: object) -> str:
        return (
            repr(value).removesuffix(".0")
            if isinstance(value, float)
            else str(int(value) if isinstance(value, bool) else value)
        )

    # XML cannot hold most control characters at all.
    clean = {
        key: "".join(c for c in spell(v) if c >= " " or c in "\n\t") for key, v in attributes.items() if v is not None
    }
    return SubElement(parent, tag, clean)


class TmxWriter:
    def __init__(self, world: World, project: Project, stem: str, builtin_sheet: BuiltinSheet) -> None:
        self._world, self._project, self._stem, self._builtin_sheet = world, project, stem, builtin_sheet
        self._files: dict[str, bytes] = {}
        self._first_ids: dict[str, int] = {}
        self._next_id = 1
        self._object_ids = {node.id: number for number, node in enumerate(world.find_all(Thing), 1)}
        self._loose_ids = len(self._object_ids)

    def files(self) -> dict[str, bytes]:
        """By their paths from the map's folder; the map comes last."""
        world, side = self._world, self._world.tile_size
        order = next((layer.order for layer in world.find_all(TileLayer)), "right-down")
        size = {"width": world.size[0], "height": world.size[1], "tilewidth": side, "tileheight": side}
        root = _element(
            Element(""), "map", version="1.8", orientation="orthogonal", renderorder=order, **size, infinite=0
        )
        self._properties(root, world.custom | ({"title": world.title} if world.title else {}))
        self._tilesets(root)
        self._children(root, world)
        root.set("nextobjectid", str(self._loose_ids + 1))
        indent(root, " ")
        return self._files | {f"{self._stem}.tmx": tostring(root, "UTF-8", xml_declaration=True) + b"\n"}

    def _picture(self, name: str, data: bytes) -> str:
        paths = (f"{self._stem}_images/{'_' * n}{posixpath.basename(name)}" for n in range(len(self._files) + 1))
        path = next(path for path in paths if self._files.get(path, data) == data)
        self._files[path] = data
        return path

    def _tilesets(self, root: Element) -> None:
        nodes = self._world.find_all(Tiled)
        for node in nodes:
            for reference, opened in zip(node.tilesets, node.shapes(self._project).tilesets, strict=True):
                if opened and reference not in self._first_ids:
                    self._tileset(root, reference, opened)
        if any(
            (isinstance(node, TileLayer) and not node.tilesets)
            or (isinstance(node, Marker) and node.tile and not node.tilesets)
            for node in nodes
        ):
            side = self._world.tile_size
            tileset = self._begin(root, "", "greybox", (side, side), len(GREYBOX), len(GREYBOX))
            _element(tileset, "image", source=self._picture("greybox.png", to_png(swatches(GREYBOX, side))))

    def _begin(
        self, root: Element, reference: str, name: str, tile: tuple[int, int], count: int, columns: int
    ) -> Element:
        self._first_ids[reference] = first = self._next_id
        self._next_id += count
        return _element(
            root,
            "tileset",
            firstgid=first,
            name=name,
            tilewidth=tile[0],
            tileheight=tile[1],
            tilecount=count,
            columns=columns,
        )

    def _tileset(self, root: Element, reference: str, opened: OpenTileset) -> None:
        tileset, side = opened.tileset, self._world.tile_size
        name = posixpath.basename(reference).removeprefix(BUILTIN).partition(".")[0]
        # Tiled before 1.9 cannot scale tiles to the cell, so those pictures are scaled here.
        rescaled = tileset.fit and (tileset.tile_size != (side, side) or opened.image.startswith(BUILTIN))
        as_sheet = bool(opened.image) and not opened.own_pictures and (not rescaled or opened.image.startswith(BUILTIN))
        tile = (side, side) if tileset.fit else tileset.tile_size
        element = self._begin(root, reference, name, tile, max(opened.numbers()), tileset.size[0] if as_sheet else 0)
        if not tileset.fit and any(tileset.offset):
            _element(element, "tileoffset", x=round(tileset.offset[0]), y=round(tileset.offset[1]))
        self._properties(element, tileset.custom)
        if as_sheet:
            element.attrib |= {"margin": str(tileset.margin), "spacing": str(tileset.spacing)}
            builtin = opened.image.startswith(BUILTIN)
            data = (
                self._builtin_sheet(opened.image, *tileset.size, side)
                if builtin
                else self._project.files.read(opened.image)
            )
            _element(element, "image", source=self._picture(f"{name}.png" if builtin else opened.image, data))
        solid = set(tileset.solid)
        for number in sorted({*opened.tiles, *solid}) if as_sheet else opened.numbers():
            self._tile(
                _element(element, "tile", id=number - 1), opened, number, None if as_sheet else name, number in solid
            )
        for terrain in tileset.tiled.get("wangsets", ()):
            self._terrain(
                element.find("wangsets") if element.find("wangsets") is not None else _element(element, "wangsets"),
                terrain,
            )

    def _tile(
        self, element: Element, opened: OpenTileset, number: int, own_picture: str | None, is_solid: bool
    ) -> None:
        tile, picture, side = opened.tiles.get(number), opened.picture(number), self._world.tile_size
        if tile:
            element.attrib |= {"type": tile.kind} if tile.kind else {}
            self._properties(element, tile.custom)
        if own_picture and picture:
            path, (left, top, width, height) = picture
            sheet = self._project.remember(
                (Image, path), lambda: Image.open(io.BytesIO(self._project.files.read(path))).convert("RGBA")
            )
            cut = sheet.crop((left, top, left + width, top + height))
            cut = cut.resize((side, side), Image.Resampling.NEAREST) if opened.tileset.fit else cut
            _element(
                element,
                "image",
                source=self._picture(f"{own_picture}_{number}.png", to_png(cut)),
                width=cut.width,
                height=cut.height,
            )
        if is_solid:
            group = _element(element, "objectgroup", draworder="index")
            for shape in (tile.tiled.get("shapes") if tile else None) or [
                {"x": 0, "y": 0, "width": side, "height": side}
            ]:
                outline = _element(
                    group, "object", **{key: shape.get(key) for key in ("x", "y", "width", "height", "rotation")}
                )
                for kind in (kind for kind in ("ellipse", "point", "polygon", "polyline") if shape.get(kind)):
                    points = " ".join(f"{p['x']},{p['y']}" for p in shape[kind]) if kind.startswith("poly") else None
                    _element(outline, kind, points=points)
        if tile and tile.frames:
            animation = _element(element, "animation")
            for frame, duration in zip(tile.frames, tile.durations, strict=True):
                _element(animation, "frame", tileid=frame - 1, duration=duration)

    @staticmethod
    def _terrain(parent: Element | None, terrain: Mapping[str, Any]) -> None:
        assert parent is not None
        element = _element(parent, "wangset", **{key: terrain.get(key) for key in ("name", "type", "tile")})
        for color in terrain.get("colors", ()):
            _element(element, "wangcolor", **{key: color.get(key) for key in ("name", "color", "tile", "probability")})
        for tile in terrain.get("wangtiles", ()):
            id = tile.get("wangid")
            _element(
                element,
                "wangtile",
                tileid=tile.get("tileid"),
                wangid=",".join(map(str, id)) if isinstance(id, list) else id,
            )

    def _properties(self, parent: Element, values: Mapping[str, Any]) -> None:
        holder = _element(parent, "properties") if values else parent
        for name, value in values.items():
            if isinstance(value, dict) and value.keys() == {"node"}:
                _element(holder, "property", name=name, type="object", value=self._object_ids.get(value["node"], 0))
            elif isinstance(value, dict | list | tuple):
                members = value if isinstance(value, dict) else {str(n): item for n, item in enumerate(value)}
                self._properties(_element(holder, "property", name=name, type="class"), members)
            else:
                kind = {bool: "bool", int: "int", float: "float"}.get(type(value))
                _element(
                    holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value
                )

    def _gids(self, node: Tiled, codes: Any) -> Any:
        firsts = np.array([self._first_ids[reference] for reference in node.tilesets or ("",)], np.uint32)
        numbers = codes & NUMBER_MASK if node.tilesets else ((codes & NUMBER_MASK) - 1) % len(GREYBOX) + 1
        index = np.minimum((codes & PICTURE_MASK) >> SET_SHIFT, len(firsts) - 1)
        return np.where(codes != 0, firsts[index] + numbers - 1 | (codes & _ALL_FLIPS) << 1, 0)

    def _layer(self, parent: Element, tag: str, node: Node, **more: object) -> Element:
        if isinstance(node, Scenery):
            more |= {
                "visible": None if node.visible else 0,
                "opacity": float(node.opacity),
                "tintcolor": None if node.tint == "#ffffff" else node.tint,
            }
        if isinstance(node, TileLayer | ImageLayer) and any(node.offset):
            more |= {"offsetx": node.offset[0], "offsety": node.offset[1]}
        return _element(parent, tag, name=node.name, **more)

    def _children(self, parent: Element, owner: Node) -> None:
        """Things that follow each other share an object layer, so the order of drawing is kept."""
        objects: Element | None = None
        for node in owner.children:
            if isinstance(node, Thing):
                objects = (
                    _element(parent, "objectgroup", name="Objects", draworder="index") if objects is None else objects
                )
                self._object(objects, node)
            else:
                objects = None
                self._branch(parent, node)
            if isinstance(node, Scenery | Thing):
                self._children(parent, node)

    def _branch(self, parent: Element, node: Node) -> None:
        if isinstance(node, TileLayer):
            self._tile_layer(parent, node)
        elif isinstance(node, ImageLayer):
            element = self._layer(
                parent, "imagelayer", node, repeatx=node.repeat_x or None, repeaty=node.repeat_y or None
            )
            self._properties(element, node.custom)
            if node.image and (path := resolve(node.scene.path, node.image)):
                _element(element, "image", source=self._picture(path, self._project.files.read(path)))
        elif all(isinstance(child, Thing) and not child.children for child in node.children):
            element = self._layer(parent, "objectgroup", node, draworder="index")
            self._properties(element, node.custom)
            for thing in node.find_all(Thing):
                self._object(element, thing)
        else:
            element = self._layer(parent, "group", node)
            self._properties(element, node.custom)
            self._children(element, node)

    def _tile_layer(self, parent: Element, layer: TileLayer) -> None:
        width, height = self._world.size
        element = self._layer(parent, "layer", layer, width=width, height=height)
        self._properties(element, layer.custom | {"solid": layer.solid})
        gids = self._gids(layer, layer.tiles if layer.tiles.size else np.zeros((height, width), np.uint32))
        _element(element, "data", encoding="csv").text = (
            "\n" + ",\n".join(",".join(map(str, row)) for row in gids.tolist()) + "\n"
        )
        # Tiled has no loose tiles, so they become objects; and only a whole layer of those has an opacity.
        shapes, group, group_opacity = layer.shapes(self._project), element, None
        for x, y, code, opacity in layer.loose:
            if opacity != group_opacity:
                group, group_opacity = self._layer(parent, "objectgroup", layer, draworder="index"), opacity
                group.set("opacity", f"{layer.opacity * opacity:g}")
            box = shapes.box(code, x, y)
            self._loose_ids += 1
            gid = int(self._gids(layer, np.array(code, np.uint32)))
            _element(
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

    def _object(self, parent: Element, thing: Thing) -> None:
        x, y = thing.origin
        if not isinstance(thing, Marker):
            box = thing.box
            size = {"width": float(box.right - box.left), "height": float(box.bottom - box.top)}
            element = _element(
                parent,
                "object",
                id=self._object_ids[thing.id],
                name=thing.name,
                type=thing.type_name,
                x=float(box.left),
                y=float(box.top),
                **size,
            )
            own = {key: getattr(thing, key) for key in thing.properties if key not in ("position", "size", "custom")}
            self._properties(
                element, thing.custom | {key: ", ".join(v) if isinstance(v, tuple) else v for key, v in own.items()}
            )
            return
        width, height = thing.size
        dx, dy, gid = -width / 2, -height / 2, None
        if thing.tile:
            natural = thing.shapes(self._project).box(thing.tile, 0, 0)
            own_width, own_height = natural.right - natural.left, natural.bottom - natural.top
            width, height = thing.size if any(thing.size) else (own_width, own_height)
            dx, dy = -width / 2 - natural.left * width / own_width, height / 2 - natural.bottom * height / own_height
            gid = int(self._gids(thing, np.array(thing.tile, np.uint32)))
        cos, sin = math.cos(math.radians(thing.rotation)), math.sin(math.radians(thing.rotation))
        place = {
            "x": round(x + dx * cos - dy * sin, 4),
            "y": round(y + dx * sin + dy * cos, 4),
            "width": float(width),
            "height": float(height),
        }
        look = {"rotation": float(thing.rotation) or None, "visible": None if thing.visible else 0}
        element = _element(
            parent,
            "object",
            id=self._object_ids[thing.id],
            name=thing.name,
            type=thing.kind or None,
            gid=gid,
            **place,
            **look,
        )
        if thing.tile and (thing.opacity != 1 or thing.tint != "#ffffff"):
            parent.attrib |= {"opacity": f"{thing.opacity:g}", "tintcolor": thing.tint}
        self._properties(element, thing.custom)
        if thing.shape != "rectangle":
            _element(element, thing.shape, points=" ".join(f"{px},{py}" for px, py in thing.points) or None)
