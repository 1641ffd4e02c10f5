"""Noticing that the project has been edited, so that a replay can be played again."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from ofrenda_editor.document.document import Document
from ofrenda_editor.panels.tabs import SceneTabs

_SETTLE_MS = 500


class EditWatcher(QObject):
    due = Signal()
    """The edits have paused, and `shown` can be seen: while it cannot, nothing is worked out for it."""

    def __init__(self, tabs: SceneTabs, shown: QWidget) -> None:
        super().__init__(shown)
        self.is_stale = False
        self._tabs = tabs
        self._shown = shown
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._settled)
        shown.installEventFilter(self)
        tabs.workspace_changed.connect(self._follow_workspace)
        self._follow_workspace()

    def _follow_workspace(self) -> None:
        if workspace := self._tabs.workspace:
            workspace.refreshed.connect(self._edited)
            workspace.closed.connect(self._edited)
            workspace.opened.connect(self._follow_document)
            for document in workspace.documents:
                self._follow_document(document)
        self._edited()

    def _follow_document(self, document: Document) -> None:
        document.history.indexChanged.connect(self._edited)

    def _edited(self) -> None:
        self.is_stale = True
        self._settle.start()

    def _settled(self) -> None:
        if self.is_stale and not self._shown.visibleRegion().isEmpty():
            self.due.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A dock that comes out from behind another is painted, but not shown.
        if event.type() == QEvent.Type.Paint and self.is_stale and not self._settle.isActive():
            self._settle.start()
        return False
