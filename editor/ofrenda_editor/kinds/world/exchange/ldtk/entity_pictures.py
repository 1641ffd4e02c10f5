"""Giving markers the tiles of the entities that they come from, fitted to their boxes as LDtk fits them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.tiles.tilesets import Tile, Tileset
from ofrenda.scene.grids import Grid
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.exchange.importing.unread import some_of
from ofrenda_editor.kinds.world.exchange.ldtk.definitions import whole_numbers
from ofrenda_editor.kinds.world.exchange.ldtk.tilesets import TilesetReader
from ofrenda_editor.kinds.world.exchange.pictures import PictureImporter, Size, to_png

_LARGEST = 2048
"""Pixels along a side."""


class PicturedEntity(NamedTuple):
    """An entity that shows a tile, and its marker."""

    marker: Marker
    source: SourceObject
    definition: SourceObject


def show_entities(
    entities: Sequence[PicturedEntity], tilesets: TilesetReader, draft: Draft, pictures: PictureImporter
) -> None:
    """Their worlds have been mapped, and are in the draft already. Each type of entity gets a tileset."""
    if not entities:
        return
    path = entities[0].definition.path
    nodes_of = cache(lambda world: set(world.walk()))
    shown: dict[str, list[tuple[Marker, str]]] = {}
    replaced, without = set(), set()
    for entity in entities:
        marker, tile = entity.marker, tilesets.cut(entity.source.child("__tile"))
        if marker not in nodes_of(marker.world):
            replaced.add(marker.kind)
        elif tile is None:
            without.add(marker.kind)
        else:
            image = draft.add_art(f"{path.stem}_{marker.kind}", ".png", to_png(_fit(tile, entity)))
            shown.setdefault(marker.kind, []).append((marker, image))
    for kind, markers in shown.items():
        numbers = {image: n for n, image in enumerate(dict.fromkeys(image for _, image in markers), 1)}
        tiles = {number: Tile(image=image) for image, number in numbers.items()}
        reference = pictures.add_tileset(f"{path.stem}_{kind}", Tileset(fit=False), tiles)
        for marker, image in markers:
            marker.tilesets, marker.tile = (reference,), numbers[image]
    for world in dict.fromkeys(marker.world for markers in shown.values() for marker, _ in markers):
        draft.update_scene(world)
    if replaced:
        names = some_of(sorted(replaced))
        draft.note(path, tr("{name}: its tile gives way to the look of what it becomes.", name=names))
    if without:
        names = some_of(sorted(without))
        draft.note(path, tr("{name}: the entity's icon is part of LDtk itself, and is not drawn.", name=names))


def _fit(tile: Image.Image, entity: PicturedEntity) -> Image.Image:
    """The picture that is right once it is stretched over the marker. One that is not cropped enlarges that."""
    marker, definition = entity.marker, entity.definition
    marker.opacity *= definition.number("tileOpacity", 1, 0, 1)
    mode, pivot = definition.text("tileRenderMode", "FitInside"), entity.source.pair("__pivot")
    width, height = (max(length, 1) for length in marker.size)
    if mode == "Stretch":
        return tile
    if mode in ("Repeat", "NineSlice"):
        borders = whole_numbers(definition, definition.items("nineSliceBorders")) if mode == "NineSlice" else []
        top, right, bottom, left = [*borders, 0, 0, 0, 0][:4]
        rows, columns = _repeated(tile.height, height, top, bottom), _repeated(tile.width, width, left, right)
        return Image.fromarray(np.asarray(tile)[np.ix_(rows, columns)])
    scales = width / tile.width, height / tile.height
    scale = {"FitInside": min(scales), "Cover": max(scales)}.get(mode, 1)
    size = width / scale, height / scale
    corner = pivot[0] * (size[0] - tile.width), pivot[1] * (size[1] - tile.height)
    if mode == "FullSizeUncropped" and not marker.solid:
        across, down = (max(0, -at, at + own - room) for at, own, room in zip(corner, tile.size, size, strict=True))
        marker.size = size = width + 2 * across, height + 2 * down
        corner = corner[0] + across, corner[1] + down
    canvas = Image.new("RGBA", _in_pixels(size))
    canvas.paste(tile, (round(corner[0]), round(corner[1])))
    return canvas


def _in_pixels(size: Vector) -> Size:
    width, height = (min(max(round(length), 1), _LARGEST) for length in size)
    return width, height


def _repeated(own: int, length: float, first: int, last: int) -> Grid:
    """For each pixel along a side, which of the tile's it shows: its borders stay, and its middle repeats."""
    places = np.arange(min(round(length), _LARGEST))
    first, last = min(max(first, 0), own), min(max(last, 0), own)
    middle = first + (places - first) % max(own - first - last, 1)
    ends = np.where(places < first, places, places + own - len(places))
    return np.where((places >= first) & (places < len(places) - last), middle, ends).clip(0, own - 1)
