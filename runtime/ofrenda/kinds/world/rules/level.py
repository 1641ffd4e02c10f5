"""A world in play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.inventory import Inventory
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.labels import CHECKPOINT_LABEL, DIALOGUE_LABEL, NODES_LABEL
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.edges import EdgeSpot
from ofrenda.kinds.world.model.logic_events import VariableSet
from ofrenda.kinds.world.model.obstacles import Obstacles, Vector
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.kinds.world.nodes.base import Interactable, WorldNode
from ofrenda.kinds.world.nodes.conversation import Conversation
from ofrenda.kinds.world.nodes.dialogue import Character
from ofrenda.kinds.world.nodes.signal_queue import SignalQueue
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.nodes.world_base import WorldBase
from ofrenda.kinds.world.rules import contact
from ofrenda.kinds.world.rules.checkpoint import Checkpoint, first_arrival, rested
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.enemy_manager import EnemyManager
from ofrenda.kinds.world.rules.layout import WorldLayout
from ofrenda.kinds.world.rules.objectives import Objectives
from ofrenda.kinds.world.rules.player import Player
from ofrenda.rules.actions import Action, Press, Release, SetVariable
from ofrenda.rules.events import Event, Lost, Won
from ofrenda.rules.labels import Label
from ofrenda.rules.level import Level, Outcome
from ofrenda.rules.state import computed_field, state_field, transient_field
from ofrenda.rules.state_codecs import Bit, Count
from ofrenda.rules.state_reader import StateReader
from ofrenda.rules.travel import Arrival, PlainData, VisitResult
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.project_settings import ProjectSettings


def _ids(nodes: Iterable[Node]) -> list[str]:
    return [node.id for node in nodes]


def _load_underfoot(level: WorldLevel, reader: StateReader) -> list[Interactable]:
    return [node for node in map(level.nodes.get, reader.texts("underfoot")) if isinstance(node, Interactable)]


class WorldLevel(Level):
    """A top-down world in play: the hero, the enemies, and what has happened to each node."""

    saves_state = True

    @property
    @computed_field(N_("Party"))
    def party(self) -> Party:
        return self.player.party

    player: Player = state_field(N_("Player"))
    _held: frozenset[str] = state_field(N_("Keys held"))
    _underfoot: list[Interactable] = state_field(
        Label(N_("Underfoot"), holds_node_ids=True), dump=_ids, load=_load_underfoot
    )
    progress: Progress = state_field(
        NODES_LABEL, key="nodes", load=lambda level, reader: Progress.load(reader.table("nodes"), level.party.items)
    )
    enemy_manager: EnemyManager = state_field(N_("Horde"), key="horde")
    inventory: Inventory | None = state_field(
        N_("Inventory"),
        dump=lambda inventory: inventory.full_state() if inventory else {},
        load=lambda level, reader: Inventory.load(reader.table("inventory"), level.party),
    )
    talk: Conversation = state_field(
        DIALOGUE_LABEL,
        dump=Conversation.full_state,
        load=lambda level, reader: Conversation.load(reader.table("talk"), level.nodes),
        copy=replace,
    )
    visiting: str = state_field(Label(N_("Visiting"), holds_node_ids=True))
    """The altar whose level is being played."""
    _checkpoint: Checkpoint = state_field(
        CHECKPOINT_LABEL, load=lambda level, reader: Checkpoint.load(reader.table("checkpoint"), level.party)
    )
    _is_won: Bit = state_field(N_("Won"), key="won")
    _pushing: Count = state_field(N_("Pushing"))
    """For how many ticks the hero has leaned on a block."""
    obstacles: Obstacles = transient_field()
    _events: list[Event] = transient_field(reset=list)
    _signals: SignalQueue = transient_field(reset=SignalQueue)

    def __init__(self, world: WorldBase, project: Project, seed: int, arrival: Arrival) -> None:
        self.world, self.project = world, project
        self.layout = WorldLayout(world, project)
        self.nodes = self.layout.nodes
        self.objectives = Objectives(world, project)
        party, memory = Party(project), StateReader(arrival.memory)
        if arrival.party:
            party.load_fields(StateReader(arrival.party))
        else:
            party.add_items(world.starting_items)
        self.progress = Progress.load(memory.table("nodes"), party.items)
        self.obstacles = self.layout.obstacles(self.progress)
        resumes = "position" in memory and not self.obstacles.is_wall_at(memory.point("position"))
        position = memory.point("position") if resumes else world.arrival_point(arrival.at, self.obstacles)
        self.player = Player(position, world.tile_size, party, project)
        if not resumes and (spot := EdgeSpot.parse(arrival.at)):
            self.player.walk_in(spot.side, self.obstacles)
        self.enemy_manager = EnemyManager(self.layout.spawns, project, world.tile_size, seed)
        self.inventory = None
        self.talk = Conversation()
        self.visiting = ""
        self._arrival = arrival
        self._checkpoint = Checkpoint()
        self._is_won = False
        self._held = frozenset()
        # The exit by which the hero comes in, and what a checkpoint lies on, wait until they have stepped off.
        self._underfoot = [floor for floor in self._floors_here() if resumes or floor.is_entrance]
        self._events = []
        self._signals = SignalQueue()
        self._has_left = False
        self._pushing = 0
        for node in self.nodes.values():
            if not resumes:
                node.hero_arrived(self)
            node.begin(self)
        self.enemy_manager.populate(memory.table("horde"), self)
        self.opening_events = self._finish_tick()

    @property
    def enemies(self) -> list[Enemy]:
        return self.enemy_manager.enemies

    @property
    def underfoot(self) -> Sequence[Interactable]:
        return self._underfoot

    @property
    def hero_cell(self) -> tuple[int, int]:
        (x, y), tile = self.player.position, self.obstacles.tile
        return int(x // tile), int(y // tile)

    @property
    def held(self) -> frozenset[str]:
        """The buttons that are down."""
        return self._held

    @property
    def outcome(self) -> Outcome:
        if self._is_won:
            return "won"
        return "playing" if self.player.hero.health else "lost"

    @property
    def loss_message(self) -> str:
        if len(self.party.heroes) > 1 and not self.party.next_leader:
            return tr("The whole party has fallen.")
        return tr("{hero} has fallen.", hero=self.player.hero.row.title)

    @property
    def win_message(self) -> str:
        endings = (floor.ending(self) for floor in self._underfoot)
        return next((words for words in endings if words is not None), "")

    @property
    def is_busy(self) -> bool:
        return self.outcome == "playing" and not self.is_paused and bool(self.player.striking or self.player.casting)

    @property
    def is_paused(self) -> bool:
        """Nothing moves while the player reads the inventory or talks."""
        return bool(self.inventory or self.talk.line)

    def tick(self, inputs: Sequence[Action]) -> list[Event]:
        if self.outcome != "playing":
            return []
        pressed = self._read_inputs(inputs)
        if self.is_paused or "inventory" in pressed or "upgrades" in pressed:
            for button in pressed:
                self._press_in_menu(button)
        else:
            self._play(set(pressed))
        return self._finish_tick(self.layout.sensors)

    def _read_inputs(self, inputs: Sequence[Action]) -> list[str]:
        pressed = []
        for action in inputs:
            if isinstance(action, Press):
                pressed.append(action.button)
                self._held |= {action.button}
            elif isinstance(action, Release):
                self._held -= {action.button}
            elif isinstance(action, SetVariable) and action.variable in self.party.variables:
                self.set_variable(action.variable, action.value)
        return pressed

    def _press_in_menu(self, button: str) -> None:
        inventory = self.inventory
        if self.talk.line:
            self.talk.press(button, self)
        elif not inventory:
            if button in ("inventory", "upgrades") and Features.of(self.party.project).uses(button):
                self.party.recompute_stats()
                self.inventory = Inventory()
                self.inventory.press(button, self.party)
        elif button == "inventory" or (button == "back" and not (inventory.choice or inventory.details)):
            self.inventory = None
        elif button == "next_hero":
            self.report(self.player.next_hero())
        elif event := inventory.press(button, self.party):
            self.report(event)

    def _play(self, pressed: set[str]) -> None:
        player = self.player
        # A button pressed and released within one tick still counts for that tick.
        if happened := player.act(self._held | pressed, pressed, self.enemy_manager.targets(), self.obstacles):
            self.report(*happened)
            self.enemy_manager.remove_dead(self)
            for node, means in list(contact.struck(happened, player, self.layout, self.obstacles)):
                node.struck(means, self)
        if "interact" in pressed and (interactable := self.interactable_in_reach()):
            interactable.interact(self)
        self._push()
        self._update_underfoot()
        self.objectives.complete_reached(self, self.obstacles)
        for id in self.progress.count_down():
            if id in self.nodes:
                self.nodes[id].time_up(self)
        if not self._has_left:
            self.enemy_manager.act(self)
        if not player.hero.health:
            is_relieved = self.party.next_leader and self.project.has_setting(ProjectSettings.next_hero_takes_over)
            if is_relieved:
                self.report(*player.take_over())
            else:
                self.report(Lost("defeated"))

    def _push(self) -> None:
        block = contact.leaned_on(self.player, self.layout, self.progress)
        self._pushing = min(self._pushing + 1, contact.PUSH_TICKS) if block else 0
        if block and self._pushing == contact.PUSH_TICKS:
            (dx, dy), tile = self.player.direction, self.obstacles.tile
            beyond = self.layout.box_of(block, self.progress).moved(dx * tile, dy * tile)
            if contact.has_room(beyond, self.layout, self.obstacles, (enemy.box for enemy in self.enemies)):
                self._pushing = 0
                block.pushed((int(dx), int(dy)), self)

    def _floors_here(self) -> list[Interactable]:
        here = self.player.position
        return [
            floor for floor, box in self.layout.floors.at(here) if box.holds(here) and floor.is_present(self.progress)
        ]

    def _update_underfoot(self) -> None:
        before, here = self._underfoot, self.player.position
        self._underfoot = now = self._floors_here()
        for floor in before:
            if floor not in now:
                floor.stepped_off(self)
        for floor in now:
            if floor not in before:
                floor.stepped_on(self)
            floor.stood_on(self)
        for spawn, box in self.layout.ambushes.at(here):
            if box.holds(here) and not self.enemy_manager.has_started(spawn):
                self.enemy_manager.start(spawn, self)

    def interactable_in_reach(self) -> Interactable | None:
        """The closest node no more than a tile from the hero, with no wall between."""
        here = self.player.position
        near = [
            (interactable, box)
            for interactable, box in self.layout.interactables.at(here)
            if interactable.verb and self.obstacles.is_in_reach(here, box)
            if interactable.is_present(self.progress) and interactable.responds(self)
        ]
        return min(near, key=lambda found: found[1].distance_to(here))[0] if near else None

    # What nodes ask of the level.

    @property
    def hero_position(self) -> Vector:
        return self.player.position

    @property
    def hero_heading(self) -> Vector:
        return self.player.direction

    def report(self, *happened: Event) -> None:
        self._events += happened

    def emit(self, node: Node, signal: str) -> None:
        """Its links are carried out at the end of the tick."""
        self._signals.emit(node, signal)

    def has_sent(self, node: Node, signal: str) -> bool:
        return self._signals.has_sent(node, signal)

    def carry_out_links(self) -> None:
        self._signals.carry_out(self)

    def set_variable(self, id: str, value: float) -> None:
        if self.party.set_variable(id, value):
            self.report(VariableSet(id, self.party.variables[id]))

    def mark(self, interactable: Interactable, mark: str, value: bool, at_first: bool = False) -> bool:
        """Sets or clears a mark on a node. Returns whether that changed it."""
        if self.progress.get(interactable, mark, at_first) == value:
            return False
        blocked = interactable.blocks(self.progress)
        self.progress.set(interactable, mark, value)
        if interactable.blocks(self.progress) != blocked:
            box = self.layout.box_of(interactable, self.progress)
            if blocked:
                self.obstacles.remove(box)
            else:
                self.obstacles.add(box)
            self.enemy_manager.invalidate_paths()
        return True

    def move(self, movable: Interactable, across: int, down: int) -> None:
        before = self.layout.box_of(movable, self.progress)
        self.progress.set_number(movable, "across", across)
        self.progress.set_number(movable, "down", down)
        if movable.blocks(self.progress):
            self.obstacles.remove(before)
            self.obstacles.add(self.layout.box_of(movable, self.progress))
            self.enemy_manager.invalidate_paths()

    def is_underfoot(self, floor: Interactable) -> bool:
        return floor in self._underfoot

    def is_under_block(self, floor: Interactable) -> bool:
        centre, progress = self.layout.boxes[floor].centre, self.progress
        return self.obstacles.is_blocked(centre) and any(
            block.blocks(progress) and self.layout.box_of(block, progress).holds(centre)
            for block in self.layout.movables
        )

    def hurt_hero(self, damage: int, knockback: float) -> None:
        if not (self.player.invulnerable or self._has_left):
            self.report(self.player.take_hazard(damage, knockback))

    def give(self, node: Node, items: Sequence[str]) -> None:
        """Give what `node` still holds of its `items`. What fits nobody's slots stays with it."""
        offered = self.party.add_items(self.progress.still_holds(node, items))
        self.progress.leave(node, [item for item, taken in offered if not taken])
        for item, taken in offered:
            self.report(events.ItemFound(node.id, item) if taken else events.NoRoom(node.id, item))

    def begin_talk(self, character: Character) -> None:
        self.talk.begin(character, self)

    def start_spawn(self, spawn: EnemySpawn) -> None:
        self.enemy_manager.start(spawn, self)

    def travel(self, event: Event) -> None:
        """Of several ways out in one tick, the first is taken."""
        if not self._has_left:
            self._has_left = True
            self._is_won = isinstance(event, Won)
            self._held = frozenset()
            self.report(event)

    def _finish_tick(self, sensors: Sequence[WorldNode] = ()) -> list[Event]:
        self._signals.finish_tick(self, sensors)
        if self._events:  # no variable or item changes without one
            self.objectives.advance(self)
        happened = self._events
        self._events = []
        self._has_left = False
        self._checkpoint = self._checkpoint.after(happened, self)
        return happened

    def on_return(self, result: VisitResult) -> list[Event]:
        visited = self.nodes.get(self.visiting)
        self.visiting = ""
        if result.won and isinstance(visited, Interactable):
            visited.visit_won(self)
        return self._finish_tick()

    def state(self) -> dict[str, Any]:
        party, player = self.party, self.player
        return {
            "position": list(player.position),
            "health": player.hero.health,
            "energy": round(player.hero.energy, 2),
            "experience": party.experience,
            "specials": dict(party.specials),
            "heroes": [{"name": hero.row.name_in("en"), "slots": hero.stats.slots} for hero in party.heroes],
            "hero": player.hero.row.id,
            "weapon": player.weapon.id if player.has_weapon else "",
            "spell": player.spell.id if player.has_spell else "",
            "enemies": len(self.enemies),
            "variables": dict(party.variables),
        }

    def node_state_words(self, id: str) -> str:
        return self.nodes[id].state_words(self) if id in self.nodes else ""

    def party_state(self) -> PlainData:
        return self.party.full_state()

    def persistent_state(self) -> PlainData:
        return {"nodes": self.progress.full_state(), "horde": self.enemy_manager.persistent_state()}

    def retry_arrival(self) -> Arrival:
        """A party that has not fallen starts over, which is also the way out of a trap."""
        again = self._checkpoint.resumed if self.outcome == "lost" else first_arrival
        return rested(again(self._arrival), self.party)

    def load_fields(self, reader: StateReader) -> None:
        entrance = self.player.position
        super().load_fields(reader)
        self.obstacles = self.layout.obstacles(self.progress)
        if self.obstacles.is_wall_at(self.player.position):  # the map has been repainted
            self.player.position = entrance
        saved_checkpoint = self._checkpoint
        self.enemy_manager.start_new_spawns(self)
        for node in self.nodes.values():
            node.begin(self)
        self._finish_tick()
        self._checkpoint = saved_checkpoint  # what loading sets off earns no checkpoint
