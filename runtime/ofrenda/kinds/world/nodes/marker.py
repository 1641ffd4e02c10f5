"""Places and shapes that play ignores."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Box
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
from ofrenda.scene.properties import Choice, ListOf, Number, Point, Text

SHAPES = {"rectangle": N_("Rectangle"), "ellipse": N_("Ellipse"), "polygon": N_("Polygon"), "polyline": N_("Line")}

_LOOK = N_("Look")
_PX = N_("px")


class Marker(TileScenery, WorldObject):
    """A named place or shape that play ignores."""

    summary = N_("A place or an area that play ignores. It may show a tile.")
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

    @property
    def drawn_at(self) -> tuple[float, float]:
        return self.origin

    @property
    def box(self) -> Box:
        least = self.world.tile_size / 2
        return Box.around(self.origin, max(self.size[0], least), max(self.size[1], least))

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
        if self.points:
            shape = "polygon" if self.shape == "polygon" else "polyline"
        else:
            shape = "ellipse" if self.shape == "ellipse" or not any(self.size) else "rectangle"
        return Gizmo(picture="", outline=None if self.tile else Outline(shape, self.points, self.rotation))

    def recode_tiles(self, recoded: Callable[[Grid | int], Grid]) -> None:
        if self.is_stated("tile"):
            self.tile = int(recoded(self.tile))
