"""Polygons, ellipses and lines, as the upright rectangles that play collides with."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from ofrenda.kinds.world.model.obstacles import Box, Vector

_ELLIPSE_CORNERS = 32
_FEWEST_STEPS, _MOST_STEPS = 8, 256
_HALF_LINE = 1
"""A line is twice as many pixels thick."""


def rotated(vector: Vector, degrees: float) -> Vector:
    (x, y), (cosine, sine) = vector, _cosine_and_sine(degrees)
    return x * cosine - y * sine, x * sine + y * cosine


@lru_cache(maxsize=1024)
def _cosine_and_sine(degrees: float) -> Vector:
    """By their series, in plain arithmetic: the platform's functions differ between machines in the last bit."""
    angle = ((degrees + 180) % 360 - 180) * math.pi / 180
    sums, term = [0.0, 0.0], 1.0
    for power in range(28):
        sums[power % 2] += term if power % 4 < 2 else -term
        term *= angle / (power + 1)
    return sums[0], sums[1]


def placed(points: Iterable[Vector], degrees: float, at: Vector) -> list[Vector]:
    """Turned clockwise about (0, 0), which then moves to `at`. A quarter turn leaves upright sides upright."""
    turned = (rotated(point, degrees) for point in points)
    return [(round(x + at[0], 6), round(y + at[1], 6)) for x, y in turned]


def corners_of(box: Box) -> list[Vector]:
    return [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]


def ellipse_in(box: Box) -> list[Vector]:
    (x, y), width, height = box.centre, box.right - box.left, box.bottom - box.top
    circle = (rotated((0.5, 0), 360 * n / _ELLIPSE_CORNERS) for n in range(_ELLIPSE_CORNERS))
    return [(x + across * width, y + down * height) for across, down in circle]


def box_round(points: Sequence[Vector]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def sides_of(polygon: Sequence[Vector]) -> list[tuple[Vector, Vector]]:
    return list(pairwise([*polygon, *polygon[:1]]))


def is_upright(start: Vector, end: Vector) -> bool:
    """Whether a line is level or plumb."""
    return start[0] == end[0] or start[1] == end[1]


def _steps(distance: float, step: float) -> int:
    return min(max(math.ceil(distance / step), _FEWEST_STEPS), _MOST_STEPS)


def boxes_within(polygon: Sequence[Vector], step: float = math.inf) -> Iterator[Box]:
    """In level bands of whole pixels. A polygon with only upright sides is cut at its corners, and so is exact."""
    sides = sides_of(polygon)
    levels = [y for _, y in polygon]
    if not all(is_upright(*side) for side in sides):
        top, height = min(levels), max(levels) - min(levels)
        count = _steps(height, step)
        levels = [top + height * n / count for n in range(count + 1)]

    def crossings(band: tuple[int, int]) -> list[int]:
        y = sum(band) / 2
        crossed = (side for side in sides if (side[0][1] <= y) != (side[1][1] <= y))
        return sorted(round(x0 + (y - y0) * (x1 - x0) / (y1 - y0)) for (x0, y0), (x1, y1) in crossed)

    for xs, alike in groupby(pairwise(sorted(set(map(round, levels)))), crossings):
        bands = list(alike)
        yield from (Box(left, bands[0][0], right, bands[-1][1]) for left, right in zip(xs[::2], xs[1::2], strict=True))


def boxes_along(line: Sequence[Vector], step: float = math.inf) -> Iterator[Box]:
    """Each overlaps the next, so nothing slips between them."""
    for (x0, y0), (x1, y1) in pairwise(line):
        count = 1 if is_upright((x0, y0), (x1, y1)) else _steps(min(abs(x1 - x0), abs(y1 - y0)), step)
        points = [(x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count) for n in range(count + 1)]
        yield from (box_round(piece).grown(_HALF_LINE) for piece in pairwise(points))


def solid_boxes(polygon: Sequence[Vector], step: float) -> list[Box]:
    """All of a polygon. The bands of one that is thin and slopes do not meet, so its sides are added to them."""
    sides, box = sides_of(polygon), box_round(polygon)
    if box.left == box.right or box.top == box.bottom:
        return [box.grown(_HALF_LINE)]
    if len(polygon) == 4 and set(polygon) == set(corners_of(box)):
        return [box]
    bands = list(boxes_within(polygon, step))
    if bands and all(_meet(*pair) for pair in pairwise(bands)):
        return bands
    return bands + [box for side in sides if not is_upright(*side) for box in boxes_along(side, step)]


def _meet(upper: Box, lower: Box) -> bool:
    return upper.grown(_HALF_LINE).overlaps(lower)
