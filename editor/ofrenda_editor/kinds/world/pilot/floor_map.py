"""Where the hero can walk as things stand, and which buttons lead somewhere."""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product
from typing import NamedTuple

from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.rules.layout import SpatialHash
from ofrenda.kinds.world.rules.nav_mesh import NavMesh, share_a_side

Buttons = frozenset[str]
Spots = dict[Box, Vector]
"""Parts of the floor, and where to stand in each."""

_SHUNNED_COST = 30
"""The bot walks this many tiles round a shunned area rather than one across it."""
_LOOK_AHEAD = 8
_SQUEEZE = 1 / 200
"""In tiles. It undoes the mesh's clearance, as the game lines the hero up with a gap of just their width."""
_AXES = (("left", "right"), ("up", "down"))


class AvoidedArea(NamedTuple):
    """An area to keep off."""

    box: Box
    is_closed: bool
    """Whether to keep off it at any cost, as it would take the hero away."""


class FloorMap:
    """The floor as rectangles, each wholly inside or outside every marked area."""

    def __init__(self, obstacles: Obstacles, half: float, marked: Iterable[AvoidedArea]) -> None:
        self.tile = obstacles.tile
        self._mesh = NavMesh(obstacles.copy(), half - _SQUEEZE * self.tile)
        self._marked = SpatialHash(((area, area.box) for area in marked), self.tile)
        self._parts: dict[Box, list[Box]] = {}
        self._pieces: dict[Box, Box] = {}
        self._areas: dict[Box, frozenset[AvoidedArea]] = {}
        self._neighbours: dict[Box, list[Box]] = {}

    def part_at(self, point: Vector) -> Box | None:
        if not (piece := self._mesh.piece_at(point)):
            return None
        parts = self._parts_of(piece)
        return parts[0] if len(parts) == 1 else min(parts, key=lambda part: part.distance_to(point))

    def parts_in(self, area: Box) -> list[Box]:
        return [part for piece in self._mesh.pieces_in(area) for part in self._parts_of(piece) if part.overlaps(area)]

    def is_closed(self, part: Box) -> bool:
        return any(area.is_closed for area in self._areas[part])

    def is_plain(self, area: Box) -> bool:
        """Whether the hero can be anywhere in `area`, and on nothing that is marked."""
        return self._mesh.is_free(area) and not self._marked.within(area)

    def neighbours(self, part: Box) -> list[Box]:
        if (found := self._neighbours.get(part)) is None:
            piece = self._pieces[part]
            pieces = [piece, *(other for other, _ in self._mesh.neighbours(piece))]
            found = [other for each in pieces for other in self._parts_of(each) if share_a_side(part, other)]
            self._neighbours[part] = found
        return found

    def cost(self, origin: Box, target: Box, *, may_leave: bool = False) -> float:
        """Of a step between neighbours, in pixels; infinite onto a closed area, unless the hero `may_leave` there."""
        (x, y), (far_x, far_y) = origin.centre, target.centre
        length = abs(far_x - x) + abs(far_y - y)
        if may_leave or not (areas := self._areas[target]):
            return length
        return math.inf if any(area.is_closed for area in areas - self._areas[origin]) else length * _SHUNNED_COST

    def spread(self, point: Vector) -> Iterator[Box]:
        """Every part that can be walked to from there, the nearest first."""
        seen: set[Box] = set()
        frontier = [(0.0, start)] if (start := self.part_at(point)) else []
        while frontier:
            distance, part = heapq.heappop(frontier)
            if part not in seen:
                seen.add(part)
                yield part
                for other in self.neighbours(part):
                    if other not in seen and (cost := self.cost(part, other)) < math.inf:
                        heapq.heappush(frontier, (distance + cost, other))

    def _parts_of(self, piece: Box) -> list[Box]:
        if (parts := self._parts.get(piece)) is None:
            areas = self._marked.within(piece)
            xs, ys = (_cuts(piece, areas.values(), axis) for axis in (0, 1))
            parts = [
                Box(left, top, right, bottom) for (left, right), (top, bottom) in product(pairwise(xs), pairwise(ys))
            ]
            self._parts[piece] = parts
            for part in parts:
                self._pieces[part] = piece
                self._areas[part] = frozenset(area for area in areas if area.box.holds(part.centre))
        return parts


