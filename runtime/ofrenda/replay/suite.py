"""A folder of replays as a regression suite: a verdict for each, and a report for CI."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from ofrenda.diagnostics import Diagnostic, OfrendaError, printable
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import N_, tr, trn
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult, run_to_end
from ofrenda.replay.updating import loses_a_win, update_steps
from ofrenda.scene.storage import Folder, read_bytes, write_atomically
from ofrenda.scene.text import with_line_ends_of

OUTCOMES = {"won": N_("won"), "lost": N_("lost"), "playing": N_("still playing")}


@dataclass
class ReplayReport:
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
        word = tr("updated") if self.updated else tr("passed") if self.ok else tr("FAILED")
        ticks = trn("{n} tick", "{n} ticks", int(str(self.json["ticks"])))
        return f"{word} ({tr(OUTCOMES[str(self.json['outcome'])])}, {ticks}, {self.json['hash']})"


def replay_files(path: Path) -> list[Path]:
    """Those in a folder; or else the path itself, which is then judged for whatever it is."""
    return [path / name for name in Folder(path).paths() if name.lower().endswith(REPLAY_SUFFIX)] or [path]


def check_replay(
    file: Path,
    *,
    recorded: bool = False,
    update: bool = False,
    keep_wins: bool = False,
    current: CurrentProject | None = None,
    advanced: Callable[[int], None] = lambda ticks: None,
) -> ReplayReport:
    report, began = ReplayReport(file), time.perf_counter()
    try:
        if file.is_dir():
            raise OfrendaError.at(file, tr("The folder holds no {suffix} file.", suffix=REPLAY_SUFFIX))
        replay = Replay(file, recorded=recorded, current=current)
        result = replay.run(advanced)
        if update and not result.ok:
            is_win_lost = run_to_end(loses_a_win(replay, result))
            if is_win_lost and keep_wins:
                message = tr("It no longer wins what it used to, so it was not updated.")
                report.problems.append(Diagnostic.in_file(str(file), message))
            else:
                write_atomically(file, with_line_ends_of(read_bytes(file), run_to_end(update_steps(replay, result))))
                report.updated = True
                result = Replay(file, recorded=recorded, current=current).run()
                if is_win_lost:
                    message = tr(
                        "It no longer wins what it used to, and now expects that. "
                        "Record the win again, or use --keep-wins to refuse such updates."
                    )
                    report.problems.append(Diagnostic.in_file(str(file), message, severity="warning"))
        report.problems += result.problems
        report.json = _to_json(file, result)
    except OfrendaError as error:
        report.problems = list(error.problems)
    except Exception as error:  # a replay of a crash must not hide the rest of its suite
        report.problems = [Diagnostic.in_file(str(file), tr("The game crashes: {cause}", cause=repr(error)))]
    report.seconds = time.perf_counter() - began
    return report


def summarize(reports: Sequence[ReplayReport]) -> str:
    if failed := sum(not report.ok for report in reports):
        return trn("{n} of {all} replays fails.", "{n} of {all} replays fail.", failed, all=len(reports))
    return trn("{n} replay passes.", "All {n} replays pass.", len(reports))


def _to_json(file: Path, result: ReplayResult) -> dict[str, object]:
    run, parted = result.final_run, result.divergence
    report = {"file": str(file), "ok": result.ok, "outcome": run.outcome, "ticks": result.ticks, "hash": run.hash()}
    report |= {"events": result.events, "state": run.state(), "scene": run.scene}
    report["divergence"] = parted and {
        "tick": max(0, parted.tick - 1),
        "exact": parted.since is None,
        "differences": [
            {"key": ".".join(each.path), "cell": each.cell, "then": each.then, "now": each.now}
            for each in parted.differences
        ],
        "edits": [{"file": edit.file, "line": edit.line, "message": edit.message} for edit in parted.edits],
    }
    return report


def junit_report(reports: Sequence[ReplayReport]) -> bytes:
    counts = {
        "tests": str(len(reports)),
        "failures": str(sum(bool(each.json) and not each.ok for each in reports)),
        "errors": str(sum(not each.json for each in reports)),
        "time": f"{sum(each.seconds for each in reports):.3f}",
    }
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name="ofrenda replay")
    for report in reports:
        file = printable(str(report.file))
        names = {"classname": printable(report.file.parent.as_posix()), "name": printable(report.file.name)}
        case = ElementTree.SubElement(suite, "testcase", names, file=file, time=f"{report.seconds:.3f}")
        if not report.ok:
            message = printable(next(each.message for each in report.problems if each.is_error))
            tag = "failure" if report.json else "error"
            ElementTree.SubElement(case, tag, message=message).text = _lines(report.problems)
        elif report.problems:
            ElementTree.SubElement(case, "system-err").text = _lines(report.problems)
    ElementTree.indent(suites)
    return bytes(ElementTree.tostring(suites, "utf-8", xml_declaration=True)) + b"\n"


def _lines(problems: Iterable[Diagnostic]) -> str:
    return "\n".join(map(str, problems))
