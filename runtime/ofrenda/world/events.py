"""What a world reports. `node` is a node's id; items and monsters are named by their ids too."""

from dataclasses import dataclass

from ofrenda.rules.events import Event
from ofrenda.world.obstacles import Vector


@dataclass(frozen=True)
class HeroAttacked(Event):
    type = "hero_attacked"
    weapon: str


@dataclass(frozen=True)
class HeroHurt(Event):
    type = "hero_hurt"
    monster: str
    damage: int
    at: Vector


@dataclass(frozen=True)
class EnemyHit(Event):
    type = "enemy_hit"
    monster: str
    damage: int
    at: Vector


@dataclass(frozen=True)
class EnemyDied(Event):
    type = "enemy_died"
    monster: str
    experience: int
    at: Vector


@dataclass(frozen=True)
class Locked(Event):
    node: str
    needs: str


class ChestLocked(Locked):
    type = "chest_locked"


class GateLocked(Locked):
    type = "gate_locked"


@dataclass(frozen=True)
class ChestOpened(Event):
    type = "chest_opened"
    node: str


@dataclass(frozen=True)
class GateOpened(Event):
    type = "gate_opened"
    node: str


@dataclass(frozen=True)
class ItemFound(Event):
    type = "item_found"
    node: str
    item: str


@dataclass(frozen=True)
class NoRoom(Event):
    type = "no_room"
    node: str
    item: str
