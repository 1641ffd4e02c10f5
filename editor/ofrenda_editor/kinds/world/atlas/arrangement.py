"""Where worlds go on the map: laying out those that have no place yet, and snapping one that is dragged."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

from ofrenda.kinds.world.model.edges import Side
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda_editor.kinds.world.atlas.chart import MapWorld

_GAP = 4
"""In tiles. Worlds with no place are kept this far from others, so that they do not seem to join them."""
_SHAPE = 2
"""How many times as wide as high the rows of unconnected worlds come out, like the panel."""


def union(boxes: Iterable[Box]) -> Box:
    return reduce(lambda a, b: Box(*map(min, a[:2], b[:2]), *map(max, a[2:], b[2:])), boxes)


def lay_out(worlds: Mapping[str, MapWorld], earlier: Mapping[str, MapWorld]) -> dict[str, MapWorld]:
    """`worlds`, with a spot for each that has no place: where it was `earlier`, if that is still free; else beside a
    world to which a door joins it, on the side of that door; else in rows below the rest."""
    laid = {path: world for path, world in worlds.items() if world.is_placed}
    for path, world in worlds.items():
        if path not in laid and path in earlier:
            kept = world.at(earlier[path].box[:2])
            if not any(kept.box.grown(1).overlaps(other.box) for other in laid.values()):
                laid[path] = kept
    doors = _doors(worlds)
    _spread(laid, list(laid), worlds, doors)
    rows = _Rows(laid.values(), [world for path, world in worlds.items() if path not in laid])
    for path, world in worlds.items():
        if path not in laid:
            cluster = {path: world.at((0, 0))}
            _spread(cluster, [path], worlds, doors)
            laid |= rows.take(cluster)
    return {path: laid[path] for path in worlds}


_Doors = Mapping[str, Sequence[tuple[Vector, str, Vector]]]
"""For each world: a spot in it, and the world and the spot that an exit joins it to, either way."""


def _doors(worlds: Mapping[str, MapWorld]) -> _Doors:
    doors = defaultdict(list)
    for path, world in worlds.items():
        for route in world.routes:
            if route.end and route.destination in worlds:
                doors[path].append((route.start, route.destination, route.end))
                doors[route.destination].append((route.end, path, route.start))
    return doors


def _spread(laid: dict[str, MapWorld], first: list[str], worlds: Mapping[str, MapWorld], doors: _Doors) -> None:
    """Add to `laid` every world that doors join to those of `first`."""
    pending = deque(first)
    while pending:
        origin = laid[pending.popleft()]
        for here, path, there in doors[origin.path]:
            if path not in laid:
                laid[path] = clear_of(laid.values(), *_beside(origin, origin.to_map(here), worlds[path], there))
                pending.append(path)


def _beside(origin: MapWorld, door: Vector, world: MapWorld, arrival: Vector) -> tuple[MapWorld, Side]:
    """On the side that makes the arrow shortest, and so that it runs straight."""

    def on(side: Side) -> MapWorld:
        own = world.at((0, 0))
        x, y = side.point(origin.box, door[side.axis], -_GAP * world.tile)
        own_x, own_y = side.opposite.point(own.box, arrival[side.axis])
        return own.at((x - own_x, y - own_y))

    return min(((on(side), side) for side in Side), key=lambda each: math.dist(door, each[0].to_map(arrival)))


def clear_of(others: Iterable[MapWorld], world: MapWorld, towards: Side, gap: int = _GAP) -> MapWorld:
    """`world`, moved towards that side until it is `gap` tiles from all `others`."""
    boxes = [other.box.grown(gap * world.tile) for other in others]
    dx, dy = towards.outward
    while in_the_way := next((box for box in boxes if box.overlaps(world.box)), None):
        distance = abs(in_the_way[towards] - world.box[towards.opposite])
        world = world._replace(box=world.box.moved(dx * distance, dy * distance))
    return world


class _Rows:
    """Sets clusters of worlds out in rows, below those that are laid already."""

    def __init__(self, above: Iterable[MapWorld], waiting: Sequence[MapWorld]) -> None:
        self._gap = _GAP * max((world.tile for world in waiting), default=0)
        taken = [world.box for world in above]
        area = union(taken) if taken else Box(0, 0, 0, -2 * self._gap)
        room = sum((world.size[0] + self._gap) * (world.size[1] + self._gap) for world in waiting)
        self._left = self._x = area.left
        self._right = max(area.right, area.left + math.sqrt(room * _SHAPE))
        self._y = self._below = area.bottom + 2 * self._gap

    def take(self, cluster: Mapping[str, MapWorld]) -> dict[str, MapWorld]:
        area = union(world.box for world in cluster.values())
        if self._x > self._left and self._x + area.right - area.left > self._right + self._gap:
            self._x, self._y = self._left, self._below
        dx, dy = self._x - area.left, self._y - area.top
        self._x = area.right + dx + self._gap
        self._below = max(self._below, area.bottom + dy + self._gap)
        return {path: world._replace(box=world.box.moved(dx, dy)) for path, world in cluster.items()}


def snapped(world: MapWorld, others: Iterable[MapWorld], reach: float) -> MapWorld:
    """`world`, against or in line with the edges that are within `reach`; and else on the tiles of the nearest."""
    box = world.box
    near = sorted(
        (other.box for other in others if other.box.grown(reach).overlaps(box)),
        key=lambda other: math.dist(other.centre, box.centre),
    )

    def along(axis: int) -> float:
        if close := [shift for shift in _shifts_to_edges(box, near, axis) if abs(shift) <= reach]:
            return box[axis] + min(close, key=abs)
        origin = near[0][axis] if near else 0
        return origin + round((box[axis] - origin) / world.tile) * world.tile

    return world.at((round(along(0)), round(along(1))))


def _shifts_to_edges(box: Box, others: Iterable[Box], axis: int) -> Iterator[float]:
    return (other[theirs] - box[own] for other in others for own in (axis, axis + 2) for theirs in (axis, axis + 2))
