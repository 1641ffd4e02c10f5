"""`ofrenda playtest`."""

import csv
import io
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import click

from ofrenda.cli.common import FAILED, PATH, UNUSABLE, complain, json_option, print_json, progress, say
from ofrenda.game.opening import open_path, playable
from ofrenda.i18n import tr, trn
from ofrenda.problems import OfrendaError, Problem
from ofrenda.rules.chance import MAX_SEED
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.analysis.playtest.cluster import Cluster
from ofrenda_editor.analysis.playtest.crew import QUEUED, Alone, Crew, Workers, cores
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.job import Job
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.runner import Playtest, Runner

MAX_RUNS = 100_000_000
MAX_JOBS = 256

_COLUMNS = [
    "file",
    "title",
    "bot",
    "seed",
    "moves",
    "runs",
    "wins",
    "win_rate",
    "low",
    "high",
    "difficulty",
    "moves_played",
    "seconds",
    "findings",
]


class Entry(NamedTuple):
    file: str
    title: str
    job: Job


def _band(ctx: click.Context, option: click.Parameter, text: str | None) -> tuple[float, float]:
    number = r"\s*([0-9]{1,3}(?:\.[0-9]+)?)\s*%?\s*"
    found = re.fullmatch(f"{number}[-–]{number}", "0-100" if text is None else text)
    if not found or not float(found[1]) <= float(found[2]) <= 100:
        raise click.BadParameter(tr("Give two percentages, the lower first, as in 30-70."))
    return float(found[1]), float(found[2])


@click.command(help=tr("Let bots play levels, or whole projects, and say how often they win."))
@click.argument("paths", type=PATH, nargs=-1, required=True)
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), default=1000, help=tr("How often to play each level."))
@click.option("--bot", default="greedy", metavar="NAME", help=tr("random, casual, greedy, expert, or a plug-in's."))
@click.option("--seed", type=click.IntRange(0, MAX_SEED), default=0, help=tr("The same seed gives the same results."))
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), help=tr("How many processes play; by default, one a core."))
@click.option("--scheduler", metavar="ADDRESS", help=tr("Play on the Dask cluster at this address."))
@click.option("--band", callback=_band, metavar="LOW-HIGH", help=tr("Fail if a win rate is outside these percentages."))
@click.option("--csv", "table", type=PATH, metavar="FILE", help=tr("Also write the results to a CSV file."))
@json_option
def playtest(
    paths: tuple[Path, ...],
    runs: int,
    bot: str,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    band: tuple[float, float],
    table: Path | None,
    as_json: bool,
) -> None:
    entries: list[Entry] = []
    status = 0
    for found in (found for path in paths for found in _entries(path, bot, seed, runs)):
        if isinstance(found, Entry):
            entries.append(found)
        else:
            complain(found)
            status = UNUSABLE
    if not entries:
        sys.exit(status)

    rows = []
    with (
        closing(_crew(jobs or cores(), scheduler)) as crew,
        progress(runs * len(entries), tr("Playing"), worth_showing=True) as advanced,
    ):
        for entry, test in zip(entries, _play(crew, (entry.job for entry in entries), advanced), strict=True):
            _make_way_for_a_line()
            if test.failure:
                complain(Problem(entry.file, test.failure))
                status = UNUSABLE
            else:
                rows.append(_facts(entry, test))
                status = max(status, _report(rows[-1], test, band, as_json))
    if table:
        write_atomically(table, _csv(rows))
    if rows and not as_json:
        say(tr("These are the figures of the `{bot}` bot, and not of people.", bot=bot))
    sys.exit(status)


def _entries(path: Path, bot: str, seed: int, runs: int) -> Iterator[Entry | OfrendaError]:
    try:
        project, scene = open_path(path)
        scenes = levels_in_order(project, scene)
    except OfrendaError as error:
        yield error
        return
    if not scenes:
        complain(Problem(str(path), tr("Skipped: bots play only boards and bubble fields."), severity="warning"))
    for each in scenes:
        try:
            node = playable(project, each)
            label = str(path) if each == scene else project.files.label(each)
            yield Entry(label, node.display_title, Job.of(node, project, bot, seed, runs))
        except OfrendaError as error:
            yield error


def _crew(jobs: int, scheduler: str | None) -> Crew:
    if scheduler is not None:
        return Cluster(scheduler)
    # A fork starts at once. It is safe here, where no window and no thread of ours exists yet.
    return Alone() if jobs == 1 else Workers(jobs, "fork" if sys.platform == "linux" else "spawn")


def _play(crew: Crew, jobs: Iterable[Job], advanced: Callable[[int], None]) -> Iterator[Playtest]:
    """Each job's finished playtest, in order. Only as many are begun as keep the crew busy."""
    runner, pending = Runner(crew), deque(map(Playtest, jobs))
    unreported = pending.copy()
    shown: dict[Playtest, int] = {}
    while unreported:
        while pending and len(runner.waiting) < QUEUED * crew.size:
            runner.waiting.append(pending.popleft())
        for test in runner.advance(timeout=1):
            reached = test.job.runs if test.is_done else test.results.runs
            advanced(reached - shown.get(test, 0))
            shown[test] = reached
        while unreported and unreported[0].is_done:
            del shown[unreported[0]]
            yield unreported.popleft()


def _make_way_for_a_line() -> None:
    if sys.stderr.isatty():
        click.echo("\r\033[K", err=True, nl=False)


def _facts(entry: Entry, test: Playtest) -> dict[str, Any]:
    results, terms = test.results, test.job.terms
    estimate = results.estimate
    return {
        "file": entry.file,
        "title": entry.title,
        "bot": terms.bot,
        "seed": test.job.seed,
        "moves": terms.limit or None,
        "runs": results.runs,
        "wins": estimate.wins,
        "win_rate": estimate.rate,
        "interval": estimate.interval,
        "difficulty": estimate.difficulty,
        "moves_played": results.moves_played,
        "seconds": round(test.seconds, 6),
        "findings": findings(results),
        "wins_by_limit": [each.wins for each in results.curve(terms.horizon)] if terms.limit else None,
    }


def _report(facts: dict[str, Any], test: Playtest, band: tuple[float, float], as_json: bool) -> int:
    estimate, file = test.results.estimate, facts["file"]
    if as_json:
        print_json(facts)
    else:
        low, high = map(percent, estimate.interval)
        won = trn("{wins} of {n} run won", "{wins} of {n} runs won", estimate.runs, wins=estimate.wins)
        say(f"{file}: {percent(estimate.rate)} ({low} – {high}), {estimate.difficulty.lower()}; {won}")
    for finding in facts["findings"]:
        complain(Problem(file, finding, severity="warning"))
    rate = 100 * estimate.wins / estimate.runs
    if band[0] <= rate <= band[1]:
        return 0
    message = tr(
        "The win rate of {rate:.1f} % is outside the band of {low:g}–{high:g} %.", rate=rate, low=band[0], high=band[1]
    )
    complain(Problem(file, message))
    return FAILED


def _csv(rows: list[dict[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for facts in rows:
        low, high = facts["interval"]
        cells = facts | {"low": low, "high": high, "findings": " ".join(facts["findings"])}
        writer.writerow(_cell(cells[column]) for column in _COLUMNS)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # without the mark, Excel garbles accents


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    if isinstance(value, str) and re.match(r"[\t\r\n]|\s*([=+\-@]|[\d\s.,:/%eE+-]+$)", value):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
