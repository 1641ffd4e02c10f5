"""How players fared, in words, as maps, and as a page."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.replay.steps import Steps
from ofrenda.rules.level import format_ticks
from ofrenda_editor.analysis.playtest.job import all_bots
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.replays.funnel import Funnel, FunnelLevel
from ofrenda_editor.analysis.replays.sitting import Note, Reason
from ofrenda_editor.analysis.replays.survey import PlayerSurvey
from ofrenda_editor.exchange.reports.maps import DEATH_COLOR, PATH_COLOR, STOP_COLOR, SceneMap
from ofrenda_editor.exchange.reports.page import BarCell, Page

COLUMNS = (
    *("file", "title", "players", "attempts", "wins", "win_rate", "low", "high", "bot", "bot_win_rate"),
    *("stopped", "stopped_after_loss", "stopped_after_win", "deaths", "outdated_attempts"),
)
_REASONS: dict[Reason, str] = {
    "damaged": N_("Damaged"),
    "foreign": N_("Of another game"),
    "outdated": N_("Outdated"),
    "repeated": N_("Repeated"),
    "unread": N_("Not read"),
}
_NOTHING = "–"


def level_row(funnel: Funnel, level: FunnelLevel) -> dict[str, object]:
    """For programs. Its keys are `COLUMNS`."""
    people = level.people
    low, high = people.interval if people.runs else (None, None)
    return {
        "file": funnel.survey.project.files.label(level.path),
        "title": level.node.display_title,
        "players": level.players,
        "attempts": people.runs,
        "wins": people.wins,
        "win_rate": people.rate if people.runs else None,
        "low": low,
        "high": high,
        "bot": funnel.bot if level.bot else None,
        "bot_win_rate": level.bot.rate if level.bot else None,
        "stopped": level.stopped.total(),
        "stopped_after_loss": level.stopped["lost"],
        "stopped_after_win": level.stopped["won"],
        "deaths": level.counts.deaths.total(),
        "outdated_attempts": level.outdated_attempts,
    }


def headings(funnel: Funnel) -> list[str]:
    bot = tr("Bot: {name}", name=all_bots().get(funnel.bot, funnel.bot))
    return [tr("Level"), tr("Reached by"), tr("Attempts"), tr("Win rate"), bot, tr("Stopped here")]


def level_cells(funnel: Funnel, level: FunnelLevel) -> list[str | BarCell]:
    """Under `headings`."""
    share = level.players / max(1, len(funnel.survey.games))
    stopped = str(level.stopped.total() or _NOTHING)
    if lost := level.stopped["lost"]:
        stopped = tr("{count} ({lost} after a loss)", count=stopped, lost=lost)
    return [
        level.node.display_title,
        BarCell(f"{level.players} ({percent(share)})", share),
        str(level.people.runs),
        level.people.rate_text if level.people.runs else _NOTHING,
        percent(level.bot.rate) if level.bot else _NOTHING,
        stopped,
    ]


def summary(survey: PlayerSurvey) -> Iterator[str]:
    """What was read, and all that makes the figures less than they seem."""
    games = survey.games.values()
    yield tr(
        "Replays: {replays}. Players: {players}. Finished the game: {finished}.",
        replays=survey.replays,
        players=len(games),
        finished=sum(each.is_finished for each in games),
    )
    if reasons := Counter(each.reason for each in survey.left_out):
        counts = ", ".join(f"{tr(text).lower()}: {reasons[key]}" for key, text in _REASONS.items() if reasons[key])
        yield trn(
            "{n} file is left out ({counts}).", "{n} files are left out ({counts}).", reasons.total(), counts=counts
        )
    if survey.outdated:
        yield trn(
            "{n} replay is partly outdated: its attempts and paths at levels that have changed since are left out.",
            "{n} replays are partly outdated: their attempts and paths at levels that have changed since are left out.",
            len(survey.outdated),
        )
    if partial := sum(not each.has_beginning for each in games):
        yield trn(
            "{n} player sent only what followed a saved game, so their earlier attempts are unknown.",
            "{n} players sent only what followed a saved game, so their earlier attempts are unknown.",
            partial,
        )
    if survey.lone_starts and not survey.options.by_folder:
        yield trn(
            "{n} replay begins at a later level, and counts as a player. A folder for each player joins them.",
            "{n} replays begin at a later level, and each counts as a player. A folder for each player joins them.",
            survey.lone_starts,
        )


def definitions(survey: PlayerSurvey) -> list[str]:
    if survey.options.by_folder:
        player = tr("A player is a folder of replays.")
    else:
        player = tr("A player is a new game, with the sittings that go on from its saved games.")
    return [
        player,
        tr("Stopped here is where a player's last replay ends. They may have played on and not sent the rest."),
        tr("In a world, an attempt is won by leaving it alive. The range of a win rate is its 95 % interval."),
    ]


def problems(funnel: Funnel) -> list[tuple[str, Diagnostic]]:
    """Each with a word for its sort."""
    survey = funnel.survey
    return [
        *((tr(_REASONS[each.reason]), each.problem) for each in survey.left_out),
        *((tr("Partly outdated"), problem) for problem in survey.outdated),
        *((tr("No bot"), problem) for problem in funnel.bot_problems),
    ]


def short_name(survey: PlayerSurvey, file: str | Path) -> str:
    """A report may be passed on, so it does not say where the folder is."""
    path = Path(file)
    return path.relative_to(survey.folder).as_posix() if survey.folder in path.parents else path.name


def note_cells(survey: PlayerSurvey, note: Note) -> list[str]:
    level = survey.levels[note.level].display_title if note.level else _NOTHING
    return [note.text, level, f"{short_name(survey, note.file)} · {format_ticks(note.tick)}"]


def level_map(funnel: Funnel, level: FunnelLevel) -> SceneMap:
    counts = level.counts
    legend = [
        (PATH_COLOR, tr("Paths")),
        (DEATH_COLOR, tr("Deaths: {count}", count=counts.deaths.total())),
        (STOP_COLOR, tr("Stopped here: {count}", count=level.stop_cells.total())),
    ]
    project = funnel.survey.project
    return SceneMap(
        level.node, project, legend if is_walked(level) else (), (), counts.steps, counts.deaths, level.stop_cells
    )


def is_walked(level: FunnelLevel) -> bool:
    return bool(level.counts.steps or level.counts.deaths or level.stop_cells)


def players_page(funnel: Funnel) -> Steps[bytes]:
    """A map at each step."""
    survey = funnel.survey
    page = Page(tr("Players of {game}", game=survey.project.name or tr("the game")))
    for line in summary(survey):
        page.paragraph(line)
    page.heading(tr("Funnel"))
    page.table(headings(funnel), (level_cells(funnel, level) for level in funnel.levels))
    page.footnote(" ".join(definitions(survey)))
    if walked := list(filter(is_walked, funnel.levels)):
        page.heading(tr("Maps"))
    for level in walked:
        page.map(level_map(funnel, level))
        yield
    if survey.notes:
        page.heading(notes_title(survey))
        page.table([tr("Note"), tr("Level"), tr("Replay")], (note_cells(survey, note) for note in survey.notes))
    if found := problems(funnel):
        page.heading(tr("Left out"))
        rows = ((short_name(survey, problem.file), sort, problem.message) for sort, problem in found)
        page.table([tr("File"), tr("What"), tr("Why")], rows)
    return page.to_bytes()


def notes_title(survey: PlayerSurvey) -> str:
    shown, total = len(survey.notes), survey.note_count
    return f"{tr('Notes')} ({total})" if shown == total else f"{tr('Notes')} ({shown} / {total})"
