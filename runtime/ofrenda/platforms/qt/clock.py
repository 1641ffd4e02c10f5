"""The desktop's frames."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from ofrenda.player.timestep import LONGEST_FRAME, FixedTimestep
from ofrenda.rules.level import TICKS_PER_SECOND


class FrameClock(QObject):
    """A timer that fires once a frame."""

    frame = Signal(float)
    """The seconds since the last frame."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timestep = FixedTimestep()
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
        return self._timestep.ticks_in(seconds)

    def _fire(self) -> None:
        seconds = self._elapsed.nsecsElapsed() / 1e9
        self._elapsed.start()
        self.frame.emit(min(seconds, LONGEST_FRAME))
