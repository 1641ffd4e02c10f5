"""What a merge leaves to the designer, and what the designer answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from ofrenda.i18n import tr
from ofrenda.scene.grids import Grid
from ofrenda.scene.toml_reader import KeyPath
from ofrenda_editor.versions.values import Place


class Side(IntEnum):
    """One of the two versions that are merged. They are numbers, so that an array can hold one for each cell."""

    OURS = 1
    THEIRS = 2

    @property
    def other(self) -> "Side":
        return Side.THEIRS if self is Side.OURS else Side.OURS

    @property
    def title(self) -> str:
        return tr("Ours") if self is Side.OURS else tr("Theirs")


UNDECIDED = 0
BOTH = 3
"""The pick that keeps ours, and theirs under a spare id."""

Parts = dict[Place, Grid | None]
"""Values of a file. For a grid, the flat indices of some of its cells; None is the whole value."""


@dataclass(eq=False)
class Conflict:
    """Parts of a file that must come from one side or the other."""

    subject: str
    cause: str
    parts: Parts = field(default_factory=dict)
    is_by_cell: bool = False
    """Whether it is about one grid, each of whose cells is chosen by itself."""
    spare: KeyPath | None = None
    """If each side added a table under one id: the header that theirs can have beside ours."""

    @property
    def choices(self) -> int:
        return sum(len(cells) for cells in self.parts.values() if cells is not None) if self.is_by_cell else 1

    def all_from(self, side: int) -> Grid:
        return np.full(self.choices, side, np.int8)

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}"


Picks = Mapping[Conflict, Grid]
"""For each choice of a conflict, a `Side`, `BOTH` or `UNDECIDED`. What is not decided is taken from ours."""


def side_picked(picks: Picks, conflict: Conflict) -> Side:
    """For a conflict that is one choice."""
    return Side.THEIRS if conflict in picks and picks[conflict][0] == Side.THEIRS else Side.OURS


def spares_picked(picks: Picks) -> dict[KeyPath, KeyPath]:
    """The new header of each table of theirs that is kept beside ours."""
    return {
        header: conflict.spare
        for conflict, values in picks.items()
        if conflict.spare and values[0] == BOTH
        for header, *_ in conflict.parts
    }


class Unmergeable(Exception):
    """An error for versions that cannot be combined at all, so that one must be taken whole. It says why."""
