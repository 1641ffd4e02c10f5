"""Making levels to their targets: each is laid out, tried briefly, tuned and checked, or else laid out again."""

import itertools
import math
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from ofrenda.game.opening import level_node
from ofrenda.i18n import tr
from ofrenda.scene.file_names import folded
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda_editor.analysis.playtest.adjustments import Edit, Tunable, TuningLimits, adjust, apply_edit
from ofrenda_editor.analysis.playtest.designer import Designer, Order
from ofrenda_editor.analysis.playtest.executors import BatchExecutor
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Estimate, percent, rounded_down
from ofrenda_editor.analysis.playtest.sample import FRESH_RUNS, Sample
from ofrenda_editor.analysis.playtest.study import Round, Study, run_studies
from ofrenda_editor.analysis.playtest.tuning import NEAR_ENOUGH, TuningResult, tune
from ofrenda_editor.analysis.playtest.variants import Variants

ATTEMPTS = 10

_TRIAL_RUNS = 24
_NUDGE = 0.18
_HEADROOM = 1.6
"""Tuning first gives its runs this many times the moves that the trial needed."""
_SURENESS = 1.28
"""A rate must be near enough with this many standard errors to spare, which leaves a doubt of one in ten."""
_MORE_CHECKS = 3


@dataclass
class Commission:
    """An order, and how far it has come."""

    order: Order
    scene: Scene | None = None
    """The nearest to its target so far; until one is tuned, the one that is being tried."""
    tuned: TuningResult | None = None
    failure: str = ""
    is_done: bool = False
    nudge: float = 0

    @property
    def is_met(self) -> bool:
        return bool(self.tuned and _is_met(self.tuned))

    def give_up(self, failure: str) -> None:
        self.failure, self.is_done = failure, True

    def outcome_text(self) -> str:
        if not self.tuned:
            return self.failure
        check, target = self.tuned.check, percent(self.order.target)
        facts = {"rate": percent(check.rate), "interval": check.interval_text, "target": target}
        if self.is_met:
            return tr("{rate} on fresh seeds ({interval}); its target is {target}.", **facts)
        nearest = tr("{target} cannot be met: the nearest is {rate} ({interval}).", **facts)
        return " ".join([nearest, *(self.tuned.findings or [tr("Try other mechanics, colours or moves.")])])


