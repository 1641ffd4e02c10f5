"""How many games Tune plays and how near its levels land, beside a Tune that plays a fixed number of games.

python -m tools.benchmarks.tuning

The fixed Tune is that of the first release: 1,000 games to choose the limit, 1,000 for the stars, and 1,000 to check.
Only the first thousand bear on its error, so only they are played here. An error is the distance from the target, in
points, over other seeds. No figure depends on the machine.
"""

from dataclasses import replace
from functools import cache
from math import sqrt
from statistics import fmean

from ofrenda.game.opening import load_level, open_path
from ofrenda_editor.analysis.playtest.adjustments import edit_text
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.study import run_here
from ofrenda_editor.analysis.playtest.tuning import tune
from ofrenda_editor.analysis.playtest.variants import Variants
from ofrenda_editor.extensions import load_editor_plugins
from tests.support import SAMPLE

LEVELS = ("02_veladoras", "04_cantaros", "07_cohetes", "10_rejas", "14_rehiletes", "16_cerros")
TARGETS = (0.3, 0.5, 0.7)
FIXED_RUNS, FIXED_STAGES = 1000, 3
OTHER_SEED, OTHER_RUNS = 999, 3000


@cache
def rates_by_limit(job):
    job = job.with_options(limit=job.options.horizon)
    results = job.simulator.play(map(job.run, range(job.runs)))
    return [estimate.rate for estimate in results.curve(job.options.horizon)]


def true_rate(job, moves):
    return rates_by_limit(replace(job, seed=OTHER_SEED, runs=OTHER_RUNS))[moves]


def compare(job, target):
    """The games, the error, the fixed Tune's error, and how far off the reported rate is."""
    survey = rates_by_limit(replace(job, runs=FIXED_RUNS))
    fixed = min(range(1, len(survey)), key=lambda limit: abs(survey[limit] - target))
    tuned, variants = run_here(tune(job, target)), Variants(job)
    finer = tuple(each for each in tuned.edit if each not in (*tuned.star_edit, *variants.with_limit(tuned.moves)))
    rate, fixed_rate = true_rate(variants.job_with(finer), tuned.moves), true_rate(job, fixed)
    print(
        f"{job.path} to {target:.0%}: fixed {fixed_rate:.1%} at {fixed}; now {rate:.1%} at {tuned.moves}, "
        f"reported as {tuned.check.rate:.1%}, in {tuned.games} games. {edit_text(finer)}",
        flush=True,
    )
    return tuned.games, rate - target, fixed_rate - target, tuned.check.rate - rate


def summary(errors):
    points = [abs(100 * error) for error in errors]
    within = sum(each <= 5 for each in points)
    return f"{sqrt(fmean(each**2 for each in points)):.1f} points RMS, {max(points):.1f} at worst, {within} within 5"


if __name__ == "__main__":
    load_editor_plugins()
    project = open_path(SAMPLE).project
    jobs = [
        PlaytestJob.of(load_level(project, f"boards/{name}.scene.toml"), project, "greedy", seed, 0)
        for seed, name in enumerate(LEVELS)
    ]
    games, errors, fixed_errors, reported = zip(*(compare(job, t) for job in jobs for t in TARGETS), strict=True)
    print(f"Of {len(games)} tunings:")
    print(f"Fixed: {FIXED_RUNS * FIXED_STAGES} games each; {summary(fixed_errors)}")
    print(f"Now: {fmean(games):.0f} games each; {summary(errors)}")
    print(f"The reported rate, against the other seeds': {summary(reported)}")
