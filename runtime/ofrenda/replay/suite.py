"""A folder of replays as a regression suite: a verdict for each, and a report for CI."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from ofrenda.diagnostics import Diagnostic, OfrendaError, printable
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import N_, tr, trn
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult, finish
from ofrenda.replay.updating import accepting, loses_a_win
from ofrenda.scene.storage import Folder, read_bytes, write_atomically
from ofrenda.scene.text import with_line_ends_of

OUTCOMES = {"won": N_("won"), "lost": N_("lost"), "playing": N_("still playing")}


@dataclass
class Verdict:
    file: Path
    problems: list[Diagnostic] = field(default_factory=list)
    report: dict[str, object] = field(default_factory=dict)
    """What `--json` prints; empty if the replay could not be used."""
    updated: bool = False
    seconds: float = 0

    @property
    def ok(self) -> bool:
        return bool(self.report.get("ok"))

    @property
    def summary(self) -> str:
        if not self.report:
            return tr("cannot be played")
        word = tr("updated") if self.updated else tr("passed") if self.ok else tr("FAILED")
        ticks = trn("{n} tick", "{n} ticks", int(str(self.report["ticks"])))
        return f"{word} ({tr(OUTCOMES[str(self.report['outcome'])])}, {ticks}, {self.report['hash']})"


def replay_files(path: Path) -> list[Path]:
    """Those in a folder; or else the path itself, which is then judged for whatever it is."""
    return [path / name for name in Folder(path).paths() if name.lower().endswith(REPLAY_SUFFIX)] or [path]


def judge(
    file: Path,
    *,
    recorded: bool = False,
    update: bool = False,
    keep_wins: bool = False,
    today: CurrentProject | None = None,
    advanced: Callable[[int], None] = lambda ticks: None,
) -> Verdict:
    verdict, began = Verdict(file), time.perf_counter()
    try:
        if file.is_dir():
            raise OfrendaError.at(file, tr("The folder holds no {suffix} file.", suffix=REPLAY_SUFFIX))
        replay = Replay(file, recorded=recorded, today=today)
        result = replay.run(advanced)
        if update and not result.ok:
            is_win_lost = finish(loses_a_win(replay, result))
            if is_win_lost and keep_wins:
                message = tr("It no longer wins what it used to, so it was not updated.")
                verdict.problems.append(Diagnostic.in_file(str(file), message))
            else:
                write_atomically(file, with_line_ends_of(read_bytes(file), finish(accepting(replay, result))))
                verdict.updated = True
                result = Replay(file, recorded=recorded, today=today).run()
                if is_win_lost:
                    message = tr(
                        "It no longer wins what it used to, and now expects that. "
                        "Record the win again, or use --keep-wins to refuse such updates."
                    )
                    verdict.problems.append(Diagnostic.in_file(str(file), message, severity="warning"))
        verdict.problems += result.problems
        verdict.report = _report(file, result)
    except OfrendaError as error:
        verdict.problems = list(error.problems)
    except Exception as error:  # a replay of a crash must not hide the rest of its suite
        verdict.problems = [Diagnostic.in_file(str(file), tr("The game crashes: {cause}", cause=repr(error)))]
    verdict.seconds = time.perf_counter() - began
    return verdict


def tally(verdicts: Sequence[Verdict]) -> str:
    if failed := sum(not verdict.ok for verdict in verdicts):
        return trn("{n} of {all} replays fails.", "{n} of {all} replays fail.", failed, all=len(verdicts))
    return trn("{n} replay passes.", "All {n} replays pass.", len(verdicts))


def _report(file: Path, result: ReplayResult) -> dict[str, object]:
    run, parted = result.played, result.divergence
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


def junit_report(verdicts: Sequence[Verdict]) -> bytes:
    counts = {
        "tests": str(len(verdicts)),
        "failures": str(sum(bool(each.report) and not each.ok for each in verdicts)),
        "errors": str(sum(not each.report for each in verdicts)),
        "time": f"{sum(each.seconds for each in verdicts):.3f}",
    }
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name="ofrenda replay")
    for verdict in verdicts:
        file = printable(str(verdict.file))
        names = {"classname": printable(verdict.file.parent.as_posix()), "name": printable(verdict.file.name)}
        case = ElementTree.SubElement(suite, "testcase", names, file=file, time=f"{verdict.seconds:.3f}")
        if not verdict.ok:
            message = printable(next(each.message for each in verdict.problems if each.is_error))
            tag = "failure" if verdict.report else "error"
            ElementTree.SubElement(case, tag, message=message).text = _lines(verdict.problems)
        elif verdict.problems:
            ElementTree.SubElement(case, "system-err").text = _lines(verdict.problems)
    ElementTree.indent(suites)
    return bytes(ElementTree.tostring(suites, "utf-8", xml_declaration=True)) + b"\n"


def _lines(problems: Iterable[Diagnostic]) -> str:
    return "\n".join(map(str, problems))
