"""Calibrating: fitting the casual bot's settings to people's results, for each kind of level apart."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.i18n import tr
from ofrenda.rules.bots import CALIBRATED
from ofrenda.scene.project import Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda_editor.analysis.playtest.fitting import fit_settings
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.study import Round, Study

FEWEST_LEVELS, FEWEST_ATTEMPTS = 5, 30
"""A fit needs this many levels, each with this many attempts."""
_MOST_FITTED = 60
"""More levels would cost time and add nothing. The others are still predicted."""
_TRIAL_SHARE = 5
"""Each trial of settings gets this many times fewer runs than the final check."""


class CalibrationLevel(NamedTuple):
    """A level that people have played."""

    job: PlaytestJob
    people: Estimate

    @property
    def has_enough_attempts(self) -> bool:
        return self.people.runs >= FEWEST_ATTEMPTS


class Comparison(NamedTuple):
    """People's win rate at one level, beside the bots'."""

    path: str
    people: Estimate
    casual: Estimate
    calibrated: Estimate
    left_out: float | None
    """What a bot predicts that was not fitted to this level. None if there is too little to tell by."""


class FittedSetting(NamedTuple):
    """One of `ProjectSettings`, and the range of values that fit about as well."""

    key: str
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Calibration:
    """The bot that was fitted for one kind of level, and how well it predicts."""

    kind_name: str
    settings: list[FittedSetting]
    levels: list[Comparison]

    @property
    def values(self) -> dict[str, float]:
        return {setting.key: setting.value for setting in self.settings}

    @property
    def usable_levels(self) -> int:
        return sum(level.people.runs >= FEWEST_ATTEMPTS for level in self.levels)

    @property
    def errors(self) -> tuple[float, float] | None:
        """The mean distance from people's rates: of bots that had not seen the level, and of the casual bot.

        None if there are too few levels, and then the bot is not to be kept.
        """
        pairs = [
            (abs(level.left_out - level.people.rate), abs(level.casual.rate - level.people.rate))
            for level in self.levels
            if level.left_out is not None
        ]
        return (fmean(own for own, _ in pairs), fmean(casual for _, casual in pairs)) if pairs else None


class CalibrationPlan(NamedTuple):
    """The levels of one kind, and the values of the bot's settings to play them with."""

    kind_name: str
    trial_values: Mapping[str, Sequence[float]]
    levels: list[CalibrationLevel]

    @property
    def games(self) -> int:
        return sum(job.runs for jobs in (*self._trials(), *self._checks({})) for job in jobs)

    def study(self) -> Study[Calibration]:
        fitted, trials = self._fitted(), self._trials()
        results = iter((yield Round(tr("Trying settings"), [job for jobs in trials for job in jobs])))
        fit = fit_settings(
            list(self.trial_values.values()),
            [ProjectSettings.properties[key].default for key in self.trial_values],
            [[next(results).estimate for _ in jobs] for jobs in trials],
            [level.people for level in fitted],
        )
        settings = [
            FittedSetting(key, round(value, 2), round(low, 2), round(high, 2))
            for key, value, (low, high) in zip(self.trial_values, fit.values, fit.ranges, strict=True)
        ]
        checks = self._checks({setting.key: setting.value for setting in settings})
        results = iter((yield Round(tr("Checking on fresh seeds"), [job for jobs in checks for job in jobs])))
        shifts = {level.job.path: shift for level, shift in zip(fitted, fit.shifts, strict=True)}
        is_enough, comparisons = len(self._usable) >= FEWEST_LEVELS, []
        for level in self.levels:
            path, casual, calibrated = level.job.path, next(results).estimate, next(results).estimate
            can_tell = level.has_enough_attempts and is_enough
            unseen = min(max(calibrated.rate + shifts.get(path, 0), 0), 1) if can_tell else None
            comparisons.append(Comparison(path, level.people, casual, calibrated, unseen))
        return Calibration(self.kind_name, settings, comparisons)

    @property
    def _usable(self) -> list[CalibrationLevel]:
        return [level for level in self.levels if level.has_enough_attempts]

    def _fitted(self) -> list[CalibrationLevel]:
        """Spread evenly over the game."""
        levels = self._usable if len(self._usable) >= FEWEST_LEVELS else self.levels
        count = min(len(levels), _MOST_FITTED)
        return [levels[number * len(levels) // count] for number in range(count)]

    def _trials(self) -> list[list[PlaytestJob]]:
        """A level's trials share their seeds, but not with a check or another level, so luck cancels out."""
        every = [dict(zip(self.trial_values, values, strict=True)) for values in product(*self.trial_values.values())]
        jobs = (
            replace(job, first=number * job.runs, runs=max(1, job.runs // _TRIAL_SHARE))
            for number, (job, _) in enumerate(self._fitted(), 1)
        )
        return [[job.with_bot_settings(values) for values in every] for job in jobs]

    def _checks(self, values: Mapping[str, float]) -> list[list[PlaytestJob]]:
        return [[job.with_bot_settings({}), job.with_bot_settings(values)] for job, _ in self.levels]


def settings_to_keep(calibrations: Iterable[Calibration]) -> dict[str, float]:
    return {key: value for each in calibrations if each.errors for key, value in each.values.items()}


def plan_calibration(
    project: Project, people: Mapping[str, Estimate], seed: int, runs: int, *, extra_moves: bool
) -> Generator[None, None, tuple[list[CalibrationPlan], list[Diagnostic]]]:
    """Reads a level at each step. Returns a plan for each kind, and why any level is left out."""
    plans: dict[str, CalibrationPlan] = {}
    problems = []
    for path, estimate in people.items():
        try:
            node = load_level(project, path)
            job = PlaytestJob.of(node, project, CALIBRATED, seed, runs, extra_moves=extra_moves)
        except OfrendaError as error:
            problems.append(error.problems[0])
            continue
        simulator, kind = simulator_for(type(node)), node.kind_name
        assert simulator
        plan = plans.setdefault(kind, CalibrationPlan(kind, simulator.bots[CALIBRATED].trial_values, []))
        job = job.with_options(horizon=job.options.limit or job.options.horizon)
        plan.levels.append(CalibrationLevel(job, estimate))
        yield
    return list(plans.values()), problems
