"""The same work on each of many items, in worker processes or in this one, with few results in memory at once."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from itertools import islice
from typing import TypeVar

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.faults import describe_fault
from ofrenda.i18n import tr
from ofrenda.process_pool import ProcessPool, WorkerDiedError
from ofrenda.replay.steps import Steps, run_to_end

Item = TypeVar("Item")
Result = TypeVar("Result")
ItemProgress = Callable[[str, int, int], object]
"""Is told the activity, how many items are done, and how many there are."""

_QUEUED_PER_WORKER = 8
_WAIT_SECONDS = 0.005
"""The longest that a step waits, since a window may be running it."""


class Workers:
    """A pool of `count` processes, which `close` ends. With none, the work is done here, a step at a time."""

    def __init__(self, count: int = 0, on_progress: ItemProgress = lambda activity, done, total: None) -> None:
        self._count = count
        self._on_progress = on_progress
        self._pool = ProcessPool(count) if count else None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()

    def each(
        self,
        activity: str,
        work: Callable[[Item], Steps[Result]],
        items: Sequence[Item],
        take: Callable[[Item, Result | Diagnostic], object],
    ) -> Iterator[None]:
        """`take` gets the results in the order of `items`; for work that fails, it gets the reason."""
        unsent = iter(items)
        futures: deque[Future[Result | Diagnostic]] = deque()
        for done, item in enumerate(items):
            self._on_progress(activity, done, len(items))
            if self._pool:
                room = _QUEUED_PER_WORKER * self._count - len(futures)
                futures += (self._pool.submit(_in_worker, work, each) for each in islice(unsent, room))
                take(item, (yield from _awaited(futures.popleft(), item)))
            else:
                take(item, (yield from _guarded(work, item)))
            yield


def _guarded(work: Callable[[Item], Steps[Result]], item: Item) -> Steps[Result | Diagnostic]:
    try:
        return (yield from work(item))
    except OfrendaError as error:
        return error.problems[0]
    except Exception as error:  # players send the replays of crashes too
        return Diagnostic.in_file(str(item), tr("The game crashes: {cause}", cause=describe_fault(error)))


def _in_worker(work: Callable[[Item], Steps[Result]], item: Item) -> Result | Diagnostic:
    return run_to_end(_guarded(work, item))


def _awaited(future: Future[Result | Diagnostic], item: object) -> Steps[Result | Diagnostic]:
    while not wait([future], _WAIT_SECONDS).done:
        yield
    try:
        return future.result()
    except WorkerDiedError:
        return Diagnostic.in_file(str(item), tr("The processes that play this replay keep dying."))
