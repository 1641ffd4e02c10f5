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


@dataclass
class Layers:
    """All that a board has besides its pieces."""

    blockers: dict = field(default_factory=dict)
    """Cell to [kind, layers]."""
    locks: set = field(default_factory=set)
    underlay: dict = field(default_factory=dict)
    exits: set = field(default_factory=set)
    portals: dict = field(default_factory=dict)
    spawners: set = field(default_factory=set)
    refill: bool = True
    flow: Flow = field(default_factory=Flow)
    counts: Counter = field(default_factory=Counter)


def step(cell, way, count=1):
    return cell[0] + way[0] * count, cell[1] + way[1] * count


def reading_order(cell):
    return cell[1], cell[0]


def parse(rows):
    return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token not in ("#", "%")}


def color(token):
    return token[0] if token[0] in COLORS else None


def kind(token):
    return "@" if token == "@" else token[1:]
