"""The data tables of weapons and spells. Lengths are in tiles, so they suit a world of any tile size."""

from pathlib import Path

from ofrenda.i18n import N_
from ofrenda.kinds.world.looks.look import PicturedRow, points_property, row_look
from ofrenda.kinds.world.sound_properties import sound_property, volume_property
from ofrenda.scene.properties import Choice, Flag, Integer, Number
from ofrenda.scene.tables import Table

FLAME_WIDTH = 0.75
SPELL_EFFECTS = {"flame": N_("Burns the enemies ahead"), "heal": N_("Heals the hero")}

_TILES = N_("tiles")
_SECONDS = N_("s")


def _starts() -> Flag:
    return Flag(N_("Starts"), N_("Whether the party has it from the beginning. If not, it must be given."), True)


class Weapon(PicturedRow):
    """A row of the weapons table."""

    look = row_look("weapons")
    points = points_property()
    starts = _starts()
    damage = Integer(N_("Damage"), N_("Added to the hero's attack."), 10, 0, 1_000_000)
    reach = Number(N_("Reach"), N_("How far from the hero's centre it hits."), 1.25, 0, 100, unit=_TILES)
    width = Number(N_("Width"), N_("How wide a path it hits."), 1.25, 0, 100, unit=_TILES)
    swing = Number(
        N_("Swing"), N_("How long a blow lasts; the hero stands still meanwhile."), 0.2, 0, 60, unit=_SECONDS
    )
    cooldown = Number(N_("Cooldown"), N_("The wait from one blow to the next."), 0.35, 0, 3600, unit=_SECONDS)
    knockback = Number(N_("Knockback"), N_("How far it throws an enemy."), 1, 0, 100, unit=_TILES)
    sound = sound_property(N_("Sound"), "weapon/slash")
    volume = volume_property(N_("Volume"))


class Spell(PicturedRow):
    """A row of the spells table."""

    look = row_look("spells")
    starts = _starts()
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
    sound = sound_property(N_("Sound"), "spell/flame")
    volume = volume_property(N_("Volume"))


WEAPONS = Table("weapons", Weapon, Path(__file__).parent, N_("Weapons"), is_traceable=True, fewest_rows=0)
SPELLS = Table("spells", Spell, Path(__file__).parent, N_("Spells"), is_traceable=True, fewest_rows=0)
