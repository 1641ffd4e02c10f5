"""The FileSystem dock: the project's files."""

import posixpath
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QColor, QDesktopServices, QKeyEvent
from PySide6.QtWidgets import QMenu, QTreeWidget, QTreeWidgetItem

from ofrenda.game.archive import ARCHIVE_SUFFIX
from ofrenda.game.replay import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.scene import SCENE_SUFFIX, scene_stem
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import tooltip

_PATH = Qt.ItemDataRole.UserRole
_ICONS = {
    REPLAY_SUFFIX: "motion-play-outline",
    ARCHIVE_SUFFIX: "package-variant-closed",
    PROJECT_FILE: "cog-outline",
    ".toml": "table",
    ".png": "image-outline",
}


class FileSystem(QTreeWidget):
    scene_chosen = Signal(str)
    main_scene_chosen = Signal(str)
    game_chosen = Signal(str)
    settings_chosen = Signal()

    def __init__(self, new_scene: QAction) -> None:
        super().__init__()
        self._workspace: Workspace | None = None
        self._new_scene = new_scene
        self.open_elsewhere: Callable[[Path], bool] = lambda file: False
        self._open = make_action("file.open", self, self._open_current)
        self.make_main = make_action("file.make_main", self, lambda: self.main_scene_chosen.emit(self._current()))
        self.items_by_path: dict[str, QTreeWidgetItem] = {}
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.itemActivated.connect(self._activated)

    def event(self, event: QEvent) -> bool:
        # Pressed here, these keys seem to be about a file, so they must not act on the selected node.
        about_a_file = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_F2)
        if about_a_file and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def show_workspace(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.items_by_path = {}
        workspace.refreshed.connect(self._rebuild)
        self._rebuild()

    def _rebuild(self) -> None:
        assert self._workspace
        folded = {path for path, item in self.items_by_path.items() if item.childCount() and not item.isExpanded()}
        current = self._current()
        self.clear()
        self.items_by_path = {"": self._item(self, "", self._workspace.name, "folder-home", theme.NODE)}
        # Folders come before the files beside them.
        for path in sorted(
            self._workspace.paths(), key=lambda p: [*p.lower().split("/")[:-1], "\U0010ffff" + p.lower()]
        ):
            self.items_by_path[path] = self._file(path)
        for path, item in self.items_by_path.items():
            item.setExpanded(path not in folded)
        if current and current in self.items_by_path:
            self.setCurrentItem(self.items_by_path[current])

    def _folder(self, path: str) -> QTreeWidgetItem:
        if path not in self.items_by_path:
            above, name = posixpath.split(path)
            self.items_by_path[path] = self._item(self._folder(above), path, name, "folder", theme.NODE)
        return self.items_by_path[path]

    def _file(self, path: str) -> QTreeWidgetItem:
        assert self._workspace
        above, name = posixpath.split(path)
        if not self._is_scene(path):
            icon = next((icon for ending, icon in _ICONS.items() if name.lower().endswith(ending)), "file-outline")
            return self._item(self._folder(above), path, name.removesuffix(REPLAY_SUFFIX), icon, theme.MUTED)
        if path != self._workspace.main_scene:
            return self._item(self._folder(above), path, scene_stem(name), "movie-open-outline", theme.MUTED)
        item = self._item(self._folder(above), path, scene_stem(name), "movie-open-star", theme.ACCENT)
        item.setForeground(0, QColor(theme.ACCENT))
        item.setToolTip(0, tooltip(f"{path}\n{tr('The game begins with this scene.')}"))
        return item

    @staticmethod
    def _item(parent: QTreeWidget | QTreeWidgetItem, path: str, name: str, icon: str, color: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, [name])
        item.setData(0, _PATH, path)
        item.setIcon(0, theme.icon(icon, color))
        item.setToolTip(0, tooltip(path))
        return item

    def _is_scene(self, path: str) -> bool:
        assert self._workspace
        return path.lower().endswith(SCENE_SUFFIX) or path == self._workspace.project.lone_scene

    def _current(self) -> str:
        return str(item.data(0, _PATH)) if (item := self.currentItem()) else ""

    def _activated(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            self._open_current()

    def _open_current(self) -> None:
        assert self._workspace
        path = self._current()
        file = self._workspace.folder.root / path
        if self._is_scene(path):
            self.scene_chosen.emit(path)
        elif path == PROJECT_FILE:
            self.settings_chosen.emit()
        elif path.lower().endswith(ARCHIVE_SUFFIX):
            self.game_chosen.emit(str(file))
        elif not self.open_elsewhere(file):
            # Any other file is shown in its folder: opening it might run it.
            is_safe = file.is_dir() or path.lower().endswith((".toml", ".png"))
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(file if is_safe else file.parent)))

    def _show_menu(self, at: QPoint) -> None:
        if not self._workspace:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.itemAt(at):
            menu.addAction(self._open)
            if self._is_scene(self._current()) and not self._workspace.is_lone_scene:
                menu.addAction(self.make_main)
            menu.addSeparator()
        menu.addAction(self._new_scene)
        menu.popup(self.viewport().mapToGlobal(at))
