"""Reading the gamepads for a window."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from ofrenda.platforms.qt import sdl
from ofrenda.player.player import Player
from ofrenda.player.screen import PadState
from ofrenda.rules.level import TICKS_PER_SECOND

_SEARCH_MS = 500


class GamepadPoller(QObject):
    """Looks for a pad twice a second, and reads those that it has found on every frame."""

    def __init__(self, window: QWidget, player: Player) -> None:
        super().__init__(window)
        self._window, self._player = window, player
        self._pads: sdl.SdlGamepads | None = None
        self._timer = QTimer(self, interval=_SEARCH_MS)  # so SDL starts after the first frame has been shown
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    def poll(self) -> None:
        if (library := sdl.library()) is None:
            self._timer.stop()
            return
        self._pads = self._pads or sdl.SdlGamepads(library)
        states = self._pads.poll()
        self._timer.setInterval(1000 // TICKS_PER_SECOND if states else _SEARCH_MS)
        self._player.gamepads(states if self._window.isActiveWindow() else [PadState()] * len(states))
