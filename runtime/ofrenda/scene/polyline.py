"""A node that is a line through points, which the viewport lets the designer drag."""

from collections.abc import Sequence
from itertools import pairwise

from ofrenda.i18n import N_
from ofrenda.scene.node import Change, Placed, outermost
from ofrenda.scene.properties import Flag, ListOf, Point, clamp_coordinate

Corner = tuple[float, float]


class Polyline(Placed):
    """A line that begins at the node's position and goes through its `points`."""

    points = ListOf(
        Point(N_("Points"), N_("Those that follow its position, counted from there."), (0.0, 0.0), unit=N_("px")),
        most=256,
    )
    loop = Flag(N_("Loop"), N_("Whether the last point leads on to the first. If not, walkers turn back."), False)

    @property
    def corners(self) -> list[Corner]:
        """Its start and its points, in the scene's coordinates."""
        x, y = self.origin
        return [(x, y), *((x + dx, y + dy) for dx, dy in self.points)]

    @property
    def legs(self) -> list[tuple[Corner, Corner]]:
        corners = self.corners
        return list(pairwise([*corners, corners[0]] if self.loop and len(corners) > 2 else corners))

    def reshaped(self, corners: Sequence[Corner]) -> list[Change]:
        """What gives it these `corners`. Its children stay where they are."""
        (x, y), *others = corners
        dx, dy = x - self.origin[0], y - self.origin[1]
        points = tuple((clamp_coordinate(px - x), clamp_coordinate(py - y)) for px, py in others)
        below = outermost(placed for child in self.children for placed in child.find_all(Placed))
        return [Change(self, "points", points), self.moved_by(dx, dy), *(each.moved_by(-dx, -dy) for each in below)]
