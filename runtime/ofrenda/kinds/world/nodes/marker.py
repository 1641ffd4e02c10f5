"""Named places and shapes, which may show a tile or block the way."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.model.outlines import boxes_along, corners_of, ellipse_in, placed, solid_boxes
from ofrenda.kinds.world.nodes.appearance import (
    Gizmo,
    Outline,
    PaletteEntry,
)
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.scenery import SceneryViews, TileScenery, View
from ofrenda.kinds.world.tiles.codes import (
    TileCode,
)
from ofrenda.scene.grids import Grid
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Choice, Flag, ListOf, Number, Point, Text

SHAPES = {"rectangle": N_("Rectangle"), "ellipse": N_("Ellipse"), "polygon": N_("Polygon"), "polyline": N_("Line")}

_STEPS_IN_A_TILE = 4
"""Of a solid slope or curve."""
_PX = N_("px")


class Marker(TileScenery, WorldObject):
    """A named place or shape. Play ignores it, unless it is solid."""

    summary = N_("A place or a shape. It may show a tile, or block the way.")
    icon = "map-marker"
    is_erasable = False
    arrival_rank = 1

    kind = Text(N_("Kind"), N_("What another tool calls its type or class."), "")
    size = Point(N_("Size"), N_("Its width and height; 0 for a point."), (0.0, 0.0), unit=_PX)
    rotation = Number(N_("Rotation"), N_("Clockwise, about its centre."), 0, -360, 360, unit="°")
    shape = Choice(N_("Shape"), N_("How its outline is drawn."), "rectangle", SHAPES)
    points = ListOf(
        Point(N_("Points"), N_("The corners of a polygon or a line, from its position."), (0.0, 0.0), unit=_PX),
        most=100_000,
    ).only_if(lambda marker: marker.shape in ("polygon", "polyline"))
    tile = TileCode(N_("Tile"), N_("The tile that it shows, stretched to its size; 0 for none."), 0)
    solid = Flag(N_("Solid"), N_("Whether its shape blocks the way; or its tile's collision shape, if any."), False)

    @property
    def drawn_at(self) -> tuple[float, float]:
        return self.origin

    @property
    def shows_tiles(self) -> bool:
        return bool(self.tile)

    @property
    def box(self) -> Box:
        least = self.world.tile_size / 2
        return Box.around(self.origin, max(self.size[0], least), max(self.size[1], least))

    @property
    def _follows_points(self) -> bool:
        """A marker keeps its points when it is given another shape, and then ignores them."""
        return bool(self.points) and self.shape in ("polygon", "polyline")

    @property
    def corners(self) -> list[Vector]:
        """Of its shape, in the world."""
        if self._follows_points:
            return placed(self.points, self.rotation, self.origin)
        box = Box.around((0, 0), *self.size)
        own = ellipse_in(box) if self.shape == "ellipse" else corners_of(box)
        return placed(own, self.rotation, self.origin)

    def collision_boxes(self, project: Project) -> Iterator[Grid]:
        if not self.solid:
            return
        step = self.world.tile_size / _STEPS_IN_A_TILE
        if self.tile:
            outlines = (placed(corners_of(box), self.rotation, self.origin) for box in self._tile_boxes(project))
            boxes = [box for outline in outlines for box in solid_boxes(outline, step)]
        elif self.shape == "polyline":
            boxes = list(boxes_along(self.corners, step))
        else:
            boxes = solid_boxes(self.corners, step)
        yield np.array(boxes, float).reshape(-1, 4)

    def _tile_boxes(self, project: Project) -> Iterator[Box]:
        """Its tile's collision shape, or else the whole tile, stretched as the picture is, about its centre."""
        shapes = self.shapes(project)
        whole = shapes.box(self.tile, 0, 0)
        (x, y), width, height = whole.centre, whole.right - whole.left, whole.bottom - whole.top
        across, down = (self.size[0] / width, self.size[1] / height) if any(self.size) else (1, 1)
        for box in shapes.collision(self.tile) or [whole]:
            yield Box((box.left - x) * across, (box.top - y) * down, (box.right - x) * across, (box.bottom - y) * down)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        """It may stand anywhere."""
        return iter(())

    def make_view(self, views: SceneryViews[View]) -> View | None:
        return views.single_tile(self) if self.tile else None

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        """It is added from the Scene dock."""
        return iter(())

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(picture="", outline=None if self.tile else self._outline())

    def _outline(self) -> Outline:
        if self._follows_points:
            return Outline(self.shape, self.points, self.rotation)
        is_round = self.shape == "ellipse" or not any(self.size)
        return Outline("ellipse" if is_round else "rectangle", rotation=self.rotation)

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        if self.is_stated("tile"):
            self.tile = int(recoded(self.tile))
