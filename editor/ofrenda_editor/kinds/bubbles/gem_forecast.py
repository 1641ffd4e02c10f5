"""When a field's target can be met, by a player who collects every gem the moment that it appears."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ofrenda.kinds.bubbles.setup import BubbleRules
from ofrenda.rules.level import TICKS_PER_SECOND

_SHOWN_WITH_NO_TARGET = 15


@dataclass(frozen=True)
class GemForecast:
    """When a field's gems appear, and when they can add up to its target.

    Times are seconds of the gem clock, which stands still during pops.
    """

    target: int
    times: list[float]
    """When each gem appears, for as long as the unluckiest player needs."""
    painted: int
    """The value of the gems that are there from the start."""
    best_gain: float
    mean_gain: float
    earliest: float | None
    expected: float | None
    """Both are None where the field is won by clearing it."""


def forecast(rules: BubbleRules) -> GemForecast:
    gems, field = rules.gems, rules.painted
    floating = set(field.floating())
    painted = sum(gems.value(token) for cell, token in field.bubbles.items() if cell not in floating)
    golden = gems.golden_percent / 100
    chances = ((gems.normal_value, 1 - golden), (gems.golden_value, golden))
    odds = [(value, share) for value, share in chances if share]
    best, worst = max(value for value, _ in odds), min(value for value, _ in odds)
    lacking = max(0, gems.target - painted)
    count = math.ceil(lacking / worst) if lacking else _SHOWN_WITH_NO_TARGET
    times = [ticks / TICKS_PER_SECOND for ticks in islice(gems.schedule(), count)]
    earliest = expected = 0.0 if gems.target else None
    if lacking:
        earliest, expected = times[math.ceil(lacking / best) - 1], _mean_time(times, odds, lacking)
    return GemForecast(
        gems.target, times, painted, best, sum(value * share for value, share in odds), earliest, expected
    )


def _mean_time(times: list[float], odds: list[tuple[int, float]], lacking: int) -> float:
    short = np.zeros(lacking)  # the chance of each total that is still short of the target
    short[0] = 1
    mean = 0.0
    for time in times:
        after = np.zeros(lacking)
        for value, share in odds:
            after[value:] += share * short[: max(0, lacking - value)]
        mean += time * (short.sum() - after.sum())
        short = after
    return float(mean)
