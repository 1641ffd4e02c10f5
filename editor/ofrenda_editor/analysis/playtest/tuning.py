"""From a target win rate to the edit that meets it: the limit first, then the kind's dials, and last the stars."""

import math
from dataclasses import replace
from typing import NamedTuple

from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.adjustments import Dial, Edit, TuningLimits, adjust
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Estimate, Results
from ofrenda_editor.analysis.playtest.sample import FRESH_RUNS, PRECISION, Measured, Sample, difference
from ofrenda_editor.analysis.playtest.stars import star_scores
from ofrenda_editor.analysis.playtest.study import Round, Study
from ofrenda_editor.analysis.playtest.variants import Variants

NEAR_ENOUGH = 0.05
"""A target counts as met within this."""

_FIRST_RUNS = 50
_CHECK_LOOSENESS = 1.6
"""The check's interval may be this many times as wide as the search's."""
_HEADROOM = 1.3
"""Runs go on to this many times the limit that is chosen, since the wins just past it say something too."""
_TIE = 0.004
_USUAL_LIMITS = TuningLimits()


class TuningResult(NamedTuple):
    """The edit that comes nearest to a target win rate."""

    target: float
    is_met: bool
    edit: Edit
    """With the limit and the stars. Empty if the level is best left as it is, or if the bots never win."""
    star_edit: Edit
    """The part of `edit` that sets the stars."""
    moves: int
    """The limit after the edit; 0 in a level that has none."""
    before: Estimate
    check: Estimate
    """After the edit, on seeds that had no part in choosing it."""
    stars: tuple[int, ...]
    games: int
    findings: list[str]


def tune(
    job: PlaytestJob, target: float, limits: TuningLimits = _USUAL_LIMITS, precision: float = PRECISION
) -> Study[TuningResult]:
    """The job gives the level, the bot and the seed; its number of runs does not count."""
    return (yield from _Search(Variants(job), target, limits, precision).run())


class _Candidate(NamedTuple):
    edit: Edit
    """Without the limit."""
    sample: Sample
    moves: int
    rate: Measured


