"""A world's tilesets and pictures, as Tiled wants them."""

import io
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from ofrenda.kinds.world.nodes.scenery import TileScenery
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.tiles.codes import ALL_FLIPS, GREYBOX, NUMBER_MASK, PICTURE_MASK, SET_SHIFT
from ofrenda.kinds.world.tiles.tilesets import OpenTileset, Tile
from ofrenda.scene.file_names import folded, portable_name
from ofrenda.scene.images import image_size, is_drawing
from ofrenda.scene.project import Project
from ofrenda.scene.references import BUILTIN
from ofrenda.scene.storage import rebased
from ofrenda.theme.library import builtin_svg
from ofrenda_editor.exchange_formats import Rasterise
from ofrenda_editor.kinds.world.exchange.pictures import swatches, to_png
from ofrenda_editor.kinds.world.exchange.tiled.collision import kept_shapes, rectangles_of
from ofrenda_editor.kinds.world.exchange.tiled.files import from_xml
from ofrenda_editor.kinds.world.exchange.tiled.properties import LABEL
from ofrenda_editor.kinds.world.exchange.tiled.wang import wang_set_of
from ofrenda_editor.kinds.world.exchange.tmx.elements import add, add_properties
from ofrenda_editor.kinds.world.exchange.tmx.original import GREYBOX_LABEL, tileset_digest


