"""Playing batches on other machines, through Dask."""

import logging
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from ofrenda.diagnostics import OfrendaError, excerpt
from ofrenda.i18n import tr
from ofrenda.loaders import loader_names, run_loaders
from ofrenda_editor.analysis.playtest.executors import BATCHES_PER_WORKER, BatchExecutor
from ofrenda_editor.analysis.playtest.job import Batch, BatchResult, crash_result, play

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long to wait for the first worker."""
REPLACEMENT_SECONDS = 30
"""How long to wait for another once the last has gone, or for a scheduler that has fallen silent."""


class ClusterExecutor(BatchExecutor):
    """Plays batches on a Dask cluster.

    Raises `OfrendaError` if the scheduler cannot be reached, has no workers or loses them all, or is lost.
    """

    batch_seconds = 1.0

    def __init__(self, address: str) -> None:
        if not address.strip():  # an unset variable in a script; Dask would pick an address of its own
            raise OfrendaError.at("--scheduler", tr("The address is empty."))
        try:
            import distributed
        except ImportError:
            message = tr("Playing on a cluster needs Dask. Install it with: pip install 'ofrenda[dask]'")
            raise OfrendaError.at(address, message) from None
        for logger in ("distributed", "distributed.client"):  # they log tracebacks of what is then raised
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        self._address = address
        self._in_flight: dict[Any, Batch] = {}
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise self._error(tr("No Dask scheduler answers there: {cause}", cause=excerpt(error, 200))) from None
        self._had_workers_at = time.monotonic()
        try:
            self._wait_for_workers()
        except OfrendaError:
            self.close()
            raise

    @property
    def has_room(self) -> bool:
        return len(self._in_flight) < BATCHES_PER_WORKER * self.size

    def submit(self, batch: Batch) -> None:
        self._require_scheduler()
        self._in_flight[self._client.submit(_load_and_play, loader_names(), batch, pure=False)] = batch

    def collect(self, timeout: float) -> list[tuple[Batch, BatchResult]]:
        with suppress(TimeoutError, CancelledError), self._client.as_current():
            self._dask.wait(list(self._in_flight), timeout, return_when="FIRST_COMPLETED")
        self._require_scheduler()
        finished = []
        for future in list(self._in_flight):
            if future.done() and (result := _outcome(future)):
                finished.append((self._in_flight.pop(future), result))
        if not self._count_threads() and time.monotonic() - self._had_workers_at > REPLACEMENT_SECONDS:
            raise self._error(tr("The cluster has lost its last worker, and no other has joined."))
        return finished

    def close(self) -> None:
        with suppress(TimeoutError):  # a scheduler that has hung does not answer this either
            self._client.close(timeout=CONNECT_SECONDS)

    def _wait_for_workers(self) -> None:
        deadline = time.monotonic() + WORKER_SECONDS
        while not self._count_threads():
            if time.monotonic() > deadline:
                raise self._error(tr("The cluster has no workers."))
            time.sleep(0.1)

    def _count_threads(self) -> int:
        """A cluster may grow or shrink while it works."""
        self._require_scheduler()
        try:
            # `Client.nthreads` asks the same, but would wait for ever on a scheduler that has hung.
            workers = self._client.sync(self._client.scheduler.ncores, callback_timeout=REPLACEMENT_SECONDS)
        except (OSError, CancelledError):  # a timeout is an OSError
            raise self._connection_lost_error() from None
        threads: int = sum(workers.values())
        if threads:
            self.size, self._had_workers_at = threads, time.monotonic()
        return threads

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._connection_lost_error()

    def _connection_lost_error(self) -> OfrendaError:
        return self._error(tr("The connection to the scheduler was lost."))

    def _error(self, message: str) -> OfrendaError:
        return OfrendaError.at(self._address, message)


def _load_and_play(loaders: tuple[str, ...], batch: Batch) -> BatchResult:
    """Dask starts its own processes, so every task says what they must have loaded."""
    run_loaders(loaders)
    return play(batch)


def _outcome(future: Any) -> BatchResult | None:
    """None if the result has not come: it may have died with its worker, and Dask then plays the batch again."""
    try:
        result: BatchResult = future.result(timeout=CONNECT_SECONDS)
    except TimeoutError:
        return None
    except Exception as error:
        return crash_result(error)
    return result
