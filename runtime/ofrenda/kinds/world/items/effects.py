"""What special items do. A new kind of effect is a subclass of `SpecialEffect` under `@special_effect("name")`."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple, TypeVar

from ofrenda.i18n import N_, tr, trn
from ofrenda.registry import Registry


class Stats(NamedTuple):
    """A hero's numbers, with upgrades and special items counted in."""

    health: int
    energy: int
    attack: int
    magic: int
    speed: float
    slots: int


class SpecialEffect:
    """What a special item does for the party. `total` is the item's value times the number that the party holds."""

    label: ClassVar[str]
    only_unlocks: ClassVar[bool] = False
    """Whether such an item is of no use unless something asks for it."""
    names_locks: ClassVar[bool] = False
    """Whether the inventory lists what such an item opens, in place of `describe`."""

    def apply(self, stats: Stats, total: int) -> Stats:
        """A hero's stats with this effect applied."""
        return stats

    def describe(self, total: int) -> str:
        return tr(self.label)


E = TypeVar("E", bound=type[SpecialEffect])

SPECIAL_EFFECTS: Registry[str, SpecialEffect] = Registry(N_("Effects of special items"))


def special_effect(name: str) -> Callable[[E], E]:
    """Register an effect, for items to name."""

    def register(kind: E) -> E:
        SPECIAL_EFFECTS.add(name, kind())
        return kind

    return register


def effect_labels() -> dict[str, str]:
    """The label of each effect that an item may have, by its name."""
    labels = {name: effect.label for name, effect in SPECIAL_EFFECTS.items()}
    return {"": N_("None: an ordinary item, which takes a slot"), **labels}


class MoreSlots(SpecialEffect):
    """The effect that gives every hero more inventory slots."""

    label = N_("More slots for every hero")

    def apply(self, stats: Stats, total: int) -> Stats:
        return stats._replace(slots=stats.slots + total)

    def describe(self, total: int) -> str:
        return trn("+{n} slot for every hero", "+{n} slots for every hero", total)


class Key(SpecialEffect):
    """The effect of an item that opens chests."""

    label = N_("Opens chests")
    only_unlocks = True


class Access(SpecialEffect):
    """The effect of an item that opens gates, exits and replies."""

    label = N_("Opens gates, exits and replies")
    only_unlocks = True
    names_locks = True


BUILTIN_EFFECTS = {"slots": MoreSlots(), "key": Key(), "access": Access()}
