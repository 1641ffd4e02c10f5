"""The heroes, their slots, and the special items that they share."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ofrenda.kinds.world.items.effects import SPECIAL_EFFECTS, Stats
from ofrenda.kinds.world.items.tables import HEROES, ITEMS, UPGRADES, HeroRow, Upgrade
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.project import Project


@dataclass(eq=False)
class Hero:
    row: HeroRow
    stats: Stats
    health: int
    energy: float
    carried: list[str] = field(default_factory=list)
    upgrades: dict[str, int] = field(default_factory=dict)

    @property
    def has_room(self) -> bool:
        return len(self.carried) < self.stats.slots

    def restore(self, health: int, energy: float) -> None:
        self.health = min(self.health + health, self.stats.health)
        self.energy = min(self.energy + energy, self.stats.energy)


class Party:
    def __init__(self, project: Project) -> None:
        self.items = project.table(ITEMS)
        self.upgrades = project.table(UPGRADES)
        self._rows = project.table(HEROES)
        self.heroes: list[Hero] = []
        self.specials: dict[str, int] = {}
        self.experience = 0
        self.lead = 0
        """Which hero walks the world."""
        self.weapon = self.spell = ""
        """The ids of those in hand; empty for the first of their tables."""
        for id in [id for id, row in self._rows.items() if row.starts] or list(self._rows)[:1]:
            self.join(id)

    @property
    def leader(self) -> Hero:
        return self.heroes[self.lead]

    def hero(self, id: str) -> Hero:
        return next(hero for hero in self.heroes if hero.row.id == id)

    def join(self, id: str) -> bool:
        """False if that hero is in the party already."""
        if any(hero.row.id == id for hero in self.heroes):
            return False
        stats = self._stats(self._rows[id], {})
        self.heroes.append(Hero(self._rows[id], stats, stats.health, stats.energy))
        return True

    def recompute_stats(self) -> None:
        """Work every hero's stats out afresh from what the party holds, so that nothing is ever added twice."""
        self.specials = {id: self.specials[id] for id in self.items if id in self.specials}  # as the table has them
        for hero in self.heroes:
            hero.stats = self._stats(hero.row, hero.upgrades)
            hero.restore(0, 0)

    def _stats(self, row: HeroRow, upgrades: dict[str, int]) -> Stats:
        def stat(name: str) -> float:
            bought = (
                self.upgrades[id].step * upgrades[id] for id in sorted(upgrades) if self.upgrades[id].stat == name
            )
            value: float = getattr(row, name)
            for gain in bought:  # `sum` rounds differently from Python 3.12 on
                value += gain
            return value

        health, energy, attack, magic = (int(stat(name)) for name in ("health", "energy", "attack", "magic"))
        stats = Stats(health, energy, attack, magic, stat("speed"), row.slots)
        for id in self.specials:
            stats = SPECIAL_EFFECTS[self.items[id].effect].apply(stats, self.total(id))
        return stats

    def total(self, id: str) -> int:
        """The strength of a special item's effect: its value, times how many the party holds."""
        return self.items[id].value * self.specials.get(id, 0)

    def passes(self, needs: str) -> bool:
        """Whether a lock that names the special item `needs`, or nothing, lets the party through."""
        return not needs or needs in self.specials

    def take(self, id: str) -> bool:
        """Add an item to the party. False if it is ordinary and fits nobody's slots."""
        if self.items[id].is_special:
            self.specials[id] = self.specials.get(id, 0) + 1
            self.recompute_stats()
            return True
        for hero in (self.leader, *self.heroes):
            if hero.has_room:
                hero.carried.append(id)
                return True
        return False

    def take_all(self, ids: Iterable[str]) -> list[tuple[str, bool]]:
        """Each item, and whether it was taken. Special items go first: an expander makes room for the rest."""
        return [(id, self.take(id)) for id in sorted(ids, key=lambda id: not self.items[id].is_special)]

    def use(self, hero: Hero, slot: int) -> bool:
        """False, and the item is kept, if it would do the hero no good."""
        item, before = self.items[hero.carried[slot]], (hero.health, hero.energy)
        hero.restore(item.health, item.energy)
        if helped := (hero.health, hero.energy) != before:
            del hero.carried[slot]
        return helped

    def hand_over(self, hero: Hero, slot: int, to: Hero) -> bool:
        if fits := to.has_room:
            to.carried.append(hero.carried.pop(slot))
        return fits

    def price(self, hero: Hero, upgrade: Upgrade) -> int | None:
        """None if the hero can buy no more of it."""
        bought = hero.upgrades.get(upgrade.id, 0)
        return upgrade.cost * (bought + 1) if bought < upgrade.most else None

    def buy(self, hero: Hero, upgrade: Upgrade) -> bool:
        price, before = self.price(hero, upgrade), hero.stats
        if price is None or price > self.experience:
            return False
        self.experience -= price
        hero.upgrades[upgrade.id] = hero.upgrades.get(upgrade.id, 0) + 1
        self.recompute_stats()
        hero.restore(hero.stats.health - before.health, hero.stats.energy - before.energy)
        return True

    def copy(self) -> Self:
        clone = copy.copy(self)
        clone.heroes = [replace(h, carried=list(h.carried), upgrades=dict(h.upgrades)) for h in self.heroes]
        clone.specials = dict(self.specials)
        return clone

    def snapshot(self) -> dict[str, Any]:
        heroes = [
            {
                "id": h.row.id,
                "health": h.health,
                "energy": h.energy,
                "carried": [*h.carried],
                "upgrades": {**h.upgrades},
            }
            for h in self.heroes
        ]
        return {
            "heroes": heroes,
            "lead": self.lead,
            "specials": dict(self.specials),
            "experience": self.experience,
            "weapon": self.weapon,
            "spell": self.spell,
        }

    def restore(self, stored: StateReader) -> None:
        """Become the party of a `snapshot`, less whatever the tables no longer have."""
        counts = stored.counts("specials").items()
        self.specials = {id: n for id, n in counts if n and id in self.items and self.items[id].is_special}
        self.heroes = [self._hero(h) for h in stored.tables("heroes") if h.text("id") in self._rows] or self.heroes
        self.lead = min(stored.count("lead"), len(self.heroes) - 1)
        self.experience = stored.count("experience")
        self.weapon, self.spell = stored.text("weapon"), stored.text("spell")
        self.recompute_stats()

    def _hero(self, stored: StateReader) -> Hero:
        row = self._rows[stored.text("id")]
        upgrades = {id: count for id, count in stored.counts("upgrades").items() if id in self.upgrades}
        carried = [id for id in stored.texts("carried") if id in self.items]
        energy = max(stored.number("energy"), 0)
        return Hero(row, self._stats(row, upgrades), stored.count("health"), energy, carried, upgrades)