class Generation:
    """Fills orders, by their places in the designer's set. The seed decides the result, wherever the bots play."""

    def __init__(
        self,
        designer: Designer,
        project: Project,
        orders: Mapping[int, Order],
        seed: int,
        bot: str = "greedy",
        *,
        extra_moves: bool = False,
    ) -> None:
        self.commissions = {place: Commission(order) for place, order in orders.items()}
        self._designer, self._project, self._seed = designer, project, seed
        self._bot, self._extra_moves = bot, extra_moves
        fewest, most = designer.moves
        self._limits = TuningLimits.of(project.settings)._replace(fewest_moves=fewest, most_moves=most, stars=True)

    def waves(self) -> Iterator[dict[int, Study[Commission]]]:
        """An attempt at each open order. They are to be begun in order, and all ended before the next wave.

        That is what keeps the designer's calls in one order, however long each attempt takes. The first order has
        all the workers to itself, so that there is soon something to see.
        """
        places = list(self.commissions)
        for group, attempt in itertools.product((places[:1], places[1:]), range(1, ATTEMPTS + 1)):
            if open_places := [place for place in group if not self.commissions[place].is_done]:
                yield {place: self._attempt(place, attempt) for place in open_places}

    def run(self, executor: BatchExecutor) -> Iterator[Commission]:
        """Plays all the waves, and yields each commission as soon as it is done."""
        for wave in self.waves():
            for place, run in zip(wave, run_studies(wave.values(), executor), strict=True):
                commission = self.commissions[place]
                if run.failure:
                    commission.give_up(run.failure)
                if commission.is_done:
                    yield commission

    def _attempt(self, place: int, attempt: int) -> Study[Commission]:
        commission, is_last = self.commissions[place], attempt == ATTEMPTS
        order, rng = commission.order, Random(f"{self._seed} {place} {attempt}")
        scene = self._designer.draw(place, order, commission.nudge, rng)
        scene.root.put("target_win_rate", round(100 * order.target))
        if not commission.tuned:
            commission.scene = scene
        seed = rng.getrandbits(48)
        needed = yield from self._try(scene, order.target, seed)
        is_too_long, is_too_short = needed > self._limits.most_moves, needed < self._limits.fewest_moves
        if is_too_long:
            commission.nudge -= _NUDGE
        if is_too_short:
            commission.nudge += _NUDGE
        if not (is_too_long or is_too_short) or (is_last and not commission.tuned):
            job = self._job(scene, seed + 1).with_options(horizon=round(needed * _HEADROOM))
            tuned = yield from tune(job, order.target, self._limits)
            apply_edit(tuned.edit, scene)
            tuned = yield from self._confirm(scene, tuned, seed + 1)
            if not commission.tuned or _shortfall(tuned) < _shortfall(commission.tuned):
                commission.scene, commission.tuned = scene, tuned
        commission.is_done = is_last or commission.is_met
        return commission

    def _try(self, scene: Scene, target: float, seed: int) -> Study[int]:
        """Roughly the moves that the level needs. If they are too many or too few, its counted goals are scaled."""
        fewest, most = self._designer.moves
        needed = yield from self._moves_needed(scene, target, seed)
        if not fewest <= needed <= most:
            variants = Variants(self._job(scene, seed))
            factor = (fewest + most) / 2 / needed
            edit = tuple(each for goal in variants.tunables.get("goals", ()) for each in _scaled(goal, factor))
            if edit and variants.is_sound(edit):
                apply_edit(edit, scene)
                needed = yield from self._moves_needed(scene, target, seed)
        return needed

    def _confirm(self, scene: Scene, tuned: TuningResult, seed: int) -> Study[TuningResult]:
        """Repeats tuning's check on more fresh seeds, while the rate seems near enough but may not be."""
        job = replace(self._job(scene, seed).with_options(horizon=tuned.moves), runs=tuned.check.runs)
        for _ in range(_MORE_CHECKS):
            if _is_met(tuned) or not _seems_met(tuned):
                break
            wins, runs = tuned.check
            (results,) = yield Round(tr("Checking on fresh seeds…"), [replace(job, first=FRESH_RUNS + runs)])
            tuned = tuned._replace(check=Estimate(wins + results.estimate.wins, runs + results.runs))
        return tuned

    def _moves_needed(self, scene: Scene, target: float, seed: int) -> Study[int]:
        horizon = self._designer.moves[1] * 5 // 4
        sample = Sample(self._job(scene, seed).with_options(limit=horizon, horizon=horizon))
        (results,) = yield Round(tr("Trying it…"), [sample.next_job(_TRIAL_RUNS)])
        sample.add(results)
        return next((moves for moves in range(1, horizon + 1) if sample.estimate(moves).rate >= target), horizon + 1)

    def _job(self, scene: Scene, seed: int) -> PlaytestJob:
        return PlaytestJob.of(level_node(scene), self._project, self._bot, seed, 0, extra_moves=self._extra_moves)


def _scaled(goal: Tunable, factor: float) -> Edit:
    """A goal that asks for all stays."""
    return adjust(goal.node, goal.key, rounded_down(goal.clamped(goal.value * factor), 2)) if goal.value else ()


def _seems_met(tuned: TuningResult, allowance: float = 0) -> bool:
    return tuned.is_met and not tuned.findings and abs(tuned.check.rate - tuned.target) + allowance <= NEAR_ENOUGH


def _is_met(tuned: TuningResult) -> bool:
    check = tuned.check
    return _seems_met(tuned, _SURENESS * math.sqrt(check.rate * (1 - check.rate) / check.runs))


def _shortfall(tuned: TuningResult) -> tuple[bool, float]:
    return not _is_met(tuned), abs(tuned.check.rate - tuned.target)


def new_orders(existing: Iterable[str], folder: str, targets: list[float], first: int = 1) -> list[Order]:
    """For levels that are numbered from `first` on, passing over the paths that exist."""
    taken = set(map(folded, existing))
    numbered = ((n, posixpath.join(folder, f"level_{n:02}{SCENE_SUFFIX}")) for n in itertools.count(first))
    free = ((number, path) for number, path in numbered if folded(path) not in taken)
    return [
        Order(path, tr("Level {number}", number=number), target)
        for target, (number, path) in zip(targets, free, strict=False)
    ]
