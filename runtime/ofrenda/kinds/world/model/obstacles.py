"""What stops movement: walls, collision shapes, the world's edge and solid objects. Only nearby ones are looked at."""

import copy
import math
from collections.abc import Iterator
from itertools import product
from math import floor
from typing import NamedTuple, Self

import numpy as np

from ofrenda.scene.grids import Cell, Grid

Vector = tuple[float, float]

_SLACK = 1e-6
"""Boxes that touch, give or take rounding, do not overlap."""
_TOUCH = 1e-3
"""In pixels: how far outside a box its `touch_points` lie."""


class Box(NamedTuple):
    """An upright rectangle, by its edges in pixels."""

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

    def holds(self, point: Vector) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def joined(self, other: "Box") -> "Box":
        """The smallest that holds both."""
        return Box(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3]))

    @property
    def centre(self) -> Vector:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def nearest_to(self, point: Vector) -> Vector:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def distance_to(self, point: Vector) -> float:
        x, y = self.nearest_to(point)
        return length(x - point[0], y - point[1])

    def is_crossed(self, start: Vector, end: Vector) -> bool:
        """Whether the line between two points touches this box, if only at a corner."""
        first, last = 0.0, 1.0
        for axis in (0, 1):
            low, high, run = self[axis] - start[axis], self[axis + 2] - start[axis], end[axis] - start[axis]
            if run:
                first, last = max(first, min(low / run, high / run)), min(last, max(low / run, high / run))
            elif low > 0 or high < 0:
                return False
        return first <= last

    def touch_points(self, point: Vector) -> list[Vector]:
        """Where someone at `point` would touch this box: just outside each side that faces them, off its corners."""
        x, y = self.grown(-min(self.right - self.left, self.bottom - self.top) / 8).nearest_to(point)
        left, top, right, bottom = self.grown(_TOUCH)
        sides = (
            (point[0] < self.left, (left, y)),
            (point[0] > self.right, (right, y)),
            (point[1] < self.top, (x, top)),
            (point[1] > self.bottom, (x, bottom)),
        )
        return [at for faces, at in sides if faces] or [point]


def length(x: float, y: float) -> float:
    # sqrt is correctly rounded on every platform; hypot is not.
    return math.sqrt(x * x + y * y)


