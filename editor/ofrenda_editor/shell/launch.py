"""Starting the editor."""

import os
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from ofrenda import garbage_collector
from ofrenda.i18n import LANGUAGE_VARIABLE, choose_language, language
from ofrenda.platforms.qt.application import application
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.window import MainWindow
from ofrenda_editor.widgets.theme import apply_theme

_SWITCH_INTERVAL_SECONDS = 0.0003
"""How long the window waits for Python's lock, which it takes anew many times in one repaint, while a thread works."""


def tune_interpreter() -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    garbage_collector.collect_less_often()


def run_editor(path: Path | None) -> int:
    tune_interpreter()
    preferences = Preferences()
    if not os.environ.get(LANGUAGE_VARIABLE):
        choose_language(preferences.language)
    choose_language(language())  # settled once, rather than looked up for each text
    app = application()
    apply_theme(app)
    window = MainWindow(preferences)
    sys.excepthook = window.crash_handler.handle_exception
    window.show()
    window.docks.raise_floating()
    QTimer.singleShot(0, window, partial(_open_scene_first, window, path) if path else window.projects.welcome)
    return app.exec()


def _open_scene_first(window: MainWindow, path: Path) -> None:
    """The scene is drawn before the docks are filled."""
    with window.docks.waiting():
        window.open(path)
        flags = QEventLoop.ProcessEventsFlag
        application().processEvents(flags.ExcludeUserInputEvents | flags.X11ExcludeTimers)
