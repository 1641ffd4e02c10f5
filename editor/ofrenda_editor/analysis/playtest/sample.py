"""The runs of one version of a level, kept one by one, so that versions can be compared on the same seeds."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ofrenda_editor.analysis.playtest.findings import is_hopeless
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Z_95, Estimate, Results

Values = NDArray[np.float64]

PRECISION = 0.035
"""Runs are added until a rate's 95 % interval reaches no further than this each way."""
FRESH_RUNS = 2**40
"""The number of the first run that is kept for reporting. No search or playtest gets this far."""

_USUAL_RUNS = 1000
_DOUBT = 0.5
_BLUR = 0.5
"""How far a win is spread over the limits around it, in standard deviations of the moves that wins take."""
_LOGISTIC = 1.702
"""With this slope, the logistic curve is within a point of the normal distribution's."""


def precision_for(runs: int) -> float:
    """The precision that goes with playtests of so many runs."""
    return PRECISION * math.sqrt(_USUAL_RUNS / runs)


class Measured(NamedTuple):
    """A share, and half the width of its 95 % interval."""

    value: float
    margin: float

    @classmethod
    def mean_of(cls, values: Values, doubt: float = _DOUBT) -> "Measured":
        """`doubt` contrary runs are imagined, so that a few runs that all agree do not pass for certainty."""
        spread = float(np.square(values - values.mean()).sum()) + doubt
        return cls(float(values.mean()), Z_95 * math.sqrt(spread) / len(values))

    def plus(self, other: "Measured") -> "Measured":
        return Measured(self.value + other.value, math.hypot(self.margin, other.margin))


class Sample:
    """A job's first runs. It grows by `next_job` and `add`."""

    def __init__(self, job: PlaytestJob) -> None:
        self.job = replace(job, itemised=True)
        self.results = Results()
        self.is_hopeless = False
        self._needed: Values = np.empty(0)
        """The least limit with which each run is won; infinite for one that never is."""

    @property
    def runs(self) -> int:
        return self.results.runs

    def next_job(self, runs: int) -> PlaytestJob:
        return replace(self.job, first=self.job.first + self.runs, runs=runs)

    def add(self, results: Results) -> None:
        first = self.job.first + self.runs
        needed = [results.won_in.get(number, math.inf) for number in range(first, first + results.runs)]
        self._needed = np.append(self._needed, needed)
        self.results.add(results)
        self.is_hopeless = is_hopeless(results)

    def wins(self, limit: int) -> Values:
        """1 for each run that is won within `limit`, and 0 for the others. A limit of 0 is no limit."""
        return (self._needed <= (limit or self.job.options.horizon)).astype(np.float64)

    def estimate(self, limit: int) -> Estimate:
        return Estimate(int(self.wins(limit).sum()), self.runs)

    def chances(self, limit: int) -> Values:
        """As `wins`, but a run that ends near the limit counts in part, which takes a third off the runs needed.

        This is a kernel estimate over the logarithm of the moves. The wins are first drawn towards their mean by as
        much as the kernel then spreads them. If the result contradicts the plain count, that is used.
        """
        wins, won = self.wins(limit), np.isfinite(self._needed)
        moves = np.log(np.maximum(self._needed[won], 0.5))
        if not limit or len(np.unique(moves)) < 5 or wins.sum() in (0, len(moves)):
            return wins
        edge = moves.mean() + (math.log(limit + 0.5) - moves.mean()) * math.hypot(1, _BLUR)
        chances = np.zeros(self.runs)
        chances[won] = (1 + np.tanh(_LOGISTIC / 2 * (edge - moves) / (_BLUR * moves.std()))) / 2
        low, high = self.estimate(limit).interval
        return chances if low <= chances.mean() <= high else wins


def difference(values: Values, reference: Values, doubt: float = _DOUBT) -> Measured:
    """How much higher `values` are, over the seeds that both have played."""
    shared = min(len(values), len(reference))
    return Measured.mean_of(values[:shared] - reference[:shared], doubt)
