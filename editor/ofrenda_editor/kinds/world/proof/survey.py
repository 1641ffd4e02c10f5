"""One world's geometry: its regions, and from which of them each node can be used."""

import math
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from ofrenda.kinds.world.model.edges import EdgeSpot
from ofrenda.kinds.world.model.obstacles import Box, Obstacles, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import LARGEST_AREA, Area, Interactable, WorldObject
from ofrenda.kinds.world.nodes.passages import Passage, nodes_in_play, passages
from ofrenda.kinds.world.nodes.rehearsal import Blow
from ofrenda.kinds.world.root import World
from ofrenda.kinds.world.rules.layout import SpatialHash
from ofrenda.kinds.world.tables import BODY
from ofrenda.scene.grids import Grid
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.floor import Floor

_OVERLAP = 2e-5
"""In tiles. Areas that touch overlap by this, so that nobody walks along the seam."""


class Way(NamedTuple):
    """A node can be used from `region`, once `barriers` no longer stand between."""

    region: int
    barriers: tuple[Interactable, ...] = ()
    latent: tuple[Interactable, ...] = ()
    """What is not between at first, but may come to be."""


class RegionContents(NamedTuple):
    """What lies on a region."""

    solids: frozenset[Interactable] = frozenset()
    """Those that come or go, and that the hero's body would touch."""
    cores: frozenset[Interactable] = frozenset()
    """Those of them that may close on the hero, and that hold the hero's centre too."""
    areas: frozenset[WorldObject] = frozenset()
    """What the hero stands on."""


