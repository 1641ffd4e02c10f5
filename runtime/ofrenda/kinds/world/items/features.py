"""Which parts of the game a project makes use of, so that the screen shows no others."""

from typing import NamedTuple

from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.items.tables import HEROES, ITEMS, UPGRADES
from ofrenda.scene.project import Project


class Features(NamedTuple):
    """What a project's tables give the player."""

    weapons: int
    spells: int
    heroes: int
    has_ordinary_items: bool
    has_special_items: bool
    has_upgrades: bool
    """Experience buys nothing else, so it is shown only with them."""

    @staticmethod
    def of(project: Project) -> "Features":
        def find() -> Features:
            items = project.table(ITEMS).values()
            return Features(
                weapons=len(project.table(WEAPONS)),
                spells=len(project.table(SPELLS)),
                heroes=len(project.table(HEROES)),
                has_ordinary_items=any(not item.is_special for item in items),
                has_special_items=any(item.is_special for item in items),
                has_upgrades=bool(project.table(UPGRADES)),
            )

        return project.remember(Features, find, stable=True)

    @property
    def has_inventory(self) -> bool:
        return self.has_ordinary_items or self.has_special_items or self.has_upgrades

    def uses(self, button: str) -> bool:
        """Whether that button can ever do anything. One that cannot is neither named nor drawn."""
        return {
            "attack": self.weapons > 0,
            "next_weapon": self.weapons > 1,
            "magic": self.spells > 0,
            "next_spell": self.spells > 1,
            "next_hero": self.heroes > 1,
            "give": self.heroes > 1,
            "inventory": self.has_inventory,
            "upgrades": self.has_upgrades,
        }.get(button, True)
