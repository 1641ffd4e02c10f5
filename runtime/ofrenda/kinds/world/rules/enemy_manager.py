"""A world's enemies, and the waves in which its spawns send them."""

from __future__ import annotations

import copy
from collections import Counter
from math import floor
from typing import TYPE_CHECKING, Any, Self

from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.nodes.objects import EnemySpawn
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.flow_field import FlowField
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.rules.level import to_ticks
from ofrenda.rules.rng import Rng
from ofrenda.rules.state_reader import StateReader, corrupt_value_error
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project

if TYPE_CHECKING:
    from ofrenda.kinds.world.rules.level import WorldLevel


class EnemyManager:
    def __init__(self, spawns: list[EnemySpawn], project: Project, seed: int) -> None:
        self.enemies: list[Enemy] = []
        self._spawns = {spawn.id: spawn for spawn in spawns}
        self._monsters = project.table(MONSTERS)
        self._rng = Rng(seed)
        self._born = 0
        self._waves: dict[str, int] = {}  # the latest of each spawn that has started
        self._waits: dict[str, int] = {}  # ticks until a spawn's next wave
        self._trail: FlowField | None = None

    def populate(self, remembered: StateReader, level: WorldLevel) -> None:
        """Those who were alive when the party last left are back at their spawns, healed."""
        self._restore_spawns(remembered)
        alive = remembered.table("alive")
        for id, spawn in self._spawns.items():
            if id in self._waves:
                self._release(spawn, min(alive.count(id), spawn.count), level)
            elif spawn.trigger == "start":
                self._next_wave(spawn, level)

    def has_started(self, spawn: EnemySpawn) -> bool:
        return spawn.id in self._waves

    def start(self, spawn: EnemySpawn, level: WorldLevel) -> None:
        """A spawn that is under way is left alone; one that was cleared starts again."""
        if spawn.id not in self._waits and not any(enemy.spawn == spawn.id for enemy in self.enemies):
            self._next_wave(spawn, level)

    def _next_wave(self, spawn: EnemySpawn, level: WorldLevel) -> None:
        wave = self._waves[spawn.id] = self._waves.get(spawn.id, 0) % spawn.waves + 1
        self._release(spawn, spawn.count, level)
        level.report(events.WaveBegan(spawn.id, wave))
        if wave == 1:
            level.emit(spawn, "started")

    def _release(self, spawn: EnemySpawn, count: int, level: WorldLevel) -> None:
        box, origin, monster = spawn.box, spawn.origin, self._monsters[spawn.monster]
        reaches = int((box.right - box.left) / 2), int((box.bottom - box.top) / 2)
        for index in range(count):
            enemy = Enemy(origin, level.obstacles.tile, monster, spawn.id, self._born)
            self._born += 1
            if index:  # it walks to its place, so it never lands in or beyond a wall
                enemy.collide(level.obstacles, *(self._rng.below(2 * reach + 1) - reach for reach in reaches))
            self.enemies.append(enemy)

    def bury(self, level: WorldLevel) -> None:
        losers = dict.fromkeys(enemy.spawn for enemy in self.enemies if not enemy.health)
        self.enemies = [enemy for enemy in self.enemies if enemy.health]
        fighting = {enemy.spawn for enemy in self.enemies}
        for spawn in (self._spawns[id] for id in losers if id not in fighting):
            if self._waves.get(spawn.id, 0) < spawn.waves:
                self._waits[spawn.id] = to_ticks(spawn.wave_delay)
                continue
            level.report(events.SpawnCleared(spawn.id))
            level.emit(spawn, "cleared")
            if spawn.respawn:
                self._waits[spawn.id] = to_ticks(spawn.respawn)

    def forget_ways(self) -> None:
        """The obstacles have changed."""
        self._trail = None

    def act(self, level: WorldLevel) -> None:
        for id in sorted(self._waits):
            self._waits[id] -= 1
            if self._waits[id] <= 0:
                del self._waits[id]
                self._next_wave(self._spawns[id], level)
        player, obstacles = level.player, level.obstacles
        tile, travelled = obstacles.tile, player.travelled
        goal = (int(player.x // tile), int(player.y // tile))
        if not self._trail or self._trail.goal != goal:
            self._trail = FlowField(obstacles, goal)
        trail = self._trail
        crowd: dict[Cell, Enemy] = {}
        for enemy in self.enemies:
            if enemy.wakes_at > travelled:
                continue
            if happened := enemy.act(player, obstacles, trail):
                level.report(*happened)
            if enemy.status != "idle":
                cell = (floor(enemy.x / tile), floor(enemy.y / tile))
                if neighbour := crowd.get(cell):
                    enemy.keep_apart(neighbour, obstacles)
                crowd[cell] = enemy

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.enemies = [enemy.copy() for enemy in self.enemies]
        clone._rng, clone._waves, clone._waits = self._rng.copy(), dict(self._waves), dict(self._waits)
        clone._trail = None
        return clone

    def remembered(self) -> dict[str, Any]:
        alive = Counter(enemy.spawn for enemy in self.enemies)
        return {"waves": dict(self._waves), "waits": dict(self._waits), "alive": dict(alive)}

    def snapshot(self) -> dict[str, Any]:
        return {
            "waves": dict(self._waves),
            "waits": dict(self._waits),
            "chance": f"{self._rng.state:x}",  # too large for some readers of JSON and TOML
            "born": self._born,
            "enemies": {f"{enemy.spawn}#{enemy.number}": enemy.snapshot() for enemy in self.enemies},
        }

    def restore(self, stored: StateReader, level: WorldLevel) -> None:
        self._restore_spawns(stored)
        try:
            self._rng.state = int(stored.text("chance"), 16)
        except ValueError:
            raise corrupt_value_error("chance") from None
        self._born, self.enemies, enemies = stored.count("born"), [], stored.table("enemies")
        for each in sorted(map(enemies.table, enemies), key=lambda each: each.count("number")):
            if (monster := self._monsters.get(each.text("monster"))) and each.text("spawn") in self._spawns:
                self.enemies.append(
                    Enemy((0, 0), level.obstacles.tile, monster, each.text("spawn"), each.count("number"))
                )
                self.enemies[-1].restore(each)
        for id, spawn in self._spawns.items():
            if spawn.trigger == "start" and id not in self._waves:  # it is newer than the saved game
                self._next_wave(spawn, level)

    def _restore_spawns(self, stored: StateReader) -> None:
        self._waves = {id: wave for id, wave in stored.counts("waves").items() if id in self._spawns}
        self._waits = {id: ticks for id, ticks in stored.counts("waits").items() if id in self._spawns}