class _Search:
    def __init__(self, variants: Variants, target: float, limits: TuningLimits, precision: float) -> None:
        self._variants, self._target, self._limits, self._precision = variants, target, limits, precision
        self._own_limit, self._horizon = variants.job.options.limit, variants.job.options.horizon
        self._games = 0
        self._most = self._fewest = 0
        if limit := variants.limit:
            self._most = min(limits.most_moves, limit.bounds[1] // limit.per_move)
            self._fewest = min(limits.fewest_moves, self._most)
            self._horizon = max(self._horizon, math.ceil(self._fewest * _HEADROOM))

    def run(self) -> Study[TuningResult]:
        best = base = yield from self._survey()
        before = base.sample.estimate(self._own_limit)
        variants = self._variants
        if self._is_on_target_as_it_is(base.sample):
            best = base._replace(moves=self._own_limit, rate=Measured.mean_of(base.sample.chances(self._own_limit)))
        elif not base.sample.is_hopeless:
            for dial in variants.kind.dials(variants.node, variants.project, self._limits):
                best = yield from self._turn(dial, best)
        checked = yield from self._check(best)
        stars = star_scores(checked) if self._limits.stars else ()
        star_edit = self._with_stars(stars)
        check = checked.estimate
        low, high = check.interval
        is_confirmed = check.wins > 0 and low - NEAR_ENOUGH <= self._target <= high + NEAR_ENOUGH
        return TuningResult(
            target=self._target,
            is_met=is_confirmed and self._miss(best) <= max(NEAR_ENOUGH, self._precision),
            edit=(*variants.with_limit(best.moves), *best.edit, *star_edit) if check.wins else (),
            star_edit=star_edit,
            moves=best.moves,
            before=before,
            check=check,
            stars=stars,
            games=self._games,
            findings=findings(checked),
        )

    def _survey(self) -> Study[_Candidate]:
        """The level's best limit. Runs are first made longer, for as long as that could bring it nearer."""
        purpose = tr("Finding the limit…") if self._own_limit else tr("Playing")
        while True:
            sample = self._sample(())
            yield from self._play(sample, _FIRST_RUNS, purpose)
            farthest = math.ceil(self._most * _HEADROOM)
            is_cut_short = sample.results.ended("out_of_moves") and not sample.is_hopeless
            is_short_of_target = sample.estimate(int(self._horizon / _HEADROOM)).rate < self._target
            if not (is_cut_short and is_short_of_target and self._horizon < farthest):
                return (yield from self._measure((), sample, None, purpose))
            self._horizon = min(2 * self._horizon, farthest)

    def _is_on_target_as_it_is(self, sample: Sample) -> bool:
        is_allowed = self._fewest <= self._own_limit <= self._most
        return is_allowed and abs(sample.chances(self._own_limit).mean() - self._target) <= self._precision

    def _turn(self, dial: Dial, start: _Candidate) -> Study[_Candidate]:
        """Takes ever longer steps until the target is passed, and then halves the gap."""
        good_enough = self._precision / 2 if dial.keeps_play else self._precision
        if not dial.keeps_play and self._miss(start) <= NEAR_ENOUGH:  # a smaller gain could not be told from chance
            return start
        best = start
        if not (dial.easier if start.rate.value < self._target else dial.harder):
            start = self._across_target(start)
        is_too_hard = start.rate.value < self._target
        steps = dial.easier if is_too_hard else dial.harder
        short, past = -1, len(steps)
        while self._miss(best) > good_enough and past - short > 1:
            index = min(max(2 * short + 1, 0), past - 1) if past == len(steps) else (short + past) // 2
            edit = (*start.edit, *steps[index])
            if not self._variants.is_sound(edit):
                steps, past = steps[:index], index
                continue
            tried = yield from self._measure(edit, self._sample(edit), start, tr("Trying finer changes…"))
            rate = self._rate(tried.sample, start.moves, start).value
            short, past = (index, past) if (rate < self._target) == is_too_hard else (short, index)
            # Of two that seem alike, the better known is kept: a short sample may only have been lucky.
            best = min(best, tried, key=lambda each: math.hypot(self._miss(each), each.rate.margin / 2))
        return best

    def _across_target(self, candidate: _Candidate) -> _Candidate:
        """At the nearest limit on the target's other side, for a dial that turns only one way."""
        is_too_hard, last = candidate.rate.value < self._target, min(self._most, self._horizon)
        for moves in range(candidate.moves, last + 1) if is_too_hard else range(candidate.moves, self._fewest - 1, -1):
            rate = self._rate(candidate.sample, moves, candidate)
            if (rate.value < self._target) != is_too_hard:
                return candidate._replace(moves=moves, rate=rate)
        return candidate

    def _measure(self, edit: Edit, sample: Sample, beside: _Candidate | None, purpose: str) -> Study[_Candidate]:
        """Plays until it is known well enough, or known to be off the target at any limit."""
        if not sample.runs:
            yield from self._play(sample, _FIRST_RUNS, purpose)
        # A comparison cannot be surer than what it is compared with.
        wanted = self._precision * (1.2 if beside else 1)
        while True:
            moves = self._best_limit(sample, beside)
            found = _Candidate(edit, sample, moves, self._rate(sample, moves, beside))
            # An edit must promise more than the candidate beside it. The level itself is what all are compared with.
            allowance = 0 if beside else 2 * NEAR_ENOUGH
            if sample.is_hopeless or found.rate.margin <= wanted or self._miss(found) > found.rate.margin + allowance:
                return found
            lacking = math.ceil(sample.runs * ((found.rate.margin / wanted) ** 2 - 1))
            yield from self._play(sample, min(max(lacking, _FIRST_RUNS // 2), sample.runs), purpose)

    def _best_limit(self, sample: Sample, beside: _Candidate | None) -> int:
        """Of those that are as good as any, the nearest to the level's own."""
        if not self._own_limit:
            return 0
        allowed = range(self._fewest, min(self._most, self._horizon) + 1)
        if beside:  # an easier level needs no more moves than that, and a harder one no fewer
            is_eased = beside.rate.value < self._target
            allowed = range(allowed.start, beside.moves + 1) if is_eased else range(beside.moves, allowed.stop)
        winnable = [moves for moves in allowed if sample.estimate(moves).wins] or allowed[-1:]
        misses = {moves: abs(self._rate(sample, moves, beside).value - self._target) for moves in winnable}
        least = min(misses.values())
        return min((moves for moves in misses if misses[moves] <= least + _TIE), key=lambda m: abs(m - self._own_limit))

    @staticmethod
    def _rate(sample: Sample, moves: int, beside: _Candidate | None) -> Measured:
        """From its own runs, or from how they differ from a better known candidate's: whichever is surer."""
        chances = sample.chances(moves)
        alone = Measured.mean_of(chances)
        if not beside:
            return alone
        compared = beside.rate.plus(difference(chances, beside.sample.chances(beside.moves)))
        return min(alone, compared, key=lambda rate: rate.margin)

    def _check(self, chosen: _Candidate) -> Study[Results]:
        """The number of runs is fixed beforehand, so that when they stop cannot sway the rate."""
        rate = min(max(chosen.rate.value, 0.1), 0.9)
        runs = max(math.ceil(4 * rate * (1 - rate) / (self._precision * _CHECK_LOOSENESS) ** 2), _FIRST_RUNS // 2)
        job = self._variants.job_with(chosen.edit)
        job = job.with_options(limit=chosen.moves, horizon=chosen.moves or self._horizon, detailed=self._limits.stars)
        (results,) = yield Round(tr("Checking on fresh seeds…"), [replace(job, first=FRESH_RUNS, runs=runs)])
        self._games += results.runs
        return results

    def _sample(self, edit: Edit) -> Sample:
        limit = self._horizon if self._own_limit else 0
        return Sample(self._variants.job_with(edit).with_options(limit=limit, horizon=self._horizon, detailed=False))

    def _play(self, sample: Sample, runs: int, purpose: str) -> Study[None]:
        (results,) = yield Round(purpose, [sample.next_job(runs)])
        sample.add(results)
        self._games += results.runs

    def _miss(self, candidate: _Candidate) -> float:
        return abs(candidate.rate.value - self._target)

    def _with_stars(self, scores: tuple[int, ...]) -> Edit:
        pairs = zip(self._variants.tunables.get("stars", ()), scores, strict=False)
        return tuple(each for star, score in pairs for each in adjust(star.node, star.key, min(score, star.bounds[1])))
