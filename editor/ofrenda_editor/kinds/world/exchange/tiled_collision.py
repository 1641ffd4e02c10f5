"""Tiled's collision shapes, as the upright rectangles that play collides with."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.tiles.tilesets import MOST_RECTANGLES, Area, Tile
from ofrenda.scene.grids import Grid
from ofrenda_editor.exchange.importing.sources import SourceObject

_STEPS = 8
"""A slope or a curve becomes so many steps."""
_ELLIPSE = np.linspace(0, math.tau, 33)


def kept_shapes(tile: Tile, path: Path) -> list[SourceObject]:
    """Those that a tile had in Tiled."""
    return list(SourceObject(tile.tiled, path).children("shapes"))


def is_rectangle(shape: SourceObject) -> bool:
    return not (
        shape.number("rotation") % 90 or any(key in shape for key in ("polygon", "polyline")) or shape.flag("ellipse")
    )


def rectangles_of(shapes: Iterable[SourceObject], size: tuple[int, int]) -> tuple[Area, ...]:
    """In whole pixels, and within a picture of that `size`. A point blocks nothing."""
    found: list[Area] = []
    for shape in shapes:
        outline = _outline(shape)
        for box in _along(outline) if "polyline" in shape else _within(outline):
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


def _outline(shape: SourceObject) -> Grid:
    """Its corners on the tile. Tiled turns a shape about its own position."""
    corners = [(p.number("x"), p.number("y")) for key in ("polygon", "polyline") for p in shape.children(key)]
    size = shape.number("width"), shape.number("height")
    if corners:
        points = np.array(corners)
    elif shape.flag("ellipse"):
        points = (np.column_stack((np.cos(_ELLIPSE), np.sin(_ELLIPSE))) + 1) / 2 * size
    else:
        points = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    angle = math.radians(shape.number("rotation"))
    turn = np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
    placed: Grid = (points @ turn + (shape.number("x"), shape.number("y"))).round(6)
    return placed


def _within(outline: Grid) -> Iterator[Box]:
    """A polygon, in level bands. One with only upright sides is cut at its corners, and so is exact."""
    starts, ends = outline, np.roll(outline, -1, axis=0)
    is_stepped = (starts == ends).any(axis=1).all()
    levels = outline[:, 1] if is_stepped else np.linspace(outline[:, 1].min(), outline[:, 1].max(), _STEPS + 1)

    def crossings(band: tuple[float, float]) -> list[int]:
        y = sum(band) / 2
        crossing = (starts[:, 1] <= y) != (ends[:, 1] <= y)
        (x0, y0), (x1, y1) = starts[crossing].T, ends[crossing].T
        return sorted(map(round, (x0 + (y - y0) * (x1 - x0) / (y1 - y0)).tolist()))

    for xs, alike in groupby(pairwise(np.unique(levels.round()).tolist()), crossings):
        bands = list(alike)
        yield from (Box(left, bands[0][0], right, bands[-1][1]) for left, right in zip(xs[::2], xs[1::2], strict=True))


def _along(line: Grid) -> Iterator[Box]:
    """A line, about two pixels thick."""
    for start, end in pairwise(line):
        steps = 1 if (start == end).any() else _STEPS
        for (x0, y0), (x1, y1) in pairwise(np.linspace(start, end, steps + 1).tolist()):
            yield Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)).grown(1)
