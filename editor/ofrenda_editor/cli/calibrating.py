"""`ofrenda calibrate`: fitting the bot, and reporting how well it predicts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ofrenda.cli.common import FAILED, UNUSABLE, print_error, print_json, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.i18n import tr, trn
from ofrenda.replay.steps import run_to_end
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.storage import Folder, write_atomically
from ofrenda_editor.analysis.playtest.calibration import Calibration, CalibrationPlan, Comparison, settings_to_keep
from ofrenda_editor.analysis.playtest.calibration_text import summary_text, warning_text
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.study import run_studies
from ofrenda_editor.cli.bot_options import RunOptions
from ofrenda_editor.cli.workers import workers
from ofrenda_editor.exchange.player_rates.reading import plan_from
from ofrenda_editor.toml_edits import settings_with


class CalibrateCommand:
    """Calibrates one project. Rows and replays that cannot be used are reported, and the others go on."""

    def __init__(self, path: Path, *, apply: bool, as_json: bool) -> None:
        self._project = project = open_path(path).project
        self._as_json = as_json
        self._folder = project.files if apply and isinstance(project.files, Folder) and not project.lone_scene else None
        if apply and not self._folder:
            raise OfrendaError.at(path, tr("Only a project's folder can keep a calibrated bot."))
        self._status = 0

    def run(self, source: Path, options: RunOptions, runs: int) -> int:
        """Returns the exit status."""
        planning = plan_from(source, self._project, options.seed, runs, extra_moves=options.extra_moves)
        plans, problems = run_to_end(planning)
        for problem in problems:
            self._tell(problem)
        calibrations = self._play(plans, options, source) if plans else []
        for calibration in calibrations:
            self._report(calibration)
            if warning := warning_text(calibration):
                self._tell(
                    Diagnostic.in_file(str(source), f"{tr(calibration.kind_name)}: {warning}", severity="warning")
                )
        values = settings_to_keep(calibrations)
        if values and self._folder:
            write_atomically(self._folder.root / PROJECT_FILE, settings_with(self._folder, values))
        if values and not self._as_json:
            kept = tr("The bot is kept in the project. Choose it with --bot calibrated.")
            print_line(kept if self._folder else tr("--apply would keep the bot in the project."))
        return max(self._status, FAILED if self._folder and not values else 0)

    def _tell(self, problem: Diagnostic) -> None:
        print_error(problem)
        if problem.is_error:
            self._status = UNUSABLE

    def _play(self, plans: Sequence[CalibrationPlan], options: RunOptions, source: Path) -> list[Calibration]:
        with workers(options, tr("Playing"), sum(plan.games for plan in plans)) as (executor, advanced):
            runs = list(run_studies((plan.study() for plan in plans), executor, advanced))
        for run in runs:
            if run.failure:
                self._tell(Diagnostic.in_file(str(source), run.failure))
        return [run.answer for run in runs if run.answer]

    def _report(self, calibration: Calibration) -> None:
        for level in calibration.levels:
            file = self._project.files.label(level.path)
            if self._as_json:
                print_json(_level_row(file, level))
                continue
            rates = trn(
                "people win {real} of {n} attempt; predicted {predicted}; casual {casual}",
                "people win {real} of {n} attempts; predicted {predicted}; casual {casual}",
                level.people.runs,
                real=percent(level.people.rate),
                predicted=percent(level.calibrated.rate),
                casual=percent(level.casual.rate),
            )
            print_line(f"{file}: {rates}")
        if self._as_json:
            print_json(_fit_row(calibration))
        else:
            print_line(summary_text(calibration))


def _level_row(file: str, level: Comparison) -> dict[str, Any]:
    return {
        "file": file,
        "attempts": level.people.runs,
        "wins": level.people.wins,
        "real": level.people.rate,
        "predicted": level.calibrated.rate,
        "left_out": level.left_out,
        "casual": level.casual.rate,
    }


def _fit_row(calibration: Calibration) -> dict[str, Any]:
    error, casual_error = calibration.errors or (None, None)
    return {
        "kind": calibration.kind_name,
        "settings": calibration.values,
        "ranges": {setting.key: [setting.low, setting.high] for setting in calibration.settings},
        "levels": calibration.usable_levels,
        "error": error,
        "casual_error": casual_error,
    }
