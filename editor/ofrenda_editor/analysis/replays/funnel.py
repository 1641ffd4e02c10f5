"""How far players got and how they fared at each level, beside a bot."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.i18n import tr
from ofrenda.replay.steps import Steps
from ofrenda.rules.level import LevelNode, Outcome
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.job import Batch, BatchResult, PlaytestJob, play, simulator_for
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.replays.sitting import LevelCounts, Stop
from ofrenda_editor.analysis.replays.survey import PlayerSurvey, SurveyOptions, read_survey
from ofrenda_editor.analysis.replays.workers import Workers

DEFAULT_RUNS = 200


class FunnelLevel(NamedTuple):
    """One level of the funnel."""

    path: str
    node: LevelNode
    players: int
    """How many reached it."""
    counts: LevelCounts
    stopped: Counter[Outcome]
    """The players who never finished the game and were last seen here, by how the level stood."""
    stop_cells: Counter[Cell]
    outdated_attempts: int
    bot: Estimate | None

    @property
    def people(self) -> Estimate:
        return Estimate(self.counts.wins, self.counts.attempts)


class Funnel(NamedTuple):
    """All that a report on players shows."""

    survey: PlayerSurvey
    levels: list[FunnelLevel]
    bot: str
    bot_problems: list[Diagnostic]


def read_funnel(
    folder: Path, project: Project, options: SurveyOptions, bot: str, runs: int, workers: Workers
) -> Steps[Funnel]:
    """The bot plays `runs` games of each level that people attempted. Raises `OfrendaError` if there is no replay."""
    survey = yield from read_survey(folder, project, options, workers)
    estimates: dict[str, Estimate] = {}
    problems: list[Diagnostic] = []

    def take(job: PlaytestJob, result: BatchResult | Diagnostic) -> None:
        if isinstance(result, BatchResult) and not result.failure:
            estimates[job.path] = result.results.estimate
        else:
            message = result.failure if isinstance(result, BatchResult) else result.message
            problems.append(Diagnostic.in_file(project.files.label(job.path), message))

    jobs = []
    for path, node in survey.levels.items():
        if runs and survey.counts[path].attempts and simulator_for(type(node)):
            try:
                jobs.append(PlaytestJob.of(load_level(project, path), project, bot, 0, runs))
            except OfrendaError as error:
                problems.append(error.problems[0])
            yield
    yield from workers.each(tr("The bot is playing"), _play, jobs, take)
    return Funnel(survey, list(_levels(survey, estimates)), bot, problems)


def _play(job: PlaytestJob) -> Steps[BatchResult]:
    yield
    return play(Batch(job, range(job.runs)))


def _levels(survey: PlayerSurvey, estimates: dict[str, Estimate]) -> Iterator[FunnelLevel]:
    games = survey.games.values()
    stops: dict[str, list[Stop]] = defaultdict(list)
    for game in games:
        if game.stop and not game.is_finished:
            stops[game.stop.level].append(game.stop)
    for path, node in survey.levels.items():
        if not node.is_hub:
            yield FunnelLevel(
                path,
                node,
                sum(bool(game.reached & survey.bits[path]) for game in games),
                survey.counts[path],
                Counter(stop.outcome for stop in stops[path]),
                Counter(stop.cell for stop in stops[path] if stop.cell),
                survey.outdated_attempts[path],
                estimates.get(path),
            )
