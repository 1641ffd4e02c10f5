"""Starting the editor."""

import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from ofrenda.i18n import LANGUAGE_VARIABLE, choose_language
from ofrenda.view.application import application
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.window import MainWindow
from ofrenda_editor.widgets.theme import apply_theme


def run_editor(path: Path | None) -> int:
    preferences = Preferences()
    if not os.environ.get(LANGUAGE_VARIABLE):
        choose_language(preferences.language)
    app = application()
    apply_theme(app)
    window = MainWindow(preferences)
    sys.excepthook = window.safekeeping.report_fault
    window.show()
    window.docks.raise_floating()
    QTimer.singleShot(0, window, partial(window.projects.open, path) if path else window.projects.welcome)
    return app.exec()
