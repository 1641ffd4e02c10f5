"""The easiest way for an offering to reach an exit from each cell, once no blocker is in its way."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, shifted, union
from ofrenda.kinds.board.model.directions import DIRECTIONS
from ofrenda.kinds.board.rules.conveyors import Conveyors
from ofrenda.kinds.board.rules.gravity import Gravity

# How hard each kind of step is to bring about.
_FALL = _RIDE = 1
_SLIDE = 3
_SWAP = 5


@lru_cache(maxsize=2)
def exit_routes(gravity: Gravity, conveyors: Conveyors | None, exits: Bits) -> dict[Bits, Bits]:
    """For each cell from which an exit can be reached, the other cells of the route."""
    steps_into: dict[Bits, list[tuple[Bits, int]]] = defaultdict(list)
    for start, end, cost in _steps(gravity, conveyors):
        steps_into[end].append((start, cost))
    routes: dict[Bits, Bits] = {}
    queue = [(0, exit, NO_CELLS) for exit in iter_bits(exits)]
    while queue:
        total, cell, route = heappop(queue)
        if cell not in routes:
            routes[cell] = route
            for start, cost in steps_into[cell]:
                heappush(queue, (total + cost, start, route | cell))
    return routes


def way_down(cell: Bits, gravity: Gravity, conveyors: Conveyors | None, exits: Bits) -> Bits:
    """The cells that `cell` falls through; or, if no exit is among them, those of its route to one."""
    falls = union(gravity.downstream(cell)[1:])
    return falls if falls & exits or not exits else exit_routes(gravity, conveyors, exits).get(cell, falls)


def _steps(gravity: Gravity, conveyors: Conveyors | None) -> Iterator[tuple[Bits, Bits, int]]:
    geometry = gravity.geometry
    for start, end in gravity.next_cell.items():
        yield start, end, _FALL
    for distance, cells in gravity.slides:
        for start in iter_bits(cells):
            yield start, shifted(start, distance), _SLIDE
    for way in DIRECTIONS:
        for start in iter_bits(geometry.cells & ~geometry.walled(way)):
            if end := geometry.beside(start, way) & geometry.cells:
                yield start, end, _SWAP
    if conveyors:
        for belt in conveyors.belts:
            for start, end in belt.steps:
                yield start, end, _RIDE
