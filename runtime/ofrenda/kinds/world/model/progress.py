"""What has happened to a world's nodes. It holds only what differs from the scene, so it is cheap to copy and hash."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.node import Node


class Progress:
    """The marks on each node, such as `open`; its numbers; its countdown; and the items that it still holds."""

    def __init__(self) -> None:
        self._marks: dict[str, frozenset[str]] = {}  # such as "open", or "not_present"
        self._leftovers: dict[str, tuple[str, ...]] = {}
        self._numbers: dict[str, Mapping[str, int]] = {}  # none is zero
        self._countdowns: dict[str, int] = {}  # in ticks

    def get(self, node: Node, mark: str, at_first: bool = False) -> bool:
        marks = self._marks.get(node.id, ())
        return f"not_{mark}" not in marks if at_first else mark in marks

    def set(self, node: Node, mark: str, value: bool) -> None:
        others = self._marks.get(node.id, frozenset()) - {mark, f"not_{mark}"}
        self._marks[node.id] = others | {mark if value else f"not_{mark}"}

    def number(self, node: Node, name: str) -> int:
        return self._numbers.get(node.id, {}).get(name, 0)

    def set_number(self, node: Node, name: str, value: int) -> None:
        numbers = {**self._numbers.get(node.id, {}), name: value}
        self._numbers[node.id] = {name: value for name, value in numbers.items() if value}

    def countdown(self, node: Node) -> int:
        """The ticks that it has left; 0 if it is not counting."""
        return self._countdowns.get(node.id, 0)

    def set_countdown(self, node: Node, ticks: int) -> None:
        if ticks:
            self._countdowns[node.id] = ticks
        else:
            self._countdowns.pop(node.id, None)

    def count_down(self) -> list[str]:
        """Takes a tick off each countdown. Returns the ids of the nodes whose time is up."""
        ended = sorted(id for id, ticks in self._countdowns.items() if ticks == 1)
        self._countdowns = {id: ticks - 1 for id, ticks in self._countdowns.items() if ticks > 1}
        return ended

    def still_holds(self, node: Node, items: Sequence[str]) -> Sequence[str]:
        """Those of a node's `items` that the party has not taken."""
        return self._leftovers.get(node.id, ()) if self.get(node, "given") else items

    def leave(self, node: Node, items: Sequence[str]) -> None:
        self.set(node, "given", True)
        self._leftovers[node.id] = tuple(items)

    def copy(self) -> "Progress":
        clone = Progress()
        clone._marks, clone._leftovers = dict(self._marks), dict(self._leftovers)
        clone._numbers, clone._countdowns = dict(self._numbers), dict(self._countdowns)
        return clone

    def full_state(self) -> dict[str, Any]:
        state: dict[str, dict[str, Any]] = {
            id: {"marks": sorted(marks), "left": [*self._leftovers.get(id, ())]} for id, marks in self._marks.items()
        }
        for id, numbers in self._numbers.items():
            if numbers:
                state.setdefault(id, {"marks": [], "left": []})["numbers"] = dict(numbers)
        for id, ticks in self._countdowns.items():
            state.setdefault(id, {"marks": [], "left": []})["countdown"] = ticks
        return state

    @classmethod
    def load(cls, reader: StateReader, items: Container[str]) -> "Progress":
        progress = cls()
        for id in reader:
            saved = reader.table(id)
            numbers = saved.table("numbers")
            progress._marks[id] = frozenset(saved.texts("marks"))
            progress._leftovers[id] = tuple(item for item in saved.texts("left") if item in items)
            progress._numbers[id] = {name: numbers.integer(name) for name in numbers}
            if ticks := saved.count("countdown"):
                progress._countdowns[id] = ticks
        return progress
