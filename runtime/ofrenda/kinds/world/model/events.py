"""What a world reports. `node` is a node's id; items and monsters are named by their ids too."""

from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.rules.events import Event


class HeroAttacked(Event):
    type = "hero_attacked"
    weapon: str


class HeroHurt(Event):
    type = "hero_hurt"
    monster: str
    damage: int
    at: Vector


class HeroHealed(Event):
    type = "hero_healed"
    amount: int
    at: Vector


class SpellCast(Event):
    type = "spell_cast"
    spell: str
    at: Vector
    to: Vector


class NoEnergy(Event):
    type = "no_energy"
    spell: str


class WeaponChanged(Event):
    type = "weapon_changed"
    weapon: str


class SpellChanged(Event):
    type = "spell_changed"
    spell: str


class HeroChanged(Event):
    type = "hero_changed"
    hero: str


class HeroJoined(Event):
    type = "hero_joined"
    hero: str


class WaveBegan(Event):
    type = "wave_began"
    node: str
    wave: int


class SpawnCleared(Event):
    type = "spawn_cleared"
    node: str


class EnemyAttacked(Event):
    type = "enemy_attacked"
    monster: str
    at: Vector


class EnemyHit(Event):
    type = "enemy_hit"
    monster: str
    damage: int
    at: Vector


class EnemyDied(Event):
    type = "enemy_died"
    monster: str
    experience: int
    at: Vector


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


class GateSealed(Event):
    """The hero tried a gate that only a signal opens."""

    type = "gate_sealed"
    node: str


class GateClosed(Event):
    type = "gate_closed"
    node: str


class ChestOpened(Event):
    type = "chest_opened"
    node: str


class GateOpened(Event):
    type = "gate_opened"
    node: str


class ItemFound(Event):
    type = "item_found"
    node: str
    item: str


class NoRoom(Event):
    type = "no_room"
    node: str
    item: str


class Appeared(Event):
    type = "appeared"
    node: str


class Vanished(Event):
    type = "vanished"
    node: str


class Triggered(Event):
    type = "triggered"
    node: str


class AltarWon(Event):
    type = "altar_won"
    node: str


class LineSaid(Event):
    type = "line_said"
    node: str


class ReplyChosen(Event):
    type = "reply_chosen"
    node: str
