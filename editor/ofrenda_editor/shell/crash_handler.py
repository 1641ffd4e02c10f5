"""Keeping the editor up after an exception that nothing caught."""

import traceback
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from ofrenda import __version__
from ofrenda.cli.common import report_internal_error
from ofrenda.diagnostics import excerpt, printable
from ofrenda.faults import describe_fault
from ofrenda.i18n import tr
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.shell.autosave import Autosave
from ofrenda_editor.widgets.dialogs import ask


class CrashHandler(QObject):
    """Reports an uncaught exception, once, after writing the recovery files."""

    def __init__(self, tabs: SceneTabs, autosave: Autosave) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._autosave = autosave
        self._reported: set[str] = set()

    def handle_exception(self, kind: object, error: BaseException, trace: object) -> None:
        """For `sys.excepthook`."""
        if repr(error) in self._reported:
            return
        self._reported.add(repr(error))
        report_internal_error(error)
        self._autosave.flush()
        report = f"Ofrenda {__version__}\n{''.join(traceback.format_exception(error))}"
        QTimer.singleShot(0, self, partial(self._show_report, printable(excerpt(describe_fault(error), 300)), report))

    def _show_report(self, cause: str, report: str) -> None:
        text = tr("{cause}\n\nYour scenes are still open, and their unsaved edits are kept for recovery.", cause=cause)
        answers = [tr("Copy the Report"), tr("OK")]
        if ask(self._tabs, tr("Something went wrong"), text, answers, "alert-circle", default=1) == 0:
            QGuiApplication.clipboard().setText(report)
