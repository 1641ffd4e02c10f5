"""Reading people's results from whichever source is given."""

import os
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.replay.steps import Steps
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.calibration import CalibrationPlan, plan_calibration
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.exchange.player_rates.from_replays import read_replays
from ofrenda_editor.exchange.player_rates.from_sheet import read_rate_sheet
from ofrenda_editor.exchange.player_rates.rates import PlayerRates


def read_rates(source: Path, project: Project) -> Steps[PlayerRates]:
    """`source` is a CSV file, or a folder of replays. Raises `OfrendaError` if it cannot be read at all."""
    rates = PlayerRates(levels_in_order(project))
    read = read_replays if os.path.isdir(source) else read_rate_sheet  # noqa: PTH112 - Path.is_dir may raise
    yield from read(source, project, rates)
    return rates


def plan_from(
    source: Path, project: Project, seed: int, runs: int, *, extra_moves: bool
) -> Steps[tuple[list[CalibrationPlan], list[Diagnostic]]]:
    """What to play to calibrate by `source`, and all that is wrong with it or with its levels."""
    rates = yield from read_rates(source, project)
    plans, problems = yield from plan_calibration(project, rates.by_level(), seed, runs, extra_moves=extra_moves)
    if not plans:
        problems.append(Diagnostic.in_file(str(source), tr("It holds no attempt at a level that bots can play.")))
    return plans, rates.problems + problems
