"""Undo and redo, for the scene in front and for the project's files, tables and settings."""

import itertools

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoStack

from ofrenda.i18n import N_, tr
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.plain import caption


class UndoCommands(QObject):
    """Undo and Redo, over two stacks: the current scene's and the project's.

    Steps are taken in the order in which they were made. Project steps from before this tab came to the front are
    left alone, since other tabs may build on them; the History dock still has them. With no scene open, all of
    the project's steps can be undone.
    """

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._page: ScenePage | None = None
        self._indices: dict[QUndoStack, int] = {}
        self._changed_at: dict[tuple[QUndoStack, int], int] = {}
        """When each step was last done or undone."""
        self._clock = itertools.count(1)
        self.undo = make_action("edit.undo", self, self._undo)
        self.redo = make_action("edit.redo", self, self._redo)
        tabs.workspace_changed.connect(self._follow_workspace)
        tabs.page_changed.connect(self._follow_page)
        self._update_actions()

    def _follow_workspace(self, workspace: Workspace) -> None:
        workspace.history.indexChanged.connect(self._record_step)
        self._reset()

    def _follow_page(self, page: ScenePage | None) -> None:
        if self._page:
            self._page.document.history.indexChanged.disconnect(self._record_step)
        self._page = page
        if page:
            page.document.history.indexChanged.connect(self._record_step)
        self._reset()

    def _reset(self) -> None:
        owners = (self._page and self._page.document, self._tabs.workspace)
        self._indices = {owner.history: owner.history.index() for owner in owners if owner}
        self._changed_at = {}
        self._update_actions()

    def _record_step(self, index: int) -> None:
        if isinstance(stack := self.sender(), QUndoStack) and stack in self._indices:
            low, high = sorted((self._indices[stack], index))
            self._indices[stack] = index
            for step in range(low, high) or [index - 1]:  # an edit may merge into the step before it
                self._changed_at[stack, step] = next(self._clock)
            self._update_actions()

    def _latest(self, offset: int) -> QUndoStack | None:
        """The stack whose step at `offset` from its index was turned last."""
        own = self._page.document if self._page else self._tabs.workspace
        steps = [(stack, stack.index() + offset) for stack in self._indices]
        steps = [
            (s, n)
            for s, n in steps
            if 0 <= n < s.count() and ((own and s is own.history) or (s, n) in self._changed_at)
        ]
        return max(steps, key=lambda step: self._changed_at.get(step, 0))[0] if steps else None

    def _to_undo(self) -> QUndoStack | None:
        return self._latest(-1)

    def _to_redo(self) -> QUndoStack | None:
        return self._latest(0)

    def _undo(self) -> None:
        # In the middle of a stroke, undo takes back that stroke and no more.
        if not (self._page and self._page.interrupt()) and (stack := self._to_undo()):
            stack.undo()

    def _redo(self) -> None:
        if not (self._page and self._page.interrupt()) and (stack := self._to_redo()):
            stack.redo()

    def _update_actions(self) -> None:
        undo = self._to_undo()
        redo = self._to_redo()
        enable_if(self.undo, Need(undo is not None, N_("There is nothing to undo.")))
        enable_if(self.redo, Need(redo is not None, N_("There is nothing to redo.")))
        self.undo.setText(caption(tr("Undo: {edit}", edit=undo.undoText())) if undo else tr("Undo"))
        self.redo.setText(caption(tr("Redo: {edit}", edit=redo.redoText())) if redo else tr("Redo"))
