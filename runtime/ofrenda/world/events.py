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
class HeroHealed(Event):
    type = "hero_healed"
    amount: int
    at: Vector


@dataclass(frozen=True)
class SpellCast(Event):
    type = "spell_cast"
    spell: str
    at: Vector
    to: Vector


@dataclass(frozen=True)
class NoEnergy(Event):
    type = "no_energy"
    spell: str


@dataclass(frozen=True)
class WeaponChanged(Event):
    type = "weapon_changed"
    weapon: str


@dataclass(frozen=True)
class SpellChanged(Event):
    type = "spell_changed"
    spell: str


@dataclass(frozen=True)
class HeroChanged(Event):
    type = "hero_changed"
    hero: str


@dataclass(frozen=True)
class HeroJoined(Event):
    type = "hero_joined"
    hero: str


@dataclass(frozen=True)
class WaveBegan(Event):
    type = "wave_began"
    node: str
    wave: int


@dataclass(frozen=True)
class SpawnCleared(Event):
    type = "spawn_cleared"
    node: str


@dataclass(frozen=True)
class EnemyAttacked(Event):
    type = "enemy_attacked"
    monster: str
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


class ExitLocked(Locked):
    type = "exit_locked"


class AltarLocked(Locked):
    type = "altar_locked"


class ReplyLocked(Locked):
    type = "reply_locked"


@dataclass(frozen=True)
class GateSealed(Event):
    """The hero tried a gate that only a signal opens."""

    type = "gate_sealed"
    node: str


@dataclass(frozen=True)
class GateClosed(Event):
    type = "gate_closed"
    node: str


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


@dataclass(frozen=True)
class Appeared(Event):
    type = "appeared"
    node: str


@dataclass(frozen=True)
class Vanished(Event):
    type = "vanished"
    node: str


@dataclass(frozen=True)
class Triggered(Event):
    type = "triggered"
    node: str


@dataclass(frozen=True)
class AltarWon(Event):
    type = "altar_won"
    node: str


@dataclass(frozen=True)
class LineSaid(Event):
    type = "line_said"
    node: str


@dataclass(frozen=True)
class ReplyChosen(Event):
    type = "reply_chosen"
    node: str
