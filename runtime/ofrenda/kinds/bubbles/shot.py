"""Where a shot goes. Its whole path is solved when it is fired, so no speed or frame rate can skip a bubble."""

import math
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.layout import ROW_HEIGHT, Bits, HexLayout, Point
from ofrenda.scene.grids import Cell

WIDEST_ANGLE = 82.0
CONTACT = 0.86
"""Bubbles touch at this distance between centres. It is less than 1 so that a shot fits a gap of one bubble."""


class ShotPath(NamedTuple):
    """The trajectory of a shot, and the cell where it sticks."""

    points: tuple[Point, ...]
    """The shooter, each bounce, and the point of contact."""
    lands: Cell

    @property
    def length(self) -> float:
        return math.fsum(_distance(one, other) for one, other in pairwise(self.points))  # `sum` rounds by version

    def point_at(self, travelled: float) -> Point:
        for one, other in pairwise(self.points):
            if travelled < (leg := _distance(one, other)):
                return one[0] + (other[0] - one[0]) * travelled / leg, one[1] + (other[1] - one[1]) * travelled / leg
            travelled -= leg
        return self.points[-1]


def shooter_position(width: int, rows: int) -> Point:
    """Below that many rows."""
    return width / 2, 0.5 + (rows + 1.5) * ROW_HEIGHT


def clamp_angle(degrees: float) -> float:
    """Rounded to a tenth, and never flat or downward. From straight up; right is positive."""
    return round(min(max(degrees, -WIDEST_ANGLE), WIDEST_ANGLE) * 10) / 10


def trace(field: BubbleGrid, degrees: float) -> ShotPath:
    return _trace(field.layout, field.view.stop, field.exposed(), clamp_angle(degrees))


@lru_cache(64)
def _trace(layout: HexLayout, rows: int, bubbles: Bits, degrees: float) -> ShotPath:
    """The aiming guide asks for the same path in every frame."""
    dx, dy = direction(degrees)
    x, y = shooter_position(layout.width, rows)
    points = [(x, y)]
    while True:
        to_wall = ((layout.width - 0.5 if dx > 0 else 0.5) - x) / dx if dx else math.inf
        to_stop = (0.5 - y) / dy
        highest, untried = y + dy * min(to_wall, to_stop) - 1, bubbles
        while untried:  # from the bottom up, until they are too high to be met first
            place = untried.bit_length() - 1
            untried ^= 1 << place
            cx, cy = layout.centre_at[place]
            if cy < highest:
                break
            aside = (cx - x) * dy - (cy - y) * dx
            if -CONTACT < aside < CONTACT and (along := (cx - x) * dx + (cy - y) * dy) > 0:
                to_stop = min(to_stop, max(0, along - math.sqrt(CONTACT * CONTACT - aside * aside)))
                highest = max(highest, y + dy * to_stop - 1)
        step = min(to_wall, to_stop)
        x, y = x + dx * step, y + dy * step
        points.append((x, y))
        if to_stop <= to_wall:
            return ShotPath(tuple(points), _nearest_cell(layout, (x, y)))
        dx = -dx


def _nearest_cell(layout: HexLayout, point: Point) -> Cell:
    """Every point is within 0.67 of a cell and this one is `CONTACT` from every bubble, so that cell is free."""
    near, centres = _cells_near(layout, int(point[0]), int((point[1] - 0.5) / ROW_HEIGHT))
    distances = [_distance(centre, point) for centre in centres]
    return near[distances.index(min(distances))]


@lru_cache(4096)
def _cells_near(layout: HexLayout, column: int, row: int) -> tuple[list[Cell], list[Point]]:
    near = [(x, y) for y in (row, row + 1) for x in (column - 1, column, column + 1) if (x, y) in layout.bit]
    return near, [layout.centres[cell] for cell in near]


def _distance(one: Point, other: Point) -> float:
    dx, dy = one[0] - other[0], one[1] - other[1]
    return math.sqrt(dx * dx + dy * dy)


@cache
def direction(degrees: float) -> Point:
    """The unit vector of an angle."""
    # The platform's sine differs between machines in its last bit; a series in plain arithmetic does not.
    angle = degrees * math.pi / 180
    sine = term = angle
    for n in range(3, 25, 2):
        term *= -angle * angle / (n * (n - 1))
        sine += term
    return sine, -math.sqrt(1 - sine * sine)
