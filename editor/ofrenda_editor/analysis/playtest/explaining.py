"""Why a level is as hard as it is: skill against luck, what each booster is worth, and which edits matter most."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.adjustments import TRIAL_SHARE, Edit, edit_text
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.sample import FRESH_RUNS, PRECISION, Measured, Sample, difference
from ofrenda_editor.analysis.playtest.study import Round, Study
from ofrenda_editor.analysis.playtest.variants import Variants

EDITS_EACH_WAY = 3

_FIRST_RUNS = 40
_DOUBT = 2
"""On an easy level, a booster may have had no loss to save in the first runs."""


class Effect(NamedTuple):
    """What a booster or an edit does to the win rate, against the level as it is on the same seeds."""

    title: str
    rate: Estimate
    change: Measured
    id: str = ""
    """Of a booster."""
    moves: float | None = None
    """Of a booster: how many more moves would do as much, if any number would."""
    edit: Edit = ()

    @property
    def is_clear(self) -> bool:
        return abs(self.change.value) > self.change.margin


class Explanation(NamedTuple):
    """Why a level is as hard as it is. Every figure is from seeds that had no part in choosing what is shown."""

    rate: Estimate
    casual: Estimate
    expert: Estimate
    boosters: list[Effect]
    edits: list[Effect]
    """The strongest first."""
    games: int

    @property
    def skill(self) -> float | None:
        """The share of the casual bot's losses that the expert turns into wins. None if it has none."""
        lost = 1 - self.casual.rate
        return max(self.expert.rate - self.casual.rate, 0) / lost if lost else None


class _Trial(NamedTuple):
    title: str
    sample: Sample
    moves: int
    edit: Edit = ()


def explain(job: PlaytestJob, precision: float = PRECISION) -> Study[Explanation]:
    """The job gives the level, the bot and the seed; its number of runs does not count."""
    job = job.with_options(detailed=False)
    return (yield from _Explainer(Variants(job), Variants(replace(job, first=FRESH_RUNS)), precision).run())


