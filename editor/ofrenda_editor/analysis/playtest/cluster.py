"""A Dask cluster as the crew."""

import logging
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError, excerpt
from ofrenda_editor.analysis.playtest.crew import QUEUED, Crew
from ofrenda_editor.analysis.playtest.job import Batch, Played, crashed, play

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


class Cluster(Crew):
    """Raises `OfrendaError` if the scheduler cannot be reached, has no workers, or is lost."""

    batch_seconds = 1.0

    def __init__(self, address: str) -> None:
        if not address.strip():  # an unset variable in a script; Dask would pick an address of its own
            raise OfrendaError.at("--scheduler", tr("The address is empty."))
        try:
            import distributed
        except ImportError:
            message = tr("Playing on a cluster needs Dask. Install it with: pip install 'ofrenda[dask]'")
            raise OfrendaError.at(address, message) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks of what it then raises
        self._dask: Any = distributed
        self._address = address
        self._out: dict[Any, Batch] = {}
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise self._error(tr("No Dask scheduler answers there: {cause}", cause=excerpt(error, 200))) from None
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            self.close()
            raise self._error(tr("The cluster has no workers.")) from None
        self._count_threads()

    @property
    def has_room(self) -> bool:
        return len(self._out) < QUEUED * self.size

    def give(self, batch: Batch) -> None:
        self._require_scheduler()
        self._out[self._client.submit(play, batch, pure=False)] = batch

    def collect(self, timeout: float) -> list[tuple[Batch, Played]]:
        with suppress(TimeoutError, CancelledError), self._client.as_current():
            self._dask.wait(list(self._out), timeout, return_when="FIRST_COMPLETED")
        self._require_scheduler()
        self._count_threads()
        return [(self._out.pop(future), _outcome(future)) for future in list(self._out) if future.done()]

    def close(self) -> None:
        self._client.close()

    def _count_threads(self) -> None:
        """A cluster may grow while it works."""
        with suppress(OSError):
            self.size = max(1, sum(self._client.nthreads().values()))

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._error(tr("The connection to the scheduler was lost."))

    def _error(self, message: str) -> OfrendaError:
        return OfrendaError.at(self._address, message)


def _outcome(future: Any) -> Played:
    try:
        played: Played = future.result()
    except Exception as error:
        return crashed(error)
    return played
