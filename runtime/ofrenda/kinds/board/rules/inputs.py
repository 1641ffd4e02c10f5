"""What a player can do on a board, in the words of a replay."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote

from ofrenda.i18n import tr
from ofrenda.rules.actions import Action
from ofrenda.scene.grids import Cell

_CELL = r"(-?[0-9]{1,6}) ?, ?(-?[0-9]{1,6})"


@dataclass(frozen=True)
class Swap(Action):
    """The input that swaps the pieces in two cells."""

    verb = "swap"
    start: Cell
    end: Cell

    @classmethod
    def parse(cls, arguments: str) -> Self:
        found = re.fullmatch(f"{_CELL} {_CELL}", arguments)
        if not found:
            raise ValueError(tr("A swap names two cells, each as column,row: `swap 2,3 3,3`."))
        x1, y1, x2, y2 = map(int, found.groups())
        return cls((x1, y1), (x2, y2))


@dataclass(frozen=True)
class Tap(Action):
    """The input that fires the special in a cell, if it is one that fires on a tap."""

    verb = "tap"
    at: Cell

    @classmethod
    def parse(cls, arguments: str) -> Self:
        found = re.fullmatch(_CELL, arguments)
        if not found:
            raise ValueError(tr("A tap names one cell, as column,row: `tap 2,3`."))
        return cls((int(found[1]), int(found[2])))


def move_input(start: Cell, end: Cell) -> Swap | Tap:
    """The input for a bot's move, which names the cell of a tap twice."""
    return Tap(start) if start == end else Swap(start, end)


@dataclass(frozen=True)
class Boost(Action):
    """The input that uses a booster, on as many cells as it needs."""

    verb = "boost"
    booster: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        # A table may hold an id that breaks the rule for ids. Percent-encoded, it is still one word.
        return " ".join([self.verb, quote(self.booster), *(f"{x},{y}" for x, y in self.cells)])

    @classmethod
    def parse(cls, arguments: str) -> Self:
        if not re.fullmatch(f"[^ ,]+(?: {_CELL}){{0,2}}", arguments):
            raise ValueError(tr("A boost names a booster, and then the cells that it needs: `boost hammer 2,3`."))
        booster, _, cells = arguments.partition(" ")
        return cls(unquote(booster), tuple((int(x), int(y)) for x, y in re.findall(_CELL, cells)))
