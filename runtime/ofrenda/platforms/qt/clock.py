"""Running a level's fixed ticks, whatever the frame rate."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from ofrenda.rules.level import TICKS_PER_SECOND

_LONGEST_FRAME = 0.1
"""After a longer stall, time carries on from where it was instead of racing to catch up."""


class FrameClock(QObject):
    frame = Signal(float)
    """The seconds since the last frame."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._owed = 0.0
        self._elapsed = QElapsedTimer()
        self._timer = QTimer(self, interval=1000 // TICKS_PER_SECOND, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._fire)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self) -> None:
        self._elapsed.start()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def ticks_in(self, seconds: float) -> int:
        """How many ticks a frame of that length brings. The remainder is carried to the next."""
        ticks, self._owed = divmod(self._owed + seconds * TICKS_PER_SECOND, 1)
        return int(ticks)

    def _fire(self) -> None:
        seconds = self._elapsed.nsecsElapsed() / 1e9
        self._elapsed.start()
        self.frame.emit(min(seconds, _LONGEST_FRAME))
