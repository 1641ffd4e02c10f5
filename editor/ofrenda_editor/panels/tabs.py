"""The middle of the window: a tab for each open scene of the open project."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import N_, tr
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.live_project import ProjectChange
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.editor_kind import editor_for
from ofrenda_editor.versions.markers import has_markers
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import Need
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.plain import caption, tooltip


class SceneTabs(QStackedWidget):
    """The tabs of the open scenes, and the workspace that they belong to."""

    workspace_changed = Signal(object)
    page_changed = Signal(object)
    page_closed = Signal(object)
    close_requested = Signal(object)
    modified_changed = Signal()
    conflict_found = Signal(str)
    """The path of a scene that cannot be opened until its merge is resolved."""
    menu_wanted = Signal(QPoint)
    live_state = Signal(str, object)
    """A title, and a `LiveState` for the Inspector to show in place of the selection; None gives that back."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.bar = QTabWidget(documentMode=True, tabsClosable=True, movable=True)
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.currentChanged.connect(self._current_changed)
        self.bar.tabCloseRequested.connect(self._close_requested)
        self.addWidget(self.bar)

    @property
    def page(self) -> ScenePage | None:
        page = self.bar.currentWidget()
        return page if isinstance(page, ScenePage) else None

    @property
    def needs_workspace(self) -> Need:
        """A project, or a scene on its own."""
        return Need(self.workspace, N_("Open or create a project first."))

    @property
    def needs_project(self) -> Need:
        if self.workspace and self.workspace.is_lone_scene:
            return Need(False, N_("This scene is in no project. Open or create a project first."))
        return self.needs_workspace

    @property
    def needs_page(self) -> Need:
        return Need(self.page, N_("Open a scene first."))

    def pages(self) -> list[ScenePage]:
        return [page for index in range(self.bar.count()) if isinstance(page := self.bar.widget(index), ScenePage)]

    def set_workspace(self, workspace: Workspace | None) -> None:
        """Drops the one before it, with any unsaved edits."""
        if old := self.workspace:
            for document in list(old.documents):
                old.close(document)
            old.blockSignals(True)
            old.deleteLater()
        self.workspace = workspace
        if workspace is None:
            return
        workspace.setParent(self)
        workspace.opened.connect(self._add)
        workspace.closed.connect(self._remove)
        workspace.moved.connect(self._follow_moves)
        workspace.refreshed.connect(self._follow_files)
        self.workspace_changed.emit(workspace)

    def open_scene(self, path: str, node_id: str = "") -> ScenePage | None:
        """Bring a scene to the front, with the node `node_id` selected; or say why it cannot be opened."""
        assert self.workspace
        try:
            document = self.workspace.open(path)
        except OfrendaError as error:
            if has_markers(self.workspace.folder.peek(path) or b""):
                self.conflict_found.emit(path)
            else:
                tell_error(self, tr("The scene cannot be opened"), error, tr("The file has not been changed."))
            return None
        page = self.page_of(document)
        self.bar.setCurrentWidget(page)
        page.setFocus()
        if node_id and (node := document.scene.node(node_id)):
            document.select([node])
            page.view.reveal(*node.origin)
        return page

    def page_of(self, document: Document) -> ScenePage:
        return next(page for page in self.pages() if page.document is document)

    def _add(self, document: Document) -> None:
        page = ScenePage(document, editor_for(document.root))
        document.history.cleanChanged.connect(self._follow_saving)
        page.view.menu_wanted.connect(self.menu_wanted)
        page.view.scene_wanted.connect(self.open_scene)
        self.bar.addTab(page, "")
        self._show_titles([page])

    def _remove(self, document: Document) -> None:
        page = self.page_of(document)
        page.level_editor.end_takeover()
        self.bar.removeTab(self.bar.indexOf(page))
        self.page_closed.emit(page)
        page.deleteLater()
        self.modified_changed.emit()

    def reopen(self, document: Document) -> None:
        """From its file, in the same place among the tabs."""
        assert self.workspace
        front = self.bar.currentIndex()
        index = self.bar.indexOf(self.page_of(document))
        self.workspace.close(document)
        self.workspace.open(document.path)
        self.bar.tabBar().moveTab(self.bar.count() - 1, index)
        self.bar.setCurrentIndex(front)

    def turn(self, step: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + step) % max(self.bar.count(), 1))

    def _follow_moves(self) -> None:
        self._show_titles(self.pages())

    def _follow_files(self, change: ProjectChange) -> None:
        self._show_titles([page for page in self.pages() if page.document.path in change.paths])

    def _follow_saving(self) -> None:
        self._show_titles([page for page in self.pages() if page.document.history is self.sender()])

    def _show_titles(self, pages: list[ScenePage]) -> None:
        for page in pages:
            index = self.bar.indexOf(page)
            document = page.document
            scene = page.document.scene
            icon = theme.icon(scene.top.icon, theme.INHERITED if scene.is_prefab else theme.NODE)
            note = ""
            if document.differs_from_disk:
                icon = theme.severity_icon(False)
                note = "\n" + tr("Its file has been changed or deleted on disk.")
            self.bar.setTabText(index, caption(scene_stem(document.path)) + (" (*)" if document.is_modified else ""))
            self.bar.setTabIcon(index, icon)
            self.bar.setTabToolTip(index, tooltip(document.path + note))
        self.modified_changed.emit()

    def _current_changed(self) -> None:
        self.setCurrentIndex(0 if self.page else self.count() - 1)
        for page in self.pages():
            page.document.set_in_front(page is self.page)
        self.page_changed.emit(self.page)

    def _close_requested(self, index: int) -> None:
        self.close_requested.emit(self.pages()[index].document)
