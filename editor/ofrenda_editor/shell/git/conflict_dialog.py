"""The window in which a merge's conflicts are resolved, a file at a time."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.shell.git.conflict_page import ConflictPage
from ofrenda_editor.versions.resolution import Resolution
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.dialogs import ask, may_overwrite, tell_error
from ofrenda_editor.widgets.plain import ElidedComboBox, label, labelled_button

_SIZE = QSize(1500, 860)


class ConflictDialog(QDialog):
    """The dialog that resolves conflicts, with a page for each file.

    Nothing is written until a file is saved. It is accepted once the last one has been.
    """

    def __init__(self, parent: QWidget, workspace: Workspace, paths: list[str]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Resolve Conflicts"))
        self.resize(_SIZE.boundedTo(parent.window().size()))
        self._workspace = workspace
        self._pages: dict[str, ConflictPage] = {}
        self.files = ElidedComboBox()
        self.files.addItems(paths)
        self._stack = QStackedWidget()
        self._progress = label(style="muted")
        self.undo = make_action("edit.undo", self, lambda: self.page.picking.history.undo())
        self.redo = make_action("edit.redo", self, lambda: self.page.picking.history.redo())
        self.addActions([self.undo, self.redo])
        self.save = QPushButton(tr("Save and Mark Resolved"), default=True)
        self.save.clicked.connect(self._save)
        close = QPushButton(tr("Close"), autoDefault=False)
        close.clicked.connect(self.reject)
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(label(tr("File")))
        top.addWidget(self.files, stretch=1)
        top.addWidget(labelled_button(self.undo))
        top.addWidget(labelled_button(self.redo))
        bottom.addWidget(self._progress, stretch=1)
        bottom.addWidget(close)
        bottom.addWidget(self.save)
        column.addLayout(top)
        column.addWidget(self._stack, stretch=1)
        column.addLayout(bottom)
        self.files.currentIndexChanged.connect(self._show_file)
        self._show_file()

    @property
    def page(self) -> ConflictPage:
        return self._pages[self.files.currentText()]

    def reject(self) -> None:
        if any(page.picking.history.canUndo() for page in self._pages.values()):
            text = tr("Your picks are not saved. The files will keep their conflicts.")
            if ask(self, tr("Close without saving?"), text, [tr("Close"), tr("Cancel")], default=1) != 0:
                return
        super().reject()

    def _show_file(self) -> None:
        if not (path := self.files.currentText()):
            self.accept()
            return
        if path not in self._pages:
            resolution = Resolution(self._workspace.folder, self._workspace.project.lone_scene, path)
            self._pages[path] = page = ConflictPage(resolution)
            page.changed.connect(self._show_state)
            page.picking.history.indexChanged.connect(self._show_state)
            self._stack.addWidget(page)
        self._stack.setCurrentWidget(self.page)
        self.page.list.setFocus()
        self._show_state()

    def _show_state(self) -> None:
        if not (page := self._pages.get(self.files.currentText())):
            return
        self.undo.setEnabled(page.picking.history.canUndo())
        self.redo.setEnabled(page.picking.history.canRedo())
        self.save.setEnabled(page.resolution.is_complete and page.is_readable)
        left = sum(bool(page.resolution.undecided(conflict)) for conflict in page.conflicts)
        to_do = trn("{n} conflict is left in this file.", "{n} conflicts are left in this file.", left)
        self._progress.setText(to_do if left else tr("Everything is decided in this file."))

    def _save(self) -> None:
        page = self.page
        path = page.resolution.path
        text = tr("{file} has been edited since the merge. Saving replaces those edits.", file=path)
        if page.resolution.replaces_other_work and not may_overwrite(self, text):
            return
        try:
            page.resolution.save()
        except OfrendaError as error:
            tell_error(self, tr("The conflict is not resolved"), error)
            return
        self._workspace.refresh()
        self._stack.removeWidget(self._pages.pop(path))
        page.deleteLater()
        self.files.removeItem(self.files.currentIndex())
