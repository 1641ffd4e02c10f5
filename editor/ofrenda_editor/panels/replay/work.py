"""Long work in slices, so that the window stays alive."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.checking import Steps

T = TypeVar("T")

_SLICE_SECONDS = 0.02


class Work(QObject):
    """One job at a time: starting another drops the one before."""

    advanced = Signal(int)
    """How many steps have been taken."""
    failed = Signal(object)
    """An `OfrendaError`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[Steps[Any], Callable[[Any], object]] | None = None
        self._taken = 0
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._slice)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, steps: Steps[T], done: Callable[[T], object]) -> None:
        self._job, self._taken = (steps, done), 0
        self._timer.start()

    def stop(self) -> None:
        self._job = None
        self._timer.stop()

    def _slice(self) -> None:
        assert self._job
        (steps, done), end = self._job, time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < end:
                next(steps)
                self._taken += 1
        except StopIteration as stop:
            self.stop()
            done(stop.value)
        except OfrendaError as error:
            self.stop()
            self.failed.emit(error)
        except Exception:
            self.stop()
            raise
        else:
            self.advanced.emit(self._taken)
