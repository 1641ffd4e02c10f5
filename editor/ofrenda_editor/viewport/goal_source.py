"""What a kind of level tells the strip above the viewport: its limits, its goals, and the goals that it could have."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ofrenda.graphics.canvas import Image
from ofrenda.scene.node import Node


class Limit(NamedTuple):
    """A number of the level's root that ends play, such as its moves."""

    key: str
    icon: str
    """A Material Design Icons name."""
    usual: float | None = None
    """Given for a limit that is off at its lowest value: what it is set to when it is added."""


class GoalEntry(NamedTuple):
    """A goal that the level has."""

    node: Node
    key: str
    """The property that says how many it asks for; empty if it has none."""
    title: str
    picture: Callable[[int], Image]
    total: int | None = None
    """What a count of "all" comes to."""


class GoalOption(NamedTuple):
    """A goal that the level could have."""

    node_type: type[Node]
    values: Mapping[str, Any]
    """Those that say what it asks for."""
    title: str
    picture: Callable[[int], Image]
    group: str = ""
    """The submenu that lists it, if any."""

    def describes(self, node: Node) -> bool:
        return type(node) is self.node_type and all(getattr(node, key) == value for key, value in self.values.items())


class GoalSource:
    """What a `LevelEditor` provides if its level has limits and goals. Goals are nodes below the root."""

    limits: Sequence[Limit] = ()

    def goals(self) -> list[GoalEntry]:
        return []

    def options(self) -> list[GoalOption]:
        return []

    def offers(self) -> list[tuple[GoalOption, int]]:
        """The goal for each kind of painted thing that no goal asks for yet, and how many of it there are."""
        return []
