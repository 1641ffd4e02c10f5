"""Points, rectangles, curves and the camera's transform. The y axis points down."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple


class Vec2(NamedTuple):
    """A point, an offset or a size. Its operators do arithmetic, where a tuple's would concatenate."""

    x: float = 0
    y: float = 0

    def __add__(self, other: tuple[float, float]) -> Vec2:  # type: ignore[override]
        return Vec2(self.x + other[0], self.y + other[1])

    def __sub__(self, other: tuple[float, float]) -> Vec2:
        return Vec2(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def rounded(self) -> tuple[int, int]:
        return round(self.x), round(self.y)


Segment = tuple[Vec2, Vec2]


class Rect(NamedTuple):
    """An upright rectangle, by its top left corner and its size."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    @staticmethod
    def from_edges(left: float, top: float, right: float, bottom: float) -> Rect:
        return Rect(left, top, right - left, bottom - top)

    @staticmethod
    def around(center: tuple[float, float], width: float, height: float | None = None) -> Rect:
        """With no `height`, a square."""
        height = width if height is None else height
        return Rect(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def top_left(self) -> Vec2:
        return Vec2(self.x, self.y)

    @property
    def center(self) -> Vec2:
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def size(self) -> Vec2:
        return Vec2(self.width, self.height)

    @property
    def is_empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def adjusted(self, left: float, top: float, right: float, bottom: float) -> Rect:
        """With each edge moved right or down by so much."""
        return Rect(self.x + left, self.y + top, self.width + right - left, self.height + bottom - top)

    def grown(self, margin: float) -> Rect:
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def translated(self, offset: tuple[float, float]) -> Rect:
        return Rect(self.x + offset[0], self.y + offset[1], self.width, self.height)

    def scaled(self, factor: float) -> Rect:
        """Scaled about the origin."""
        return Rect(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def fit(self, size: Vec2) -> Rect:
        """The largest rectangle in the shape of `size` that lies centred in this one."""
        return Rect.around(self.center, *size * min(self.width / size.x, self.height / size.y))

    def cover(self, size: Vec2) -> Rect:
        """The smallest rectangle in the shape of `size` that lies centred over all of this one."""
        return Rect.around(self.center, *size * max(self.width / size.x, self.height / size.y))

    def contains(self, point: tuple[float, float]) -> bool:
        return self.x <= point[0] <= self.x + self.width and self.y <= point[1] <= self.y + self.height

    def encloses(self, other: Rect) -> bool:
        return self.contains(other.top_left) and self.contains((other.right, other.bottom))

    def intersects(self, other: Rect) -> bool:
        overlaps_across = self.x < other.x + other.width and other.x < self.x + self.width
        return overlaps_across and self.y < other.y + other.height and other.y < self.y + self.height

    def intersection(self, other: Rect) -> Rect:
        """Empty if they do not overlap."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def union(self, other: Rect) -> Rect:
        left, top = min(self.x, other.x), min(self.y, other.y)
        return Rect.from_edges(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def whole_edges(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, rounded outwards."""
        return math.floor(self.x), math.floor(self.y), math.ceil(self.right), math.ceil(self.bottom)


class Transform(NamedTuple):
    """A zoom followed by a shift, as from the scene to the window."""

    zoom: float = 1
    dx: float = 0
    dy: float = 0

    def map(self, point: tuple[float, float]) -> Vec2:
        return Vec2(point[0] * self.zoom + self.dx, point[1] * self.zoom + self.dy)

    def map_rect(self, rect: Rect) -> Rect:
        return rect.scaled(self.zoom).translated((self.dx, self.dy))

    def inverse(self) -> Transform:
        return Transform(1 / self.zoom, -self.dx / self.zoom, -self.dy / self.zoom)


class Bezier(NamedTuple):
    """A cubic Bézier curve."""

    start: Vec2
    first_control: Vec2
    second_control: Vec2
    end: Vec2

    def at(self, t: float) -> Vec2:
        """The point for a parameter from 0 to 1."""
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = self
        a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        return Vec2(a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)

    def points(self, segments: int = 24) -> list[Vec2]:
        """The curve as a polyline."""
        return [self.at(step / segments) for step in range(segments + 1)]

    def length(self) -> float:
        return sum(math.dist(start, end) for start, end in pairwise(self.points()))

    def bounds(self) -> Rect:
        """The rectangle round its four points, which holds the whole curve."""
        xs, ys = zip(*self, strict=True)
        return Rect.from_edges(min(xs), min(ys), max(xs), max(ys))
