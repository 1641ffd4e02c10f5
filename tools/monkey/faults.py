"""Collects all that goes wrong, also where Qt or a thread would only print it."""

import sys
import threading
import traceback
import warnings
from collections import Counter, deque

from PySide6.QtCore import QtMsgType, qInstallMessageHandler

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import open_path

_HARMLESS = ("This plugin does not support",)


class FaultLog:
    """Prints each fault the first time that it happens, with the steps that led to it."""

    def __init__(self):
        self.counts = Counter()
        self.recent_steps = deque(maxlen=12)
        self._saved = {}

    def install(self):
        sys.excepthook = lambda kind, error, trace: self.add_exception(error)
        sys.unraisablehook = threading.excepthook = lambda details: self.add_exception(details.exc_value)
        warnings.simplefilter("error")
        qInstallMessageHandler(self._add_qt_message)

    def add(self, key, report):
        self.counts[key] += 1
        if self.counts[key] == 1:
            print("\nFAULT after", *self.recent_steps, sep="\n    ")
            print(report, flush=True)

    def add_exception(self, error):
        places = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
        self.add(" ".join([type(error).__name__, *places[-1:]]), "".join(traceback.format_exception(error)))

    def _add_qt_message(self, kind, context, message):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not message.startswith(_HARMLESS):
            self.add(f"Qt: {message[:50]}", "".join([*traceback.format_stack(limit=7)[:-1], message]))

    def trust_scenes(self, folder):
        """Those that are there now were not written by the editor."""
        self._saved = _scene_times(folder)

    def check_saved_scenes(self, folder):
        before, self._saved = self._saved, _scene_times(folder)
        for file, _ in self._saved.items() - before.items():
            try:
                project, path = open_path(file)
                project.load_scene(path)
            except OfrendaError as error:
                self.add(f"A saved scene does not load: {error.problems[0].message}", f"{file}: {error.problems}")

    def check_unsaved_scene(self, document):
        try:
            document.read(document.to_bytes(), document.path)
        except OfrendaError as error:
            self.add(f"A scene would not load if saved: {error.problems[0].message}", str(error.problems))


def _scene_times(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*.scene.toml") if file.is_file()}
