"""The editor's hold on a game that it has started: JSON lines over standard input and output."""

import json
import os
import threading
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from ofrenda.platforms.qt.window import PlayerWindow
from ofrenda.rules.actions import SetVariable

_REPORT_MS = 250
_STDIN, _STDOUT = 0, 1


class Remote(QObject):
    """Takes `{"command": "pause"}`, `"resume"`, `"step"` and `"quit"`, and reports whenever there is news.

    `"set keys 3"` sets a variable. It is an input like any other, so the game's replay holds it.
    """

    heard = Signal(bytes)

    def __init__(self, window: PlayerWindow) -> None:
        super().__init__(window)
        self._window = window
        self._paused = False
        self._last: object = None
        self.heard.connect(self._obey)
        self._timer = QTimer(self, interval=_REPORT_MS)
        self._timer.timeout.connect(self._report)
        self._timer.start()
        # A thread, because Windows cannot watch a pipe from an event loop.
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        pending = b""
        with suppress(OSError, RuntimeError):  # the window may go first
            while data := os.read(_STDIN, 4096):
                *lines, pending = (pending + data).split(b"\n")
                for line in lines:
                    self.heard.emit(line)

    def _obey(self, line: bytes) -> None:
        try:
            command = json.loads(line)["command"]
        except (ValueError, LookupError, TypeError):
            return
        if command == "quit":
            self._window.close()
            return
        if command in ("pause", "resume", "step"):
            self._paused = command != "resume"
        game = self._window.player.game
        if command == "step" and game and game.is_running:
            game.step()
        elif str(command).startswith(f"{SetVariable.verb} ") and game and SetVariable in game.run.node.actions:
            with suppress(ValueError):
                game.presenter.inputs.append(SetVariable.parse(command.partition(" ")[2]))
                if self._paused and game.is_running:
                    game.step()
        self._report()

    def _report(self) -> None:
        game = self._window.player.game
        if game:
            game.is_frozen = self._paused
        moment = (id(game), game and game.recorder.ticks, self._paused)
        if moment == self._last:
            return
        self._last = moment
        report = {"tick": 0, "scene": "", "paused": self._paused, "state": {}}
        if game:
            report |= {"tick": game.recorder.ticks, "scene": game.run.scene, "state": game.level.full_state()}
        try:
            with open(_STDOUT, "w", closefd=False) as reports:
                print(json.dumps(report), file=reports)
        except OSError:  # the editor has gone, and the game plays on
            self._timer.stop()
