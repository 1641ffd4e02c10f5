"""The data tables of items, heroes, and what experience buys."""

from pathlib import Path

from ofrenda.i18n import N_, localize
from ofrenda.kinds.world.items.effects import effect_labels
from ofrenda.kinds.world.looks.look import PicturedRow, row_look
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Choice, Flag, Integer, Number, Translated
from ofrenda.scene.tables import Row, Table

STATS = {
    "health": N_("Health"),
    "energy": N_("Energy"),
    "attack": N_("Attack"),
    "magic": N_("Magic"),
    "speed": N_("Speed"),
}


class ItemRow(PicturedRow):
    """A row of the items table."""

    look = row_look("items")
    description = Translated(N_("Description"), N_("What the player reads about it."), "")
    effect = Choice(
        N_("Effect"), N_("An item with an effect is special: it belongs to the whole party."), "", effect_labels
    )
    value = Integer(N_("Value"), N_("How strong the effect of one such item is."), 0, 0, 1000).only_if(
        lambda row: row.is_special
    )
    health = Integer(
        N_("Health"), N_("What using an ordinary item restores of the hero's health."), 0, 0, 1_000_000
    ).only_if(lambda row: not row.is_special)
    energy = Integer(
        N_("Energy"), N_("What using an ordinary item restores of the hero's energy."), 0, 0, 1_000_000
    ).only_if(lambda row: not row.is_special)

    @property
    def is_special(self) -> bool:
        return bool(self.effect)


class HeroRow(PicturedRow):
    """A row of the heroes table."""

    look = row_look("heroes")
    starts = Flag(N_("Starts"), N_("Whether the hero is in the party from the beginning."), True)
    health = Integer(N_("Health"), N_("The damage that the hero can take."), 100, 1, 1_000_000)
    energy = Integer(N_("Energy"), N_("The hero's store of magic."), 60, 0, 1_000_000)
    attack = Integer(N_("Attack"), N_("Added to the weapon's damage."), 10, 0, 1_000_000)
    magic = Integer(N_("Magic"), N_("Added to a spell's strength. It also brings energy back."), 4, 0, 1_000_000)
    recovery = Number(N_("Recovery"), N_("The energy that each point of magic brings back in a second."), 0.5, 0, 1000)
    speed = Number(N_("Speed"), N_("How fast it walks."), 4.6875, 0, 100, unit=N_("tiles/s"))
    slots = Integer(N_("Slots"), N_("How many ordinary items the hero can carry."), 6, 0, 1000)
    invulnerable = Number(N_("Invulnerable"), N_("How long a hit protects it from the next."), 0.7, 0, 60, unit=N_("s"))
    switch_cooldown = Number(
        N_("Switch cooldown"), N_("The wait between changes of weapon, spell or hero."), 0.2, 0, 60, unit=N_("s")
    )

    def name_in(self, language: str) -> str:
        return localize(self.name, language) or self.id


class UpgradeRow(Row):
    """A row of the upgrades table: something that experience buys."""

    stat = Choice(N_("Stat"), N_("What it raises, in the hero who buys it."), "health", STATS)
    step = Number(N_("Step"), N_("How much each purchase adds. Only speed takes fractions."), 1, 0, 1_000_000)
    cost = Integer(N_("Cost"), N_("The experience that it takes; twice that the second time, and so on."), 30, 0, 10**6)
    most = Integer(N_("Most"), N_("How often one hero can buy it."), 10, 0, 1000)


ITEMS = Table("items", ItemRow, Path(__file__).parent, N_("Items"), is_traceable=True, fewest_rows=0)
HEROES = Table("heroes", HeroRow, Path(__file__).parent, N_("Heroes"), is_traceable=True, fewest_rows=1)
UPGRADES = Table("upgrades", UpgradeRow, Path(__file__).parent, N_("Upgrades"), is_traceable=True, fewest_rows=0)


def starting_heroes(project: ProjectFiles) -> list[HeroRow]:
    """There is always one."""
    rows = list(HEROES.load(project).rows.values())
    return [row for row in rows if row.starts] or rows[:1]
