"""The ways through a world, for bodies of any size."""

from functools import cache, lru_cache, partial

from ofrenda.kinds.world.model.obstacles import Obstacles, Vector
from ofrenda.kinds.world.rules.flow_field import FlowField
from ofrenda.kinds.world.rules.mesh_field import MeshField
from ofrenda.kinds.world.rules.nav_mesh import NavMesh

_FIELDS_KEPT = 256


class Pathfinder:
    """Picks the search that suits a body, and keeps the latest. Make a new one when the obstacles change."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._obstacles = obstacles
        self._mesh = cache(partial(NavMesh, obstacles))
        self._flow_field = lru_cache(_FIELDS_KEPT)(partial(FlowField, obstacles))
        self._mesh_field = lru_cache(_FIELDS_KEPT)(MeshField)

    def towards(self, goal: Vector, half: float) -> FlowField | MeshField:
        """For a body that reaches `half` from its centre."""
        tile = self._obstacles.tile
        if 2 * half <= tile and not self._obstacles.has_shapes:
            return self._flow_field((int(goal[0] // tile), int(goal[1] // tile)))
        mesh = self._mesh(half)
        return self._mesh_field(mesh, mesh.piece_at(goal))


class Ways(dict[float, FlowField | MeshField]):
    """The ways to one point, by half the width of the body that walks them."""

    def __init__(self, pathfinder: Pathfinder, goal: Vector) -> None:
        self._pathfinder, self._goal = pathfinder, goal

    def __missing__(self, half: float) -> FlowField | MeshField:
        self[half] = self._pathfinder.towards(self._goal, half)
        return self[half]
