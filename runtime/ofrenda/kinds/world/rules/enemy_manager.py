"""A world's enemies, and the waves in which its spawns send them."""

from __future__ import annotations

from collections import Counter
from math import floor
from typing import Any, Protocol

from ofrenda.i18n import N_
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.obstacles import Obstacles
from ofrenda.kinds.world.nodes.objects import EnemySpawn
from ofrenda.kinds.world.nodes.play import WorldInPlay
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.flow_field import FlowField
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.rules.labels import RANDOM_STATE, Label
from ofrenda.rules.level import to_ticks
from ofrenda.rules.rng import Rng
from ofrenda.rules.state import Stateful, state_field, transient_field
from ofrenda.rules.state_codecs import Count
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project


def _dump_enemies(enemies: list[Enemy]) -> dict[str, Any]:
    return {f"{enemy.spawn}#{enemy.number}": enemy.full_state() for enemy in enemies}


class Battlefield(WorldInPlay, Protocol):
    """A world in play, as its enemies see it."""

    @property
    def player(self) -> Player: ...

    @property
    def obstacles(self) -> Obstacles: ...


class EnemyManager(Stateful):
    """Spawns a world's enemies in waves, moves them, and removes the dead."""

    def _load_enemies(self, reader: StateReader) -> list[Enemy]:
        """Leaves out those whose monster or spawn is no longer in the files."""
        table = reader.table("enemies")
        enemies = []
        for saved in sorted(map(table.table, table), key=lambda saved: saved.count("number")):
            if (monster := self._monsters.get(saved.text("monster"))) and saved.text("spawn") in self._spawns:
                enemy = Enemy((0, 0), self._tile, monster)
                enemy.load_fields(saved)
                enemies.append(enemy)
        return enemies

    _waves: dict[str, Count] = state_field(Label(N_("Waves"), keyed_by_id=True))
    """The latest wave of each spawn that has started."""
    _waits: dict[str, Count] = state_field(Label(N_("Waits"), keyed_by_id=True))
    """Ticks until each spawn's next wave."""
    _rng: Rng = state_field(RANDOM_STATE, key="chance")
    _born: Count = state_field(N_("Spawned"))
    enemies: list[Enemy] = state_field(Label(N_("Enemies"), keyed_by_id=True), dump=_dump_enemies, load=_load_enemies)
    _flow_field: FlowField | None = transient_field(reset=lambda: None)

    def __init__(self, spawns: list[EnemySpawn], project: Project, tile: int, seed: int) -> None:
        self.enemies = []
        self._tile = tile
        self._spawns = {spawn.id: spawn for spawn in spawns}
        self._monsters = project.table(MONSTERS)
        self._rng = Rng(seed)
        self._born = 0
        self._waves = {}
        self._waits = {}
        self._flow_field = None

    def populate(self, memory: StateReader, level: Battlefield) -> None:
        """Starts the spawns. Enemies that were alive when the party last left are back at theirs, healed."""
        self._waves = self._known_spawns(memory.counts("waves"))
        self._waits = self._known_spawns(memory.counts("waits"))
        alive = memory.table("alive")
        for id, spawn in self._spawns.items():
            if id in self._waves:
                self._release(spawn, min(alive.count(id), spawn.count), level)
            elif spawn.trigger == "start":
                self._next_wave(spawn, level)

    def has_started(self, spawn: EnemySpawn) -> bool:
        return spawn.id in self._waves

    def start(self, spawn: EnemySpawn, level: Battlefield) -> None:
        """A spawn that is under way is left alone; one that was cleared starts again."""
        if spawn.id not in self._waits and not any(enemy.spawn == spawn.id for enemy in self.enemies):
            self._next_wave(spawn, level)

    def _next_wave(self, spawn: EnemySpawn, level: Battlefield) -> None:
        wave = self._waves[spawn.id] = self._waves.get(spawn.id, 0) % spawn.waves + 1
        self._release(spawn, spawn.count, level)
        level.report(events.WaveBegan(spawn.id, wave))
        if wave == 1:
            level.emit(spawn, "started")

    def _release(self, spawn: EnemySpawn, count: int, level: Battlefield) -> None:
        box, origin, monster = spawn.box, spawn.origin, self._monsters[spawn.monster]
        half_sizes = int((box.right - box.left) / 2), int((box.bottom - box.top) / 2)
        for index in range(count):
            enemy = Enemy(origin, level.obstacles.tile, monster, spawn.id, self._born)
            self._born += 1
            if index:  # it walks to its place, so it never lands in or beyond a wall
                enemy.collide(level.obstacles, *(self._rng.below(2 * half + 1) - half for half in half_sizes))
            self.enemies.append(enemy)

    def remove_dead(self, level: Battlefield) -> None:
        spawns_with_losses = dict.fromkeys(enemy.spawn for enemy in self.enemies if not enemy.health)
        self.enemies = [enemy for enemy in self.enemies if enemy.health]
        fighting = {enemy.spawn for enemy in self.enemies}
        for spawn in (self._spawns[id] for id in spawns_with_losses if id not in fighting):
            if self._waves.get(spawn.id, 0) < spawn.waves:
                self._waits[spawn.id] = to_ticks(spawn.wave_delay)
                continue
            level.report(events.SpawnCleared(spawn.id))
            level.emit(spawn, "cleared")
            if spawn.respawn:
                self._waits[spawn.id] = to_ticks(spawn.respawn)

    def invalidate_paths(self) -> None:
        """Call it when the obstacles have changed."""
        self._flow_field = None

    def act(self, level: Battlefield) -> None:
        for id in sorted(self._waits):
            self._waits[id] -= 1
            if self._waits[id] <= 0:
                del self._waits[id]
                self._next_wave(self._spawns[id], level)
        player, obstacles = level.player, level.obstacles
        tile, travelled = obstacles.tile, player.travelled
        goal = (int(player.x // tile), int(player.y // tile))
        if not self._flow_field or self._flow_field.goal != goal:
            self._flow_field = FlowField(obstacles, goal)
        flow_field = self._flow_field
        crowd: dict[Cell, Enemy] = {}
        for enemy in self.enemies:
            if enemy.wakes_at > travelled:
                continue
            if happened := enemy.act(player, obstacles, flow_field):
                level.report(*happened)
            if enemy.status != "idle":
                cell = (floor(enemy.x / tile), floor(enemy.y / tile))
                if neighbour := crowd.get(cell):
                    enemy.keep_apart(neighbour, obstacles)
                crowd[cell] = enemy

    def persistent_state(self) -> dict[str, Any]:
        alive = Counter(enemy.spawn for enemy in self.enemies)
        return {"waves": dict(self._waves), "waits": dict(self._waits), "alive": dict(alive)}

    def load_fields(self, reader: StateReader) -> None:
        super().load_fields(reader)
        self._waves = self._known_spawns(self._waves)
        self._waits = self._known_spawns(self._waits)

    def start_new_spawns(self, level: Battlefield) -> None:
        """Starts the spawns that were added to the scene after the game was saved."""
        for id, spawn in self._spawns.items():
            if spawn.trigger == "start" and id not in self._waves:
                self._next_wave(spawn, level)

    def _known_spawns(self, by_spawn: dict[str, int]) -> dict[str, int]:
        return {id: value for id, value in by_spawn.items() if id in self._spawns}