class _ShapesByCell(dict[Cell, tuple[Box, ...]]):
    """The rectangles of collision shapes that touch each cell. A large forest has too many to list in advance."""

    def __init__(self, boxes: Grid, tile: int, columns: int, rows: int) -> None:
        first = np.maximum(boxes[:, :2] // tile, 0).astype(np.int64)
        sides = (np.minimum(boxes[:, 2:] // tile + 1, (columns, rows)).astype(np.int64) - first).clip(0)
        counts = sides.prod(axis=1)
        owners = np.repeat(np.arange(len(boxes)), counts)
        down, across = np.divmod(np.arange(len(owners)) - (counts.cumsum() - counts)[owners], sides[owners, 0])
        cells = (first[owners, 1] + down) * columns + first[owners, 0] + across
        order = cells.argsort(kind="stable")
        self._boxes, self._cells, self._owners, self._columns = boxes, cells[order], owners[order], columns

    def __missing__(self, cell: Cell) -> tuple[Box, ...]:
        index = cell[1] * self._columns + cell[0] if 0 <= cell[0] < self._columns else -1
        start, end = self._cells.searchsorted((index, index + 1))
        self[cell] = tuple(map(Box._make, self._boxes[self._owners[start:end]].tolist()))
        return self[cell]


class Obstacles:
    """The walls and the solid boxes of a world, for collisions and lines of sight."""

    def __init__(self, walls: Grid, tile: int, shapes: Grid | None = None) -> None:
        """`walls` are whole cells. `shapes` has a row of edges for each rectangle of the tiles' collision shapes."""
        self.tile = tile
        self.rows, self.columns = walls.shape
        self._shapes = (
            None if shapes is None or not len(shapes) else _ShapesByCell(shapes, tile, self.columns, self.rows)
        )
        self._walls = walls.tobytes()
        self._boxes: dict[Cell, tuple[Box, ...]] = {}
        self._near: dict[Cell, tuple[Box, ...]] = {}  # copies share it until their solids differ

    @property
    def has_shapes(self) -> bool:
        return self._shapes is not None

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone._boxes = dict(self._boxes)
        return clone

    def add(self, box: Box) -> None:
        self._near = {}
        for cell in self.cells_under(box):
            self._boxes[cell] = (*self._boxes.get(cell, ()), box)

    def remove(self, box: Box) -> None:
        self._near = {}
        for cell in self.cells_under(box):
            boxes = self._boxes.pop(cell)
            if len(boxes) > 1:
                index = boxes.index(box)
                self._boxes[cell] = boxes[:index] + boxes[index + 1 :]

    def is_wall(self, column: int, row: int) -> bool:
        return not (0 <= column < self.columns and 0 <= row < self.rows) or self._walls[row * self.columns + column] > 0

    def is_wall_at(self, point: Vector) -> bool:
        """Whether a point is in a wall, or in a tile's collision shape."""
        cell = int(point[0] // self.tile), int(point[1] // self.tile)
        return self.is_wall(*cell) or (self._shapes is not None and any(box.holds(point) for box in self._shapes[cell]))

    def is_blocked(self, point: Vector) -> bool:
        return not self.is_free(*point, *point)

    def near(self, x: float, y: float) -> tuple[Box, ...]:
        """The solids in this tile and the eight round it. A short step or a short line can meet no others."""
        cell = (floor(x / self.tile), floor(y / self.tile))
        if (solids := self._near.get(cell)) is None:
            around = ((cell[0] + dx, cell[1] + dy) for dx, dy in product((-1, 0, 1), repeat=2))
            solids = self._near[cell] = tuple(dict.fromkeys(box for each in around for box in self._solids_in(*each)))
        return solids

    def _solids_in(self, column: int, row: int) -> tuple[Box, ...]:
        if self.is_wall(column, row):
            return (Box(column * self.tile, row * self.tile, (column + 1) * self.tile, (row + 1) * self.tile),)
        return self._boxes_in((column, row))

    def _boxes_in(self, cell: Cell) -> tuple[Box, ...]:
        objects = self._boxes.get(cell, ())
        return objects if self._shapes is None else self._shapes[cell] + objects

    def solids_near(self, area: Box) -> list[Box]:
        """All that overlap `area`, and some more."""
        left, top, right, bottom = (floor(edge / self.tile) for edge in area)
        cells = product(range(left, right + 1), range(top, bottom + 1))
        return list(dict.fromkeys(box for cell in cells for box in self._solids_in(*cell)))

    def step(self, x: float, y: float, half: float, dx: float, dy: float) -> Vector:
        """Where a step of less than `half` takes a square body. It is `sweep` across and then down, made quick."""
        cell = (floor(x / self.tile), floor(y / self.tile))
        if (solids := self._near.get(cell)) is None:
            solids = self.near(x, y)
        if not solids:
            return x + dx, y + dy
        side = half - _SLACK
        for left, top, right, bottom in solids:
            if top - side < y < bottom + side:
                if dx > 0 and x <= left < x + half + dx:
                    dx = max(left - x - half, 0)
                elif dx < 0 and x - half + dx < right <= x:
                    dx = min(right - x + half, 0)
        x += dx
        for left, top, right, bottom in solids:
            if left - side < x < right + side:
                if dy > 0 and y <= top < y + half + dy:
                    dy = max(top - y - half, 0)
                elif dy < 0 and y - half + dy < bottom <= y:
                    dy = min(bottom - y + half, 0)
        return x, y + dy

    def is_open(self, cell: Cell) -> bool:
        """Whether nothing solid is in a tile, but for its very edge."""
        if not self._boxes_in(cell):
            return not self.is_wall(*cell)
        x, y, half = (cell[0] + 0.5) * self.tile, (cell[1] + 0.5) * self.tile, self.tile * 0.499
        return self.is_free(x - half, y - half, x + half, y + half)

    def is_free(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether nothing solid is in an area."""
        tile = self.tile
        columns = range(int(left // tile), int(right // tile) + 1)
        for row in range(int(top // tile), int(bottom // tile) + 1):
            for column in columns:
                if self.is_wall(column, row):
                    return False
                for box in self._boxes_in((column, row)):
                    if box[0] < right and left < box[2] and box[1] < bottom and top < box[3]:
                        return False
        return True

    def is_clear(self, start: Vector, end: Vector) -> bool:
        """Whether nothing solid lies between two points. No line squeezes between two corners that meet."""
        (x, y), (far_x, far_y), tile = start, end, self.tile
        if not (-tile < far_x - x < tile and -tile < far_y - y < tile):  # by halves, until `near` has all that matters
            middle = ((x + far_x) / 2, (y + far_y) / 2)
            return self.is_clear(start, middle) and self.is_clear(middle, end)
        for solid in self.near(x, y):
            left, top, right, bottom = solid
            beside = (
                (x < left and far_x < left)
                or (x > right and far_x > right)
                or (y < top and far_y < top)
                or (y > bottom and far_y > bottom)
            )
            if not beside and solid.is_crossed(start, end):
                return False
        return True

    def is_in_reach(self, point: Vector, box: Box) -> bool:
        """Whether the edge of `box` is within a tile of `point`, with nothing between."""
        return box.distance_to(point) <= self.tile and any(self.is_clear(point, at) for at in box.touch_points(point))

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
                for other in self._boxes_in(cell):
                    gap = (other[axis + 1 - sign] - front) * sign
                    if gap >= behind and other[1 - axis] < far_side and side < other[3 - axis]:
                        room = min(room, gap)
        return max(room, 0.0) * sign

    def cells_under(self, box: Box) -> Iterator[Cell]:
        tile = self.tile
        for row in range(max(int(box.top // tile), 0), min(int(box.bottom // tile) + 1, self.rows)):
            for column in range(max(int(box.left // tile), 0), min(int(box.right // tile) + 1, self.columns)):
                yield column, row
