"""`ofrenda playtest`: playing the levels, and reporting the results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ofrenda.cli.common import FAILED, UNUSABLE, clear_progress, print_error, print_json, print_line
from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.analysis.playtest.executors import BATCHES_PER_WORKER, BatchExecutor
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.pacing import own_target
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
from ofrenda_editor.cli.bot_options import RunOptions
from ofrenda_editor.cli.levels import FoundLevel, find_levels, print_bot_caveat, require_bot
from ofrenda_editor.cli.workers import workers
from ofrenda_editor.exchange.spreadsheet import to_csv

_COLUMNS = (
    *("file", "title", "bot", "seed", "moves", "runs", "wins", "win_rate", "low", "high"),
    *("difficulty", "moves_played", "seconds", "findings"),
)


class PlaytestReport:
    """Prints each level's results as they come, and keeps the exit status."""

    def __init__(self, band: tuple[float, float], as_json: bool) -> None:
        self._band = band
        self._as_json = as_json
        self._rows: list[dict[str, Any]] = []
        self._status = 0

    def refuse(self, what: Diagnostic | OfrendaError) -> None:
        print_error(what)
        self._status = UNUSABLE

    def add(self, level: FoundLevel, test: Playtest) -> None:
        clear_progress()
        if test.failure:
            self.refuse(Diagnostic.in_file(level.file, test.failure))
            return
        self._rows.append(row := _result_row(level, test))
        estimate = test.results.estimate
        if self._as_json:
            print_json(row)
        else:
            won = trn("{wins} of {n} run won", "{wins} of {n} runs won", estimate.runs, wins=estimate.wins)
            target = "; " + tr("its target is {rate}", rate=percent(row["target"])) if row["target"] else ""
            print_line(f"{level.file}: {estimate.rate_text}, {estimate.difficulty.lower()}; {won}{target}")
        for finding in row["findings"]:
            print_error(Diagnostic.in_file(level.file, finding, severity="warning"))
        rate, (least, most) = 100 * estimate.wins / estimate.runs, self._band
        if not least <= rate <= most:
            message = tr(
                "The win rate of {rate:.1f} % is outside the band of {low:g}–{high:g} %.",
                rate=rate,
                low=least,
                high=most,
            )
            print_error(Diagnostic.in_file(level.file, message))
            self._status = max(self._status, FAILED)

    def finish(self, table: Path | None) -> int:
        """Returns the exit status."""
        if self._rows and not self._as_json:
            print_bot_caveat(self._rows[0]["bot"])
        if self._rows and table:
            write_atomically(table, to_csv(_COLUMNS, map(_csv_row, self._rows)))
        return self._status


def play_paths(paths: Iterable[Path], options: RunOptions, runs: int, report: PlaytestReport) -> None:
    require_bot(options.bot)
    levels: list[FoundLevel] = []
    for found in (found for path in paths for found in find_levels(path, options, runs)):
        if isinstance(found, FoundLevel):
            levels.append(found)
        else:
            report.refuse(found)
    if levels:
        with workers(options, tr("Playing"), runs * len(levels)) as (executor, advanced):
            for level, test in zip(levels, _play(executor, (level.job for level in levels), advanced), strict=True):
                report.add(level, test)


def _play(executor: BatchExecutor, jobs: Iterable[PlaytestJob], advanced: Callable[[int], None]) -> Iterator[Playtest]:
    """Each job's finished playtest, in order. Only as many are begun as keep the executor busy."""
    runner, pending = PlaytestRunner(executor), deque(map(Playtest, jobs))
    unreported = pending.copy()
    shown: dict[Playtest, int] = {}
    while unreported:
        while pending and len(runner.waiting) < BATCHES_PER_WORKER * executor.size:
            runner.waiting.append(pending.popleft())
        for test in runner.advance(timeout=1):
            reached = test.job.runs if test.is_done else test.results.runs
            advanced(reached - shown.get(test, 0))
            shown[test] = reached
        while unreported and unreported[0].is_done:
            del shown[unreported[0]]
            yield unreported.popleft()


def _result_row(level: FoundLevel, test: Playtest) -> dict[str, Any]:
    results, options = test.results, test.job.options
    estimate = results.estimate
    return {
        "file": level.file,
        "title": level.node.display_title,
        "bot": options.bot,
        "seed": test.job.seed,
        "moves": options.limit or None,
        "runs": results.runs,
        "wins": estimate.wins,
        "win_rate": estimate.rate,
        "interval": estimate.interval,
        "target": own_target(level.node),
        "extra_moves": options.extra_moves,
        "difficulty": estimate.difficulty_id,
        "moves_played": results.moves_played,
        "seconds": round(test.seconds, 6),
        "findings": findings(results),
        "wins_by_limit": [each.wins for each in results.curve(options.horizon)] if options.limit else None,
    }


def _csv_row(row: dict[str, Any]) -> dict[str, Any]:
    low, high = row["interval"]
    return row | {"low": low, "high": high, "findings": " ".join(row["findings"])}
