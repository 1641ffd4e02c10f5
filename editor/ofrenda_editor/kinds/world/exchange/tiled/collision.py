"""Tiled's shapes, and a tile's collision shapes as the upright rectangles that play collides with."""

from collections.abc import Iterable
from pathlib import Path

from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.model.outlines import boxes_along, boxes_within, corners_of, ellipse_in, placed
from ofrenda.kinds.world.tiles.tilesets import MOST_RECTANGLES, Area, Tile
from ofrenda_editor.exchange.importing.sources import SourceObject


def shape_name(shape: SourceObject) -> str:
    for name in ("polygon", "polyline"):
        if shape.data.get(name):
            return name
    is_ellipse, is_capsule = shape.flag("ellipse"), shape.flag("capsule")
    if is_capsule:
        return "capsule"
    return "ellipse" if is_ellipse else "rectangle"


def points_of(shape: SourceObject) -> list[Vector]:
    """Its corners, from its position and before it is turned."""
    name, width, height = shape_name(shape), shape.number("width"), shape.number("height")
    if name in ("polygon", "polyline"):
        return [(point.number("x"), point.number("y")) for point in shape.children(name)]
    if name == "capsule":  # a circle, with its halves drawn apart
        side = min(width, height)
        circle = ellipse_in(Box(0, 0, side, side))
        return [(x + (width - side) * (x > side / 2), y + (height - side) * (y > side / 2)) for x, y in circle]
    return (ellipse_in if name == "ellipse" else corners_of)(Box(0, 0, width, height))


def kept_shapes(tile: Tile, path: Path) -> list[SourceObject]:
    """Those that a tile had in Tiled."""
    return list(SourceObject(tile.tiled, path).children("shapes"))


def is_rectangle(shape: SourceObject) -> bool:
    return shape_name(shape) == "rectangle" and not shape.number("rotation") % 90


def rectangles_of(shapes: Iterable[SourceObject], size: tuple[int, int]) -> tuple[Area, ...]:
    """In whole pixels, and within a picture of that `size`. A point blocks nothing."""
    found: list[Area] = []
    for shape in shapes:
        outline = placed(points_of(shape), shape.number("rotation"), (shape.number("x"), shape.number("y")))
        for box in boxes_along(outline) if shape_name(shape) == "polyline" else boxes_within(outline):
            left, top = max(round(box.left), 0), max(round(box.top), 0)
            right, bottom = min(round(box.right), size[0]), min(round(box.bottom), size[1])
            if left < right and top < bottom:
                found.append((left, top, right - left, bottom - top))
    found = list(dict.fromkeys(found))
    while len(found) > MOST_RECTANGLES:
        found = [_around(found[n : n + 2]) for n in range(0, len(found), 2)]
    return tuple(found)


def _around(areas: list[Area]) -> Area:
    left, top = min(area[0] for area in areas), min(area[1] for area in areas)
    return left, top, max(x + w for x, _, w, _ in areas) - left, max(y + h for _, y, _, h in areas) - top
