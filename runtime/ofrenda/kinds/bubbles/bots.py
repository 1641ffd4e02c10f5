"""The built-in bots for bubble fields. They weigh shots alike, and differ in aim, speed and what they notice."""

from collections.abc import Callable
from functools import cache

from ofrenda.i18n import N_
from ofrenda.kinds.bubbles.grid import SMALLEST_POP
from ofrenda.kinds.bubbles.turn import BubbleTurn, Shot
from ofrenda.registry import Registry
from ofrenda.rules.bots import Bot, registering_bot
from ofrenda.scene.grids import Cell

_GEM = 8
"""A gem of value 1 is worth this many bubbles."""


def at_random(turn: BubbleTurn) -> Shot:
    return Shot(turn.random() * 140 - 70, seconds=1.5)


def casual(turn: BubbleTurn) -> Shot:
    return _best_shot(turn, error=3.0, seconds=2.5, switches=False)


def greedy(turn: BubbleTurn) -> Shot:
    return _best_shot(turn, error=1.5, seconds=1.5, switches=False)


def expert(turn: BubbleTurn) -> Shot:
    return _best_shot(turn, error=0.5, seconds=1.0, switches=True)


def _best_shot(turn: BubbleTurn, error: float, seconds: float, switches: bool) -> Shot:
    """`error` is the standard deviation of the aim, in degrees. A bot that knows its error distrusts narrow gaps."""
    loaded, next_one = turn.shots
    colors = [loaded, next_one] if switches and next_one != loaded else [loaded]
    floating = cache(turn.field.floating)  # several openings mostly reach the same cluster
    _, degrees, color = max(
        (_value(turn, cell, color, floating) * opening.width / (opening.width + 2 * error), opening.degrees, color)
        for cell, opening in turn.openings().items()
        for color in colors
    )
    aim_error = 2 * (turn.random() + turn.random() + turn.random() - 1.5)  # nearly normal, with a deviation of 1
    return Shot(degrees + aim_error * error, color != loaded, seconds)


def _value(turn: BubbleTurn, cell: Cell, color: str, floating: Callable[[frozenset[Cell]], set[Cell]]) -> float:
    field = turn.field
    joined = field.cluster(cell, color)
    if len(joined) >= SMALLEST_POP:
        gone = sorted(joined | floating(frozenset(joined - {cell})))
        return 2 + sum(1 + at[1] / field.depth + _GEM * turn.worth(at) for at in gone)
    room_below = 1 - cell[1] / field.depth
    return len(joined) * room_below


BUILTIN_BOTS = {
    "random": Bot(N_("Random"), at_random),
    "casual": Bot(N_("Casual"), casual),
    "greedy": Bot(N_("Greedy"), greedy),
    "expert": Bot(N_("Expert"), expert),
}
BUBBLE_BOTS: Registry[str, Bot[BubbleTurn, Shot]] = Registry(N_("Bots for bubble fields"))


def bubble_bot(id: str, title: str) -> Callable[[Callable[[BubbleTurn], Shot]], Callable[[BubbleTurn], Shot]]:
    """Register a function that aims a shot."""
    return registering_bot(BUBBLE_BOTS, id, title)
