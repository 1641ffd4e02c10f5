"""Finding an open scene's problems between the designer's events."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from ofrenda.problems import Problem

_SLICE_SECONDS = 0.004


class Checker(QObject):
    changed = Signal()

    def __init__(self, steps: Callable[[], Iterator[list[Problem]]], parent: QObject) -> None:
        super().__init__(parent)
        self.problems: list[Problem] = []
        self._begin = steps
        self._steps: Iterator[list[Problem]] = iter(())
        self._found: list[Problem] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)

    def check_now(self) -> None:
        self._finish([problem for problems in self._begin() for problem in problems])

    def start(self) -> None:
        self._steps, self._found = self._begin(), []
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _go_on(self) -> None:
        until = time.perf_counter() + _SLICE_SECONDS
        for problems in self._steps:
            self._found += problems
            if time.perf_counter() > until:
                return
        self._finish(self._found)

    def _finish(self, problems: list[Problem]) -> None:
        self.stop()
        if problems != self.problems:
            self.problems = problems
            self.changed.emit()