class TilesetWriter:
    """Writes a world's tilesets into a TMX map, and gathers their pictures."""

    def __init__(self, world: World, project: Project, stem: str, rasterise: Rasterise) -> None:
        self._world = world
        self._project = project
        self._stem = stem
        self._rasterise = rasterise
        self.files: dict[str, bytes] = {}
        self._first_ids: dict[str, int] = {}
        self._next_id = 1

    def picture(self, name: str, data: bytes) -> str:
        taken = {folded(path): (path, stored) for path, stored in self.files.items()}
        name = portable_name(posixpath.basename(name))
        paths = (f"{self._stem}_images/{'_' * n}{name}" for n in range(len(self.files) + 1))
        path = next(path for path in paths if taken.get(folded(path), (path, data)) == (path, data))
        self.files[path] = data
        return path

    def project_picture(self, path: str) -> str:
        return self.picture(posixpath.splitext(path)[0] + ".png", self._png(path))

    def _png(self, path: str) -> bytes:
        data = self._project.files.read(path)
        return self._rasterise(data, *image_size(path, self._project)) if is_drawing(path) else data

    def write(self, root: Element) -> dict[str, str]:
        """Returns the digest of each tileset, by its label."""
        nodes = self._world.find_all(TileScenery)
        written = {}
        for node in nodes:
            for reference, opened in zip(node.tilesets, node.shapes(self._project).tilesets, strict=True):
                if opened and reference not in self._first_ids:
                    label = rebased(reference, self._world.scene.path, "")
                    written[label] = self._tileset(root, reference, opened, label)
        if any(not node.tilesets and node.shows_tiles for node in nodes):
            side = self._world.tile_size
            written[GREYBOX_LABEL] = element = self._begin(
                root, "", "greybox", (side, side), len(GREYBOX), len(GREYBOX)
            )
            add_properties(element, {LABEL: GREYBOX_LABEL}, {})
            add(element, "image", source=self.picture("greybox.png", to_png(swatches(GREYBOX, side))))
        return {label: tileset_digest(from_xml(element, Path(label))) for label, element in written.items()}

    def _begin(
        self, root: Element, reference: str, name: str, tile: tuple[int, int], count: int, columns: int
    ) -> Element:
        self._first_ids[reference] = first = self._next_id
        self._next_id += count
        return add(
            root,
            "tileset",
            firstgid=first,
            name=name,
            tilewidth=tile[0],
            tileheight=tile[1],
            tilecount=count,
            columns=columns,
        )

    def _tileset(self, root: Element, reference: str, opened: OpenTileset, label: str) -> Element:
        tileset = opened.tileset
        side = self._world.tile_size
        name = posixpath.basename(reference).removeprefix(BUILTIN).partition(".")[0]
        # Tiled before 1.9 cannot scale tiles to the cell, so those pictures are scaled here.
        rescaled = tileset.fit and (tileset.tile_size != (side, side) or opened.image.startswith(BUILTIN))
        as_sheet = bool(opened.image) and not opened.own_pictures and (not rescaled or opened.image.startswith(BUILTIN))
        tile = (side, side) if tileset.fit else tileset.tile_size
        element = self._begin(root, reference, name, tile, max(opened.numbers()), tileset.size[0] if as_sheet else 0)
        if not tileset.fit and any(tileset.offset):
            add(element, "tileoffset", x=round(tileset.offset[0]), y=round(tileset.offset[1]))
        add_properties(element, tileset.custom | {LABEL: label}, {})
        if as_sheet:
            element.attrib |= {"margin": str(tileset.margin), "spacing": str(tileset.spacing)}
            if opened.image.startswith(BUILTIN):
                drawing = builtin_svg(f"tiles/{name}")
                source = self.picture(f"{name}.png", self._rasterise(drawing, *(n * side for n in tileset.size)))
            else:
                source = self.project_picture(opened.image)
            add(element, "image", source=source)
        solid = set(tileset.solid)
        numbers = sorted({*opened.tiles, *solid}) if as_sheet else opened.numbers()
        for number in numbers:
            self._tile(add(element, "tile", id=number - 1), opened, number, None if as_sheet else name, number in solid)
        terrains = tileset.tiled.get("wangsets")
        if not terrains and opened.terrains():
            terrains = [wang_set_of(opened)]
        if terrains:
            holder = add(element, "wangsets")
            for terrain in terrains:
                self._terrain(holder, terrain)
        return element

    def _tile(
        self, element: Element, opened: OpenTileset, number: int, own_picture: str | None, is_solid: bool
    ) -> None:
        tile = opened.tiles.get(number)
        picture = opened.picture(number)
        side = self._world.tile_size
        if tile:
            element.attrib |= {"type": tile.kind} if tile.kind else {}
            add_properties(element, tile.custom | ({"foot": tile.foot} if tile.foot else {}), {})
        if own_picture and picture:
            path, (left, top, width, height) = picture
            sheet = self._project.remember(
                (Image, path), lambda: Image.open(io.BytesIO(self._png(path))).convert("RGBA")
            )
            cut = sheet.crop((left, top, left + width, top + height))
            cut = cut.resize((side, side), Image.Resampling.NEAREST) if opened.tileset.fit else cut
            add(
                element,
                "image",
                source=self.picture(f"{own_picture}_{number}.png", to_png(cut)),
                width=cut.width,
                height=cut.height,
            )
        if picture and (is_solid or opened.collision(number)):
            group = add(element, "objectgroup", draworder="index")
            for shape in self._collision(opened, number, picture[1][2:]):
                outline = add(
                    group, "object", **{key: shape.get(key) for key in ("x", "y", "width", "height", "rotation")}
                )
                for kind in (
                    kind for kind in ("ellipse", "capsule", "point", "polygon", "polyline") if shape.get(kind)
                ):
                    points = " ".join(f"{p['x']},{p['y']}" for p in shape[kind]) if kind.startswith("poly") else None
                    add(outline, kind, points=points)
        if tile and tile.frames:
            animation = add(element, "animation")
            for frame, duration in zip(tile.frames, tile.durations, strict=True):
                add(animation, "frame", tileid=frame - 1, duration=duration)

    def _collision(self, opened: OpenTileset, number: int, size: tuple[int, int]) -> list[dict[str, Any]]:
        """The shapes that a tile had in Tiled, while it has not been changed; or else its rectangles, or its cell."""
        side, tile = self._world.tile_size, opened.tiles.get(number, Tile())
        width, height = (side, side) if opened.tileset.fit else size
        kept = kept_shapes(tile, Path(opened.image))
        if kept and (width, height) == size and tile.collision in ((), rectangles_of(kept, size)):
            return [dict(shape.data) for shape in kept]
        areas = np.array(opened.collision(number)).reshape(-1, 4) * (width, height, width, height) / (size * 2)
        keys = ("x", "y", "width", "height")
        return [dict(zip(keys, area, strict=True)) for area in areas.tolist() or [(0, height - side, side, side)]]

    @staticmethod
    def _terrain(parent: Element, terrain: Mapping[str, Any]) -> None:
        element = add(parent, "wangset", **{key: terrain.get(key) for key in ("name", "type", "tile")})
        for color in terrain.get("colors", ()):
            add(element, "wangcolor", **{key: color.get(key) for key in ("name", "color", "tile", "probability")})
        for tile in terrain.get("wangtiles", ()):
            id = tile.get("wangid")
            add(
                element,
                "wangtile",
                tileid=tile.get("tileid"),
                wangid=",".join(map(str, id)) if isinstance(id, list) else id,
            )

    def gids(self, node: TileScenery, codes: Any) -> Any:
        firsts = np.array([self._first_ids[reference] for reference in node.tilesets or ("",)], np.uint32)
        numbers = codes & NUMBER_MASK if node.tilesets else ((codes & NUMBER_MASK) - 1) % len(GREYBOX) + 1
        index = np.minimum((codes & PICTURE_MASK) >> SET_SHIFT, len(firsts) - 1)
        return np.where(codes != 0, firsts[index] + numbers - 1 | (codes & ALL_FLIPS) << 1, 0)