class _Explainer:
    def __init__(self, screening: Variants, fresh: Variants, precision: float) -> None:
        self._screening, self._fresh, self._precision = screening, fresh, precision
        self._limit = fresh.job.options.limit
        self._most_runs = max(math.ceil(0.5 / precision**2), _FIRST_RUNS)
        self._games = 0

    def run(self) -> Study[Explanation]:
        variants = self._fresh
        base = Sample(variants.job)
        edits = [self._trial(variants, base, each.edit, each.moves) for each in (yield from self._screen())]
        boosters = {
            id: _Trial(title, self._sample(variants.job.with_options(booster=id)), self._limit)
            for id, title in variants.kind.boosters(variants.node, variants.project).items()
        }
        casual, expert = (self._sample(variants.job.with_options(bot=bot)) for bot in ("casual", "expert"))
        trials = [*boosters.values(), *edits]
        wanted = [base, casual, expert, *(trial.sample for trial in trials)]
        while wanted:
            yield from self._play_more(wanted, base, tr("Measuring on fresh seeds…"))
            wanted = [trial.sample for trial in trials if self._is_vague(self._change(trial, base))]
            losses = 1 - casual.estimate(self._limit).rate
            wanted += [each for each in (base, casual, expert) if self._is_rate_vague(each, losses)]
            wanted = [each for each in wanted if each.runs < self._most_runs and not each.is_hopeless]
        effects = [self._effect(trial, base) for trial in edits]
        return Explanation(
            rate=base.estimate(self._limit),
            casual=casual.estimate(self._limit),
            expert=expert.estimate(self._limit),
            boosters=_strongest_first([self._booster_effect(id, trial, base) for id, trial in boosters.items()]),
            edits=_strongest_first([effect for effect in effects if effect.is_clear]),
            games=self._games,
        )

    def _screen(self) -> Study[list[_Trial]]:
        """The few edits that seem strongest each way. The weaker half is dropped before the rest get more runs."""
        variants, purpose = self._screening, tr("Trying edits…")
        base = self._sample(variants.job, max(self._other_limits(), default=0))
        yield from self._play_more([base], None, purpose)
        if base.is_hopeless:
            raise OfrendaError.at(variants.job.path, " ".join(findings(base.results)))
        trials = [self._trial(variants, base, variants.with_limit(moves), moves) for moves in self._other_limits()]
        edits = filter(variants.is_sound, filter(None, variants.kind.trial_edits(variants.node, variants.project)))
        trials += [self._trial(variants, base, edit, self._limit) for edit in edits]
        yield from self._play_more([trial.sample for trial in trials if trial.sample is not base], None, purpose)
        contenders = self._leaders(trials, base, 2 * EDITS_EACH_WAY)
        if len(self._leaders(contenders, base, EDITS_EACH_WAY)) < len(contenders):
            yield from self._play_more([trial.sample for trial in contenders], base, purpose)
        return self._leaders(contenders, base, EDITS_EACH_WAY)

    def _leaders(self, trials: list[_Trial], base: Sample, count: int) -> list[_Trial]:
        ranked = sorted(((self._change(trial, base).value, index) for index, trial in enumerate(trials)), reverse=True)
        easing = [trials[index] for change, index in ranked[:count] if change > 0]
        return easing + [trials[index] for change, index in ranked[-count:] if change < 0]

    def _other_limits(self) -> list[int]:
        step = max(round(self._limit * TRIAL_SHARE), 1)
        horizon = self._fresh.job.options.horizon
        return [moves for moves in (self._limit + step, self._limit - step) if self._limit and 0 < moves <= horizon]

    def _trial(self, variants: Variants, base: Sample, edit: Edit, moves: int) -> _Trial:
        """Another limit needs no runs of its own."""
        sample = self._sample(variants.job_with(edit)) if moves == self._limit else base
        return _Trial(edit_text(edit), sample, moves, edit)

    def _sample(self, job: PlaytestJob, moves: int = 0) -> Sample:
        """Its runs stop at `moves` or the limit."""
        horizon = job.options.horizon
        return Sample(job.with_options(horizon=min(max(moves, self._limit) or horizon, horizon)))

    def _play_more(self, samples: Sequence[Sample], base: Sample | None, purpose: str) -> Study[None]:
        """Doubles the runs of each. `base`, which they are compared with, keeps up with them."""
        totals = {sample: min(max(2 * sample.runs, _FIRST_RUNS), self._most_runs) for sample in samples}
        if base:
            totals[base] = max(totals.values(), default=0)
        growing = [sample for sample, total in totals.items() if total > sample.runs]
        played = yield Round(purpose, [sample.next_job(totals[sample] - sample.runs) for sample in growing])
        for sample, results in zip(growing, played, strict=True):
            sample.add(results)
            self._games += results.runs

    def _is_vague(self, change: Measured) -> bool:
        """A great effect need not be known as closely as a slight one."""
        return change.margin > max(self._precision, abs(change.value) / 4)

    def _is_rate_vague(self, sample: Sample, losses: float) -> bool:
        """Skill is a share of the casual bot's `losses`, so the fewer they are, the closer rates must be known."""
        low, high = sample.estimate(self._limit).interval
        return (high - low) / 2 > self._precision * min(max(4 * losses, 1), 2)

    def _change(self, trial: _Trial, base: Sample) -> Measured:
        return difference(trial.sample.wins(trial.moves), base.wins(self._limit), _DOUBT)

    def _effect(self, trial: _Trial, base: Sample) -> Effect:
        return Effect(trial.title, trial.sample.estimate(trial.moves), self._change(trial, base), edit=trial.edit)

    def _booster_effect(self, id: str, trial: _Trial, base: Sample) -> Effect:
        """Its worth in moves is read off the level's own curve, over the same seeds."""
        limits = range(self._limit, base.job.options.horizon + 1) if self._limit else range(0)
        rates = [float(base.wins(moves)[: trial.sample.runs].mean()) for moves in limits]
        effect = self._effect(trial, base)
        if not (effect.is_clear and rates and rates[0] < effect.rate.rate <= rates[-1]):
            return effect._replace(id=id)
        enough = int(np.searchsorted(rates, effect.rate.rate))
        short = (rates[enough] - effect.rate.rate) / (rates[enough] - rates[enough - 1])
        return effect._replace(id=id, moves=enough - short)


def _strongest_first(effects: list[Effect]) -> list[Effect]:
    return sorted(effects, key=lambda effect: -abs(effect.change.value))
