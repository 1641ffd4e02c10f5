"""What never changes in a world while it is played. Every copy of a level shares it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.passages import nodes_in_play
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project

T = TypeVar("T")

_BUCKET_TILES = 8


class SpatialHash(Generic[T]):
    """A grid of buckets that finds the items near a point, at the same cost in a world of any size."""

    def __init__(self, items: Iterable[tuple[T, Box]], tile: int) -> None:
        self._side = _BUCKET_TILES * tile
        self._buckets: dict[Cell, list[tuple[T, Box]]] = defaultdict(list)
        for item, box in items:
            for bucket in self._buckets_under(box.grown(tile)):
                self._buckets[bucket].append((item, box))

    def at(self, point: Vector) -> list[tuple[T, Box]]:
        """In the scene's order: all that are within a tile of `point`, and some more."""
        return self._buckets.get((int(point[0] // self._side), int(point[1] // self._side)), [])

    def within(self, area: Box) -> dict[T, Box]:
        near = (entry for bucket in self._buckets_under(area) for entry in self._buckets.get(bucket, ()))
        return {item: box for item, box in near if box.overlaps(area)}

    def _buckets_under(self, box: Box) -> Iterator[Cell]:
        left, top, right, bottom = (int(edge // self._side) for edge in box)
        return ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


class WorldLayout:
    """A world's nodes and walls, indexed by id and by position."""

    def __init__(self, world: WorldBase, project: Project) -> None:
        self.nodes = nodes_in_play(world, project)
        self.boxes = {node: node.box for node in self.nodes.values() if isinstance(node, Interactable)}
        self.spawns = [node for node in self.nodes.values() if isinstance(node, EnemySpawn)]
        self.walls = world.obstacles(project)
        tile = world.tile_size
        self.sensors = [node for node in self.nodes.values() if node.is_sensor]
        self.movables = [node for node in self.boxes if node.is_movable]
        fixed = [(node, box) for node, box in self.boxes.items() if not node.is_movable]
        self.interactables = SpatialHash(fixed, tile)
        """All but the `movables`."""
        floors = [(n, box) for n, box in fixed if n.reacts_to_hero and not (n.verb or n.is_used_from_beside)]
        self.floors = SpatialHash(floors, tile)
        """The nodes that are stepped on."""
        self.ambushes = SpatialHash([(spawn, spawn.box) for spawn in self.spawns if spawn.trigger == "enter"], tile)

    def box_of(self, node: Interactable, progress: Progress) -> Box:
        """Where it is now."""
        box, tile = self.boxes[node], self.walls.tile
        if not node.is_movable:
            return box
        across, down = node.offset(progress)
        return box.moved(across * tile, down * tile)

    def obstacles(self, progress: Progress) -> Obstacles:
        obstacles = self.walls.copy()
        for interactable in self.boxes:
            if interactable.blocks(progress):
                obstacles.add(self.box_of(interactable, progress))
        return obstacles
