"""Long work that leaves the window alive.

`BackgroundTask` drives all of it. Work that can pause is a generator, and runs in slices between the window's events.
Work that cannot goes to `run_in_thread` or a `ProcessPool`, and a generator waits for its future.
"""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ofrenda.diagnostics import OfrendaError

T = TypeVar("T")

_POLL_MS = 15


class Pause(Enum):
    """What a step may yield to end its slice. After a bare `yield`, the slice goes on while it has time left."""

    FOR_EVENTS = 0
    """Go on as soon as the window has handled its events."""
    TO_POLL = _POLL_MS
    """Look again shortly: the work is being done elsewhere."""


TaskSteps = Generator[Pause | None, None, T]


class _Run(NamedTuple):
    steps: TaskSteps[Any]
    on_done: Callable[[Any], object] | None
    on_error: Callable[[OfrendaError], object] | None


class BackgroundTask(QObject):
    """Runs a generator in slices on the window's thread. Starting another drops the one before."""

    progressed = Signal(int)
    """How many steps have been taken."""

    def __init__(self, parent: QObject, slice_seconds: float = 0.02) -> None:
        super().__init__(parent)
        self._slice_seconds = slice_seconds
        self._run: _Run | None = None
        self._run_in_slice: _Run | None = None
        self._steps_taken = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._run_slice)

    @property
    def is_busy(self) -> bool:
        return self._run is not None

    def start(
        self,
        steps: TaskSteps[T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[OfrendaError], object] | None = None,
    ) -> None:
        """`on_done` gets what `steps` returns. Any error that `on_error` does not take is raised in the event loop."""
        self._run = _Run(steps, on_done, on_error)
        self._steps_taken = 0
        self._timer.start(0)

    def stop(self) -> None:
        self._run = None
        self._timer.stop()

    def _run_slice(self) -> None:
        run = self._run
        if not run or run is self._run_in_slice:  # a step may open a dialog, whose event loop comes back here
            return
        self._run_in_slice = run
        try:
            pause = self._take_steps(run)
        except StopIteration as stop:
            if self._finish(run) and run.on_done:
                run.on_done(stop.value)
        except Exception as error:
            self._finish(run)
            if not (run.on_error and isinstance(error, OfrendaError)):
                raise
            run.on_error(error)
        else:
            if self._run is run:
                self._timer.setInterval(pause.value)
                self.progressed.emit(self._steps_taken)
        finally:
            self._run_in_slice = None

    def _take_steps(self, run: _Run) -> Pause:
        deadline = time.perf_counter() + self._slice_seconds
        while self._run is run and time.perf_counter() < deadline:
            if pause := next(run.steps):
                return pause
            self._steps_taken += 1
        return Pause.FOR_EVENTS

    def _finish(self, run: _Run) -> bool:
        """False if its own last step stopped it, or started another."""
        if self._run is not run:
            return False
        self.stop()
        return True


def wait_for(future: Future[Any]) -> TaskSteps[None]:
    while not future.done():
        yield Pause.TO_POLL


def run_in_thread(work: Callable[[], T]) -> Future[T]:
    """`work` must touch nothing of Qt's. Python waits for it before it exits, so it can clear up after itself."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run).start()
    return future
