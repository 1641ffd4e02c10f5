"""Running a game as a child process, so that nothing it does can touch the editor."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QProcess, Signal

from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.i18n import language
from ofrenda.scene.storage import write_atomically

# -P keeps the working folder off the import path: a project's files must never be run as code.
_PLAYER = [sys.executable, "-P", "-m", "ofrenda"]


class GameRunner(QObject):
    """Runs a game in a child process, and exchanges commands and reports with it."""

    running_changed = Signal()
    failed = Signal(str)
    """What the game said before it died."""
    reported = Signal(object)
    """Its tick, scene, state and whether it is paused."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.process: QProcess | None = None
        self._scratch: TemporaryDirectory[str] | None = None

    def play_bytes(self, game: bytes, options: list[str]) -> None:
        self.stop()
        self._scratch = TemporaryDirectory(prefix="ofrenda-", ignore_cleanup_errors=True)
        file = Path(self._scratch.name) / f"game{ARCHIVE_SUFFIX}"
        write_atomically(file, game)
        self._start(_PLAYER, [*options, str(file)])

    def play_file(self, file: Path | str) -> None:
        self.stop()
        self._start(_PLAYER, [str(file)])

    def play_standalone(self, executable: Path) -> None:
        self.stop()
        self._start([str(executable)], [])

    def command(self, word: str) -> None:
        if self.process:
            self.process.write(json.dumps({"command": word}).encode() + b"\n")

    def _read_reports(self) -> None:
        latest = b""
        while self.process and self.process.canReadLine():
            latest = bytes(self.process.readLine().data())
        with suppress(ValueError):  # a plug-in may print
            if isinstance(report := json.loads(latest), dict) and "state" in report:
                self.reported.emit(report)

    def stop(self) -> None:
        process = self.process
        self.process = None
        if process:
            process.blockSignals(True)
            process.write(b'{"command": "quit"}\n')  # so that it finishes its recording
            if not process.waitForFinished(1000):
                process.kill()
                process.waitForFinished()
            process.deleteLater()
        if self._scratch:
            self._scratch.cleanup()
            self._scratch = None
        self.running_changed.emit()

    def _start(self, player: list[str], options: list[str]) -> None:
        self.process = QProcess(self)
        self.process.finished.connect(self._finished)
        self.process.readyReadStandardOutput.connect(self._read_reports)
        self.process.errorOccurred.connect(self._not_started)
        self.process.start(player[0], [*player[1:], "--language", language(), "play", "--remote", *options])
        self.running_changed.emit()

    def _finished(self, status: int, how: QProcess.ExitStatus) -> None:
        assert self.process
        stderr = bytes(self.process.readAllStandardError().data()).decode(errors="replace").strip()
        crashed = how == QProcess.ExitStatus.CrashExit
        message = stderr[-1500:] or self.process.errorString()
        self.stop()
        if status or crashed:
            self.failed.emit(message)

    def _not_started(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._finished(1, QProcess.ExitStatus.CrashExit)
