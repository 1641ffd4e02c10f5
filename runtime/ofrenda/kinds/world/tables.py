"""The data table of monsters. Lengths are in tiles, so they suit a world of any tile size."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS
from ofrenda.kinds.world.items.gifts import GiftId
from ofrenda.kinds.world.looks.look import PicturedRow, row_look
from ofrenda.kinds.world.sound_properties import sound_property, volume_property
from ofrenda.scene.nested import Entry, EntryList, entry_diagnostics
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Integer, Number
from ofrenda.scene.tables import RowId, Table

BODY = 0.625
"""The side of a body of the usual size, in tiles: it passes a gap of one tile without careful aim."""

_TILES = N_("tiles")
_SECONDS = N_("s")


class Loot(Entry):
    """One thing that a monster may leave when it dies."""

    item = GiftId(N_("Item"), N_("What the party gets."), "pan_de_muerto")
    chance = Integer(N_("Chance"), N_("How often it is dropped."), 100, 1, 100, unit="%")


class Monster(PicturedRow):
    """A row of the monsters table: one kind of enemy."""

    look = row_look("monsters")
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
    drops = EntryList(N_("Drops"), N_("What it may leave on the ground when it dies."), Loot, most=16)
    attack_sound = sound_property(N_("Attack sound"), "monster/rattle")
    attack_volume = volume_property(N_("Attack volume"))
    hit_sound = sound_property(N_("Hit sound"), "monster/hit")
    hit_volume = volume_property(N_("Hit volume"))
    death_sound = sound_property(N_("Death sound"), "monster/crumble")
    death_volume = volume_property(N_("Death volume"))

    @property
    def reach(self) -> float:
        """Of a strike, in tiles from its centre: a larger body reaches as much farther as its edge is."""
        return self.attack_radius + max(self.size - 1, 0) * BODY / 2

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        return entry_diagnostics("drops", self.drops, project, MONSTERS.path)


MONSTERS = Table("monsters", Monster, Path(__file__).parent, N_("Monsters"), is_traceable=True, fewest_rows=0)
