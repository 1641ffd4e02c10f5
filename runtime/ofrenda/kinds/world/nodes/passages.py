"""The ways across the edges at which worlds touch. They follow from the map and the walls, and are in no file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ofrenda.i18n import N_, localize, tr
from ofrenda.kinds.world.model.edges import EdgeSpot, Side
from ofrenda.kinds.world.model.obstacles import Box, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.appearance import EXIT_PICTURE, MapMark
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.placement import Neighbour, neighbours
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.nodes.proof import ProofResult, ProofRules, Reason
from ofrenda.kinds.world.nodes.rehearsal import Move, WorldInRehearsal
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.kinds.world.tables import BODY
from ofrenda.rules.travel import Departed
from ofrenda.scene.project import Project, scene_at

_NAMES = {
    Side.left: N_("Left edge"),
    Side.top: N_("Top edge"),
    Side.right: N_("Right edge"),
    Side.bottom: N_("Bottom edge"),
}
_STEP_WORDS = {
    Side.left: N_("Cross the left edge"),
    Side.top: N_("Cross the top edge"),
    Side.right: N_("Cross the right edge"),
    Side.bottom: N_("Cross the bottom edge"),
}
_MARGIN = 1 / 64
"""In tiles. A body this close to the edge touches it."""


class Opening(NamedTuple):
    """A stretch of a world's side that is free of walls, and of anything else that shuts it for good."""

    low: float
    high: float
    barriers: tuple[Interactable, ...]
    """What stands in it at first, and may give way."""


class Crossing(NamedTuple):
    """Where a passage lies and leads, in the pixels of its own world."""

    neighbour: Neighbour
    low: float
    high: float
    clearance: float
    """Half the hero's body in the world beyond."""
    barriers: tuple[Interactable, ...]
    """Those in the world beyond."""


class Passage(Interactable):
    """A stretch of a world's edge that is open on both sides. A hero who walks against it goes to the neighbour."""

    is_entrance = True
    is_unseen = True
    is_rehearsed = True

    def __init__(self, world: WorldBase, crossing: Crossing) -> None:
        self.crossing = crossing
        self.side = crossing.neighbour.border.side
        self._middle = (crossing.low + crossing.high) / 2
        position = self.side.point(world.box, self._middle, BODY * world.tile_size / 2)
        super().__init__(str(EdgeSpot(self.side, self._middle)), tr(_NAMES[self.side]), position=position)
        self.parent = world

    @property
    def destination(self) -> str:
        return self.crossing.neighbour.path

    @property
    def box(self) -> Box:
        """It juts out of the world, for a hero whom a shut gate holds on the very edge."""
        tile = self.world.tile_size
        outside = self.world.box.grown(_MARGIN * tile)
        return self.side.strip(outside, self.crossing.low, self.crossing.high, (BODY / 2 + 2 * _MARGIN) * tile)

    def arrival_from(self, along: float) -> str:
        """The spot that faces `along`, moved as little as it takes for the hero's body to fit."""
        neighbour, low, high, clearance, _ = self.crossing
        along = min(max(along, low + clearance), high - clearance)
        return str(EdgeSpot(self.side.opposite, along - neighbour.box[self.side.axis]))

    def map_mark(self, progress: Progress, project: Project) -> MapMark:
        scene = scene_at(self.destination, project)
        title = localize(scene.root.title) if scene and isinstance(scene.root, WorldBase) else ""
        return MapMark(tr("Way out"), EXIT_PICTURE, title)

    def stood_on(self, level: WorldInPlay) -> None:
        if _leads_out(level.hero_heading, self.side):
            level.travel(Departed(self.destination, self.arrival_from(level.hero_position[self.side.axis])))

    def add_proof_rules(self, proof: ProofRules) -> None:
        proof.rule(proof.used(self), proof.near(self), *map(proof.gone, self.crossing.barriers))
        proof.lead_to(self, self.destination, self.arrival_from(self._middle), proof.used(self))

    def why_refused(self, proof: ProofResult) -> Reason | None:
        for barrier in self.crossing.barriers:
            if not proof.holds(proof.gone(barrier)):
                words = tr("is shut by {place}, which opens only from its own side", place=proof.title(barrier))
                return Reason(words, barrier)
        return None

    def moves(self, project: Project) -> Iterator[Move]:
        yield Move("cross", tr(_STEP_WORDS[self.side]), self._rehearse_crossing, "on")

    def _rehearse_crossing(self, level: WorldInRehearsal) -> None:
        if not any(map(level.is_barred_by, self.crossing.barriers)):
            level.travel(Departed(self.destination, self.arrival_from(self._middle)))


def _leads_out(heading: Vector, side: Side) -> bool:
    return heading[0] * side.outward[0] + heading[1] * side.outward[1] > 0


def nodes_in_play(world: WorldBase, project: Project) -> dict[str, WorldNode]:
    """By id: those of the scene, and then its passages."""
    return {node.id: node for node in (*world.find_all(WorldNode), *passages(world, project))}


def passages(world: WorldBase, project: Project) -> list[Passage]:
    touching = neighbours(world, project)
    own = openings(world, project) if touching else {}
    return [
        Passage(world, crossing)
        for neighbour in touching
        for crossing in _crossings(own[neighbour.border.side], world.tile_size, neighbour, project)
    ]


def _crossings(own: list[Opening], tile: int, neighbour: Neighbour, project: Project) -> Iterator[Crossing]:
    scene = scene_at(neighbour.path, project)
    if not (scene and isinstance(beyond := scene.root, WorldBase)):
        return
    side = neighbour.border.side
    shift = neighbour.box[side.axis]
    facing = project.remember((openings, neighbour.path), lambda: openings(beyond, project))[side.opposite]
    for here in own:
        for there in facing:
            low, high = max(here.low, there.low + shift), min(here.high, there.high + shift)
            if high - low >= BODY * max(tile, beyond.tile_size):
                yield Crossing(neighbour, low, high, BODY * beyond.tile_size / 2, there.barriers)


def openings(world: WorldBase, project: Project) -> dict[Side, list[Opening]]:
    tile, fresh, obstacles = world.tile_size, Progress(), world.obstacles(project)
    vanishing = {link.target for node in world.walk() for link in node.links if link.action == "vanish"}
    in_the_way = {n: n.box for n in world.find_all(Interactable) if n.blocks(fresh) or n.takes_hero_away}

    def along(side: Side) -> Iterator[Opening]:
        count = world.size[side.axis]
        edge = side.strip(world.box, 0, count * tile, tile)
        near = {node: box for node, box in in_the_way.items() if box.overlaps(edge)}

        def barriers_in(index: int) -> tuple[Interactable, ...] | None:
            """None if that tile of the side is shut for good."""
            cell = side.strip(world.box, index * tile, (index + 1) * tile, tile).grown(-_MARGIN * tile)
            found = tuple(node for node, box in near.items() if box.overlaps(cell))
            give_way = all(node.can_open or node.id in vanishing for node in found)
            return found if give_way and obstacles.is_free(*cell) else None

        for barriers, run in groupby(range(count), barriers_in):
            if barriers is not None:
                indices = list(run)
                yield Opening(indices[0] * tile, (indices[-1] + 1) * tile, barriers)

    return {side: list(along(side)) for side in Side}
