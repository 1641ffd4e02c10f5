"""A folder of replays as a regression suite: checking each, and reporting on it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.faults import describe_fault
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr, trn
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult
from ofrenda.replay.steps import run_to_end
from ofrenda.replay.updating import loses_a_win, update_steps
from ofrenda.rules.labels import OUTCOME
from ofrenda.scene.storage import Folder, read_bytes, write_atomically
from ofrenda.scene.text import with_line_ends_of


@dataclass
class ReplayReport:
    """Whether one replay of a suite passed, and why not."""

    file: Path
    problems: list[Diagnostic] = field(default_factory=list)
    json: dict[str, object] = field(default_factory=dict)
    """What `--json` prints; empty if the replay could not be used."""
    updated: bool = False
    seconds: float = 0

    @property
    def ok(self) -> bool:
        return bool(self.json.get("ok"))

    @property
    def summary(self) -> str:
        if not self.json:
            return tr("cannot be played")
        checked = tr("passed") if self.ok else tr("FAILED")
        updated = tr("updated") if self.ok else tr("updated, and still FAILED")
        word = updated if self.updated else checked
        ticks = trn("{n} tick", "{n} ticks", int(str(self.json["ticks"])))
        return f"{word} ({tr(OUTCOME.values[str(self.json['outcome'])])}, {ticks}, {self.json['hash']})"


def replay_files(path: Path) -> list[Path]:
    """Those in a folder; or else the path itself, which is then checked for whatever it is."""
    return [path / name for name in Folder(path).paths() if name.lower().endswith(REPLAY_SUFFIX)] or [path]


def check_replay(
    file: Path,
    *,
    recorded: bool = False,
    update: bool = False,
    keep_wins: bool = False,
    current: CurrentProject | None = None,
    on_progress: Callable[[int], None] = lambda ticks: None,
) -> ReplayReport:
    report = ReplayReport(file)
    began = time.perf_counter()
    try:
        if file.is_dir():
            raise OfrendaError.at(file, tr("The folder holds no {suffix} file.", suffix=REPLAY_SUFFIX))
        replay = Replay(file, recorded=recorded, current=current)
        result = replay.run(on_progress)
        if update and result.is_outdated:
            is_win_lost = run_to_end(loses_a_win(replay, result))
            if is_win_lost and keep_wins:
                message = tr("It no longer wins what it used to, so it was not updated.")
                report.problems.append(Diagnostic.in_file(str(file), message))
            else:
                write_atomically(file, with_line_ends_of(read_bytes(file), run_to_end(update_steps(replay, result))))
                report.updated = True
                replay = Replay(file, recorded=recorded, current=current)
                result = replay.run()
                if is_win_lost:
                    message = tr(
                        "It no longer wins what it used to, and now expects that. "
                        "Record the win again, or use --keep-wins to refuse such updates."
                    )
                    report.problems.append(Diagnostic.in_file(str(file), message, severity="warning"))
        report.problems += result.problems
        report.json = _to_json(replay, result)
    except OfrendaError as error:
        report.problems = list(error.problems)
    except Exception as error:  # a replay of a crash must not hide the rest of its suite
        message = tr("The game crashes: {cause}", cause=describe_fault(error))
        report.problems = [Diagnostic.in_file(str(file), message)]
    report.seconds = time.perf_counter() - began
    return report


def summarize(reports: Sequence[ReplayReport]) -> str:
    if failed := sum(not report.ok for report in reports):
        return trn("{n} of {all} replays fails.", "{n} of {all} replays fail.", failed, all=len(reports))
    return trn("{n} replay passes.", "All {n} replays pass.", len(reports))


def _to_json(replay: Replay, result: ReplayResult) -> dict[str, object]:
    run = result.final_run
    divergence = result.divergence
    report = {"file": str(replay.path), "ok": result.ok, "outcome": run.outcome, "ticks": result.ticks}
    report |= {"hash": run.hash(), "events": result.events, "state": run.state(), "scene": run.scene}
    report["divergence"] = divergence and {
        "tick": max(0, divergence.tick - 1),
        "exact": divergence.since is None,
        "differences": [
            {"key": ".".join(each.path), "cell": each.cell, "then": each.then, "now": each.now}
            for each in divergence.differences
        ],
        "sentences": divergence.sentences,
        "edits": [{"file": edit.file, "line": edit.line, "message": edit.message} for edit in divergence.edits],
    }
    report["first_level"] = result.first_level and result.first_level.scene.path
    report["assertions"] = [
        {
            "tick": each.assertion.tick,
            "line": replay.source.line(("inputs",), each.assertion.row),
            "condition": each.assertion.condition,
            "ok": each.holds,
            "values": each.values,
            "message": None if each.holds else each.describe(),
        }
        for each in result.assertions
    ]
    return report
