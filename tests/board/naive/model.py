"""Cells, tokens and layers."""

from collections import Counter
from dataclasses import dataclass, field

COLORS = "roygbp"
CANDLES = ("-", "|")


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
    counts: Counter = field(default_factory=Counter)


def reading_order(cell):
    return cell[1], cell[0]


def parse(rows):
    return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token != "#"}


def color(token):
    return token[0] if token[0] in COLORS else None


def kind(token):
    return "@" if token == "@" else token[1:]
