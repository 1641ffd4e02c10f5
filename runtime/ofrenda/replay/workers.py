"""Judging replays in other processes, several at once."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any

from ofrenda.diagnostics import Diagnostic
from ofrenda.extensions import load_plugins
from ofrenda.i18n import choose_language, language, tr
from ofrenda.replay.suite import Verdict

_MOST = 61
"""All that Windows allows."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Jury:
    """Begins at once. `verdicts` holds a future for each of `files`, in their order."""

    def __init__(self, judge: Callable[[Path], Verdict], files: Sequence[Path], jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        theirs, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(max(1, min(jobs, len(files), _MOST)), context, _prepare, (theirs, language()))
        self.verdicts = [self._submit(judge, file) for file in files]

    def _submit(self, judge: Callable[[Path], Verdict], file: Path) -> Future[Verdict]:
        try:
            return self._pool.submit(judge, file)
        except BrokenProcessPool as death:  # a process has died already
            failed: Future[Verdict] = Future()
            failed.set_exception(death)
            return failed

    def dismiss(self) -> None:
        """End the processes, even in the middle of a replay."""
        self._pool.shutdown(wait=all(each.done() for each in self.verdicts))
        self._lifeline.close()


def judge_in_parallel(judge: Callable[[Path], Verdict], files: Sequence[Path], jobs: int) -> Iterator[Verdict]:
    """The verdicts, in the order of `files`.

    One death ends the whole pool. Each replay that was unfinished then gets a process of its own, so that only one
    which kills that too is blamed.
    """
    jury = Jury(judge, files, jobs)
    try:
        for file, future in zip(files, jury.verdicts, strict=True):
            if not isinstance(future.exception(), BrokenProcessPool):
                yield future.result()
            elif len(files) > 1:
                yield from judge_in_parallel(judge, [file], 1)
            else:
                yield Verdict(
                    file, [Diagnostic.in_file(str(file), tr("The processes that play this replay keep dying."))]
                )
    finally:
        jury.dismiss()


def _prepare(lifeline: Any, spoken: str) -> None:
    def end_when_it_closes() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    threading.Thread(target=end_when_it_closes, daemon=True).start()
    choose_language(spoken)
    load_plugins()
