"""People's results in a folder of their replays."""

from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import trn
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.replays.survey import SurveyOptions, read_survey
from ofrenda_editor.analysis.replays.workers import Workers
from ofrenda_editor.exchange.player_rates.rates import PlayerRates


def read_replays(folder: Path, project: Project, rates: PlayerRates) -> Iterator[None]:
    """A tick at each step."""
    survey = yield from read_survey(folder, project, SurveyOptions(), Workers())
    rates.problems += (each.problem for each in survey.left_out)
    for path in filter(survey.counts.__contains__, rates.levels):
        rates.add(path, survey.counts[path].attempts, survey.counts[path].wins)
        if count := survey.outdated_attempts[path]:
            message = trn(
                "{n} attempt was at another version of this level, and is left out.",
                "{n} attempts were at another version of this level, and are left out.",
                count,
            )
            rates.problems.append(Diagnostic.in_file(project.files.label(path), message, severity="warning"))
