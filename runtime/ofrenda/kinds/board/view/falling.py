"""Rounds of falling and sliding, run together so that each piece moves on as soon as its way is clear.

Time is counted here in ticks of a conveyor: a piece takes one to move one cell.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ofrenda.kinds.board.rules.events import Fell
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.view.motions import Motion, Point
from ofrenda.kinds.board.view.pieces import Sprite
from ofrenda.scene.grids import Cell

_FIRST_CELL_SECONDS = 0.15
_CELLS_TO_TOP_SPEED = 3
_BOUNCE_SECONDS = 0.08


class Waypoint(NamedTuple):
    """A point on a falling piece's path."""

    tick: float
    x: float
    y: float
    opacity: float = 1


def _seconds(ticks: float) -> float:
    """Pieces gather speed, up to a point."""
    early = min(ticks, _CELLS_TO_TOP_SPEED)
    return _FIRST_CELL_SECONDS * (math.sqrt(early) + (ticks - early) / (2 * math.sqrt(_CELLS_TO_TOP_SPEED)))


class FallPlanner:
    """Plans the paths of falling pieces, so that none overtakes another."""

    def __init__(self, rules: BoardRules) -> None:
        geometry, gravity = rules.painted.geometry, rules.gravity
        self._next_cell = {geometry.cell(a): geometry.cell(b) for a, b in gravity.next_cell.items()}
        self._back = {b: a for a, b in self._next_cell.items()}
        self._portals = {geometry.cell(entrance) for entrance in gravity.portals}
        self._sources = set(geometry.cells_of(gravity.sources))
        self._depth = {geometry.cell(bit): n for stream in gravity.streams for n, bit in enumerate(stream)}

    def motions(self, rounds: Sequence[Fell], pieces: dict[Cell, str], start: float) -> dict[Cell, Motion]:
        """Take from `pieces` those that move. Returns the motion of each moved or new piece, by where it lands."""
        travelling: dict[Cell, tuple[str, list[Waypoint]]] = {}
        left_at: dict[Cell, float] = {}
        for fell in rounds:
            landed = {}
            for origin, end in sorted(fell.moves, key=lambda move: -self._depth[move[0]]):
                token, way = (
                    travelling.pop(origin) if origin in travelling else (pieces.pop(origin), [Waypoint(0, *origin)])
                )
                landed[end] = token, self._travel(way, self._route(origin, end), left_at)
            for end, token in sorted(fell.entered, key=lambda entry: -self._depth[entry[0]]):
                route = [end]
                while route[0] not in self._sources:
                    route.insert(0, self._back[route[0]])
                above = (route[0][0], route[0][1] - 1)
                landed[end] = token, self._travel([Waypoint(0, *above, 0)], [above, *route], left_at, enters=True)
            travelling |= landed
        return {cell: _motion(token, way, start) for cell, (token, way) in travelling.items()}

    def _route(self, origin: Cell, end: Cell) -> list[Cell]:
        route = [origin]
        is_slide = end[1] - origin[1] == 1 and abs(end[0] - origin[0]) == 1 and self._next_cell.get(origin) != end
        while route[-1] != end:
            route.append(end if is_slide else self._next_cell[route[-1]])
        return route

    def _travel(
        self, way: list[Waypoint], route: list[Cell], left_at: dict[Cell, float], enters: bool = False
    ) -> list[Waypoint]:
        """Extend `way` along `route`. No piece sets out for a cell before the one there has left it."""
        for index, (here, there) in enumerate(pairwise(route)):
            is_entering = enters and not index
            tick = max(way[-1].tick, left_at.get(there, 0))
            way.append(way[-1]._replace(tick=tick))
            if not is_entering:
                left_at[here] = tick
            if here in self._portals and self._next_cell[here] == there and not is_entering:
                way += [
                    Waypoint(tick + 0.5, here[0], here[1] + 0.5, 0),
                    Waypoint(tick + 0.5, there[0], there[1] - 0.5, 0),
                ]
                way.append(Waypoint(tick + 1, *there))
            else:
                way.append(Waypoint(tick + there[1] - here[1], *there))
        return way


def _motion(token: str, way: list[Waypoint], start: float) -> Motion:
    times = [_seconds(point.tick) for point in way]
    last = way[-1]

    def follow(sprite: Sprite, target: Point, progress: float) -> Sprite:
        time = progress * (times[-1] + _BOUNCE_SECONDS)
        index = bisect_right(times, time)
        if index == len(way):
            return Sprite(token, last.x, last.y - 0.06 * math.sin((time - times[-1]) / _BOUNCE_SECONDS * math.pi))
        (_, x, y, opacity), to = way[index - 1], way[index]
        share = (time - times[index - 1]) / (times[index] - times[index - 1])
        opacity += (to.opacity - opacity) * share
        return Sprite(token, x + (to.x - x) * share, y + (to.y - y) * share, opacity=opacity)

    return Motion(Sprite(token, way[0].x, way[0].y), (last.x, last.y), start, times[-1] + _BOUNCE_SECONDS, follow)
