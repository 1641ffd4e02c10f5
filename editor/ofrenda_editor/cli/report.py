"""`ofrenda coverage` and `ofrenda report`: what many replays say together."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, PATH, UNUSABLE, json_option, print_error, print_json, print_line, progress
from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt, printable
from ofrenda.game.opening import open_path
from ofrenda.i18n import tr
from ofrenda.process_pool import cpu_count
from ofrenda.replay.checking import CurrentProject
from ofrenda.replay.steps import Steps, run_to_end
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.analysis.replays.coverage import Coverage, measure_coverage
from ofrenda_editor.analysis.replays.funnel import DEFAULT_RUNS, Funnel, read_funnel
from ofrenda_editor.analysis.replays.survey import SurveyOptions
from ofrenda_editor.analysis.replays.ticks import replays_in
from ofrenda_editor.analysis.replays.workers import Workers
from ofrenda_editor.cli.bot_options import bot_option, csv_option, jobs_option
from ofrenda_editor.cli.drawing import start_drawing
from ofrenda_editor.cli.levels import require_bot
from ofrenda_editor.exchange.reports import coverage as coverage_report
from ofrenda_editor.exchange.reports import players as players_report
from ofrenda_editor.exchange.reports.page import cell_text
from ofrenda_editor.exchange.spreadsheet import to_csv

_html_option = click.option(
    "--html", "page", type=PATH, metavar="FILE", help=tr("Also write a web page with maps, which needs no other file.")
)


@click.command(help=tr("List what a project's replays never touch: levels, chests, lines, specials and more."))
@click.argument("project", type=PATH)
@click.argument("replays", type=PATH, nargs=-1)
@click.option(
    "--at-least", type=click.IntRange(0, 100), default=0, metavar="N", help=tr("Fail if less than N % is covered.")
)
@csv_option
@_html_option
@jobs_option
@json_option
def coverage(
    project: Path,
    replays: tuple[Path, ...],
    at_least: int,
    table: Path | None,
    page: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    opened = open_path(project).project
    current = CurrentProject(opened, Path(opened.files.label("")))
    if not (replays or current.root.is_dir()):
        raise OfrendaError.at(project, tr("An export holds no replay. Name some after it."))
    files = list(dict.fromkeys(file for path in replays or [current.root] for file in replays_in(path)))
    with _workers(jobs) as workers:
        result = run_to_end(measure_coverage(current, files, workers))
    for problem in result.problems:
        _warn(problem)
    rows = [coverage_report.item_row(result, item) for item in result.items]
    if as_json:
        for row in rows:
            print_json(row)
    else:
        _print_coverage(result)
    if table:
        write_atomically(table, to_csv(coverage_report.COLUMNS, rows))
    if page:
        _write_page(page, coverage_report.coverage_page(result))
    if not result.replays:
        sys.exit(UNUSABLE)
    if 100 * result.covered < at_least * len(result.items):
        print_error(Diagnostic.in_file(str(project), tr("Less than {share} % is covered.", share=at_least)))
        sys.exit(FAILED)


def _print_coverage(result: Coverage) -> None:
    for group, items in result.by_group().items():
        print_line(f"{tr(group)}: {coverage_report.tally(items).text}")
        for item in items:
            if not item.is_covered:
                node = f" [{item.node}]" if item.node else ""
                print_line(f"  {tr('Not covered')}: {item.name} ({item.file}{node})")
    print_line(coverage_report.summary(result))


@click.command(help=tr("Sum players' replays up: how far they got, how often they won, and where they stopped."))
@click.argument("folder", type=PATH)
@click.option("--project", type=PATH, required=True, help=tr("The project or the export that they played."))
@click.option("--by-folder", is_flag=True, help=tr("Take each folder within FOLDER for one player."))
@click.option("--any-version", is_flag=True, help=tr("Also count play at levels that have changed since."))
@bot_option
@click.option(
    "--runs",
    type=click.IntRange(0, 100_000),
    default=DEFAULT_RUNS,
    help=tr("How often the bot plays each level that people attempted; 0 for no bot."),
)
@csv_option
@_html_option
@jobs_option
@json_option
def report(
    folder: Path,
    project: Path,
    by_folder: bool,
    any_version: bool,
    bot: str,
    runs: int,
    table: Path | None,
    page: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    require_bot(bot)
    opened, options = open_path(project).project, SurveyOptions(by_folder, any_version)
    with _workers(jobs) as workers:
        funnel = run_to_end(read_funnel(folder, opened, options, bot, runs, workers))
    for _, problem in players_report.problems(funnel):
        _warn(problem)
    rows = [players_report.level_row(funnel, level) for level in funnel.levels]
    if as_json:
        for row in rows:
            print_json(row)
    elif funnel.survey.replays:
        _print_funnel(funnel)
    for line in players_report.summary(funnel.survey):
        if as_json:
            print_error(line)
        else:
            print_line(line)
    if not funnel.survey.replays:
        raise OfrendaError.at(folder, tr("None of its replays can be used."))
    if table:
        write_atomically(table, to_csv(players_report.COLUMNS, rows))
    if page:
        _write_page(page, players_report.players_page(funnel))


def _print_funnel(funnel: Funnel) -> None:
    cells = (map(cell_text, players_report.level_cells(funnel, level)) for level in funnel.levels)
    _print_table([players_report.headings(funnel), *([excerpt(printable(text)) for text in row] for row in cells)])
    for note in funnel.survey.notes:
        text, level, replay = players_report.note_cells(funnel.survey, note)
        print_line(f"{replay} · {level}: {text}")


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print_line("  ".join(map(str.ljust, row, widths)).rstrip())


def _warn(problem: Diagnostic) -> None:
    """The rest is still counted, so it fails nothing."""
    print_error(replace(problem, severity="warning"))


@contextmanager
def _workers(jobs: int | None) -> Iterator[Workers]:
    """With a bar for each activity."""
    with ExitStack() as bar:
        advance = None

        def on_progress(activity: str, done: int, total: int) -> None:
            nonlocal advance
            if advance and done:
                advance(1)
            else:
                bar.close()
                advance = bar.enter_context(progress(total, activity, worth_showing=True))

        count = jobs or cpu_count()
        with closing(Workers(count if count > 1 else 0, on_progress)) as workers:
            yield workers


def _write_page(file: Path, steps: Steps[bytes]) -> None:
    start_drawing()
    write_atomically(file, run_to_end(steps))
