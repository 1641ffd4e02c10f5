"""A stage of an export, which the dialog can watch and cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Signal

from ofrenda.diagnostics import OfrendaError
from ofrenda_editor.background import BackgroundTask, run_in_thread, wait_for
from ofrenda_editor.progress import Cancelled, Progress


class _SharedProgress:
    """All that the export's thread and the window share."""

    def __init__(self) -> None:
        self.latest = ("", 0.0)
        self.is_cancelled = False

    def report(self, activity: str, fraction: float) -> None:
        if self.is_cancelled or not threading.main_thread().is_alive():
            raise Cancelled
        self.latest = (activity, fraction)


class ExportJob(QObject):
    """Checks or writes a game on a thread, and reports its progress."""

    advanced = Signal(str, float)
    ended = Signal(object)
    """What the work returned; or the `OfrendaError` or `Cancelled` that stopped it."""

    def __init__(self, parent: QObject, work: Callable[[Progress], object]) -> None:
        super().__init__(parent)
        self._progress = _SharedProgress()
        self._future: Future[object] = run_in_thread(partial(work, self._progress.report))
        self._task = BackgroundTask(self)
        self._task.progressed.connect(self._report_progress)
        self._task.start(wait_for(self._future), lambda _: self._report_outcome())

    def cancel(self) -> None:
        self._progress.is_cancelled = True

    def abandon(self) -> None:
        """Cancels it, and emits nothing more."""
        self.cancel()
        self._task.stop()
        self.deleteLater()

    def _report_progress(self) -> None:
        self.advanced.emit(*self._progress.latest)

    def _report_outcome(self) -> None:
        self.abandon()
        error = self._future.exception()
        if error and not isinstance(error, OfrendaError | Cancelled):
            self.ended.emit(Cancelled())
            raise error
        self.ended.emit(error or self._future.result())
