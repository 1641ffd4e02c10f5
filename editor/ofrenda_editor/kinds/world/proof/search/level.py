"""A world in which the nodes' own rules are played with no hero, no enemies and no clock."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence

from ofrenda.i18n import tr
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode, WorldObject
from ofrenda.kinds.world.nodes.conversation import Conversation
from ofrenda.kinds.world.nodes.dialogue import Character, Reply
from ofrenda.kinds.world.nodes.fight import start_fight
from ofrenda.kinds.world.nodes.proof import Facts
from ofrenda.kinds.world.nodes.signal_queue import SignalQueue
from ofrenda.rules.events import Event
from ofrenda.rules.travel import Visited
from ofrenda.scene.node import Node
from ofrenda_editor.kinds.world.proof.search.memory import (
    Memory,
    OutOfBoundsError,
    RehearsedParty,
    RehearsedProgress,
    owner_of,
)

_MOST_TICKS = 1000


class _WakingSensors:
    """A world's sensors, of which only those are gone through for which something has changed.

    The others would send nothing, and a move that read what they watch would have to be played for each value of it.
    """

    def __init__(self, sensors: Sequence[WorldNode], watched: Mapping[Hashable, list[WorldNode]]) -> None:
        self._sensors, self._watched = sensors, watched
        self.use_memory(Memory())

    def use_memory(self, memory: Memory) -> None:
        self._written, self._seen = memory.written, len(memory.written)
        self.awake: set[Node] = set()
        self.asked: set[Node] = set()

    def __iter__(self) -> Iterator[WorldNode]:
        for sensor in self._sensors:
            for owner in self._written[self._seen :]:
                self.awake.update(self._watched.get(owner, ()))
            self._seen = len(self._written)
            if sensor in self.awake:
                self.awake.remove(sensor)
                self.asked.add(sensor)
                yield sensor


class RehearsedLevel:
    """The `WorldInRehearsal` in which the search plays its moves. A move is played between `begin` and `settle`."""

    hero_position: Vector = (0, 0)
    hero_heading: Vector = (0, 0)

    def __init__(
        self,
        nodes: Collection[WorldNode],
        actors: Mapping[Node, WorldNode],
        party: RehearsedParty,
        progress: RehearsedProgress,
        facts: Facts,
    ) -> None:
        """`actors` gives what is played for each node of the cast, in any world: itself, or its stand-in."""
        self.nodes = {node.id: actors[node] for node in nodes}
        self.party, self.progress = party, progress
        self._actors, self._facts = actors, facts
        self._order = {node: index for index, node in enumerate(nodes)}
        sensors = [node for node in self.nodes.values() if node.is_sensor]
        movables = [node for node in self.nodes.values() if isinstance(node, Interactable) and node.is_movable]
        self._blocks_on = {each: [block for block in movables if block.box.holds(each.origin)] for each in sensors}
        watched = defaultdict(list)
        for sensor in sensors:
            for owner in (*sensor.gifts_read(party.project), *map(owner_of, (sensor, *self._blocks_on[sensor]))):
                watched[owner].append(sensor)
        self._sensors = _WakingSensors(sensors, watched)

    def begin(self, memory: Memory, areas: Collection[WorldObject], talk: Conversation) -> None:
        """The hero stands in `areas`, and all that follows from that has happened."""
        self._memory = self.progress.memory = memory
        self.party.use_memory(memory)
        self._sensors.use_memory(memory)
        self._signals = SignalQueue()
        self.talk, self.visiting = talk, ""
        self.departure: Event | None = None
        self.walk_into(areas)
        self._underfoot = self._floors_here()

    def arrive(self) -> None:
        """As a `WorldLevel` begins."""
        self._underfoot = [floor for floor in self._underfoot if floor.is_entrance]
        for node in self.nodes.values():
            node.rehearse_arrival(self)
        self._signals.finish_tick(self)
        self._sensors.awake.update(self.nodes.values())

    def walk_into(self, areas: Collection[WorldObject]) -> None:
        self._areas = [self._actors[area] for area in sorted(areas, key=self._order.__getitem__)]

    def choose(self, reply: Reply) -> None:
        if reply.can_be_said(self):
            self.talk.cursor = self.talk.replies(self).index(reply)
            self.talk.press("interact", self)

    def settle(self) -> None:
        """Let ticks pass until the party leaves, the player must choose a reply, or nothing more happens."""
        for _ in range(_MOST_TICKS):
            before = len(self._memory.written)
            if not self.talk.line:
                self._update_underfoot()
            self._signals.finish_tick(self, self._sensors)
            if self.departure:
                return
            if len(self._memory.written) > before or (not self.talk.line and self._underfoot != self._floors_here()):
                self._sensors.awake |= self._sensors.asked  # one that had sent its signal waits for the next tick
            elif self.talk.line and not any(reply.can_be_said(self) for reply in self.talk.line.replies):
                self.talk.press("interact", self)
            else:
                return
        raise OutOfBoundsError(tr("some rules or some talk never come to an end"))

    def _floors_here(self) -> list[Interactable]:
        return [area for area in self._areas if isinstance(area, Interactable) and area.is_present(self.progress)]

    def _update_underfoot(self) -> None:
        before, self._underfoot = self._underfoot, self._floors_here()
        self._sensors.awake |= {*before} ^ {*self._underfoot}
        for floor in before:
            if floor not in self._underfoot:
                floor.stepped_off(self)
        for floor in self._underfoot:
            if floor not in before:
                floor.stepped_on(self)
        for area in self._areas:
            area.rehearse_presence(self)

    # What nodes ask of the level.

    def report(self, *happened: Event) -> None: ...

    def hurt_hero(self, damage: int, knockback: float) -> None: ...

    def move(self, node: Node, across: int, down: int) -> None: ...

    def emit(self, node: Node, signal: str) -> None:
        self._signals.emit(node, signal)

    def has_sent(self, node: Node, signal: str) -> bool:
        return self._signals.has_sent(node, signal)

    def carry_out_links(self) -> None:
        self._signals.carry_out(self)

    def set_variable(self, id: str, value: float) -> None:
        self.party.set_variable(id, value)

    def mark(self, node: Node, mark: str, value: bool, at_first: bool = False) -> bool:
        if is_change := self.progress.get(node, mark, at_first) != value:
            self.progress.set(node, mark, value)
        return is_change

    def give(self, node: Node, items: Sequence[str]) -> None:
        self.party.add_items(self.progress.still_holds(node, items))
        self.progress.leave(node, ())

    def is_underfoot(self, node: Node) -> bool:
        return node in self._underfoot

    def is_under_block(self, node: WorldNode) -> bool:
        return self.progress.get(node, "loaded") or any(map(self.is_barred_by, self._blocks_on.get(node, ())))

    def is_barred_by(self, node: Node) -> bool:
        actor = self._actors.get(node)
        return isinstance(actor, Interactable) and actor.bars_way(self.progress)

    def begin_talk(self, character: Character) -> None:
        self.talk.begin(character, self)

    def start_spawn(self, spawn: Node) -> None:
        start_fight(spawn, self)

    def travel(self, event: Event) -> None:
        if not isinstance(event, Visited):
            self.departure = self.departure or event
        elif isinstance(host := self.nodes.get(self.visiting), Interactable) and self._facts.is_winnable(event.scene):
            host.visit_won(self)
