"""The winding path through a campaign's stops."""

from collections.abc import Sequence
from functools import lru_cache

from ofrenda.graphics.geometry import Bezier, Vec2

_ROUNDNESS = 0.22
LEGS_KEPT = 4096
"""The editor makes the trail again after each edit, and nearly every leg is as it was."""


class Trail:
    """A smooth curve through the stops, in their order."""

    def __init__(self, stops: Sequence[tuple[float, float]]) -> None:
        self.points = points = [Vec2(*stop) for stop in stops]
        self.legs: list[Bezier] = []
        """From each stop to the next."""
        for index in range(len(points) - 1):
            before, start = points[max(index - 1, 0)], points[index]
            end, after = points[index + 1], points[min(index + 2, len(points) - 1)]
            self.legs.append(_leg(before, start, end, after))

    def at(self, place: float) -> Vec2:
        """The point so many stops along; 1.5 is halfway from the second to the third."""
        index = int(place)
        return self.legs[index].at(place - index) if index < len(self.legs) else self.points[-1]


@lru_cache(maxsize=LEGS_KEPT)
def _leg(before: Vec2, start: Vec2, end: Vec2, after: Vec2) -> Bezier:
    return Bezier(start, start + (end - before) * _ROUNDNESS, end - (after - start) * _ROUNDNESS, end)


@lru_cache(maxsize=1024)
def points_along(leg: Bezier, spacing: float) -> list[Vec2]:
    """Points on a leg, about `spacing` apart."""
    return leg.points(min(max(1, round(leg.length() / spacing)), 2000))
