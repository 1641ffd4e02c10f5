"""Who plays the batches: this process, or worker processes."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from ofrenda.i18n import choose_language, language, tr
from ofrenda_editor.analysis.playtest.job import Batch, Played, play
from ofrenda_editor.analysis.playtest.results import Results
from ofrenda_editor.extensions import load_editor_plugins

QUEUED = 2
"""Batches that each worker holds, so that it has the next at hand when it finishes one."""

_DEATHS_ALLOWED = 3
_STALE_SECONDS = 1.0


class Crew(ABC):
    size = 1
    """How many batches it plays at once."""
    batch_seconds = 0.2
    """How long a batch should take."""

    @property
    @abstractmethod
    def has_room(self) -> bool: ...

    @abstractmethod
    def give(self, batch: Batch) -> None: ...

    @abstractmethod
    def collect(self, timeout: float) -> list[tuple[Batch, Played]]:
        """The batches that are finished. Waits up to `timeout` seconds for the first."""

    def abandon(self, batches: Collection[Batch]) -> None:
        """Nobody waits for these any more."""
        return

    def close(self) -> None:
        return


class Alone(Crew):
    def __init__(self) -> None:
        self._batches: list[Batch] = []

    @property
    def has_room(self) -> bool:
        return not self._batches

    def give(self, batch: Batch) -> None:
        self._batches.append(batch)

    def collect(self, timeout: float) -> list[tuple[Batch, Played]]:
        batches, self._batches = self._batches, []
        return [(batch, play(batch)) for batch in batches]


class _Worker:
    def __init__(self, context: Any, niceness: int) -> None:
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, niceness, language()), daemon=True)
        self.process.start()
        theirs.close()
        self.batches: deque[Batch] = deque()
        self.is_ready = False
        self.heard_at = time.monotonic()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.line.close()


class Workers(Crew):
    """Processes of our own. Unlike those of `concurrent.futures`, one can die or be ended while the rest play on."""

    def __init__(self, size: int, start_method: str = "spawn", *, in_background: bool = False) -> None:
        self.size = size
        if in_background:
            self.batch_seconds = 0.04  # stale batches hold up the next estimate
        self._context = multiprocessing.get_context(start_method)
        self._niceness = 2 if in_background else 0
        self._workers = [_Worker(self._context, self._niceness) for _ in range(size)]
        self._stale: set[Batch] = set()
        self._deaths: Counter[Batch] = Counter()

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers]

    @property
    def has_room(self) -> bool:
        return any(len(worker.batches) < QUEUED for worker in self._workers)

    def give(self, batch: Batch) -> None:
        worker = min(self._workers, key=lambda worker: (len(worker.batches), not worker.is_ready))
        if not worker.batches:
            worker.heard_at = time.monotonic()
        worker.batches.append(batch)
        if worker.is_ready:  # else the pipe could fill, and hold this process up until the worker has started
            _send(worker, batch)

    def abandon(self, batches: Collection[Batch]) -> None:
        self._stale.update(batches)

    def collect(self, timeout: float) -> list[tuple[Batch, Played]]:
        done: list[tuple[Batch, Played]] = []
        wait([worker.line for worker in self._workers], timeout)
        for worker in list(self._workers):
            try:
                done += self._hear(worker)
            except (EOFError, OSError):
                done += self._replace(worker)
                continue
            is_late = worker.is_ready and time.monotonic() - worker.heard_at > _STALE_SECONDS
            if is_late and worker.batches and worker.batches[0] in self._stale:
                done += self._replace(worker)
        for batch, _ in done:
            self._stale.discard(batch)
            self._deaths.pop(batch, None)
        return done

    def close(self) -> None:
        while self._workers:
            self._workers.pop().end()

    @staticmethod
    def _hear(worker: _Worker) -> Iterator[tuple[Batch, Played]]:
        while worker.line.poll():
            played = worker.line.recv()
            worker.heard_at = time.monotonic()
            if worker.is_ready:
                yield worker.batches.popleft(), played
            else:
                worker.is_ready = True
                for batch in worker.batches:
                    _send(worker, batch)

    def _replace(self, worker: _Worker) -> Iterator[tuple[Batch, Played]]:
        """Its batches are played again, unless they are stale or one keeps killing whoever plays it."""
        worker.end()
        self._workers[self._workers.index(worker)] = _Worker(self._context, self._niceness)
        if worker.batches:
            self._deaths[worker.batches[0]] += 1
        for batch in worker.batches:
            if batch in self._stale or self._deaths[batch] >= _DEATHS_ALLOWED:
                yield batch, Played(Results(), failure=tr("The processes that play this level keep dying."))
            else:
                self.give(batch)


def _send(worker: _Worker, batch: Batch) -> None:
    with suppress(OSError):  # it is dead, as `collect` will find
        worker.line.send(batch)


def _serve(line: Connection, niceness: int, spoken: str) -> None:
    choose_language(spoken)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends its workers
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    load_editor_plugins()
    gc.freeze()  # or each full collection would walk all the modules, and copy the pages that a fork shares
    with suppress(EOFError, OSError):
        line.send(None)
        while True:
            line.send(play(line.recv()))


def _die_with_parent() -> None:
    """Even if the parent is killed outright, and even in the middle of a batch."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
