"""A game's state as numbered slots, behind the `Progress` and the `Party` that the nodes' rules know."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from typing import NamedTuple, Self, cast

from ofrenda.kinds.world.items.gifts import Gift
from ofrenda.kinds.world.items.party import Party
from ofrenda.kinds.world.items.variables import VARIABLES
from ofrenda.kinds.world.model.progress import Progress
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.world.proof.search.counts import Count, Reading

MOST_COUNTED = 255
"""Of one item, and of a node's own numbers."""


class OutOfBoundsError(Exception):
    """The search cannot go on within its limits. The argument says why, for the user."""


class Slot(NamedTuple):
    """One whole number of a game's state."""

    owner: Hashable
    """As `owner_of` gives it for a node; or a gift's text."""
    name: str
    first: int = 0
    low: int = 0
    high: int = 1


def owner_of(node: Node) -> Hashable:
    return node.scene.path, node.id


class Write(NamedTuple):
    """A slot's new `value`."""

    value: int
    is_relative: bool = False
    """Whether it is as much above the old value for any other in the range of the slot's reading."""


class Memory:
    """One state, as one move sees it. It notes the slots that the move reads, and those that it writes."""

    def __init__(self, before: Callable[[Slot], int] = lambda slot: slot.first) -> None:
        self._before = before
        self.reads: dict[Slot, Reading] = {}
        self._writes: dict[Slot, int | Count] = {}
        self.written: list[Hashable] = []
        """The owner of each write, in order."""

    def __getitem__(self, slot: Slot) -> int:
        """It may be a `Count`, which the nodes' rules use as they would a number."""
        if slot in self._writes:
            return cast(int, self._writes[slot])
        if slot not in self.reads:
            self.reads[slot] = Reading(self._before(slot), slot.low, slot.high)
        return cast(int, Count(self.reads[slot]))

    def __setitem__(self, slot: Slot, value: int | Count) -> None:
        self._writes[slot] = value if isinstance(value, Count) and value.reading is self.reads.get(slot) else int(value)
        self.written.append(slot.owner)

    def scratch(self) -> Self:
        """What is read of it counts as read here; what is written to it is lost."""
        clone = copy(self)
        clone._writes, clone.written = dict(self._writes), []
        return clone

    @property
    def changes(self) -> dict[Slot, Write]:
        changes = {}
        for slot, value in self._writes.items():
            if isinstance(value, Count):
                if value.more:
                    changes[slot] = Write(value.reading.value + value.more, is_relative=True)
            elif not ((read := self.reads.get(slot)) and read.low == value == read.high):
                changes[slot] = Write(value)
        return changes


class RehearsedProgress(Progress):
    """The marks of every world's nodes. A timer only runs or stands, and a node holds all of its items or none."""

    def __init__(self) -> None:
        super().__init__()
        self.memory = Memory()
        self._slots: dict[tuple[Node, str], Slot] = {}

    def slot(self, node: Node, name: str, first: int = 0, high: int = 1) -> Slot:
        if (node, name) not in self._slots:
            self._slots[node, name] = Slot(owner_of(node), name, first, 0, high)
        return self._slots[node, name]

    def slots_by_node(self, path: str) -> list[tuple[Node, Slot]]:
        """Those that have been used so far, of the nodes of that world."""
        return [(node, slot) for (node, _), slot in self._slots.items() if node.scene.path == path]

    def get(self, node: Node, mark: str, at_first: bool = False) -> bool:
        return bool(self.memory[self.slot(node, mark, at_first)])

    def set(self, node: Node, mark: str, value: bool) -> None:
        self.memory[self.slot(node, mark)] = value

    def number(self, node: Node, name: str) -> int:
        return int(self.memory[self.slot(node, name, high=MOST_COUNTED)])

    def set_number(self, node: Node, name: str, value: int) -> None:
        self.memory[self.slot(node, name, high=MOST_COUNTED)] = value

    def countdown(self, node: Node) -> int:
        return self.get(node, "counting")

    def set_countdown(self, node: Node, ticks: int) -> None:
        self.set(node, "counting", bool(ticks))

    def still_holds(self, node: Node, items: Sequence[str]) -> Sequence[str]:
        return () if self.get(node, "given") else items

    def leave(self, node: Node, items: Sequence[str]) -> None:
        self.set(node, "given", not items)


class _Variables(dict[str, int]):
    """A party's variables, kept in a `Memory`. Those with no slot keep their first values."""

    def __init__(self, first: Mapping[str, int], slots: Mapping[str, Slot], memory: Memory) -> None:
        super().__init__(first)
        self._slots, self._memory = slots, memory

    def __getitem__(self, id: str) -> int:
        return self._memory[self._slots[id]] if id in self._slots else super().__getitem__(id)

    def __setitem__(self, id: str, value: int) -> None:
        if id in self._slots:
            self._memory[self._slots[id]] = value


class RehearsedParty(Party):
    """A party with room for everything, which keeps only the gifts in `kept`, each up to its number there."""

    def __init__(self, project: Project, kept: Mapping[str, int]) -> None:
        super().__init__(project)
        self._first_values = dict(self.variables)
        self._held = {text: Slot(text, "", high=most) for text, most in kept.items() if not Gift.parse(text).is_counter}
        self._counters = {
            id: Slot(text, "", row.first_value, row.low, max(row.low, row.high))
            for id, row in self.variable_rows.items()
            if (text := str(Gift(VARIABLES, id))) in kept
        }
        self.slots = [*self._held.values(), *self._counters.values()]
        self.use_memory(Memory())

    def use_memory(self, memory: Memory) -> None:
        self._memory = memory
        self.variables = _Variables(self._first_values, self._counters, memory)

    def copy(self) -> Self:
        clone = copy(self)
        clone.use_memory(self._memory.scratch())
        return clone

    def set_variable(self, id: str, value: float) -> bool:
        """It does not read the old value, so it cannot tell whether there was a change."""
        row = self.variable_rows[id]
        self.variables[id] = max(row.low, min(cast(int, value), row.high))
        return True

    def item_count(self, id: str) -> int:
        return self._memory[self._held[id]] if id in self._held else 0

    def _count(self, text: str, more: int) -> None:
        if slot := self._held.get(text):
            self._memory[slot] = 1 if slot.high == more == 1 else min(self._memory[slot] + more, slot.high)

    def meets_requirement(self, item_id: str) -> bool:
        return not item_id or bool(self.item_count(item_id))

    def owns(self, gift: Gift) -> bool:
        return bool(self.item_count(str(gift))) or super().owns(gift)

    def join(self, id: str) -> bool:
        return False

    def add_item(self, text: str) -> bool:
        gift = Gift.parse(text)
        if not gift.is_counter:
            self._count(text, 1)
        elif gift.id in self._counters:
            super().add_item(text)
        return True

    def can_gain(self, text: str) -> bool:
        return text in self.items or super().can_gain(text)

    def pay(self, price: Sequence[str]) -> None:
        super().pay([text for text in price if text not in self.items])
        for text in price:
            if text in self.items:
                self._count(text, -1)
