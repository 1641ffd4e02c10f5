"""What a field asks of the player, and the counts that measure it."""

import dataclasses
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from ofrenda.i18n import N_, Words
from ofrenda.kinds.bubbles.grid import BubbleGrid
from ofrenda.kinds.bubbles.layout import Bits
from ofrenda.kinds.bubbles.specials import Special
from ofrenda.kinds.bubbles.tokens import NO_COLOR, parse_bubble
from ofrenda.rules.labels import Label
from ofrenda.rules.state import Stateful, state_field


class BubbleTally(Stateful):
    """How many bubbles have left a field, by their colour, and by `@:ID` for the special ones."""

    popped: dict[str, int] = state_field(Label(N_("Popped"), keyed_by_id=True))
    dropped: dict[str, int] = state_field(Label(N_("Dropped"), keyed_by_id=True))

    def __init__(self) -> None:
        self.popped = {}
        self.dropped = {}

    @staticmethod
    def key_of(special: Special) -> str:
        return f"{NO_COLOR}:{special.row.id}"

    def count(self, key: str, *, fell: bool) -> None:
        counts = self.dropped if fell else self.popped
        counts[key] = counts.get(key, 0) + 1


@dataclass(frozen=True)
class BubbleGoal(ABC):
    """One thing that must be done to win a field."""

    target: int
    """0 stands for all that the field holds, until `at_start` has counted them."""
    title: str
    picture: str
    """A token to be drawn, or the name of a picture."""
    caption: Words = dataclasses.field(default="", kw_only=True, compare=False)
    """What the player sees as its name, if that is not `title`."""

    needs_fall: ClassVar[bool] = False
    """Whether its bubbles count only if they fall."""

    @abstractmethod
    def progress(self, field: BubbleGrid, tally: BubbleTally) -> int: ...

    @abstractmethod
    def cells(self, field: BubbleGrid) -> Bits:
        """The bubbles that would count. A large one is given by its centre."""

    def amount_in(self, cells: Bits, field: BubbleGrid) -> int:
        """How much the bubbles in `cells` would add to its progress."""
        return (self.cells(field) & cells).bit_count()

    def at_start(self, field: BubbleGrid) -> Self:
        """The goal of a game that begins with `field`. With nothing to count, "all" comes to 1."""
        return replace(self, target=self.target or max(1, self.amount_in(field.filled, field)))


def colored_cells(field: BubbleGrid) -> Bits:
    return sum(field.masks.colored.values())


@dataclass(frozen=True)
class ClearObjective(BubbleGoal):
    """An objective: leave no coloured bubble. Its target is how many there were, so a shot that sticks is a setback."""

    def progress(self, field: BubbleGrid, tally: BubbleTally) -> int:
        return self.target - self.cells(field).bit_count()

    def cells(self, field: BubbleGrid) -> Bits:
        return colored_cells(field)


@dataclass(frozen=True)
class CeilingObjective(BubbleGoal):
    """Counts the cells of the top row that held a bubble at the start, and are empty."""

    columns: Bits = 0
    """Those cells. The top row has the same bits in every layout."""

    def at_start(self, field: BubbleGrid) -> Self:
        columns = field.filled & field.layout.rows[0]
        return replace(self, target=self.target or max(1, columns.bit_count()), columns=columns)

    def progress(self, field: BubbleGrid, tally: BubbleTally) -> int:
        return (self.columns & field.layout.rows[0] & ~field.filled).bit_count()

    def cells(self, field: BubbleGrid) -> Bits:
        return self.columns & field.filled


@dataclass(frozen=True)
class RemoveObjective(BubbleGoal):
    """Counts the bubbles of some colours, or the special ones of some types, that pop, break or fall."""

    colors: str = ""
    specials: tuple[Special, ...] = ()

    def progress(self, field: BubbleGrid, tally: BubbleTally) -> int:
        total = 0
        for key, worth in self._worths.items():
            total += worth * tally.dropped.get(key, 0)
            if not self.needs_fall:
                total += worth * tally.popped.get(key, 0)
        return total

    @cached_property
    def _worths(self) -> dict[str, int]:
        """By the keys of the tally."""
        return dict.fromkeys(self.colors, 1) | {BubbleTally.key_of(each): each.row.worth for each in self.specials}

    def cells(self, field: BubbleGrid) -> Bits:
        return sum(cells for token, cells in field.cells_by_token.items() if self.worth_of(token))

    def amount_in(self, cells: Bits, field: BubbleGrid) -> int:
        return sum(self.worth_of(token) * (own & cells).bit_count() for token, own in field.cells_by_token.items())

    def worth_of(self, token: str) -> int:
        color, id, _ = parse_bubble(token)
        return self._worths.get(color if self.colors else f"{NO_COLOR}:{id}", 0)


@dataclass(frozen=True)
class DropObjective(RemoveObjective):
    """Counts only the bubbles that fall."""

    needs_fall = True
