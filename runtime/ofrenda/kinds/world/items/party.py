"""The heroes, their slots, and the special items that they share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from ofrenda.i18n import N_
from ofrenda.kinds.world.arms import SPELLS, WEAPONS
from ofrenda.kinds.world.items.effects import SPECIAL_EFFECTS, Stats
from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.tables import HEROES, ITEMS, UPGRADES, HeroRow, UpgradeRow, starting_heroes
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.rules.labels import Label
from ofrenda.rules.state import Stateful, computed_field, state_field
from ofrenda.rules.state_codecs import Count
from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.project import Project

ObjectiveState = Literal["unsignalled", "waiting", "open", "done"]
"""Before it is open, an objective may wait for its signal, and then for its conditions."""

_OBJECTIVE_WORDS = {
    "unsignalled": N_("waiting for a signal"),
    "waiting": N_("not begun"),
    "open": N_("under way"),
    "done": N_("completed"),
}


class Hero(Stateful):
    """A member of the party."""

    @property
    @computed_field(N_("Id"))
    def id(self) -> str:
        return self.row.id

    health: Count = state_field(N_("Health"))
    energy: float = state_field(N_("Energy"))
    carried: list[str] = state_field(N_("Items"))
    upgrades: dict[str, Count] = state_field(N_("Upgrades"))

    def __init__(self, row: HeroRow, stats: Stats) -> None:
        self.row = row
        self.stats = stats
        self.health = stats.health
        self.energy = stats.energy
        self.carried = []
        self.upgrades = {}

    @property
    def has_room(self) -> bool:
        return len(self.carried) < self.stats.slots

    def recover(self, health: int, energy: float) -> None:
        self.health = min(self.health + health, self.stats.health)
        self.energy = min(self.energy + energy, self.stats.energy)


class Party(Stateful):
    """The heroes, and all that they share: special items, experience, weapons, spells and the game's variables.

    It is the scope in which conditions are worked out.
    """

    def _load_heroes(self, reader: StateReader) -> list[Hero]:
        """Leaves out the heroes, items and upgrades that the tables no longer have."""
        heroes = []
        for saved in reader.tables("heroes"):
            if row := self._rows.get(saved.text("id")):
                hero = Hero(row, self._stats(row, {}))
                hero.load_fields(saved)
                hero.energy = max(hero.energy, 0)
                hero.carried = [id for id in hero.carried if id in self.items]
                hero.upgrades = {id: count for id, count in hero.upgrades.items() if id in self.upgrades}
                heroes.append(hero)
        return heroes or self.heroes

    heroes: list[Hero] = state_field(N_("Heroes"), load=_load_heroes)
    lead: Count = state_field(N_("Hero in play"))
    """The index of the hero who walks the world."""
    specials: dict[str, Count] = state_field(Label(N_("Specials"), keyed_by_id=True))
    experience: Count = state_field(N_("Experience"))
    # The ids of those in hand; empty for the first of their tables.
    weapon: str = state_field(N_("Weapon"))
    spell: str = state_field(N_("Spell"))
    found: frozenset[str] = state_field(N_("Weapons and spells found"))
    """As gifts' texts. Those that the party starts with are not among them."""
    variables: dict[str, int] = state_field(Label(N_("Variables"), keyed_by_id=True))
    objectives: dict[str, dict[str, ObjectiveState]]
    """By the `key` of their scene, and their id. It is replaced and never changed, so copies share it."""

    @property
    @computed_field(Label(N_("Objectives"), _OBJECTIVE_WORDS, keyed_by_id=True, is_opaque=True), key="objectives")
    def _saved_objectives(self) -> dict[str, dict[str, ObjectiveState]] | None:
        return self.objectives or None

    @_saved_objectives.setter
    def _saved_objectives(self, saved: dict[str, dict[str, ObjectiveState]] | None) -> None:
        self.objectives = saved or {}

    def __init__(self, project: Project) -> None:
        self.project = project
        self.items = project.table(ITEMS)
        self.variable_rows = project.table(VARIABLES)
        self.upgrades = project.table(UPGRADES)
        self._rows = project.table(HEROES)
        self.heroes = []
        self.specials = {}
        self.experience = 0
        self.lead = 0
        self.weapon = self.spell = ""
        self.found = frozenset()
        self.objectives = {}
        self.variables = {id: row.first_value for id, row in self.variable_rows.items()}
        for row in starting_heroes(project):
            self.join(row.id)

    @property
    def leader(self) -> Hero:
        return self.heroes[self.lead]

    @property
    def turn_order(self) -> list[Hero]:
        """The leader, and then those who have not fallen, in the order in which they would take the lead."""
        others = self.heroes[self.lead + 1 :] + self.heroes[: self.lead]
        return [self.leader, *(hero for hero in others if hero.health)]

    @property
    def next_leader(self) -> Hero | None:
        return next(iter(self.turn_order[1:]), None)

    def hero(self, id: str) -> Hero:
        return next(hero for hero in self.heroes if hero.row.id == id)

    def join(self, id: str) -> bool:
        """False if that hero is in the party already."""
        if any(hero.row.id == id for hero in self.heroes):
            return False
        row = self._rows[id]
        self.heroes.append(Hero(row, self._stats(row, {})))
        return True

    def recompute_stats(self) -> None:
        """Work every hero's stats out afresh from what the party holds, so that nothing is ever added twice."""
        self.specials = {id: self.specials[id] for id in self.items if id in self.specials}  # as the table has them
        for hero in self.heroes:
            hero.stats = self._stats(hero.row, hero.upgrades)
            hero.recover(0, 0)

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
            stats = SPECIAL_EFFECTS[self.items[id].effect].apply(stats, self.effect_strength(id))
        return stats

    def effect_strength(self, id: str) -> int:
        """The strength of a special item's effect: its value, times how many the party holds."""
        return self.items[id].value * self.specials.get(id, 0)

    def meets_requirement(self, item_id: str) -> bool:
        """Whether the party has the special item that a lock requires. An empty id requires nothing."""
        return not item_id or item_id in self.specials

    def item_count(self, id: str) -> int:
        return self.specials.get(id, 0) + sum(hero.carried.count(id) for hero in self.heroes)

    def value_of(self, name: str) -> int:
        return self.variables[name]

    def call(self, function: str, argument: str) -> int:
        count = self.item_count(argument)
        return min(count, 1) if function == "has" else count

    def set_variable(self, id: str, value: float) -> bool:
        """Returns whether that changed it."""
        before, self.variables[id] = self.variables[id], self.variable_rows[id].clamp(value)
        return self.variables[id] != before

    @property
    def has_objectives(self) -> bool:
        """Whether any has begun."""
        return any(state in ("open", "done") for states in self.objectives.values() for state in states.values())

    def objective_state(self, world: str, id: str) -> ObjectiveState | None:
        return self.objectives.get(world, {}).get(id)

    def set_objective_state(self, world: str, id: str, state: ObjectiveState) -> None:
        self.objectives = self.objectives | {world: self.objectives.get(world, {}) | {id: state}}

    def owns(self, gift: Gift) -> bool:
        """Of a weapon or a spell."""
        row = self.project.table(gift.table).get(gift.id)
        return row is not None and (row.starts or str(gift) in self.found)

    def add_item(self, text: str) -> bool:
        """Give the party any `Gift`. False if it is an ordinary item that fits nobody's slots."""
        gift = Gift.parse(text)
        if gift.table is ITEMS:
            return self._carry(gift.id)
        if gift.is_counter:
            self.set_variable(gift.id, self.variables[gift.id] + gift.amount)
        elif not self.owns(gift):
            self.found |= {str(gift)}
            self.weapon = gift.id if gift.table is WEAPONS else self.weapon
            self.spell = gift.id if gift.table is SPELLS else self.spell
        return True

    def _carry(self, id: str) -> bool:
        if self.items[id].is_special:
            self.specials[id] = self.specials.get(id, 0) + 1
            self.recompute_stats()
            return True
        for hero in (self.leader, *self.heroes):
            if hero.has_room:
                hero.carried.append(id)
                return True
        return False

    def add_items(self, ids: Iterable[str]) -> list[tuple[str, bool]]:
        """Each item, and whether it was taken. Special items go first: an expander makes room for the rest."""
        specials_first = sorted(ids, key=lambda id: not (id in self.items and self.items[id].is_special))
        return [(id, self.add_item(id)) for id in specials_first]

    def can_gain(self, text: str) -> bool:
        """Whether a gift would add anything: there is room for it, and it is no weapon or spell that is owned."""
        gift = Gift.parse(text)
        if gift.table is ITEMS:
            return self.items[gift.id].is_special or any(hero.has_room for hero in self.heroes)
        return self.variables[gift.id] < self.variable_rows[gift.id].high if gift.is_counter else not self.owns(gift)

    def lacking(self, price: Sequence[str]) -> str:
        """The first of the gifts in `price` that the party cannot hand over; empty if it has them all."""
        asked: Counter[tuple[bool, str]] = Counter()
        for text in price:
            gift = Gift.parse(text)
            asked[gift.is_counter, gift.id] += gift.amount
            if asked[gift.is_counter, gift.id] > self._spare(gift):
                return text
        return ""

    def _spare(self, gift: Gift) -> int:
        if gift.is_counter:
            return self.variables[gift.id] - self.variable_rows[gift.id].low
        return self.item_count(gift.id)

    def pay(self, price: Sequence[str]) -> None:
        """Hand over counters and ordinary items, none of which may be `lacking`."""
        for gift in map(Gift.parse, price):
            if gift.is_counter:
                self.set_variable(gift.id, self.variables[gift.id] - gift.amount)
            else:
                next(hero for hero in (self.leader, *self.heroes) if gift.id in hero.carried).carried.remove(gift.id)

    def use(self, hero: Hero, slot: int) -> bool:
        """False, and the item is kept, if it would do the hero no good."""
        item, before = self.items[hero.carried[slot]], (hero.health, hero.energy)
        hero.recover(item.health, item.energy)
        if helped := (hero.health, hero.energy) != before:
            del hero.carried[slot]
        return helped

    def transfer_item(self, hero: Hero, slot: int, to: Hero) -> bool:
        if fits := to.has_room:
            to.carried.append(hero.carried.pop(slot))
        return fits

    def price(self, hero: Hero, upgrade: UpgradeRow) -> int | None:
        """None if the hero can buy no more of it."""
        bought = hero.upgrades.get(upgrade.id, 0)
        return upgrade.cost * (bought + 1) if bought < upgrade.most else None

    def buy(self, hero: Hero, upgrade: UpgradeRow) -> bool:
        price, before = self.price(hero, upgrade), hero.stats
        if price is None or price > self.experience:
            return False
        self.experience -= price
        hero.upgrades[upgrade.id] = hero.upgrades.get(upgrade.id, 0) + 1
        self.recompute_stats()
        hero.recover(hero.stats.health - before.health, hero.stats.energy - before.energy)
        return True

    def load_fields(self, reader: StateReader) -> None:
        super().load_fields(reader)
        counts = self.specials.items()
        self.specials = {id: count for id, count in counts if count and id in self.items and self.items[id].is_special}
        self.lead = min(self.lead, len(self.heroes) - 1)
        rows = self.variable_rows.items()
        self.variables = {id: row.clamp(self.variables.get(id, row.start)) for id, row in rows}
        self.recompute_stats()
