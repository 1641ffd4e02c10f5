"""A world's floor as the search walks it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.graphs import reachable
from ofrenda_editor.kinds.world.proof.survey import RegionContents, Survey

Obstruction = tuple[Interactable, ...]
"""What must all be out of the way."""


class Zones:
    """A world's regions, joined into zones.

    A zone is a run of regions on which lie the same nodes of the cast. It is known by one of its regions.
    """

    def __init__(self, survey: Survey, cast: Container[Node]) -> None:
        self._survey, self._cast = survey, cast
        self._covers = {
            region: RegionContents(
                frozenset(node for node in solids if node in cast),
                frozenset(node for node in cores if node in cast),
                frozenset(node for node in areas if node in cast),
            )
            for region, (solids, cores, areas) in survey.covers.items()
        }
        touching = survey.floor.neighbours()
        self._zone_of: dict[int, int] = {}
        for first in touching:
            pending = [first]
            while pending:
                if (region := pending.pop()) not in self._zone_of:
                    self._zone_of[region] = first
                    pending += (other for other in touching[region] if self.cover(other) == self.cover(first))
        self.beside: dict[int, set[int]] = defaultdict(set)
        for region, others in touching.items():
            self.beside[self.of(region)] |= set(map(self.of, others)) - {self.of(region)}

    def of(self, region: int) -> int:
        return self._zone_of.get(region, region)

    def cover(self, zone: int) -> RegionContents:
        return self._covers.get(zone, RegionContents())

    def arrival(self, at: str) -> int | None:
        return self.at(self._survey.arrival_point(at), self._survey.arrival_regions(at))

    def at(self, point: Vector, otherwise: Iterable[int] = ()) -> int | None:
        """On a border, the side whose areas hold the very point. Off the floor, that of the regions `otherwise`."""
        regions = sorted(self._survey.floor.regions_at(point) or otherwise)
        zones = list(map(self.of, regions))
        return max(zones, key=lambda z: sum(1 if n.box.holds(point) else -1 for n in self.cover(z).areas), default=None)

    def obstruction(self, origin: int, zone: int) -> Obstruction:
        """Of two zones that touch. A hero on whom a solid has closed can walk out of it, but no deeper in."""
        here, there = self.cover(origin), self.cover(zone)
        return tuple(sorted((there.solids - here.solids) | (there.cores - here.cores), key=lambda node: node.id))

    def places_for(self, node: WorldNode, move: Move) -> Iterator[tuple[int | None, Obstruction]]:
        """Each zone in which the move can be made, or None for all, and what may be in the way there."""
        survey = self._survey
        if move.where == "anywhere":
            yield None, ()
        elif move.where in ("at", "around"):
            zones = set(map(self.of, survey.regions_round(node.origin)))
            yield from ((zone, ()) for zone in (sorted(zones) if move.where == "at" else self._open_ground(zones)))
        elif move.where == "on":
            yield from ((zone, ()) for zone in self._covers if self.of(zone) == zone and node in self.cover(zone).areas)
        else:
            for region, barriers, latent in survey.shots[node, move.means] if move.means else survey.ways.get(node, ()):
                between = (*barriers, *latent)
                yield self.of(region), tuple(each for each in between if each in survey.changing and each in self._cast)

    def _open_ground(self, zones: set[int]) -> list[int]:
        """With all that is joined to them, short of any solid."""
        return sorted(
            reachable(zones, lambda zone: (each for each in self.beside[zone] if not self.cover(each).solids))
        )
