"""One world's geometry: its regions, and from which of them each node can be used."""

from collections.abc import Iterator
from typing import NamedTuple

from ofrenda.kinds.world.model.edges import EdgeSpot
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import LARGEST_AREA, Area, Interactable, WorldObject
from ofrenda.kinds.world.nodes.passages import Passage, nodes_in_play, passages
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.rules.layout import SpatialHash
from ofrenda.kinds.world.tables import BODY
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.floor import Floor


class Way(NamedTuple):
    """A node can be used from `region`, once `barriers` no longer stand between."""

    region: int
    barriers: tuple[Interactable, ...] = ()


class Survey:
    """The regions and barriers of one world. It lasts until the world changes, or the passages to its neighbours do."""

    def __init__(self, world: World, project: Project) -> None:
        self.world = world
        self.path = world.scene.path
        self.nodes = nodes_in_play(world, project)
        self._crossings = [node.crossing for node in self.nodes.values() if isinstance(node, Passage)]
        tile, fresh, walls = world.tile_size, Progress(), world.walls(project)
        boxes = {node: node.box for node in self.nodes.values() if isinstance(node, Interactable | Area)}
        self.is_oversized = any(max(b.right - b.left, b.bottom - b.top) > LARGEST_AREA * tile for b in boxes.values())
        if self.is_oversized:  # an error of its own
            boxes = {}
        vanishing = {link.target for node in self.nodes.values() for link in node.links if link.action == "vanish"}
        solids = {node: box for node, box in boxes.items() if isinstance(node, Interactable) and node.blocks(fresh)}
        yielding = {node: box for node, box in solids.items() if node.can_open or node.id in vanishing}
        # An exit stops the hero's centre and not their body, so it is shrunk by what the floor will add.
        exits = {
            n: box.grown(-BODY * tile / 2)
            for n, box in boxes.items()
            if isinstance(n, Interactable) and n.takes_hero_away
        }
        self.barriers: list[Interactable] = [*yielding, *exits]
        """The solid objects that may give way, and the exits that nobody walks across."""
        self._yielding, self._solids = SpatialHash(yielding.items(), tile), SpatialHash(solids.items(), tile)
        fixed = [box for node, box in solids.items() if node not in yielding]
        shapes = world.collision_boxes(project)
        self.floor = Floor(
            walls, tile, [*map(Box._make, shapes.tolist()), *fixed], [*yielding.values(), *exits.values()]
        )
        self._solids_in: dict[int, list[Interactable]] = {}
        self._exits_in: dict[int, list[Interactable]] = {}
        self._regions_in: dict[WorldObject, list[int]] = {}
        for region, indices in self.floor.barriers.items():
            for barrier in map(self.barriers.__getitem__, indices):
                (self._exits_in if barrier in exits else self._solids_in).setdefault(region, []).append(barrier)
                self._regions_in.setdefault(barrier, []).append(region)
        self._fixed, self._at_first = Obstacles(walls, tile, shapes), Obstacles(walls, tile, shapes)
        for box in fixed:
            self._fixed.add(box)
        for box in solids.values():
            self._at_first.add(box)
        self.ways: dict[Node, list[Way]] = {
            node: list(
                dict.fromkeys(
                    self._ways_to_use(node, box)
                    if node.verb or node.is_used_from_beside
                    else self._ways_to_step_on(box)
                )
            )
            for node, box in boxes.items()
            if node.reacts_to_hero
        }

    def describes(self, world: World, project: Project) -> bool:
        return world is self.world and self._crossings == [each.crossing for each in passages(world, project)]

    def solids_in(self, region: int) -> list[Interactable]:
        return self._solids_in.get(region, [])

    def exits_in(self, region: int) -> list[Interactable]:
        return self._exits_in.get(region, [])

    def barriers_between(self, origin: int, region: int) -> list[Interactable]:
        """Of two regions that touch. A solid keeps the hero from coming in, and an exit from going on."""
        return self.exits_in(origin) + self.solids_in(region)

    def arrival_regions(self, at: str) -> set[int]:
        """Empty if the hero would appear in a wall."""
        return self.regions_round(
            self.world.arrival_point(at if at in self.nodes or EdgeSpot.parse(at) else "", self._at_first)
        )

    def regions_round(self, point: Vector) -> set[int]:
        """Where a body put at `point` can get to, though it may be partly or wholly in a solid."""
        if self._fixed.is_wall_at(point):
            return set()
        if free := {region for region in self.floor.regions_at(point) if region not in self._solids_in}:
            return free
        around = [Box(*point, *point), *(box for _, box in self._solids.at(point) if box.holds(point))]
        return {region for box in around for region in self.floor.regions_in(box.grown(self.floor.half * 1.01))}

    def _ways_to_step_on(self, area: Box) -> Iterator[Way]:
        return map(Way, sorted(self.floor.regions_in(area)))

    def _ways_to_use(self, node: WorldObject, box: Box) -> Iterator[Way]:
        """Each piece of floor in reach is tried at its nearest point, and at its middle."""
        tile, centre = self.floor.tile, box.centre
        # The regions from which nothing is in the way; and those inside the object itself, which add nothing.
        settled = set(self._regions_in.get(node, ()))
        between = [
            (other, solid) for other, solid in self._yielding.within(box.grown(tile)).items() if other is not node
        ]
        for piece, region in self.floor.pieces_in(box.grown(tile), settled):
            if box.distance_to(nearest := piece.nearest_to(centre)) > tile:
                continue
            for spot, handle in ((at, handle) for at in (nearest, piece.centre) for handle in box.handles(at)):
                if (spot is nearest or box.distance_to(spot) <= tile) and self._is_clear(spot, handle):
                    crossed = [other for other, solid in between if solid.is_crossed(spot, handle)]
                    yield Way(region, (*crossed, *self.exits_in(region)))
                    if not crossed:
                        settled.add(region)
                        break

    def _is_clear(self, start: Vector, end: Vector) -> bool:
        """The first test is much quicker for a place that is looked at only once."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        return self._fixed.is_free(left, top, right, bottom) or self._fixed.is_clear(start, end)