def _may_close(node: Interactable, asked: Container[tuple[str, str]], fresh: Progress) -> bool:
    is_told_to_close = any((node.id, action) in asked for action in node.closing_actions)
    return is_told_to_close and (node.can_open or node.is_solid(fresh))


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
        asked = {(link.target, link.action) for node in self.nodes.values() for link in node.links}
        solids = {node: box for node, box in boxes.items() if isinstance(node, Interactable) and node.blocks(fresh)}
        yielding = {node: box for node, box in solids.items() if node.can_open or (node.id, "vanish") in asked}
        self.closing = {node for node in boxes if isinstance(node, Interactable) and _may_close(node, asked, fresh)}
        """The objects that may come to be in the way."""
        latent = {
            n: box for n, box in boxes.items() if isinstance(n, Interactable) and n in self.closing and n not in solids
        }
        areas = {n: box for n, box in boxes.items() if n.reacts_to_hero and not (n.verb or n.is_used_from_beside)}
        exits = [node for node in areas if isinstance(node, Interactable) and node.takes_hero_away]
        self.barriers: list[Interactable] = [*yielding, *exits]
        """The solid objects that may give way, and the exits that nobody walks across."""
        self.changing = yielding | latent
        """The objects that are in the way at some times, and not at others."""
        self._changing, self._solids = SpatialHash(self.changing.items(), tile), SpatialHash(solids.items(), tile)
        self._latent = set(latent)
        fixed = [box for node, box in solids.items() if node not in yielding]
        shapes = world.collision_boxes(project)
        self._divide(walls, [*map(Box._make, shapes.tolist()), *fixed], areas)
        self._solids_in: dict[int, list[Interactable]] = {}
        self._exits_in: dict[int, list[Interactable]] = {}
        self._regions_in: dict[WorldObject, list[int]] = {}
        rank = {barrier: index for index, barrier in enumerate(self.barriers)}
        for region, cover in self.covers.items():
            for barrier in sorted(rank.keys() & (cover.solids | cover.areas), key=rank.__getitem__):
                (self._exits_in if barrier in areas else self._solids_in).setdefault(region, []).append(barrier)
                self._regions_in.setdefault(barrier, []).append(region)
        self._fixed, self._at_first = Obstacles(walls, tile, shapes), Obstacles(walls, tile, shapes)
        for box in fixed:
            self._fixed.add(box)
        for box in solids.values():
            self._at_first.add(box)
        self.ways: dict[Node, list[Way]] = {}
        self.shots: dict[tuple[Node, str], list[Way]] = {}
        """For what is struck: the ways with each weapon or spell."""
        for node, box in boxes.items():
            if node in areas:
                self.ways[node] = [*map(Way, sorted(self.floor.regions_in(box)))]
            elif isinstance(node, Interactable) and (blows := node.blows(project)):
                for means, blow in blows.items():
                    self.shots[node, means] = list(dict.fromkeys(self._ways_to_strike(node, box, blow)))
                self.ways[node] = [way for means in blows for way in self.shots[node, means]]
            elif node.reacts_to_hero:
                self.ways[node] = list(dict.fromkeys(self._ways_to_use(node, box)))

    def _divide(self, walls: Grid, fixed: list[Box], areas: Mapping[Interactable | Area, Box]) -> None:
        """An area is felt by the hero's centre and not their body, so it is shrunk by what the floor will add."""
        tile, solids = self.world.tile_size, list(self.changing)
        cores, trodden = [node for node in solids if node in self.closing], list(areas)
        felt = [*map(self.changing.__getitem__, cores), *areas.values()]
        shrunk = [box.grown((_OVERLAP - BODY / 2) * tile) for box in felt]
        self.floor = Floor(walls, tile, fixed, [*self.changing.values(), *shrunk])
        self.covers: dict[int, RegionContents] = {}
        for region, indices in self.floor.barriers.items():
            kept: list[int] = []
            for n in sorted((index - len(solids) for index in indices if index >= len(solids)), reverse=True):
                if all(felt[n].overlaps(felt[other]) for other in kept):  # a seam belongs to one side alone
                    kept.append(n)
            self.covers[region] = RegionContents(
                frozenset(solids[n] for n in indices if n < len(solids)),
                frozenset(cores[n] for n in kept if n < len(cores)),
                frozenset(trodden[n - len(cores)] for n in kept if n >= len(cores)),
            )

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
        return self.regions_round(self.arrival_point(at))

    def arrival_point(self, at: str) -> Vector:
        return self.world.arrival_point(at if at in self.nodes or EdgeSpot.parse(at) else "", self._at_first)

    def regions_round(self, point: Vector) -> set[int]:
        """Where a body put at `point` can get to, though it may be partly or wholly in a solid."""
        if self._fixed.is_wall_at(point):
            return set()
        if free := {region for region in self.floor.regions_at(point) if region not in self._solids_in}:
            return free
        around = [Box(*point, *point), *(box for _, box in self._solids.at(point) if box.holds(point))]
        return {region for box in around for region in self.floor.regions_in(box.grown(self.floor.half * 1.01))}

    def _ways_to_use(self, node: WorldObject, box: Box) -> Iterator[Way]:
        tile = self.floor.tile
        return self._ways_from(box.grown(tile), node, box, tile)

    def _ways_to_strike(self, node: WorldObject, box: Box, blow: Blow) -> Iterator[Way]:
        """From the left or the right, and from above or below."""
        (left, top, right, bottom), far, wide = box, blow.reach * self.floor.tile, blow.width * self.floor.tile / 2
        for dx, dy in ((far, wide), (wide, far)):
            yield from self._ways_from(Box(left - dx, top - dy, right + dx, bottom + dy), node, box, math.inf)

    def _ways_from(self, area: Box, node: WorldObject, box: Box, reach: float) -> Iterator[Way]:
        """Each piece of floor in `area` and within `reach` is tried at its nearest point, and at its middle."""
        centre = box.centre
        # The regions from which nothing is in the way; and those inside the object itself, which add nothing.
        settled = set(self._regions_in.get(node, ()))
        between = [(other, solid) for other, solid in self._changing.within(area).items() if other is not node]
        for piece, region in self.floor.pieces_in(area, settled):
            if box.distance_to(nearest := piece.nearest_to(centre)) > reach:
                continue
            spots = nearest, area.nearest_to(piece.centre)
            for spot, handle in ((at, handle) for at in spots for handle in box.touch_points(at)):
                if (spot is nearest or box.distance_to(spot) <= reach) and self._is_clear(spot, handle):
                    crossed = [other for other, solid in between if solid.is_crossed(spot, handle)]
                    standing = [other for other in crossed if other not in self._latent]
                    latent = tuple(other for other in crossed if other in self._latent)
                    yield Way(region, (*standing, *self.exits_in(region)), latent)
                    if not crossed:
                        settled.add(region)
                        break

    def _is_clear(self, start: Vector, end: Vector) -> bool:
        """The first test is much quicker for a place that is looked at only once."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        return self._fixed.is_free(left, top, right, bottom) or self._fixed.is_clear(start, end)
