"""Cells, tokens and layers."""

from collections import Counter
from dataclasses import dataclass, field

COLORS = "roygbp"
CANDLES = ("-", "|")


DOWN, UP, RIGHT, LEFT = WAYS = (0, 1), (0, -1), (1, 0), (-1, 0)


@dataclass
class Flow:
    """What steers the pieces, as it is painted."""

    gravity: tuple = DOWN
    own_gravity: dict = field(default_factory=dict)
    solid_holes: set = field(default_factory=set)
    walls: set = field(default_factory=set)
    """Each is a frozenset of the two cells that it parts."""
    conveyors: dict = field(default_factory=dict)
    wraps: bool = False

    def way(self, cell):
        return self.own_gravity.get(cell, self.gravity)

    def is_walled(self, one, other):
        return frozenset((one, other)) in self.walls


@dataclass(order=True)
class Blocker:
    id: str
    at: tuple
    layers: int = 1
    countdown: int | None = None
    is_new: bool = field(default=False, compare=False)
    """Whether it appeared in this move."""


class LooseBlocker(str):
    """The token of a blocker that falls. It takes the blocker wherever it goes."""

    @classmethod
    def of(cls, blocker):
        token = cls("&")
        token.blocker = blocker
        return token


@dataclass
class Layers:
    """All that a board has besides its pieces."""

    table: dict = field(default_factory=dict)
    """The rows of the blockers table, as its files have them."""
    cover: list = field(default_factory=list)
    harmed: set = field(default_factory=set, compare=False)
    specials: dict = field(default_factory=dict)
    """The project's own rows of the specials table."""
    wanted: list = field(default_factory=list)
    """The colours and the ids of blockers that unmet goals ask for."""
    exits: set = field(default_factory=set)
    portals: dict = field(default_factory=dict)
    spawners: set = field(default_factory=set)
    makers: list = field(default_factory=list)
    """The spawners that make particular pieces, in the order of their nodes."""
    patterns_off: list = field(default_factory=list)
    at_swap: list = field(default_factory=list)
    """The patterns whose special appears on the swapped cell."""
    refill: bool = True
    flow: Flow = field(default_factory=Flow)
    counts: Counter = field(default_factory=Counter)

    def sits(self, blocker):
        return self.table[blocker.id].get("sits", "cell")

    def cells_of(self, blocker):
        (left, top), (width, height) = blocker.at, self.table[blocker.id].get("size", (1, 1))
        return {(left + x, top + y) for x in range(width) for y in range(height)}

    def cells_that_sit(self, *sits):
        return {cell for blocker in self.cover if self.sits(blocker) in sits for cell in self.cells_of(blocker)}

    def in_order(self):
        return sorted(self.cover, key=lambda blocker: (list(self.table).index(blocker.id), reading_order(blocker.at)))

    @property
    def locks(self):
        return self.cells_that_sit("over")

    @property
    def blockers(self):
        return self.cells_that_sit("cell")


def step(cell, way, count=1):
    return cell[0] + way[0] * count, cell[1] + way[1] * count


def reading_order(cell):
    return cell[1], cell[0]


def parse(rows, layers=None):
    board = {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token not in ("#", "%")}
    loose = [blocker for blocker in layers.cover if layers.sits(blocker) == "piece"] if layers else []
    return board | {blocker.at: LooseBlocker.of(blocker) for blocker in loose}


def color(token):
    return token[0] if token[0] in COLORS else None


def fires_on_swap(token, specials):
    return token == "@" or row_of(token, specials).get("fires_on_swap")


def row_of(token, specials):
    """The row of a project's own special; for any other token, an empty one."""
    return specials.get(kind(token)[1:], {})


def kind(token):
    return "@" if token == "@" else token[1:]
