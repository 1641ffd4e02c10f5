"""The History dock: every edit, and a click goes back or forth to it."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QUndoStack
from PySide6.QtWidgets import QUndoView, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label, panel


class _Steps(QUndoView):
    """A history's steps. Qt makes a jump one step at a time, and the project need follow only the last."""

    def __init__(self, history: QUndoStack, workspace: Workspace) -> None:
        super().__init__(history)
        self._workspace = workspace
        self.setEmptyLabel(tr("The beginning"))
        self.setIconSize(QSize(14, 14))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Behind another tab it has no real size, so its rows are measured and the current one is found only now."""
        super().resizeEvent(event)
        self.doItemsLayout()
        self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        with self._workspace.refreshing_once():
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        with self._workspace.refreshing_once():
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with self._workspace.refreshing_once():
            super().keyPressEvent(event)


def history_panel(tabs: SceneTabs, page: ScenePage) -> QWidget:
    assert tabs.workspace
    scene = _Steps(page.document.history, tabs.workspace)
    project = _Steps(tabs.workspace.history, tabs.workspace)
    scene.setCleanIcon(theme.icon("content-save-outline", theme.MUTED))
    project.setMaximumHeight(150)
    headings = (label(tr("This scene"), "muted"), label(tr("Files, tables and settings"), "muted"))
    return panel(headings[0], scene, headings[1], project, margin=4, spacing=4)
