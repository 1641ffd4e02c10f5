"""What stops movement: walls, the edge of the world, and solid things. Only nearby ones are ever looked at."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ofrenda.scene.grids import Cell, Grid

Vector = tuple[float, float]

_SLACK = 1e-6
"""Boxes that touch, give or take rounding, do not overlap."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Vector, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, centre[0] + width / 2, centre[1] + height / 2)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def nearest_to(self, point: Vector) -> Vector:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


def length(x: float, y: float) -> float:
    # sqrt is correctly rounded on every platform; hypot is not.
    return math.sqrt(x * x + y * y)


class Obstacles:
    def __init__(self, walls: Grid, tile: int) -> None:
        self.tile = tile
        self.rows, self.columns = walls.shape
        self._walls = walls.tobytes()
        self._boxes: dict[Cell, list[Box]] = {}

    def add(self, box: Box) -> None:
        for cell in self._cells_under(box):
            self._boxes.setdefault(cell, []).append(box)

    def remove(self, box: Box) -> None:
        for cell in self._cells_under(box):
            self._boxes[cell].remove(box)

    def is_wall(self, column: int, row: int) -> bool:
        inside = 0 <= column < self.columns and 0 <= row < self.rows
        return not inside or bool(self._walls[row * self.columns + column])

    def is_wall_at(self, point: Vector) -> bool:
        return self.is_wall(int(point[0] // self.tile), int(point[1] // self.tile))

    def is_blocked(self, point: Vector, ignoring: Box | None = None) -> bool:
        x, y = point
        boxes = self._boxes.get((int(x // self.tile), int(y // self.tile)), ())
        return self.is_wall_at(point) or any(
            box != ignoring and box.left < x < box.right and box.top < y < box.bottom for box in boxes
        )

    def is_clear(self, start: Vector, end: Vector, ignoring: Box | None = None) -> bool:
        """Whether nothing solid lies between two points."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        # Sixteen samples a tile, and none on the ends, which may lie on an edge.
        count = int(length(dx, dy) * 16 / self.tile) + 1
        along = ((n + 0.5) / count for n in range(count))
        return not any(self.is_blocked((start[0] + dx * t, start[1] + dy * t), ignoring) for t in along)

    def sweep(self, box: Box, axis: int, distance: float) -> float:
        """How much of `distance` `box` can travel along `axis` (0: x, 1: y). No speed skips an obstacle."""
        sign = 1 if distance > 0 else -1
        front = box[axis + 1 + sign]
        # A body may have been placed partly in an obstacle. Whatever begins ahead of its middle still stops it.
        behind = (box[axis] - box[axis + 2]) / 2
        side, far_side = box[1 - axis] + _SLACK, box[3 - axis] - _SLACK
        room = abs(distance)
        tile = self.tile
        lanes = range(int(side // tile), int(far_side // tile) + 1)
        for ahead in range(int((front + behind * sign) // tile), int((front + distance) // tile) + sign, sign):
            to_wall = (ahead * tile - front) if sign > 0 else (front - (ahead + 1) * tile)
            if to_wall > room:
                break
            for lane in lanes:
                cell = (lane, ahead) if axis else (ahead, lane)
                if to_wall >= behind and self.is_wall(*cell):
                    room = min(room, to_wall)
                for other in self._boxes.get(cell, ()):
                    gap = (other[axis + 1 - sign] - front) * sign
                    if gap >= behind and other[1 - axis] < far_side and side < other[3 - axis]:
                        room = min(room, gap)
        return max(room, 0.0) * sign

    def _cells_under(self, box: Box) -> Iterator[Cell]:
        tile = self.tile
        for row in range(max(int(box.top // tile), 0), min(int(box.bottom // tile) + 1, self.rows)):
            for column in range(max(int(box.left // tile), 0), min(int(box.right // tile) + 1, self.columns)):
                yield column, row
