"""Enemies, and how they chase and attack the hero."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.kinds.world.model import events
from ofrenda.kinds.world.model.obstacles import Obstacles, Vector, length
from ofrenda.kinds.world.rules.arena import Arena, Battlefield
from ofrenda.kinds.world.rules.behaviour_plan import AttackPlan
from ofrenda.kinds.world.rules.entities import Entity, facing_of
from ofrenda.kinds.world.rules.flow_field import MAX_PATH_TILES
from ofrenda.kinds.world.rules.pathfinder import PathsToGoal
from ofrenda.kinds.world.rules.player import Player
from ofrenda.kinds.world.tables import Monster
from ofrenda.rules.events import Event
from ofrenda.rules.labels import Label
from ofrenda.rules.level import TICKS_PER_SECOND, to_ticks
from ofrenda.rules.state import computed_field, state_field
from ofrenda.rules.state_codecs import Count
from ofrenda.rules.state_reader import StateReader

STRIKE_TICKS = 15
_DETOUR = 3
"""It looks for a way round that is up to this many times its notice radius."""


class Windup(NamedTuple):
    """An attack that is about to come."""

    attack: AttackPlan
    aim: Vector
    share: float
    """How much of the warning has passed, from 0 to 1."""


class Enemy(Entity):
    """A monster in the world. It idles until it notices the hero, then chases and attacks."""

    @property
    @computed_field(N_("Monster"), key="monster")
    def _monster_id(self) -> str:
        return self.monster.id

    spawn: str = state_field(Label(N_("Spawn"), holds_node_ids=True))
    number: Count = state_field(N_("Number"))
    """How many enemies came into its world before it."""
    health: Count = state_field(N_("Health"))

    has_boss_bar = False

    def __init__(self, position: Vector, tile: int, monster: Monster, spawn: str = "", number: int = 0) -> None:
        super().__init__(position, tile, monster.speed, monster.size)
        self.monster = monster
        self.spawn = spawn
        self.number = number
        self.health = self.full_health = monster.health
        self.size = monster.size
        self.wakes_at = 0.0
        """Until the hero has `travelled` this far it cannot be near enough to notice, so this one need not act."""
        self.notice = monster.notice_radius * tile
        self.reach = monster.reach * tile
        self.max_steps = min(int(monster.notice_radius * _DETOUR) + 2, MAX_PATH_TILES)

    # What is shown of it. No rule asks.

    @property
    def state_name(self) -> str | None:
        """None if it has no states to tell apart."""
        return None

    @property
    def sign(self) -> str:
        """The name of a picture in `signs/` that hangs over it, if any."""
        return ""

    @property
    def is_shielded(self) -> bool:
        return False

    @property
    def phase_healths(self) -> list[float]:
        return []

    @property
    def patrolled_route(self) -> Sequence[Vector]:
        return ()

    def windup(self) -> Windup | None:
        return None

    # How it plays.

    def take_turn(self, arena: Arena) -> None:
        if happened := self.act(arena.player, arena.obstacles, arena.to_hero):
            arena.level.report(*happened)

    def act(self, player: Player, obstacles: Obstacles, to_hero: PathsToGoal) -> list[Event]:
        """One tick."""
        if self.cooldown or self.invulnerable or self.striking:
            self.count_down()
        happened: list[Event] = []
        if self.think(player, obstacles, to_hero):
            self.striking, self.cooldown = STRIKE_TICKS, to_ticks(self.monster.cooldown)
            happened.append(events.EnemyAttacked(self.monster.id, self.position))
            if not player.invulnerable:
                happened.append(player.take_hit(self, self.monster, self.monster.damage))
        self.move(obstacles)
        return happened

    def think(self, player: Player, obstacles: Obstacles, to_hero: PathsToGoal) -> bool:
        """Choose a status and a direction. True if an attack begins."""
        x, y = self.x, self.y
        dx, dy = player.x - x, player.y - y
        squared = dx * dx + dy * dy
        self.direction = (0, 0)
        if squared > self.notice * self.notice:
            self.status = "idle"
            if not (self.cooldown or self.invulnerable or self.knocked or self.striking):
                self.wakes_at = player.travelled + length(dx, dy) - self.notice - 1
            return False
        in_reach = squared <= self.reach * self.reach and obstacles.is_clear((x, y), (player.x, player.y))
        begins = in_reach and not self.cooldown and not self.knocked
        self.status = "attack" if begins or self.striking else "move"
        if not in_reach and not self.striking:
            waypoint = to_hero[self.half].waypoint(x, y, self.max_steps)
            if waypoint:
                self.head_for(waypoint, obstacles)
            else:
                self.direction = (dx, dy)
        return begins

    def facing(self, player: Player) -> str:
        """Where it walks, else towards the hero whom it has noticed. It is for drawing: no rule asks."""
        if self.status == "idle":
            return "down"
        dx, dy = self.direction if self.direction != (0, 0) else (player.x - self.x, player.y - self.y)
        return facing_of(dx, dy)

    def keep_apart(self, other: "Enemy", obstacles: Obstacles) -> None:
        """Edge away from a neighbour, so that a pack does not merge into one sprite."""
        dx, dy = self.x - other.x, self.y - other.y
        squared, gap = dx * dx + dy * dy, self.half + other.half
        if squared < gap * gap:
            stride, distance = self.speed * self.tile / TICKS_PER_SECOND / 2, sqrt(squared)
            if distance:
                self.collide(obstacles, dx * stride / distance, dy * stride / distance)
            else:
                self.collide(obstacles, stride, 0.0)

    def take_hit(self, player: Player, damage: int, knockback: float) -> Iterator[Event]:
        monster = self.monster
        self.health = max(self.health - damage, 0)
        self.wakes_at = 0
        self.recoil(player, knockback, monster.invulnerable)
        yield events.EnemyHit(monster.id, damage, self.position)
        if not self.health:
            player.party.experience += monster.experience
            yield events.EnemyDied(monster.id, monster.experience, self.position)

    def die(self, level: Battlefield) -> None:
        """Called once, as it is removed."""

    def load_fields(self, reader: StateReader) -> None:
        super().load_fields(reader)
        self.health = max(self.health, 1)
