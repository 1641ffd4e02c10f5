"""Pathfinding where whole cells are too coarse: among collision shapes, and for bodies that are wider than a tile."""

import heapq
import math

from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.rules.flow_field import MAX_PATH_TILES
from ofrenda.kinds.world.rules.nav_mesh import NavMesh

_PLAIN_VIEW = 6
"""In tiles. From this near, an enemy with nothing in its way walks straight at its goal."""
_LOOK_AHEAD = 6
_INSET = 1 / 1024
"""In tiles. Whoever reaches a gate is then surely in the next piece."""

_Gate = tuple[float, float, float, float]
"""A line to walk across: its left end, and its right, as the walker sees them."""


class MeshField:
    """A search outwards from one piece of a `NavMesh`. It answers as a `FlowField` does.

    A waypoint may be the mouth of a narrow gap, so a walker must not step past it.
    """

    def __init__(self, mesh: NavMesh, goal: Box | None) -> None:
        self._mesh = mesh
        self._goal = goal
        self._distances: dict[Box, float] = {}
        self._frontier = [(0.0, goal)] if goal else []
        self._steps: dict[Box, tuple[Box, _Gate]] = {}
        self._gates: dict[Box, list[_Gate]] = {}

    def waypoint(self, x: float, y: float, max_steps: int) -> Vector | None:
        piece = self._mesh.piece_at((x, y))
        if not (piece and self._is_within(piece, max_steps)):
            return None
        if (gates := self._gates.get(piece)) is None:
            gates = self._gates[piece] = self._gates_from(piece)
        return _first_corner(x, y, gates) if gates else None

    def leads_from(self, x: float, y: float) -> bool:
        piece = self._mesh.piece_at((x, y))
        return piece is not None and self._is_within(piece, MAX_PATH_TILES)

    def _is_within(self, wanted: Box, tiles: int) -> bool:
        distances, frontier, limit = self._distances, self._frontier, tiles * self._mesh.tile
        while frontier and wanted not in distances and frontier[0][0] <= limit:
            distance, piece = heapq.heappop(frontier)
            if piece not in distances:
                distances[piece] = distance
                for other, step in self._mesh.neighbours(piece):
                    if other not in distances:
                        heapq.heappush(frontier, (distance + step, other))
        return distances.get(wanted, math.inf) <= limit

    def _gates_from(self, piece: Box) -> list[_Gate]:
        """The next few on the way. None at all where it can walk straight at the goal."""
        mesh, goal = self._mesh, self._goal or piece
        is_near = self._distances[piece] <= _PLAIN_VIEW * mesh.tile
        if piece == goal or (is_near and mesh.is_free(piece.joined(goal))):
            return []
        gates: list[_Gate] = []
        while piece != goal and len(gates) < _LOOK_AHEAD:
            if piece not in self._steps:
                beyond = self._next(piece, goal)
                self._steps[piece] = beyond, _gate(piece, beyond, _INSET * mesh.tile)
            piece, gate = self._steps[piece]
            gates.append(gate)
        return [*gates, (*piece.centre, *piece.centre)]

    def _next(self, piece: Box, goal: Box) -> Box:
        """On a shortest way; and of several, the one that keeps nearest to the straight line."""
        distances = self._distances
        nearer = [
            (n, step) for n, step in self._mesh.neighbours(piece) if distances.get(n, math.inf) < distances[piece]
        ]
        return min(nearer, key=lambda each: (distances[each[0]] + each[1], goal.distance_to(each[0].centre)))[0]


def _gate(piece: Box, beyond: Box, inset: float) -> _Gate:
    """The side that two pieces share, moved just inside `beyond`."""
    left, top, right, bottom = beyond
    inner = beyond.grown(-min(inset, (right - left) / 4, (bottom - top) / 4))
    sides = (max(left, piece.left), max(top, piece.top)), (min(right, piece.right), min(bottom, piece.bottom))
    first, last = map(inner.nearest_to, sides)
    return (*first, *last) if left == piece.right or bottom == piece.top else (*last, *first)


def _first_corner(x: float, y: float, gates: list[_Gate]) -> Vector:
    """Where a string from (`x`, `y`), pulled taut through `gates`, first bends. This is the funnel algorithm."""
    left_x, left_y, right_x, right_y = gates[0]

    def turn(from_x: float, from_y: float, to_x: float, to_y: float) -> float:
        """Positive if the second point lies clockwise of the first."""
        return (from_x - x) * (to_y - y) - (from_y - y) * (to_x - x)

    for new_left_x, new_left_y, new_right_x, new_right_y in gates[1:]:
        if turn(right_x, right_y, new_right_x, new_right_y) <= 0:
            if turn(left_x, left_y, new_right_x, new_right_y) < 0:
                return left_x, left_y
            right_x, right_y = new_right_x, new_right_y
        if turn(left_x, left_y, new_left_x, new_left_y) >= 0:
            if turn(right_x, right_y, new_left_x, new_left_y) > 0:
                return right_x, right_y
            left_x, left_y = new_left_x, new_left_y
    return left_x, left_y
