"""A world's enemies, and the waves in which its spawns send them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import floor
from typing import Any

from ofrenda.i18n import N_
from ofrenda.kinds.world.behaviours.projectiles import PROJECTILES
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.rules.arena import Arena, Battlefield
from ofrenda.kinds.world.rules.behaviour_plan import BehaviourPlan
from ofrenda.kinds.world.rules.drops import Drop, Drops, saved_drops
from ofrenda.kinds.world.rules.enemy import Enemy
from ofrenda.kinds.world.rules.pathfinder import Pathfinder, PathsToGoal
from ofrenda.kinds.world.rules.player import Hittable
from ofrenda.kinds.world.rules.projectile import Projectile
from ofrenda.kinds.world.rules.scripted.machine import ScriptedEnemy
from ofrenda.kinds.world.tables import MONSTERS, Monster
from ofrenda.rules.labels import RANDOM_STATE, Label
from ofrenda.rules.level import to_ticks
from ofrenda.rules.rng import Rng
from ofrenda.rules.state import Stateful, computed_field, state_field, transient_field
from ofrenda.rules.state_codecs import Count
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project

_ENEMIES = Label(N_("Enemies"), keyed_by_id=True, parts=ScriptedEnemy.state_labels())


def _dump_enemies(enemies: list[Enemy]) -> dict[str, Any]:
    return {f"{enemy.spawn}#{enemy.number}": enemy.full_state() for enemy in enemies}


class EnemyManager(Stateful):
    """Spawns a world's enemies in waves, moves them and their projectiles, and removes the dead."""

    def _load_enemies(self, reader: StateReader) -> list[Enemy]:
        """Leaves out those whose monster or spawn is no longer in the files."""
        table = reader.table("enemies")
        enemies = []
        for saved in sorted(map(table.table, table), key=lambda saved: saved.count("number")):
            monster, spawn = self._monsters.get(saved.text("monster")), self._spawns.get(saved.text("spawn"))
            if monster and spawn:
                enemy = self._new_enemy(spawn, monster, (0, 0))
                enemy.load_fields(saved)
                enemies.append(enemy)
        return enemies

    _waves: dict[str, Count] = state_field(Label(N_("Waves"), keyed_by_id=True))
    """The latest wave of each spawn that has started."""
    _waits: dict[str, Count] = state_field(Label(N_("Waits"), keyed_by_id=True))
    """Ticks until each spawn's next wave."""
    _rng: Rng = state_field(RANDOM_STATE, key="chance")
    _born: Count = state_field(N_("Spawned"))
    enemies: list[Enemy] = state_field(_ENEMIES, dump=_dump_enemies, load=_load_enemies)
    projectiles: list[Projectile] = transient_field()
    drops: Drops = transient_field()

    @property
    @computed_field(N_("Projectiles"), key="projectiles")
    def _saved_projectiles(self) -> list[Projectile] | None:
        return self.projectiles or None

    @property
    @computed_field(N_("Drops"), key="drops")
    def _saved_drops(self) -> list[Drop] | None:
        return self.drops.lying or None

    _pathfinder: Pathfinder | None = transient_field(reset=lambda: None)

    def __init__(self, spawns: list[EnemySpawn], project: Project, tile: int, seed: int) -> None:
        self.enemies = []
        self._tile = tile
        self._spawns = {spawn.id: spawn for spawn in spawns}
        self._monsters = project.table(MONSTERS)
        self._behaviours = project.table(BEHAVIOURS)
        self._projectile_rows = project.table(PROJECTILES)
        self._plans: dict[tuple[str, str], BehaviourPlan | None] = {}
        self.projectiles = []
        self.drops = Drops(project, tile)
        self._rng = Rng(seed)
        self._born = 0
        self._waves = {}
        self._waits = {}
        self._pathfinder = None

    def populate(self, memory: StateReader, level: Battlefield) -> None:
        """Starts the spawns. Enemies that were alive when the party last left are back at theirs, healed."""
        self._waves = self._known_spawns(memory.counts("waves"))
        self._waits = self._known_spawns(memory.counts("waits"))
        self.drops.load(memory)
        alive = memory.table("alive")
        for id, spawn in self._spawns.items():
            if id in self._waves:
                self._release(spawn, min(alive.count(id), spawn.count), level)
            elif spawn.trigger == "start":
                self._next_wave(spawn, level)

    def has_started(self, spawn: EnemySpawn) -> bool:
        return spawn.id in self._waves

    def ticks_to_wave(self, spawn: EnemySpawn) -> int:
        """0 if none is on its way."""
        return self._waits.get(spawn.id, 0)

    def is_cleared(self, spawn: EnemySpawn) -> bool:
        """Whether its last wave is dead."""
        return self._waves.get(spawn.id) == spawn.waves and not any(enemy.spawn == spawn.id for enemy in self.enemies)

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
            enemy = self._new_enemy(spawn, monster, origin)
            self._born += 1
            if index:  # it walks to its place, so it never lands in or beyond a wall
                enemy.collide(level.obstacles, *(self._rng.below(2 * half + 1) - half for half in half_sizes))
            self.enemies.append(enemy)

    def _new_enemy(self, spawn: EnemySpawn, monster: Monster, position: Vector) -> Enemy:
        if plan := self._plan(spawn.behaviour or monster.behaviour, monster):
            return ScriptedEnemy(position, self._tile, monster, spawn, self._born, plan)
        return Enemy(position, self._tile, monster, spawn.id, self._born)

    def _plan(self, id: str, monster: Monster) -> BehaviourPlan | None:
        """None for a plain chase."""
        if (id, monster.id) not in self._plans:
            behaviour, plan = self._behaviours.get(id), None
            if behaviour and behaviour.states and not behaviour.only_chases:
                plan = BehaviourPlan(behaviour, monster, self._projectile_rows, self._tile)
            self._plans[id, monster.id] = plan
        return self._plans[id, monster.id]

    def targets(self) -> Iterator[Hittable]:
        """All that the hero's weapons and spells can hit."""
        yield from self.enemies
        yield from self.projectiles

    def remove_dead(self, level: Battlefield) -> None:
        dead = [enemy for enemy in self.enemies if not enemy.health]
        for enemy in dead:
            enemy.die(level)
            self.drops.leave(enemy, self._rng, level)
        spawns_with_losses = dict.fromkeys(enemy.spawn for enemy in dead)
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
        self._pathfinder = None

    def act(self, level: Battlefield) -> None:
        for id in sorted(self._waits):
            self._waits[id] -= 1
            if self._waits[id] <= 0:
                del self._waits[id]
                self._next_wave(self._spawns[id], level)
        player, obstacles = level.player, level.obstacles
        tile, travelled = obstacles.tile, player.travelled
        if not (self._pathfinder and self._pathfinder.obstacles is obstacles):
            self._pathfinder = Pathfinder(obstacles)
        pathfinder = self._pathfinder
        self.drops.collect(player, level)
        if self.projectiles:
            self._fly_projectiles(level)
        to_hero = PathsToGoal(pathfinder, player.position)
        arena = Arena(level, player, obstacles, to_hero, self._rng, self.projectiles, pathfinder)
        crowd: dict[Cell, Enemy] = {}
        for enemy in self.enemies:
            if enemy.wakes_at > travelled:
                continue
            enemy.take_turn(arena)
            if enemy.status != "idle":
                cell = (floor(enemy.x / tile), floor(enemy.y / tile))
                if neighbour := crowd.get(cell):
                    enemy.keep_apart(neighbour, obstacles)
                crowd[cell] = enemy

    def _fly_projectiles(self, level: Battlefield) -> None:
        player, obstacles = level.player, level.obstacles
        for projectile in self.projectiles:
            if projectile.ticks_left and (event := projectile.fly(player, obstacles)):
                level.report(event)
        self.projectiles = [projectile for projectile in self.projectiles if projectile.ticks_left]

    def persistent_state(self) -> dict[str, Any]:
        alive = Counter(enemy.spawn for enemy in self.enemies)
        return {"waves": dict(self._waves), "waits": dict(self._waits), "alive": dict(alive)} | saved_drops(
            self.drops.lying
        )

    def load_fields(self, reader: StateReader) -> None:
        super().load_fields(reader)
        self._waves = self._known_spawns(self._waves)
        self._waits = self._known_spawns(self._waits)
        self.drops.load(reader)
        self.projectiles = []
        for saved in reader.tables("projectiles"):
            row = self._projectile_rows.get(saved.text("projectile"))
            monster = self._monsters.get(saved.text("monster"))
            if row and monster:
                self.projectiles.append(Projectile(row, monster, self._tile, (0, 0), (0, 0), 0))
                self.projectiles[-1].load_fields(saved)

    def start_new_spawns(self, level: Battlefield) -> None:
        """Starts the spawns that were added to the scene after the game was saved."""
        for id, spawn in self._spawns.items():
            if spawn.trigger == "start" and id not in self._waves:
                self._next_wave(spawn, level)

    def _known_spawns(self, by_spawn: dict[str, int]) -> dict[str, int]:
        return {id: value for id, value in by_spawn.items() if id in self._spawns}
