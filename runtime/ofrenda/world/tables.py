"""The data tables of monsters and weapons. Lengths are in tiles, so they suit a world of any tile size."""

from ofrenda.i18n import N_
from ofrenda.scene.properties import Integer, Number
from ofrenda.scene.tables import Row, declare_table

_TILES = N_("tiles")
_SECONDS = N_("s")


class Monster(Row):
    health = Integer(N_("Health"), N_("The damage that it can take."), 30, 1, 1_000_000)
    damage = Integer(N_("Damage"), N_("What one of its attacks takes from the hero."), 8, 0, 1_000_000)
    experience = Integer(N_("Experience"), N_("What its death gives the party."), 10, 0, 1_000_000)
    speed = Number(N_("Speed"), N_("How fast it walks."), 2.5, 0, 100, unit=N_("tiles/s"))
    notice_radius = Number(N_("Notice radius"), N_("It chases a hero this near."), 5, 0, 3000, unit=_TILES)
    attack_radius = Number(N_("Attack radius"), N_("It attacks a hero this near."), 0.875, 0, 3000, unit=_TILES)
    cooldown = Number(N_("Cooldown"), N_("The wait between its attacks."), 1, 0, 3600, unit=_SECONDS)
    invulnerable = Number(
        N_("Invulnerable"), N_("How long a hit protects it from the next."), 0.3, 0, 60, unit=_SECONDS
    )
    knockback = Number(N_("Knockback"), N_("How far its attack throws the hero."), 0.5, 0, 100, unit=_TILES)


class Weapon(Row):
    damage = Integer(N_("Damage"), N_("Added to the hero's attack."), 10, 0, 1_000_000)
    reach = Number(N_("Reach"), N_("How far from the hero's centre it hits."), 1.25, 0, 100, unit=_TILES)
    swing = Number(
        N_("Swing"), N_("How long a blow lasts; the hero stands still meanwhile."), 0.2, 0, 60, unit=_SECONDS
    )
    cooldown = Number(N_("Cooldown"), N_("The wait from one blow to the next."), 0.35, 0, 3600, unit=_SECONDS)
    knockback = Number(N_("Knockback"), N_("How far it throws an enemy."), 1, 0, 100, unit=_TILES)


MONSTERS = declare_table("monsters", Monster, __file__)
WEAPONS = declare_table("weapons", Weapon, __file__)
