"""Noticing that the project has been edited, so that a replay can be played again."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from ofrenda_editor.document.document import Document
from ofrenda_editor.panels.tabs import SceneTabs

_PAUSE_MS = 500


class EditWatcher(QObject):
    """Signals that a replay should be played again, once the edits to the project have paused."""

    reload_due = Signal()
    """The edits have paused, and `view` can be seen: while it cannot, nothing is worked out for it."""

    def __init__(self, tabs: SceneTabs, view: QWidget) -> None:
        super().__init__(view)
        self._is_stale = False
        self._tabs = tabs
        self._view = view
        self._pause_timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause_timer.timeout.connect(self._on_pause)
        view.installEventFilter(self)
        tabs.workspace_changed.connect(self._follow_workspace)
        self._follow_workspace()

    def forget(self) -> None:
        """The edits so far have been taken in."""
        self._is_stale = False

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
        self._is_stale = True
        self._pause_timer.start()

    def _on_pause(self) -> None:
        if self._is_stale and not self._view.visibleRegion().isEmpty():
            self.reload_due.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A dock that comes out from behind another is painted, but not shown.
        if event.type() == QEvent.Type.Paint and self._is_stale and not self._pause_timer.isActive():
            self._pause_timer.start()
        return False
