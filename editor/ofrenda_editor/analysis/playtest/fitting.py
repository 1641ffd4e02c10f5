"""Finding the settings of a bot whose win rates are most like people's.

Each level is played at a few values of each setting. Between those, the log-odds of a win are taken to run straight.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ofrenda_editor.analysis.playtest.results import Z_95, Estimate
from ofrenda_editor.analysis.playtest.sample import Values

_STEPS = 10
"""Values that are considered from one that was played to the next."""
_MISFIT = 0.04
"""No bot is a person: however many attempts a level has, its rate is expected to be off by about this much."""
_PULL = 0.01
"""Towards the usual settings. It only decides those about which the levels say nothing."""


class Fit(NamedTuple):
    """The best settings, and how well the fit predicts."""

    values: list[float]
    ranges: list[tuple[float, float]]
    """For each setting, the values that fit about as well."""
    shifts: list[float]
    """For each level, how its win rate changes if the bot is fitted to all the others."""


def fit_settings(
    tried: Sequence[Sequence[float]],
    usual: Sequence[float],
    bots: Sequence[Sequence[Estimate]],
    people: Sequence[Estimate],
) -> Fit:
    """`tried` has the rising values of each setting. `bots` has, for each level, a result for each of their product."""
    axes = [np.interp(_places(len(values)), range(len(values)), values) for values in tried]
    candidates = np.array(list(product(*axes)))
    predicted = _rates_between(bots, [len(values) for values in tried])
    real = np.array([[each.rate] for each in people])
    noise = np.array([[_variance(each, tests[0].runs)] for each, tests in zip(people, bots, strict=True)])
    costs = (predicted - real) ** 2 / noise
    total = costs.sum(axis=0) + _PULL * (((candidates - usual) / np.ptp(candidates, axis=0)) ** 2).sum(axis=1)
    best = total.argmin()
    scatter = max(1, total[best] / max(1, len(people) - len(tried)))  # a poor fit leaves more in doubt
    plausible = candidates[total <= total[best] + scatter * Z_95**2]
    return Fit(
        candidates[best].tolist(),
        list(zip(plausible.min(axis=0).tolist(), plausible.max(axis=0).tolist(), strict=True)),
        (predicted[range(len(people)), (total - costs).argmin(axis=1)] - predicted[:, best]).tolist(),
    )


def _places(count: int) -> Values:
    return np.linspace(0, count - 1, _STEPS * (count - 1) + 1)


def _rates_between(bots: Sequence[Sequence[Estimate]], counts: list[int]) -> Values:
    """For each level, the win rate of each candidate."""
    odds = [[(each.wins + 0.5) / (each.runs - each.wins + 0.5) for each in tests] for tests in bots]
    logits = np.log(odds).reshape(len(bots), *counts)
    for count in counts:
        weights = np.maximum(1 - abs(_places(count) - np.arange(count)[:, None]), 0)
        logits = np.tensordot(logits, weights, (1, 0))  # the setting's axis goes last, so each has its turn
    rates: Values = 1 / (1 + np.exp(-logits.reshape(len(bots), -1)))
    return rates


def _variance(people: Estimate, bot_runs: int) -> float:
    rate = (people.wins + 2) / (people.runs + 4)
    return rate * (1 - rate) * (1 / people.runs + 1 / bot_runs) + _MISFIT**2
