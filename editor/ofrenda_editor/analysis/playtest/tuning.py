"""From a target win rate to the move limit and the stars that meet it."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from ofrenda_editor.analysis.playtest.findings import is_hopeless
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Estimate, Results, rounded_down

STAR_SHARES = (1.0, 0.6, 0.25)
"""The share of wins that should earn at least one, two and three stars."""

_MAX_LIMIT = 240


class TuningResult(NamedTuple):
    """The move limit and the star scores that meet a target win rate."""

    moves: int
    stars: tuple[int, ...]
    check: Estimate
    """At that limit, on seeds that had no part in choosing it."""
    star_shares: tuple[float, ...]
    """Of the check's wins, those that earned at least one, two and three stars."""


class TargetUnreachable(NamedTuple):
    """The best that the bots did, when no move limit meets the target."""

    best: Estimate
    moves: int


def tune(job: PlaytestJob, target: float) -> Generator[PlaytestJob, Results, TuningResult | TargetUnreachable]:
    """Yields the jobs to be played, and is sent the results of each. Every stage has seeds of its own."""
    survey = job
    while True:
        results = yield survey
        horizon = survey.options.horizon
        curve = results.curve(horizon)
        if curve[-1].rate >= target:
            break
        could_improve = results.ended("out_of_moves") and not is_hopeless(results)
        if horizon >= _MAX_LIMIT or not could_improve:
            return TargetUnreachable(curve[-1], horizon)
        survey = survey.with_options(horizon=min(2 * horizon, _MAX_LIMIT), detailed=False)
    moves = min(range(1, horizon + 1), key=lambda limit: (not curve[limit].wins, abs(curve[limit].rate - target)))

    # Scores depend on the limit, through the finale, so they are taken at the new one.
    at_limit = job.with_options(limit=moves, horizon=moves, detailed=True)
    scored = yield replace(at_limit, seed=job.seed + 1)
    stars = _thresholds(scored)
    checked = yield replace(at_limit, seed=job.seed + 2)
    return TuningResult(moves, stars, checked.estimate, tuple(_share_reaching(checked, score) for score in stars))


def _share_reaching(results: Results, least: int) -> float:
    reaching = sum(bar.total for score, bar in results.of("score").items() if score >= least)
    return reaching / max(1, results.estimate.wins)


def _thresholds(results: Results) -> tuple[int, ...]:
    scores = list(results.of("score")) or [0]
    first, *others = (
        min(scores, key=lambda score: abs(_share_reaching(results, score) - share)) for share in STAR_SHARES
    )
    return rounded_down(first, 2), *others
