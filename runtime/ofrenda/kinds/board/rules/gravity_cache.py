"""Sharing the work of tracing a board's streams from one edit to the next."""

from collections.abc import Hashable, Mapping

from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.model.directions import Direction
from ofrenda.kinds.board.rules.gravity import Gravity


class GravityCache:
    """Keeps the last `Gravity` that was made. Most strokes paint pieces or blockers, which leave it as it was."""

    def __init__(self) -> None:
        self._last: tuple[Hashable, Gravity] | None = None

    def gravity(
        self,
        geometry: Geometry,
        direction: Direction,
        own_directions: Mapping[Bits, Direction],
        portals: Mapping[Bits, Bits],
        refill: bool,
        spawners: Bits,
    ) -> Gravity:
        shape = (geometry.width, geometry.height, geometry.cells, geometry.solid_holes, geometry.walls)
        key = (shape, direction, tuple(own_directions.items()), tuple(portals.items()), refill, spawners)
        last = self._last
        if last is None or last[0] != key:
            self._last = last = (key, Gravity(geometry, direction, own_directions, portals, refill, spawners))
        return last[1]