def _cuts(piece: Box, boxes: Iterable[Box], axis: int) -> list[float]:
    """Along one axis: the edges of `piece`, and those of `boxes` that lie within it."""
    low, high = piece[axis], piece[axis + 2]
    return sorted({low, high, *(box[side] for box in boxes for side in (axis, axis + 2) if low < box[side] < high)})


class PathFinder:
    """The shortest ways to some spots, searched outwards from them only as far as is asked."""

    def __init__(self, floor: FloorMap, spots: Mapping[Box, Vector]) -> None:
        self._floor, self._spots = floor, spots
        self._frontier = sorted((0.0, part, part) for part in spots)
        self._distances: dict[Box, float] = {}
        self._next: dict[Box, Box] = {}
        self._aims: dict[Box, Box | None] = {}

    def distance(self, point: Vector) -> float:
        """In tiles; infinite if there is no way."""
        if not (part := self._settled(point)):
            return math.inf
        x, y = self._spots.get(part) or (beyond := self._next[part]).centre
        rest = 0 if part in self._spots else self._distances[beyond]
        return (rest + abs(x - point[0]) + abs(y - point[1])) / self._floor.tile

    def buttons(self, point: Vector, stride: float) -> Buttons:
        """For a hero who walks `stride` pixels in a tick."""
        if not (part := self._settled(point)):
            return Buttons()
        if part in self._spots:
            return towards(point, self._spots[part], stride)
        if part not in self._aims:
            self._aims[part] = self._furthest_in_view(part)
        aim = self._aims[part]
        ahead = aim and towards(point, _inside(aim, point, stride), stride)
        return ahead or _across(point, part, self._next[part], stride)

    def _settled(self, point: Vector) -> Box | None:
        floor, wanted = self._floor, self._floor.part_at(point)
        while wanted and self._frontier and wanted not in self._distances:
            distance, part, beyond = heapq.heappop(self._frontier)
            if part not in self._distances:
                self._distances[part], self._next[part] = distance, beyond
                for other in floor.neighbours(part):
                    cost = math.inf if other in self._distances else floor.cost(other, part, may_leave=part == beyond)
                    if cost < math.inf:
                        heapq.heappush(self._frontier, (distance + cost, other, part))
        return wanted if wanted in self._distances else None

    def _furthest_in_view(self, part: Box) -> Box | None:
        aim, beyond = None, part
        for _ in range(_LOOK_AHEAD):
            if beyond in self._spots or not self._floor.is_plain(part.joined(beyond := self._next[beyond])):
                break
            aim = beyond
        return aim


def towards(point: Vector, goal: Vector, stride: float) -> Buttons:
    """None are left once another step would bring the hero no nearer."""
    gaps = (goal[0] - point[0], goal[1] - point[1])
    return Buttons(_AXES[axis][gap > 0] for axis, gap in enumerate(gaps) if abs(gap) > stride * 0.51)


def _inside(box: Box, point: Vector, margin: float) -> Vector:
    """The nearest point that is `margin` within `box`; its middle, where it is too narrow for that."""
    x, y = (
        min(max(point[axis], min(box[axis] + margin, middle)), max(box[axis + 2] - margin, middle))
        for axis, middle in enumerate(box.centre)
    )
    return x, y


def _across(point: Vector, part: Box, beyond: Box, stride: float) -> Buttons:
    """Through the side that two parts share, and through no other."""
    side = overlap(part, beyond)
    axis = 0 if side.left == side.right else 1
    x, y = _inside(side, point, stride)
    aside = towards(point, (x, point[1]) if axis else (point[0], y), stride)
    onward = _AXES[axis][beyond.centre[axis] > part.centre[axis]]
    return aside if aside and abs(side[axis] - point[axis]) <= stride else aside | {onward}


def overlap(a: Box, b: Box) -> Box:
    return Box(max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom))
