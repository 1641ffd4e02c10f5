"""The data tables of items and heroes."""

from ofrenda.i18n import N_
from ofrenda.scene.properties import Choice, Flag, Integer, Number, Translated
from ofrenda.scene.tables import Row, declare_table

EFFECTS = {
    "": N_("None: an ordinary item, which takes a slot"),
    "slots": N_("More slots for every hero"),
    "key": N_("Opens chests"),
    "access": N_("Opens gates"),
}


class Item(Row):
    description = Translated(N_("Description"), N_("What the player reads about it."), "")
    effect = Choice(N_("Effect"), N_("An item with an effect is special: it belongs to the whole party."), "", EFFECTS)
    value = Integer(N_("Value"), N_("How strong the effect of one such item is."), 0, 0, 1000)

    @property
    def is_special(self) -> bool:
        return bool(self.effect)


class HeroRow(Row):
    starts = Flag(N_("Starts"), N_("Whether the hero is in the party from the beginning."), True)
    health = Integer(N_("Health"), N_("The damage that the hero can take."), 100, 1, 1_000_000)
    energy = Integer(N_("Energy"), N_("The hero's store of magic."), 60, 0, 1_000_000)
    attack = Integer(N_("Attack"), N_("Added to the weapon's damage."), 10, 0, 1_000_000)
    speed = Number(N_("Speed"), N_("How fast it walks."), 4.6875, 0, 100, unit=N_("tiles/s"))
    slots = Integer(N_("Slots"), N_("How many ordinary items the hero can carry."), 6, 0, 1000)
    invulnerable = Number(N_("Invulnerable"), N_("How long a hit protects it from the next."), 0.7, 0, 60, unit=N_("s"))


ITEMS = declare_table("items", Item, __file__)
HEROES = declare_table("heroes", HeroRow, __file__)
