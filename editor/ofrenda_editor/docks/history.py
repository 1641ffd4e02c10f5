"""The History dock: every edit, and a click goes back or forth to it."""

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QUndoView, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.docks.tabs import SceneTabs
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label, panel


def _steps(history: QUndoStack) -> QUndoView:
    view = QUndoView(history)
    view.setEmptyLabel(tr("The beginning"))
    return view


def history_panel(tabs: SceneTabs, page: ScenePage) -> QWidget:
    assert tabs.workspace
    scene, project = _steps(page.document.history), _steps(tabs.workspace.history)
    scene.setCleanIcon(theme.icon("content-save-outline", theme.MUTED))
    project.setMaximumHeight(150)
    headings = (label(tr("This scene"), "muted"), label(tr("Files, tables and settings"), "muted"))
    return panel(headings[0], scene, headings[1], project, margin=4, spacing=4)
