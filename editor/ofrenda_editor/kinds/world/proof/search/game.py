"""A game as places, and the moves that can be made in each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ofrenda.diagnostics import Step, excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.items.gifts import all_gifts
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.conversation import Conversation
from ofrenda.kinds.world.nodes.dialogue import Character, Line
from ofrenda.kinds.world.nodes.rehearsal import Move
from ofrenda.rules.travel import Departed
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.search.cast import Cast
from ofrenda_editor.kinds.world.proof.search.level import RehearsedLevel
from ofrenda_editor.kinds.world.proof.search.memory import (
    Memory,
    OutOfBoundsError,
    RehearsedParty,
    RehearsedProgress,
    owner_of,
)
from ofrenda_editor.kinds.world.proof.search.stand_in import StandIn
from ofrenda_editor.kinds.world.proof.search.zones import Obstruction, Zones
from ofrenda_editor.kinds.world.proof.survey import Survey

_MOST_ARRIVALS = 100


class Place(NamedTuple):
    """Where the hero is, and where in a talk."""

    scene: str
    zone: int = 0
    line: Line | None = None
    waiting: tuple[Character, ...] = ()


END = Place("")


class Option(NamedTuple):
    """What the player may try in a place. `play` does it on a memory, and gives the place that follows."""

    step: Step
    play: Callable[[Memory], Place]
    is_walk: bool = False
    """Whether it is worth telling only if it changes something."""


def _step(node: WorldNode, action: str, words: str) -> Step:
    return Step(node.scene.path, node.id, action, words, node.origin)


def _actor(node: WorldNode) -> WorldNode:
    return node if node.is_rehearsed else StandIn(node)


class Game:
    """The worlds that `proof` leads to, with only what can bear on the ending, or on one of `prizes`."""

    def __init__(self, proof: Progression, prizes: Iterable[Node] = ()) -> None:
        self._proof, self.first, self._project = proof, proof.first, proof.project
        self.surveys = {path: survey for path, survey in proof.surveys.items() if proof.holds(("in", path))}
        self.beyond: dict[str, list[str]] = defaultdict(list)
        """The worlds to which each leads."""
        for path in self.surveys:
            for entrance in proof.entrances.get(path, ()):
                self.beyond[entrance.scene.path].append(path)
        barriers = [(node, survey) for survey in self.surveys.values() for node in survey.changing]
        everything = RehearsedParty(self._project, {str(gift): 1 for gift, _ in all_gifts(self._project)})
        kept = [node for node, survey in barriers if not self._is_harmless(node, survey, everything)]
        self.cast = Cast(proof, self.surveys.values(), [*kept, *prizes])
        played = {path: [n for n in survey.nodes.values() if n in self.cast] for path, survey in self.surveys.items()}
        self._actors: dict[Node, WorldNode] = {node: _actor(node) for nodes in played.values() for node in nodes}
        self.progress, self.party = RehearsedProgress(), RehearsedParty(self._project, self.cast.most_held())
        self._levels = {
            path: RehearsedLevel(nodes, self._actors, self.party, self.progress, proof)
            for path, nodes in played.items()
        }
        self.zones = {path: Zones(survey, self.cast) for path, survey in self.surveys.items()}
        self._moves = {path: self._moves_by_zone(nodes, self.zones[path]) for path, nodes in played.items()}

    def _is_harmless(self, node: Interactable, survey: Survey, party: RehearsedParty) -> bool:
        """Whether anyone can clear it away for good, with no other effect. It is then taken to be gone at once."""
        if node.links or node in survey.closing:
            return False
        actors: dict[Node, WorldNode] = {node: _actor(node)}
        level = RehearsedLevel([node], actors, party, RehearsedProgress(), self._proof)
        for move in actors[node].moves(self._project):
            level.begin(memory := Memory(), (), Conversation())
            move.play(level)
            owners = {slot.owner for slot in (*memory.reads, *memory.changes)}
            if owners == {owner_of(node)} and not level.is_barred_by(node):
                return True
        return False

    def _moves_by_zone(
        self, nodes: Iterable[WorldNode], zones: Zones
    ) -> dict[int | None, list[tuple[Step, Move, list[Obstruction]]]]:
        by_zone = defaultdict(list)
        for node in nodes:
            for move in self._actors[node].moves(self._project):
                ways: dict[int | None, dict[Obstruction, None]] = defaultdict(dict)
                for zone, obstruction in zones.places_for(node, move):
                    ways[zone][obstruction] = None
                for zone, obstructions in ways.items():
                    by_zone[zone].append((_step(node, move.action, move.words), move, sorted(obstructions, key=len)))
        return by_zone

    def start(self, memory: Memory) -> Place:
        level = self._levels[self.first]
        level.begin(memory, (), Conversation())
        level.party.add_items(self.surveys[self.first].world.starting_items)
        level.travel(Departed(self.first, ""))
        return self._travel(level, memory)

    def options(self, place: Place) -> Iterator[Option]:
        if place == END:
            return
        if place.line:
            for reply in place.line.replies:
                choose = partial(RehearsedLevel.choose, reply=reply)
                step = _step(reply, "choose", tr(reply.step_words, name=excerpt(reply.name)))
                yield Option(step, partial(self._play, place, choose, [()], place.zone))
            return
        zones, moves = self.zones[place.scene], self._moves[place.scene]
        for step, move, obstructions in (*moves.get(place.zone, ()), *moves.get(None, ())):
            yield Option(step, partial(self._play, place, move.play, obstructions, place.zone))
        for zone in sorted(zones.beside[place.zone]):
            play = partial(self._play, place, lambda level: None, [zones.obstruction(place.zone, zone)], zone)
            yield Option(self._walk_step(place, zone), play, is_walk=True)

    def _walk_step(self, place: Place, zone: int) -> Step:
        here, there = map(self.zones[place.scene].cover, (place.zone, zone))
        by_id = partial(min, key=lambda node: node.id)
        if entered := there.areas - here.areas:
            node = by_id(entered)
            return _step(node, "enter", tr(node.step_words, name=node.full_name))
        if left := here.areas - there.areas:
            node = by_id(left)
            return _step(node, "leave", tr("Step off {name}", name=node.full_name))
        node = by_id(here.solids ^ there.solids or here.cores ^ there.cores)
        return _step(node, "pass", tr("Go through {name}", name=node.full_name))

    def _play(
        self, place: Place, act: Callable[[RehearsedLevel], None], ways: list[Obstruction], zone: int, memory: Memory
    ) -> Place:
        """If one of `ways` is clear, the hero acts, and ends up in `zone`."""
        level, zones = self._levels[place.scene], self.zones[place.scene]
        level.begin(memory, zones.cover(place.zone).areas, Conversation(place.line, 0, place.waiting))
        if all(any(map(level.is_barred_by, way)) for way in ways):
            return place
        act(level)
        level.walk_into(zones.cover(zone).areas)
        level.settle()
        if level.departure:
            return self._travel(level, memory)
        return Place(place.scene, zone, level.talk.line, level.talk.waiting)

    def _travel(self, level: RehearsedLevel, memory: Memory) -> Place:
        """Any way out that leads to no world ends the game. So does one into a wall, which is an error of its own."""
        for _ in range(_MOST_ARRIVALS):
            if not (isinstance(way := level.departure, Departed) and way.scene in self._levels):
                return END
            level, zones = self._levels[way.scene], self.zones[way.scene]
            if (zone := zones.arrival(way.at)) is None:
                return END
            level.begin(memory, zones.cover(zone).areas, Conversation())
            level.arrive()
            level.settle()
            if not level.departure:
                return Place(way.scene, zone, level.talk.line, level.talk.waiting)
        raise OutOfBoundsError(tr("some rules or some talk never come to an end"))
