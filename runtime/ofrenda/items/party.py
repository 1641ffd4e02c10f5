"""The heroes, their slots, and the special items that they share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ofrenda.items.tables import HeroRow, Item


@dataclass
class Hero:
    row: HeroRow
    health: int
    energy: int
    carried: list[str] = field(default_factory=list)


class Party:
    def __init__(self, heroes: Mapping[str, HeroRow], items: Mapping[str, Item]) -> None:
        starters = [row for row in heroes.values() if row.starts] or list(heroes.values())[:1]
        self.heroes = [Hero(row, row.health, row.energy) for row in starters]
        self.items = items
        self.specials: dict[str, int] = {}
        self.experience = 0

    @property
    def leader(self) -> Hero:
        return self.heroes[0]

    def bonus(self, effect: str) -> int:
        """Derived from what the party holds, never stored, so that it cannot be added twice."""
        held = ((self.items[id], count) for id, count in self.specials.items())
        return sum(item.value * count for item, count in held if item.effect == effect)

    def slots(self, hero: Hero) -> int:
        return hero.row.slots + self.bonus("slots")

    def holds(self, id: str) -> bool:
        return id in self.specials or any(id in hero.carried for hero in self.heroes)

    def take(self, id: str) -> bool:
        """Add an item to the party. False if it is ordinary and fits nobody's slots."""
        if self.items[id].is_special:
            self.specials[id] = self.specials.get(id, 0) + 1
            return True
        for hero in self.heroes:
            if len(hero.carried) < self.slots(hero):
                hero.carried.append(id)
                return True
        return False
