"""Making walls of a foreign map's shapes: whole cells where a shape fits the grid, and the shape itself elsewhere."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.model.outlines import box_round, boxes_within, is_upright, placed, sides_of
from ofrenda.kinds.world.nodes.marker import Marker
from ofrenda.kinds.world.nodes.tile_layer import TileLayer
from ofrenda.kinds.world.root import World
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.importing.draft import stable_id

MAPPED_WALLS = stable_id("walls")
"""The id of the hidden layer that holds the walls which tiles and objects have become."""

_SLACK = 0.5
"""In pixels."""
_SMALLEST_ROOM = 3
"""In tiles a side."""


class MappedWalls:
    """Gathers the cells that a world's tiles and markers block."""

    def __init__(self, world: World, project: Project) -> None:
        self._world = world
        self._project = project
        self.cells: Grid = np.zeros(world.size[::-1], np.uint32)

    def add_shape(self, marker: Marker) -> None:
        if (boxes := self._whole_cells(marker)) is None:
            marker.solid = True
            return
        for box in boxes:
            left, top, right, bottom = (max(round(edge / self._world.tile_size), 0) for edge in box)
            self.cells[top:bottom, left:right] = 1

    def _whole_cells(self, marker: Marker) -> list[Box] | None:
        """A point stands for its cell, and a line from centre to centre for the cells that it runs through."""
        side, corners = self._world.tile_size, marker.corners
        if marker.tile and (marker.shapes(self._project).collision(marker.tile) or not any(marker.size)):
            return None
        if len(set(corners)) == 1:
            x, y = (n // side * side for n in corners[0])
            return [Box(x, y, x + side, y + side)]
        if marker.shape == "polyline":
            fits = self._are_on_grid(corners, side / 2) and all(is_upright(*piece) for piece in pairwise(corners))
            return [box_round(piece).grown(side / 2) for piece in pairwise(corners)] if fits else None
        fits = self._are_on_grid(corners, 0) and all(is_upright(*piece) for piece in sides_of(corners))
        boxes = [box for box in boxes_within(corners) if min(box.right - box.left, box.bottom - box.top) > side / 2]
        return boxes if fits and boxes else None

    def _are_on_grid(self, points: Sequence[Vector], offset: float) -> bool:
        side = self._world.tile_size
        return all((n - offset + _SLACK) % side <= 2 * _SLACK for point in points for n in point)

    def finish(self) -> None:
        """A world that has come back from Tiled may have the layer already."""
        if not self.cells.any():
            return
        if isinstance(layer := self._world.scene.node(MAPPED_WALLS), TileLayer):
            layer.tiles = np.where(layer.tiles, layer.tiles, self.cells) if layer.tiles.size else self.cells
        else:
            self._world.add(TileLayer(MAPPED_WALLS, tr("Mapped walls"), solid=True, visible=False, tiles=self.cells))


def is_room_round(marker: Marker, point: Vector) -> bool:
    """Whether a closed shape holds `point`, with space to walk about in."""
    corners, side = marker.corners, marker.world.tile_size
    box = box_round(corners)
    is_large = min(box.right - box.left, box.bottom - box.top) >= _SMALLEST_ROOM * side
    is_closed = marker.shape != "polyline" and not marker.tile
    return is_closed and is_large and any(band.holds(point) for band in boxes_within(corners, side / 4))


def make_outline(marker: Marker) -> None:
    """Turn a closed shape into the line round it."""
    x, y = marker.origin
    points = placed(marker.corners, 0, (-x, -y))
    marker.shape, marker.points, marker.size, marker.rotation = "polyline", (*points, points[0]), (0, 0), 0
