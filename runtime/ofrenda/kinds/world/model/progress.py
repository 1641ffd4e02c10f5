"""What has happened to a world's nodes. It holds only what differs from the scene, so it is cheap to copy and hash."""

from collections.abc import Container, Sequence
from typing import Any

from ofrenda.rules.state_reader import StateReader
from ofrenda.scene.node import Node


class Progress:
    """The marks on each node, such as `open`, and the items that it still holds."""

    def __init__(self) -> None:
        self._marks: dict[str, frozenset[str]] = {}  # such as "open", or "not_present"
        self._leftovers: dict[str, tuple[str, ...]] = {}

    def get(self, node: Node, mark: str, at_first: bool = False) -> bool:
        marks = self._marks.get(node.id, ())
        return f"not_{mark}" not in marks if at_first else mark in marks

    def set(self, node: Node, mark: str, value: bool) -> None:
        others = self._marks.get(node.id, frozenset()) - {mark, f"not_{mark}"}
        self._marks[node.id] = others | {mark if value else f"not_{mark}"}

    def still_holds(self, node: Node, items: Sequence[str]) -> Sequence[str]:
        """Those of a node's `items` that the party has not taken."""
        return self._leftovers.get(node.id, ()) if self.get(node, "given") else items

    def leave(self, node: Node, items: Sequence[str]) -> None:
        self.set(node, "given", True)
        self._leftovers[node.id] = tuple(items)

    def copy(self) -> "Progress":
        clone = Progress()
        clone._marks, clone._leftovers = dict(self._marks), dict(self._leftovers)
        return clone

    def full_state(self) -> dict[str, Any]:
        return {
            id: {"marks": sorted(marks), "left": [*self._leftovers.get(id, ())]} for id, marks in self._marks.items()
        }

    @classmethod
    def load(cls, reader: StateReader, items: Container[str]) -> "Progress":
        progress = cls()
        for id in reader:
            progress._marks[id] = frozenset(reader.table(id).texts("marks"))
            progress._leftovers[id] = tuple(item for item in reader.table(id).texts("left") if item in items)
        return progress
