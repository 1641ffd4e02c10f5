"""Where batches are played: in this process, or in worker processes."""

import time
from abc import ABC, abstractmethod
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait

from ofrenda.i18n import tr
from ofrenda.process_pool import ProcessPool, WorkerDiedError
from ofrenda_editor.analysis.playtest.job import Batch, BatchResult, crash_result, play
from ofrenda_editor.analysis.playtest.results import Results

BATCHES_PER_WORKER = 2
"""So that the next is waiting when a worker finishes one."""

_GRACE_SECONDS = 1.0
"""An abandoned batch may run on for this long, since replacing its process costs about as much."""


class BatchExecutor(ABC):
    """Something that plays batches of runs."""

    size = 1
    """How many batches it plays at once."""
    batch_seconds = 0.2
    """How long a batch should take."""

    @property
    @abstractmethod
    def has_room(self) -> bool: ...

    @abstractmethod
    def submit(self, batch: Batch) -> None: ...

    @abstractmethod
    def collect(self, timeout: float) -> list[tuple[Batch, BatchResult]]:
        """The batches that are finished. Waits up to `timeout` seconds for the first."""

    def abandon(self, batches: Collection[Batch]) -> None:
        """Nobody waits for these any more. `collect` still returns them, perhaps as failures."""
        return

    def close(self) -> None:
        return


class InlineExecutor(BatchExecutor):
    """Plays batches in this process, when they are collected."""

    def __init__(self) -> None:
        self._batches: list[Batch] = []

    @property
    def has_room(self) -> bool:
        return not self._batches

    def submit(self, batch: Batch) -> None:
        self._batches.append(batch)

    def collect(self, timeout: float) -> list[tuple[Batch, BatchResult]]:
        batches, self._batches = self._batches, []
        return [(batch, play(batch)) for batch in batches]


class PoolExecutor(BatchExecutor):
    """Plays batches in a `ProcessPool`."""

    def __init__(self, size: int, start_method: str = "spawn", *, in_background: bool = False) -> None:
        self.size = size
        if in_background:
            self.batch_seconds = 0.04  # abandoned batches hold up the next estimate
        self.pool = ProcessPool(size, start_method=start_method, niceness=2 if in_background else 0)
        self._futures: dict[Batch, Future[BatchResult]] = {}
        self._abort_times: dict[Batch, float] = {}

    @property
    def has_room(self) -> bool:
        return len(self._futures) < BATCHES_PER_WORKER * self.size

    def submit(self, batch: Batch) -> None:
        self._futures[batch] = self.pool.submit(play, batch)

    def abandon(self, batches: Collection[Batch]) -> None:
        for batch in batches:
            if batch in self._futures and not self._futures[batch].cancel():
                self._abort_times.setdefault(batch, time.monotonic() + _GRACE_SECONDS)

    def collect(self, timeout: float) -> list[tuple[Batch, BatchResult]]:
        for batch, abort_time in self._abort_times.items():
            if time.monotonic() > abort_time:
                self.pool.abort(self._futures[batch])
        wait(self._futures.values(), timeout, FIRST_COMPLETED)
        finished = [batch for batch, future in self._futures.items() if future.done()]
        for batch in finished:
            self._abort_times.pop(batch, None)
        return [(batch, _result_of(self._futures.pop(batch))) for batch in finished]

    def close(self) -> None:
        self.pool.shutdown()


def _result_of(future: Future[BatchResult]) -> BatchResult:
    try:
        return future.result()
    except WorkerDiedError:
        return BatchResult(Results(), failure=tr("The processes that play this level keep dying."))
    except Exception as error:
        return crash_result(error)
