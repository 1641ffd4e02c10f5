"""Keeping open scenes in step with files that another program changes."""

from PySide6.QtCore import QObject, QTimer

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.dialogs import ask, tell_error


class SceneReloader(QObject):
    """Reloads an open scene when its file changes, and asks first if it has unsaved edits."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self._tabs = tabs
        self._seen: dict[Document, bytes] = {}
        """The outside change that each scene was last asked about."""
        self._is_asking = False
        tabs.workspace_changed.connect(self._set_workspace)

    def ignore(self, document: Document, data: bytes) -> None:
        """Do not ask about the scene's file for as long as it holds `data`."""
        self._seen[document] = data

    def _set_workspace(self, workspace: Workspace) -> None:
        self._seen = {}
        workspace.refreshed.connect(self._follow_files)

    def _follow_files(self) -> None:
        """A scene with no unsaved edits follows its file at once."""
        for page in self._tabs.pages():
            document = page.document
            if not document.is_modified:
                self._seen.pop(document, None)
            if (data := document.changed_on_disk()) and data != self._seen.get(document):
                if document.is_modified:
                    QTimer.singleShot(0, self, self._ask_about_changes)
                else:
                    self._reload(document, data)

    def _ask_about_changes(self) -> None:
        if self._is_asking:
            return
        self._is_asking = True
        while changed := self._next_conflict():
            document, data = changed
            self.ignore(document, data)
            text = tr(
                "{file} has changed on disk, and has unsaved edits here. If you reload it, Undo brings yours back.",
                file=document.path,
            )
            if ask(self._tabs, tr("Reload the scene?"), text, [tr("Reload"), tr("Keep Mine")], default=1) == 0:
                self._reload(document, data, asked=True)
        self._is_asking = False

    def _next_conflict(self) -> tuple[Document, bytes] | None:
        changed = ((page.document, page.document.changed_on_disk()) for page in self._tabs.pages())
        return next(((d, data) for d, data in changed if data and d.is_modified and data != self._seen.get(d)), None)

    def _reload(self, document: Document, data: bytes, *, asked: bool = False) -> None:
        self._tabs.page_of(document).view.cancel_gesture()
        try:
            if document.can_show(document.read(data, document.path)):
                edits.replace_contents(document, data, tr("Reload"))
                document.on_disk = data
                document.history.setClean()
            else:
                self._tabs.reopen(document)
        except OfrendaError as error:  # half written, or broken: the last good scene stays
            if asked:
                tell_error(self._tabs, tr("The scene cannot be opened"), error, tr("Your edits are still here."))
