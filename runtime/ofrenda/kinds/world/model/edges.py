"""The sides of a world, and the stretches along which two worlds touch."""

from __future__ import annotations

import re
from enum import IntEnum
from typing import NamedTuple

from ofrenda.kinds.world.model.obstacles import Box, Vector

_SPOT = re.compile(r"(left|top|right|bottom)@([0-9]{1,8}(?:\.[0-9]{1,8})?)")


class Side(IntEnum):
    """One of a box's four sides. Its value is its index in a `Box`."""

    left = 0
    top = 1
    right = 2
    bottom = 3

    @property
    def opposite(self) -> Side:
        return Side((self + 2) % 4)

    @property
    def outward(self) -> Vector:
        return ((-1, 0), (0, -1), (1, 0), (0, 1))[self]

    @property
    def axis(self) -> int:
        """The one along which it runs: 0 for x, 1 for y."""
        return 1 - self % 2

    def point(self, box: Box, along: float, inset: float = 0) -> Vector:
        """The point `inset` within this side of `box`, whose coordinate on the side's axis is `along`."""
        across = box[self] - sum(self.outward) * inset
        return (across, along) if self.axis else (along, across)

    def strip(self, box: Box, low: float, high: float, depth: float) -> Box:
        """The band within this side of `box`, from `low` to `high`."""
        xs, ys = zip(self.point(box, low), self.point(box, high, depth), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))


class Border(NamedTuple):
    """The stretch of one box's side that faces another box, and how far apart the two are."""

    side: Side
    low: float
    high: float
    gap: float


def border_between(box: Box, other: Box) -> Border | None:
    """None if they overlap, or if no side of one faces the other."""
    for side in Side:
        gap = (other[side.opposite] - box[side]) * sum(side.outward)
        low, high = max(box[side.axis], other[side.axis]), min(box[side.axis + 2], other[side.axis + 2])
        if gap >= 0 and low < high:
            return Border(side, low, high, gap)
    return None


class EdgeSpot(NamedTuple):
    """A place on a world's edge. As a text, such as `left@112`, it stands where the id of an arrival does."""

    side: Side
    along: float
    """In the world's own pixels."""

    def __str__(self) -> str:
        return f"{self.side.name}@{self.along:.8f}".rstrip("0").rstrip(".")

    @classmethod
    def parse(cls, text: str) -> EdgeSpot | None:
        found = _SPOT.fullmatch(text)
        return cls(Side[found[1]], float(found[2])) if found else None
