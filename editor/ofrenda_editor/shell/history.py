"""Undo and redo, for the scene in front and for the project's settings."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack

from ofrenda.i18n import tr
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import caption


class History(QObject):
    """The keys act on whichever of the two was changed last, and on the scene once the settings have no more."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._page: ScenePage | None = None
        self._settings_last = False
        self.undo = make_action("edit.undo", self, self._undo)
        self.redo = make_action("edit.redo", self, self._redo)
        tabs.workspace_changed.connect(self._follow_workspace)
        tabs.page_changed.connect(self._follow_page)
        self._show()

    def _follow_workspace(self, workspace: Workspace) -> None:
        workspace.history.indexChanged.connect(self._settings_changed)
        self._scene_changed()

    def _follow_page(self, page: ScenePage | None) -> None:
        if self._page:
            self._page.document.history.indexChanged.disconnect(self._scene_changed)
        self._page = page
        if page:
            page.document.history.indexChanged.connect(self._scene_changed)
        self._scene_changed()

    def _settings_changed(self) -> None:
        self._settings_last = True
        self._show()

    def _scene_changed(self) -> None:
        self._settings_last = False
        self._show()

    def _stacks(self) -> list[QUndoStack]:
        settings = [self._tabs.workspace.history] if self._tabs.workspace and self._settings_last else []
        return settings + ([self._page.document.history] if self._page else [])

    def _to_undo(self) -> QUndoStack | None:
        return next((stack for stack in self._stacks() if stack.canUndo()), None)

    def _to_redo(self) -> QUndoStack | None:
        return next((stack for stack in self._stacks() if stack.canRedo()), None)

    def _undo(self) -> None:
        # In the middle of a stroke, undo takes back that stroke and no more.
        if not (self._page and self._page.interrupt()) and (stack := self._to_undo()):
            stack.undo()

    def _redo(self) -> None:
        if not (self._page and self._page.interrupt()) and (stack := self._to_redo()):
            stack.redo()

    def _show(self) -> None:
        undo, redo = self._to_undo(), self._to_redo()
        self.undo.setEnabled(undo is not None)
        self.redo.setEnabled(redo is not None)
        self.undo.setText(caption(tr("Undo: {edit}", edit=undo.undoText())) if undo else tr("Undo"))
        self.redo.setText(caption(tr("Redo: {edit}", edit=redo.redoText())) if redo else tr("Redo"))
