"""Long work on a thread of its own, which the window can watch and cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer, Signal

from ofrenda.diagnostics import OfrendaError
from ofrenda_editor.exchange.progress import Cancelled, Progress

_POLL_MS = 30


class _Worker(threading.Thread):
    """It touches nothing of Qt's. Python waits for it on leaving, so a cancelled export clears up after itself."""

    def __init__(self, work: Callable[[Progress], object]) -> None:
        super().__init__()
        self._work = work
        self.outcome: Future[object] = Future()
        self.place = ("", 0.0)
        self.unwanted = threading.Event()

    def run(self) -> None:
        try:
            self.outcome.set_result(self._work(self._note))
        except Exception as error:
            self.outcome.set_exception(error)

    def _note(self, doing: str, share: float) -> None:
        if self.unwanted.is_set() or not threading.main_thread().is_alive():
            raise Cancelled
        self.place = (doing, share)


class Job(QObject):
    advanced = Signal(str, float)
    ended = Signal(object)
    """What the work returned; or the `OfrendaError` or `Cancelled` that stopped it."""

    def __init__(self, parent: QObject, work: Callable[[Progress], object]) -> None:
        super().__init__(parent)
        self._worker = _Worker(work)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look)
        self._poll.start()
        self._worker.start()

    def cancel(self) -> None:
        self._worker.unwanted.set()

    def abandon(self) -> None:
        """Cancel it, and hear no more of it."""
        self.cancel()
        self._poll.stop()
        self.deleteLater()

    def _look(self) -> None:
        outcome = self._worker.outcome
        if not outcome.done():
            self.advanced.emit(*self._worker.place)
            return
        self.abandon()
        error = outcome.exception()
        if error and not isinstance(error, OfrendaError | Cancelled):
            self.ended.emit(Cancelled())
            raise error
        self.ended.emit(error or outcome.result())
