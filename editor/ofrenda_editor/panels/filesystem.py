"""The FileSystem dock: the project's files, as a tree."""

import posixpath
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QDragMoveEvent, QDropEvent, QHelpEvent, QIcon
from PySide6.QtWidgets import QAbstractItemView, QToolTip, QTreeWidget, QTreeWidgetItem

from ofrenda.i18n import tr
from ofrenda.scene.name_order import name_key
from ofrenda.scene.project import PROJECT_FILE
from ofrenda_editor.analysis.live_project import ProjectChange
from ofrenda_editor.document.files import split_name
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.file_thumbnails import FileThumbnails, file_icon
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dragging import PATHS_MIME, dragged_paths, paths_mime_data
from ofrenda_editor.widgets.plain import tooltip
from ofrenda_editor.widgets.search import matches

_PATH = Qt.ItemDataRole.UserRole
_ICON = 22
_FEW_FILES = 25
"""A project with more opens with only the folders of its main scene unfolded."""


class FileSystemTree(QTreeWidget):
    """The tree of the project's files and folders."""

    opened = Signal(str)
    dropped = Signal(list, str)
    """Paths, and the folder that they were dropped on."""

    def __init__(self) -> None:
        super().__init__()
        self._workspace: Workspace | None = None
        self._thumbnails: FileThumbnails | None = None
        self._filter = ""
        self._main_scene: str | None = None
        self._folded: set[str] = set()
        self._has_thumbnail: set[str] = set()
        self.items_by_path: dict[str, QTreeWidgetItem] = {}
        self._thumbnail_timer = QTimer(self, interval=10)  # between the designer's events
        self._thumbnail_timer.timeout.connect(self._make_next_thumbnail)
        self.ensurePolished()
        self.setObjectName("files")
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.itemActivated.connect(self._activated)
        self.itemExpanded.connect(self._remember_fold)
        self.itemCollapsed.connect(self._remember_fold)
        for signal in (self.itemExpanded, self.verticalScrollBar().valueChanged, self.verticalScrollBar().rangeChanged):
            signal.connect(self._schedule_thumbnails)

    @property
    def chosen(self) -> list[str]:
        return [item.data(0, _PATH) for item in self.selectedItems()]

    def is_folder(self, path: str) -> bool:
        return self._workspace is not None and (not path or path in self._workspace.folders)

    def choose(self, path: str) -> None:
        if item := self.items_by_path.get(path):
            self.setCurrentItem(item)

    def show_workspace(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._thumbnails = FileThumbnails(workspace)
        self.items_by_path = {}
        is_large = len(workspace.paths()) > _FEW_FILES
        self._folded = {
            path for path in workspace.folders if is_large and not (workspace.main_scene or "").startswith(f"{path}/")
        }
        workspace.refreshed.connect(self._follow_files)
        self._rebuild()

    def set_filter(self, text: str) -> None:
        self._filter = text
        self._rebuild()

    def _follow_files(self, change: ProjectChange) -> None:
        if change.is_listing_changed:
            self._rebuild()
            return
        if PROJECT_FILE in change.paths:
            self._show_settings()
        self._has_thumbnail -= change.paths
        self._schedule_thumbnails()

    def _show_settings(self) -> None:
        """The game's name, and which scene is the main one."""
        assert self._workspace
        self.items_by_path[""].setText(0, self._workspace.name)
        former = self._main_scene
        self._main_scene = self._workspace.main_scene
        for path, color in ((former, None), (self._main_scene, QColor(theme.ACCENT))):
            if path and (item := self.items_by_path.get(path)):
                item.setData(0, Qt.ItemDataRole.ForegroundRole, color)

    def _rebuild(self) -> None:
        if not (workspace := self._workspace):
            return
        chosen = self.chosen
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.items_by_path = {}
        self._has_thumbnail = set()
        self._add(self, "", workspace.name, theme.icon("folder-home", theme.NODE))
        if not self._filter:
            for path in workspace.folders:
                self._folder(path)
        for path in sorted(workspace.paths(), key=_place_in_tree):
            if matches(self._filter, path):
                self._add_file(path)
        self._show_settings()
        for path, item in self.items_by_path.items():
            item.setExpanded(bool(self._filter) or path not in self._folded)
            item.setSelected(path in chosen)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self._schedule_thumbnails()

    def _remember_fold(self, item: QTreeWidgetItem) -> None:
        if self._filter:
            return
        if item.isExpanded():
            self._folded.discard(item.data(0, _PATH))
        else:
            self._folded.add(item.data(0, _PATH))

    def _folder(self, path: str) -> QTreeWidgetItem:
        above, name = posixpath.split(path)
        return self.items_by_path.get(path) or self._add(
            self._folder(above), path, name, theme.icon("folder", theme.NODE)
        )

    def _add_file(self, path: str) -> None:
        assert self._thumbnails
        (above, name), suffix = posixpath.split(path), split_name(path)[1]
        shown = name.removesuffix(suffix) if suffix.count(".") > 1 else name
        item = self._add(self._folder(above), path, shown, self._thumbnails.ready(path) or file_icon(path))
        item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)

    def _add(self, parent: QTreeWidget | QTreeWidgetItem, path: str, name: str, icon: QIcon) -> QTreeWidgetItem:
        self.items_by_path[path] = item = QTreeWidgetItem(parent, [name])
        item.setData(0, _PATH, path)
        item.setIcon(0, icon)
        return item

    def _schedule_thumbnails(self) -> None:
        self._thumbnail_timer.start()

    def _make_next_thumbnail(self) -> None:
        """Only rows in sight get one."""
        item = self.itemAt(0, 0)
        while item and item.data(0, _PATH) in self._has_thumbnail:
            item = self.itemBelow(item)
        if not (item and self._thumbnails and self.visualItemRect(item).top() < self.viewport().height()):
            self._thumbnail_timer.stop()
            return
        self._has_thumbnail.add(path := item.data(0, _PATH))
        if picture := self._thumbnails.make(path):
            item.setIcon(0, picture)

    def viewportEvent(self, event: QEvent) -> bool:
        if not (
            isinstance(event, QHelpEvent)
            and self._workspace
            and self._thumbnails
            and (item := self.itemAt(event.pos()))
        ):
            return super().viewportEvent(event)
        path = item.data(0, _PATH)
        words = f"{path}\n{tr('The game begins with this scene.')}" if path == self._workspace.main_scene else path
        QToolTip.showText(
            event.globalPos(), tooltip(words or str(self._workspace.location)) + self._thumbnails.markup(path), self
        )
        return True

    def _activated(self, item: QTreeWidgetItem) -> None:
        if not self.is_folder(path := item.data(0, _PATH)):
            self.opened.emit(path)

    def mimeTypes(self) -> list[str]:
        return [PATHS_MIME]

    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        return paths_mime_data(item.data(0, _PATH) for item in items)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(bool(dragged_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QAbstractItemView.State.NoState)
        path = item.data(0, _PATH) if (item := self.itemAt(event.position().toPoint())) else ""
        self.dropped.emit(dragged_paths(event.mimeData()), path if self.is_folder(path) else posixpath.dirname(path))


def _place_in_tree(path: str) -> list[tuple[bool, tuple[str, ...]]]:
    """Folders come before the files beside them."""
    *folders, file = map(name_key, path.split("/"))
    return [*((False, folder) for folder in folders), (True, file)]
