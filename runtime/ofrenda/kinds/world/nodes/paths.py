"""The routes that enemies patrol."""

from collections.abc import Iterator

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.nodes.appearance import BLUE, Gizmo, PaletteEntry, Route
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.kinds.world.nodes.palette import BASICS_GROUP
from ofrenda.scene.polyline import Polyline
from ofrenda.scene.project import Project

_PICTURE = "props/path"


class Path(WorldObject, Polyline):
    """A line through points, along which enemies patrol. It begins at its position."""

    summary = N_("A route for enemies to patrol. Select it to add and drag its points.")
    icon = "vector-polyline"
    palette_rank = 11
    is_unseen = True
    is_replaceable = True
    is_line = True

    @property
    def lap(self) -> tuple[Vector, ...]:
        """The points that a walker visits, in order, before it is back at the first."""
        corners = self.corners
        return tuple(corners if self.loop else corners + corners[-2:0:-1])

    @property
    def box(self) -> Box:
        return Box.around(self.origin, self.world.tile_size / 2, self.world.tile_size / 2)

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        yield from super().warnings(project)
        if not self.points:
            message = tr("{name} has only its start. Select it, and drag the + to add a point.", name=self.name)
            yield Diagnostic(message, "points", code="short-path")
        walls = self.scene.shared(Obstacles, lambda: self.world.obstacles(project))
        for number, corner in enumerate(self.corners[1:], 1):
            if walls.is_wall_at(corner):
                message = tr(
                    "Point {number} of {name} is in a wall or outside the world. Move it.",
                    number=number,
                    name=self.name,
                )
                yield Diagnostic(message, "points", code="misplaced")

    @classmethod
    def palette_entries(cls, project: Project) -> Iterator[PaletteEntry]:
        yield PaletteEntry(tr(BASICS_GROUP), tr("Patrol path"), _PICTURE, tr("Route"))

    def route(self, color: str) -> Route:
        return Route(self.legs, color, is_one_way=self.loop)

    def gizmo(self, project: Project) -> Gizmo:
        return Gizmo(picture="" if self.points else _PICTURE, routes=(self.route(BLUE),))
