"""Answers the editor's dialogs and menus at random."""

import fnmatch
import re

from PySide6.QtCore import QThread, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QApplication,
    QColorDialog,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMainWindow,
    QMenu,
    QMessageBox,
    QPushButton,
)
from shiboken6 import isValid

from ofrenda_editor.widgets.form import Chooser
from tools.monkey.widgets import controls_in, use_at_random

_MAX_ANSWERS = 6
"""After so many in one step, dialogs are cancelled."""


def _is_open(widget):
    return isValid(widget) and widget.isVisible()


class DialogAnswerer:
    """Answers whatever dialog or menu is open, at random."""

    def __init__(self, rng, sandbox, note):
        self._rng, self._sandbox, self._note = rng, sandbox, note
        self._answering = []
        self._watch()

    def _watch(self):
        """For the dialogs that do not return until they are answered. One answer may bring up another."""
        QTimer.singleShot(2, self._watch)
        if QThread.currentThread().loopLevel() > 1 + len(self._answering):
            window = QApplication.activePopupWidget() or QApplication.activeModalWidget()
            if window and window not in self._answering:
                self._answering.append(window)
                try:
                    self._answer(window)
                finally:
                    self._answering.pop()
                    if _is_open(window):
                        window.close()

    def answer_all(self):
        """Until only the main window is left."""
        answers = 0
        while window := self._front_window():
            answers += 1
            if answers <= _MAX_ANSWERS:
                self._answer(window)
            else:
                window.close()
            QApplication.processEvents()

    def _front_window(self):
        others = (w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog | QMainWindow) and w.parent())
        return (
            QApplication.activePopupWidget() or QApplication.activeModalWidget() or next(filter(_is_open, others), None)
        )

    def _answer(self, window):
        if isinstance(window, QMessageBox):
            button = self._rng.choice(window.buttons())
            self._note(f"  {window.text()!r} {window.informativeText()[:80]!r}: {button.text()}")
            button.click()
        elif isinstance(window, QFileDialog):
            self._choose_file(window)
        elif isinstance(window, QColorDialog):
            window.setCurrentColor(QColor(self._rng.getrandbits(24)))
            window.done(self._rng.randrange(2))
        elif isinstance(window, QMenu):
            self._choose_entry(window)
        else:
            self._fill_in(window)

    def _choose_entry(self, menu):
        actions = [action for action in menu.actions() if action.isEnabled() and not action.isSeparator()]
        menu.close()
        if actions:
            action = self._rng.choice(actions)
            self._note(f"  menu: {action.text()}")
            if action.menu():
                self._choose_entry(action.menu())
            else:
                action.trigger()

    def _choose_file(self, dialog):
        """Only by a name within the sandbox: the dialog's own lists lead anywhere."""
        patterns = " ".join(re.findall(r"\((.*?)\)", dialog.selectedNameFilter())).split() or ["*"]
        files = [file for file in self._sandbox.files() if any(fnmatch.fnmatch(file.name, p) for p in patterns)]
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            files = [self._sandbox.work_folder]
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave and self._rng.random() < 0.8:
            files = [self._sandbox.project / f"copy_{self._rng.randrange(5)}", self._sandbox.work_folder / "copy"]
        if files and self._rng.random() < 0.85:
            file = self._rng.choice(files)
            self._note(f"  {dialog.windowTitle()!r}: {file.relative_to(self._sandbox.work_folder)}")
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(file))
            dialog.accept()
        if _is_open(dialog):
            dialog.reject()

    def _fill_in(self, dialog):
        rng, title = self._rng, dialog.windowTitle()
        for chooser in dialog.findChildren(Chooser):
            chooser.setCurrentRow(rng.randrange(max(chooser.count(), 1)))
            self._note(f"  {title!r}: {chooser.currentItem() and chooser.currentItem().text()[:40]!r}")
        for _ in range(rng.choice((0, 0, 1, 1, 2, 4))):
            if self._front_window() is dialog and (controls := controls_in(dialog)):
                control = rng.choice(controls)
                self._note(f"  {title!r}: {type(control).__name__}")
                self._note(f"    {use_at_random(rng, control)}")
                QApplication.processEvents()
        if self._front_window() is dialog:
            confirm = [button for button in dialog.findChildren(QPushButton) if button.isDefault()]
            self._note(f"  {title!r}: done")
            if confirm and rng.random() < 0.85:
                confirm[0].click()
            else:
                dialog.close()
