"""Starting the editor."""

import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from ofrenda.cli.common import report_fault
from ofrenda.i18n import LANGUAGE_VARIABLE, choose_language, tr
from ofrenda.view.application import application
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.window import MainWindow
from ofrenda_editor.widgets.dialogs import tell
from ofrenda_editor.widgets.theme import apply_theme


def run_editor(path: Path | None) -> int:
    preferences = Preferences()
    if not os.environ.get(LANGUAGE_VARIABLE):
        choose_language(preferences.language)
    app = application()
    apply_theme(app)
    window = MainWindow(preferences)
    sys.excepthook = _FaultReporter(window)
    window.show()
    window.docks.raise_floating()
    QTimer.singleShot(0, window, partial(window.projects.open, path) if path else window.projects.welcome)
    return app.exec()


class _FaultReporter:
    """Keeps the editor up after an exception, so that work can be saved. Each fault is told once."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._told: set[str] = set()

    def __call__(self, kind: object, error: BaseException, trace: object) -> None:
        if repr(error) not in self._told:
            self._told.add(repr(error))
            report_fault(error)
            text = tr("{cause}\n\nYour scenes are still open. Save them, and start Ofrenda again.", cause=repr(error))
            QTimer.singleShot(0, self._window, partial(tell, self._window, tr("Something went wrong"), text))
