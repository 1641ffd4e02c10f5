"""What a kind of level brings to generating."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene

MOST_LEVELS = 500


class Order(NamedTuple):
    """A level that is wanted."""

    path: str
    title: str
    target: float


class Designer(ABC):
    """Lays out a set of levels. The same calls, in the same order, give the same levels."""

    moves: tuple[int, int]
    """The lowest and the highest limit that its levels may be given."""

    @classmethod
    @abstractmethod
    def like(
        cls, example: Any, project: Project, count: int, seed: int, pins: frozenset[Cell], others: Iterable[Node]
    ) -> "Designer":
        """One for `count` levels in the manner of `example`, with its cells at `pins`, and unlike `others` too."""

    @abstractmethod
    def draw(self, place: int, order: Order, nudge: float, rng: Random) -> Scene:
        """An untuned level with no problems, for that place in the set. Raises `OfrendaError` if there is none.

        `nudge` asks for a lighter level than usual, down to -1, or for a heavier one, up to 1.
        """
