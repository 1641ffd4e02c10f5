"""Finding problems between the designer's events."""

import time
from collections.abc import Callable, Hashable, Iterator

from PySide6.QtCore import QObject, Signal

from ofrenda.diagnostics import Diagnostic
from ofrenda.faults import reporting_faults
from ofrenda_editor.analysis.dependencies import DependencyCache
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps

_SLICE_SECONDS = 0.004


class CheckQueue(QObject):
    """A queue that runs checks one slice at a time, so that many tabs hold the window up no longer than one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: list[Checker] = []
        self._task = BackgroundTask(self)

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    def add(self, checker: "Checker") -> None:
        self.discard(checker)
        self._waiting.append(checker)
        if not self._task.is_busy:
            self._task.start(self._take_turns())

    def discard(self, checker: "Checker") -> None:
        if checker in self._waiting:
            self._waiting.remove(checker)

    def _take_turns(self) -> TaskSteps[None]:
        while self._waiting:
            checker = self._waiting.pop(0)
            with reporting_faults():  # the other scenes are still checked
                if not checker.run_until(time.perf_counter() + _SLICE_SECONDS):
                    self._waiting.append(checker)
            yield Pause.FOR_EVENTS


class Checker(QObject):
    """Finds one open scene's problems, and notes what in the project they depend on."""

    changed = Signal()

    def __init__(
        self,
        steps: Callable[[], Iterator[list[Diagnostic]]],
        cache: DependencyCache,
        queue: CheckQueue,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.problems: list[Diagnostic] = []
        self.inputs: set[Hashable] = set()
        """The keys in `cache` that the latest check has used so far."""
        self._begin = steps
        self._cache = cache
        self._queue = queue
        self._steps: Iterator[list[Diagnostic]] = iter(())
        self._found: list[Diagnostic] = []

    def check_now(self) -> None:
        self._reset()
        self.run_until(float("inf"))

    def start(self) -> None:
        self._reset()
        self._queue.add(self)

    def stop(self) -> None:
        self._queue.discard(self)

    def run_until(self, deadline: float) -> bool:
        """Returns whether the check is finished."""
        with self._cache.recording(self.inputs):
            for problems in self._steps:
                self._found += problems
                if time.perf_counter() > deadline:
                    return False
        if self._found != self.problems:
            self.problems = self._found
            self.changed.emit()
        return True

    def _reset(self) -> None:
        self.stop()
        self._steps, self._found, self.inputs = self._begin(), [], set()
