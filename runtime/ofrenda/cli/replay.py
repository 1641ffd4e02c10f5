"""`ofrenda replay`."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path

import click

from ofrenda.cli.common import FAILED, PATH, UNUSABLE, json_option, print_error, print_json, print_line, progress
from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path
from ofrenda.i18n import tr
from ofrenda.process_pool import cpu_count
from ofrenda.replay.checking import CurrentProject, Replay
from ofrenda.replay.junit import junit_report
from ofrenda.replay.parallel import check_in_parallel
from ofrenda.replay.suite import ReplayReport, check_replay, replay_files, summarize
from ofrenda.scene.storage import write_atomically

_MIN_TICKS_FOR_PROGRESS = 20_000


class _OptionalJobsCommand(click.Command):
    """A command whose `--jobs` may stand with no number, even before a folder."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        pairs = zip_longest(args, args[1:], fillvalue="")
        explicit = [
            "--jobs=0" if each == "--jobs" and not after.lstrip("-").isdigit() else each for each, after in pairs
        ]
        return super().parse_args(ctx, explicit)


@click.command(
    cls=_OptionalJobsCommand, help=tr("Check replays without a window. A folder stands for all those in it.")
)
@click.argument("files", type=PATH, nargs=-1, required=True)
@click.option("--recorded", is_flag=True, help=tr("Play recordings against their own copy, not today's files."))
@click.option("--project", type=PATH, help=tr("Play recordings against this project or export, wherever they lie."))
@click.option("--update", is_flag=True, help=tr("Rewrite each replay that fails, to accept what happens now."))
@click.option("--keep-wins", is_flag=True, help=tr("With --update, let a replay that no longer wins go on failing."))
@click.option("--junit", type=PATH, metavar="FILE", help=tr("Write a JUnit report for CI."))
@click.option(
    "--jobs",
    type=click.IntRange(0, 1024),
    default=1,
    metavar="[N]",
    help=tr("Run N replays at once; with no N, or 0, as many as there are cores."),
)
@json_option
def replay(
    files: tuple[Path, ...],
    recorded: bool,
    project: Path | None,
    update: bool,
    keep_wins: bool,
    junit: Path | None,
    jobs: int,
    as_json: bool,
) -> None:
    if project:
        open_path(project)  # a wrong path is said once, not for each replay
    paths = list(dict.fromkeys(file for path in files for file in replay_files(path)))
    check_one = partial(_check, recorded=recorded, update=update, keep_wins=keep_wins, project=project)
    reports = []
    for report in _in_order(check_one, paths, min(jobs or cpu_count(), len(paths))):
        if report.json and as_json:
            print_json(report.json)
        elif report.json:
            print_line(f"{report.file}: {report.summary}")
        for problem in report.problems:
            print_error(problem)
        report.json.pop("events", None)  # a long suite would fill the memory
        reports.append(report)
    if len(reports) > 1 and not as_json:
        print_line(summarize(reports))
    if junit:
        write_atomically(junit, junit_report(reports))
    sys.exit(max(map(_exit_status, reports)))


def _exit_status(report: ReplayReport) -> int:
    if not report.json:
        return UNUSABLE
    return 0 if report.ok else FAILED


def _in_order(check_one: Callable[..., ReplayReport], paths: list[Path], jobs: int) -> Iterator[ReplayReport]:
    if jobs == 1:
        yield from (check_one(path, shows_progress=sys.stderr.isatty()) for path in paths)
        return
    yield from check_in_parallel(check_one, paths, jobs)


def _check(
    file: Path, *, recorded: bool, update: bool, keep_wins: bool, project: Path | None, shows_progress: bool = False
) -> ReplayReport:
    current = CurrentProject(open_path(project).project, project) if project else None
    try:
        length = Replay(file, recorded=recorded, current=current).length if shows_progress else 0
    except OfrendaError:  # the verdict says why
        length = 0
    with progress(length, str(file), worth_showing=length > _MIN_TICKS_FOR_PROGRESS) as on_progress:
        return check_replay(
            file, recorded=recorded, update=update, keep_wins=keep_wins, current=current, on_progress=on_progress
        )
