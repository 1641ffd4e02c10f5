"""The data tables of monsters, weapons and spells. Lengths are in tiles, so they suit a world of any tile size."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.items.tables import ITEMS
from ofrenda.scene.nested import Entry, EntryList, entry_diagnostics
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Choice, Integer, Number
from ofrenda.scene.tables import Row, RowId, Table
from ofrenda.theme.table import ArtName, SoundName

BODY = 0.625
"""The side of a body of the usual size, in tiles: it passes a gap of one tile without careful aim."""
SPELL_EFFECTS = {"flame": N_("Burns the enemies ahead"), "heal": N_("Heals the hero")}

_TILES = N_("tiles")
_SECONDS = N_("s")
_SOUND = N_("Sound")


def _sound(label: str, default: str) -> SoundName:
    return SoundName(label, N_("A built-in sound, or one that the theme adds."), default, section=_SOUND)


def _volume(label: str) -> Number:
    return Number(label, N_("How loud that sound is, from 0 to 1."), 0.7, 0, 1, section=_SOUND)


class Loot(Entry):
    """One thing that a monster may leave when it dies."""

    item = RowId(N_("Item"), N_("What the party gets."), "pan_de_muerto", ITEMS)
    chance = Integer(N_("Chance"), N_("How often it is dropped."), 100, 1, 100, unit="%")


class Monster(Row):
    """A row of the monsters table: one kind of enemy."""

    behaviour = RowId(N_("Behaviour"), N_("How it moves and attacks."), "chase", BEHAVIOURS)
    size = Number(N_("Size"), N_("Of its picture and its body. Over 1.6, it fits no gap of one tile."), 1, 0.25, 6)
    health = Integer(N_("Health"), N_("The damage that it can take."), 30, 1, 1_000_000)
    damage = Integer(N_("Damage"), N_("What one of its attacks takes from the hero."), 8, 0, 1_000_000)
    experience = Integer(N_("Experience"), N_("What its death gives the party."), 10, 0, 1_000_000)
    speed = Number(N_("Speed"), N_("How fast it walks."), 2.5, 0, 100, unit=N_("tiles/s"))
    notice_radius = Number(N_("Notice radius"), N_("It notices a hero this near."), 5, 0, 3000, unit=_TILES)
    attack_radius = Number(N_("Attack radius"), N_("It attacks a hero this near."), 0.875, 0, 3000, unit=_TILES)
    cooldown = Number(N_("Cooldown"), N_("The wait between its attacks."), 1, 0, 3600, unit=_SECONDS)
    invulnerable = Number(
        N_("Invulnerable"), N_("How long a hit protects it from the next."), 0.3, 0, 60, unit=_SECONDS
    )
    knockback = Number(N_("Knockback"), N_("How far its attack throws the hero."), 0.5, 0, 100, unit=_TILES)
    look = ArtName(N_("Look"), N_("Its sheet of frames. Empty: the one called `monsters/` and its id."), "", "monsters")
    drops = EntryList(N_("Drops"), N_("What it may leave on the ground when it dies."), Loot, most=16)
    attack_sound = _sound(N_("Attack sound"), "monster/rattle")
    attack_volume = _volume(N_("Attack volume"))
    hit_sound = _sound(N_("Hit sound"), "monster/hit")
    hit_volume = _volume(N_("Hit volume"))
    death_sound = _sound(N_("Death sound"), "monster/crumble")
    death_volume = _volume(N_("Death volume"))

    @property
    def art(self) -> str:
        return self.look or f"monsters/{self.id}"

    @property
    def reach(self) -> float:
        """Of a strike, in tiles from its centre: a larger body reaches as much farther as its edge is."""
        return self.attack_radius + max(self.size - 1, 0) * BODY / 2

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        return entry_diagnostics("drops", self.drops, project, MONSTERS.path)


class Weapon(Row):
    """A row of the weapons table."""

    damage = Integer(N_("Damage"), N_("Added to the hero's attack."), 10, 0, 1_000_000)
    reach = Number(N_("Reach"), N_("How far from the hero's centre it hits."), 1.25, 0, 100, unit=_TILES)
    width = Number(N_("Width"), N_("How wide a path it hits."), 1.25, 0, 100, unit=_TILES)
    swing = Number(
        N_("Swing"), N_("How long a blow lasts; the hero stands still meanwhile."), 0.2, 0, 60, unit=_SECONDS
    )
    cooldown = Number(N_("Cooldown"), N_("The wait from one blow to the next."), 0.35, 0, 3600, unit=_SECONDS)
    knockback = Number(N_("Knockback"), N_("How far it throws an enemy."), 1, 0, 100, unit=_TILES)
    sound = _sound(_SOUND, "weapon/slash")
    volume = _volume(N_("Volume"))


class Spell(Row):
    """A row of the spells table."""

    effect = Choice(N_("Effect"), N_("What it does."), "flame", SPELL_EFFECTS)
    strength = Integer(N_("Strength"), N_("Added to the hero's magic: the damage, or the cure."), 26, 0, 1_000_000)
    cost = Integer(N_("Cost"), N_("The energy that it takes."), 20, 0, 1_000_000)
    cooldown = Number(N_("Cooldown"), N_("The wait until the next spell or blow."), 0.5, 0, 3600, unit=_SECONDS)
    reach = Number(N_("Reach"), N_("How far a flame goes, if no wall stops it."), 4, 0, 100, unit=_TILES).only_if(
        lambda row: row.effect != "heal"
    )
    knockback = Number(N_("Knockback"), N_("How far it throws an enemy."), 0.5, 0, 100, unit=_TILES).only_if(
        lambda row: row.effect != "heal"
    )
    sound = _sound(_SOUND, "spell/flame")
    volume = _volume(N_("Volume"))


MONSTERS = Table("monsters", Monster, Path(__file__).parent, N_("Monsters"))
WEAPONS = Table("weapons", Weapon, Path(__file__).parent, N_("Weapons"))
SPELLS = Table("spells", Spell, Path(__file__).parent, N_("Spells"))
