"""The ways through a world, for bodies of any size."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from ofrenda.kinds.world.model.obstacles import Obstacles, Vector
from ofrenda.kinds.world.rules.flow_field import FlowField
from ofrenda.kinds.world.rules.mesh_field import MeshField
from ofrenda.kinds.world.rules.nav_mesh import NavMesh

_PLACES_KEPT, _CHASES_KEPT = 256, 32

PathField = FlowField | MeshField


class Pathfinder:
    """Picks the search that suits a body, and keeps the latest. Make a new one when the obstacles change."""

    def __init__(self, obstacles: Obstacles) -> None:
        self.obstacles = obstacles
        self._mesh = cache(partial(NavMesh, obstacles))
        self._to_places, self._chases = (lru_cache(kept)(_new_field) for kept in (_PLACES_KEPT, _CHASES_KEPT))

    def towards(self, goal: Vector, half: float, *, is_moving: bool = False) -> PathField:
        """For a body that reaches `half` from its centre. The ways to a goal that moves are soon of no use."""
        obstacles = self.obstacles
        field = self._chases if is_moving else self._to_places
        if 2 * half <= obstacles.tile and not obstacles.has_shapes:
            return field(FlowField, obstacles, (int(goal[0] // obstacles.tile), int(goal[1] // obstacles.tile)))
        mesh = self._mesh(half)
        return field(MeshField, mesh, mesh.piece_at(goal))


def _new_field(search: Callable[..., PathField], ground: Obstacles | NavMesh, goal: object) -> PathField:
    return search(ground, goal)


class PathsToGoal(dict[float, PathField]):
    """The ways to where somebody is now, by half the width of the body that walks them."""

    def __init__(self, pathfinder: Pathfinder, goal: Vector) -> None:
        self._pathfinder, self._goal = pathfinder, goal

    def __missing__(self, half: float) -> PathField:
        self[half] = self._pathfinder.towards(self._goal, half, is_moving=True)
        return self[half]
