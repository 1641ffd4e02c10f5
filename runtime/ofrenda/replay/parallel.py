"""Checking replays in other processes, several at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.process_pool import ProcessPool, WorkerDiedError
from ofrenda.replay.suite import ReplayReport


def check_in_parallel(
    check: Callable[[Path], ReplayReport], files: Sequence[Path], jobs: int
) -> Iterator[ReplayReport]:
    """The reports, in the order of `files`."""
    pool = ProcessPool(min(jobs, len(files)))
    try:
        futures = [pool.submit(check, file) for file in files]
        for file, future in zip(files, futures, strict=True):
            yield wait_for_report(file, future)
    finally:
        pool.shutdown()


def wait_for_report(file: Path, future: Future[ReplayReport]) -> ReplayReport:
    """A replay that kills its process fails, and no other does."""
    try:
        return future.result()
    except WorkerDiedError:
        return ReplayReport(
            file, [Diagnostic.in_file(str(file), tr("The processes that play this replay keep dying."))]
        )
