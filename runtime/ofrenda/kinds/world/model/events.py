"""What a world reports. `node` is a node's id; items and monsters are named by their ids too."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.rules.events import Event


class HeroAttacked(Event):
    type = "hero_attacked"
    label = N_("Hero attacked")
    weapon: str


class HeroHurt(Event):
    type = "hero_hurt"
    label = N_("Hero hurt")
    monster: str
    damage: int
    at: Vector


class HeroHealed(Event):
    type = "hero_healed"
    label = N_("Hero healed")
    amount: int
    at: Vector


class SpellCast(Event):
    type = "spell_cast"
    label = N_("Spell cast")
    spell: str
    at: Vector
    to: Vector


class NoEnergy(Event):
    type = "no_energy"
    label = N_("No energy")
    spell: str


class WeaponChanged(Event):
    type = "weapon_changed"
    label = N_("Weapon changed")
    weapon: str


class SpellChanged(Event):
    type = "spell_changed"
    label = N_("Spell changed")
    spell: str


class HeroChanged(Event):
    type = "hero_changed"
    label = N_("Hero changed")
    hero: str


class HeroJoined(Event):
    type = "hero_joined"
    label = N_("Hero joined")
    hero: str


class WaveBegan(Event):
    type = "wave_began"
    label = N_("Wave began")
    node: str
    wave: int


class SpawnCleared(Event):
    type = "spawn_cleared"
    label = N_("Spawn cleared")
    node: str


class EnemyAttacked(Event):
    type = "enemy_attacked"
    label = N_("Enemy attacked")
    monster: str
    at: Vector


class EnemyHit(Event):
    type = "enemy_hit"
    label = N_("Enemy hit")
    monster: str
    damage: int
    at: Vector


class EnemyDied(Event):
    type = "enemy_died"
    label = N_("Enemy died")
    monster: str
    experience: int
    at: Vector


class Locked(Event):
    node: str
    needs: str


class ChestLocked(Locked):
    type = "chest_locked"
    label = N_("Chest locked")


class GateLocked(Locked):
    type = "gate_locked"
    label = N_("Gate locked")


class ExitLocked(Locked):
    type = "exit_locked"
    label = N_("Exit locked")


class AltarLocked(Locked):
    type = "altar_locked"
    label = N_("Altar locked")


class ReplyLocked(Locked):
    type = "reply_locked"
    label = N_("Reply locked")


class GateSealed(Event):
    """The hero tried a gate that only a signal opens."""

    type = "gate_sealed"
    label = N_("Gate sealed")
    node: str


class GateClosed(Event):
    type = "gate_closed"
    label = N_("Gate closed")
    node: str


class ChestOpened(Event):
    type = "chest_opened"
    label = N_("Chest opened")
    node: str


class GateOpened(Event):
    type = "gate_opened"
    label = N_("Gate opened")
    node: str


class ItemFound(Event):
    type = "item_found"
    label = N_("Item found")
    node: str
    item: str


class NoRoom(Event):
    type = "no_room"
    label = N_("No room")
    node: str
    item: str


class Appeared(Event):
    type = "appeared"
    label = N_("Appeared")
    node: str


class Vanished(Event):
    type = "vanished"
    label = N_("Vanished")
    node: str


class Triggered(Event):
    type = "triggered"
    label = N_("Trigger")
    node: str


class AltarWon(Event):
    type = "altar_won"
    label = N_("Altar won")
    node: str


class LineSaid(Event):
    type = "line_said"
    label = N_("Line said")
    node: str


class ReplyChosen(Event):
    type = "reply_chosen"
    label = N_("Reply chosen")
    node: str
