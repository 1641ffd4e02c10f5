"""What a world reports. `node` is a node's id; items and monsters are named by their ids too."""

from ofrenda.i18n import N_
from ofrenda.kinds.world.model.obstacles import Vector
from ofrenda.rules.events import Event, Said


class HeroAttacked(Event):
    """The hero swung a weapon."""

    type = "hero_attacked"
    label = N_("Hero attacked")
    weapon: str


class HeroHurt(Event):
    """An enemy hit the hero; or, with no `monster`, a hazard did."""

    type = "hero_hurt"
    label = N_("Hero hurt")
    monster: str
    damage: int
    at: Vector


class HeroHealed(Event):
    """The hero regained health."""

    type = "hero_healed"
    label = N_("Hero healed")
    amount: int
    at: Vector


class SpellCast(Event):
    """The hero cast a spell."""

    type = "spell_cast"
    label = N_("Spell cast")
    spell: str
    at: Vector
    to: Vector


class NoEnergy(Event):
    """The hero had too little energy for a spell."""

    type = "no_energy"
    label = N_("No energy")
    spell: str


class WeaponChanged(Event):
    """The hero took another weapon."""

    type = "weapon_changed"
    label = N_("Weapon changed")
    weapon: str


class SpellChanged(Event):
    """The hero chose another spell."""

    type = "spell_changed"
    label = N_("Spell changed")
    spell: str


class HeroChanged(Event):
    """Another hero took the lead."""

    type = "hero_changed"
    label = N_("Hero changed")
    hero: str


class HeroFell(Event):
    """The hero in play fell, and the next one takes over."""

    type = "hero_fell"
    label = N_("Hero fell")
    hero: str
    at: Vector


class HeroJoined(Event):
    """A hero joined the party."""

    type = "hero_joined"
    label = N_("Hero joined")
    hero: str


class WaveBegan(Event):
    """A spawn sent a wave of enemies."""

    type = "wave_began"
    label = N_("Wave began")
    node: str
    wave: int


class SpawnCleared(Event):
    """The last wave of a spawn was defeated."""

    type = "spawn_cleared"
    label = N_("Spawn cleared")
    node: str


class EnemyAttacked(Event):
    """An enemy attacked."""

    type = "enemy_attacked"
    label = N_("Enemy attacked")
    monster: str
    at: Vector


class EnemyHit(Event):
    """An enemy took damage."""

    type = "enemy_hit"
    label = N_("Enemy hit")
    monster: str
    damage: int
    at: Vector


class EnemyDied(Event):
    """An enemy was defeated."""

    type = "enemy_died"
    label = N_("Enemy died")
    monster: str
    experience: int
    at: Vector


class Locked(Event):
    """The party lacked the item that a node `needs`; or, if that is empty, the node's condition did not hold."""

    node: str
    needs: str


class ChestLocked(Locked):
    """The party lacked a chest's key."""

    type = "chest_locked"
    label = N_("Chest locked")


class GateLocked(Locked):
    """The party lacked the item that opens a gate."""

    type = "gate_locked"
    label = N_("Gate locked")


class ExitLocked(Locked):
    """The party lacked the item that opens an exit."""

    type = "exit_locked"
    label = N_("Exit locked")


class AltarLocked(Locked):
    """The party lacked the item that an altar needs."""

    type = "altar_locked"
    label = N_("Altar locked")


class ObjectLocked(Locked):
    """The party lacked the item that an object with no event of its own needs, such as a plug-in's."""

    type = "object_locked"
    label = N_("Object locked")


class ReplyLocked(Locked):
    """The party lacked the item that a reply needs."""

    type = "reply_locked"
    label = N_("Reply locked")


class GateSealed(Event):
    """The hero tried a gate that only a signal opens."""

    type = "gate_sealed"
    label = N_("Gate sealed")
    node: str


class GateClosed(Event):
    """A gate closed."""

    type = "gate_closed"
    label = N_("Gate closed")
    node: str


class ChestOpened(Event):
    """A chest was opened."""

    type = "chest_opened"
    label = N_("Chest opened")
    node: str


class GateOpened(Event):
    """A gate opened."""

    type = "gate_opened"
    label = N_("Gate opened")
    node: str


class ItemFound(Event):
    """The party got an item, or any other gift."""

    type = "item_found"
    label = N_("Item found")
    node: str
    item: str


class NoRoom(Event):
    """An item was left, as no hero had a free slot."""

    type = "no_room"
    label = N_("No room")
    node: str
    item: str


class Appeared(Event):
    """A node appeared."""

    type = "appeared"
    label = N_("Appeared")
    node: str


class Vanished(Event):
    """A node vanished."""

    type = "vanished"
    label = N_("Vanished")
    node: str


class Triggered(Event):
    """The hero set off a trigger."""

    type = "triggered"
    label = N_("Trigger")
    node: str


class AltarWon(Event):
    """An altar's level was won for the first time."""

    type = "altar_won"
    label = N_("Altar won")
    node: str


class LineSaid(Said):
    """A character said a line."""

    type = "line_said"
    label = N_("Line said")


class ReplyChosen(Said):
    """The player chose a reply."""

    type = "reply_chosen"
    label = N_("Reply chosen")
