"""A plug-in for pytest that notes each test in the file that OFRENDA_JOURNAL names, and leaves out those noted before.

A run that a test has ended, by a crash or a time limit, can then go on with the next test.
"""

import json
import os
from pathlib import Path


def outcomes(journal):
    """By test: `passed`, `failed`, `skipped`, or `died` for one that never ended."""
    lines = journal.read_text("utf-8").splitlines() if journal.exists() else []
    return dict(map(json.loads, lines))


def note(journal, test, outcome):
    with journal.open("a", encoding="utf-8") as file:
        print(json.dumps([test, outcome]), file=file)


def _journal():
    return Path(os.environ["OFRENDA_JOURNAL"])


_reported = []


def pytest_collection_modifyitems(items):
    done = outcomes(_journal())
    items[:] = [item for item in items if done.get(item.nodeid, "again") == "again"]


def pytest_collectreport(report):
    if report.failed or report.nodeid in outcomes(_journal()):
        note(_journal(), report.nodeid, report.outcome)
    _print_if_failed(report)


def pytest_runtest_logstart(nodeid):
    _reported.clear()
    note(_journal(), nodeid, "died")


def pytest_runtest_logreport(report):
    _reported.append(report.outcome)
    _print_if_failed(report)


def _print_if_failed(report):
    if report.failed:  # at once, since the run may never reach its summary
        print(f"\n___ {report.nodeid}\n{report.longreprtext}", flush=True)


def pytest_runtest_logfinish(nodeid):
    note(_journal(), nodeid, next(each for each in ("failed", "skipped", "passed") if each in _reported))
