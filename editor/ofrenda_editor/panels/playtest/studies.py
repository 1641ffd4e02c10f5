"""Studies that are played in the background, a few at a time."""

from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from ofrenda_editor.analysis.playtest.study import Study, StudyRun
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.panels.playtest.service import PlaytestService


class StudyQueue(QObject):
    """Plays studies through the service, ahead of its other work."""

    progressed = Signal(str, object)
    """A study's name and its `StudyRun`, which has played more games or is done."""
    finished = Signal()

    def __init__(self, service: PlaytestService, parent: QObject) -> None:
        super().__init__(parent)
        self._service = service
        self._pending: deque[tuple[str, Study[Any]]] = deque()
        self._active: dict[str, StudyRun[Any]] = {}
        self._task = BackgroundTask(self)

    @property
    def is_busy(self) -> bool:
        return bool(self._pending or self._active)

    def start(self, studies: Mapping[str, Study[Any]]) -> None:
        self.cancel()
        self._pending.extend(studies.items())
        self._task.start(self._run())

    def cancel(self) -> None:
        self._task.stop()
        self._pending.clear()
        for name in list(self._active):
            self._drop(name)

    def _drop(self, name: str) -> None:
        for test in self._active.pop(name).tests:
            self._service.cancel(test)

    def _run(self) -> TaskSteps[None]:
        shown: dict[str, int] = {}
        while self.is_busy:
            if self._pending and len(self._active) <= self._service.executor.size:
                name, study = self._pending.popleft()
                self._active[name] = StudyRun(study, partial(self._service.start, urgent=True))
            for name, run in list(self._active.items()):
                if name not in self._active:  # whoever heard of the last one has cancelled
                    return
                run.advance()
                if run.is_done:
                    self._drop(name)
                if run.is_done or shown.get(name) != run.games:
                    shown[name] = run.games
                    self.progressed.emit(name, run)
            yield Pause.TO_POLL
        self.finished.emit()
