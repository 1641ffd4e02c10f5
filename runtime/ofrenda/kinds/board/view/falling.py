"""Rounds of falling and sliding, run together so that each piece moves on as soon as its way is clear.

Time is counted here in ticks: a piece takes one to move one cell.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ofrenda.kinds.board.model.directions import Direction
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
    """Times the pieces along the paths that the events give, so that none overtakes another."""

    def __init__(self, rules: BoardRules) -> None:
        gravity, cell = rules.gravity, rules.painted.geometry.cell
        self._directions = {cell(bit): direction for bit, direction in gravity.directions.items()}
        self._portals = {(cell(entrance), cell(exit)) for entrance, exit in gravity.portals.items()}

    def motions(self, rounds: Sequence[Fell], pieces: dict[Cell, str], start: float) -> dict[Cell, Motion]:
        """Take from `pieces` those that move. Returns the motion of each moved or new piece, by where it lands."""
        travelling: dict[Cell, tuple[str, list[Waypoint]]] = {}
        left_at: dict[Cell, float] = {}
        for fell in rounds:
            landed, entered = {}, dict(fell.entered)
            for path in fell.paths:
                origin, end = path[0], path[-1]
                if end in entered:
                    token, way = entered[end], self._enter(origin, left_at)
                elif origin in travelling:
                    token, way = travelling.pop(origin)
                else:
                    token, way = pieces.pop(origin), [Waypoint(0, *origin)]
                landed[end] = token, self._travel(way, path, left_at)
            travelling |= landed
        return {cell: _motion(token, way, start, self._directions[cell]) for cell, (token, way) in travelling.items()}

    def ahead(self, cell: Cell, cells: float) -> Point:
        """The point that many cells on from `cell`, the way that pieces fall there."""
        dx, dy = self._directions[cell]
        return cell[0] + dx * cells, cell[1] + dy * cells

    def _enter(self, source: Cell, left_at: dict[Cell, float]) -> list[Waypoint]:
        """A new piece fades in from just outside `source`, once that is free."""
        tick, outside = left_at.get(source, 0), self.ahead(source, -1)
        return [Waypoint(0, *outside, 0), Waypoint(tick, *outside, 0), Waypoint(tick + 1, *source)]

    def _travel(self, way: list[Waypoint], path: Sequence[Cell], left_at: dict[Cell, float]) -> list[Waypoint]:
        """Extend `way` along `path`. No piece sets out for a cell before the one there has left it."""
        for here, there in pairwise(path):
            left_at[here] = tick = max(way[-1].tick, left_at.get(there, 0))
            way.append(way[-1]._replace(tick=tick))
            if (here, there) in self._portals:
                way.append(Waypoint(tick + 0.5, *self.ahead(here, 0.5), 0))
                way.append(Waypoint(tick + 0.5, *self.ahead(there, -0.5), 0))
                way.append(Waypoint(tick + 1, *there))
            else:
                way.append(Waypoint(tick + max(abs(there[0] - here[0]), abs(there[1] - here[1])), *there))
        return way


def _motion(token: str, way: list[Waypoint], start: float, direction: Direction) -> Motion:
    """The piece follows `way`, and then bounces back against `direction`."""
    times = [_seconds(point.tick) for point in way]
    last = way[-1]

    def follow(sprite: Sprite, target: Point, progress: float) -> Sprite:
        time = progress * (times[-1] + _BOUNCE_SECONDS)
        index = bisect_right(times, time)
        if index == len(way):
            bounce = 0.06 * math.sin((time - times[-1]) / _BOUNCE_SECONDS * math.pi)
            return Sprite(token, last.x - direction[0] * bounce, last.y - direction[1] * bounce)
        (_, x, y, opacity), to = way[index - 1], way[index]
        share = (time - times[index - 1]) / (times[index] - times[index - 1])
        opacity += (to.opacity - opacity) * share
        return Sprite(token, x + (to.x - x) * share, y + (to.y - y) * share, opacity=opacity)

    return Motion(Sprite(token, way[0].x, way[0].y), (last.x, last.y), start, times[-1] + _BOUNCE_SECONDS, follow)
