"""The project that is open in the editor: its files on disk, and its open scenes."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Folder, Overlay, write_atomically
from ofrenda.scene.toml_writer import dump
from ofrenda.view.theme import use_theme
from ofrenda_editor.document.document import Document

_SETTLE_MS = 200


class Workspace(QObject):
    opened = Signal(object)
    closed = Signal(object)
    refreshed = Signal()
    """Files have changed on disk, and `project` is a new one."""
    failed = Signal(object)
    """An `OfrendaError` from undoing or redoing a setting."""

    def __init__(self, root: Path, lone_scene: str | None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.folder = Folder(root.absolute())
        self.project = Project(self.folder, lone_scene)
        use_theme(self.project)
        self.documents: list[Document] = []
        self._live = _Live(self.folder, self.documents)
        self.history = QUndoStack(self)
        """Changes to the project's settings, which are saved as they are made."""
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.refresh)
        self._watcher.directoryChanged.connect(self._disturbed)
        self._watcher.fileChanged.connect(self._disturbed)
        self._stamps = self._watch()

    @property
    def is_lone_scene(self) -> bool:
        return self.project.lone_scene is not None

    @property
    def location(self) -> Path:
        """What to open to get this workspace again."""
        return self.folder.root / (self.project.lone_scene or "")

    @property
    def name(self) -> str:
        try:
            return self.project.name or scene_stem(self.location.name)
        except OfrendaError:  # Problems reports it
            return self.location.name

    @property
    def main_scene(self) -> str | None:
        try:
            return self.project.main_scene
        except OfrendaError:
            return None

    def paths(self) -> list[str]:
        return self.project.scene_paths() if self.is_lone_scene else self.folder.paths()

    def stamp(self, path: str) -> object:
        """Something that changes when the file does."""
        return self._stamps.get(path)

    def document(self, path: str) -> Document | None:
        return next((document for document in self.documents if document.path == path), None)

    def open(self, path: str) -> Document:
        if not (document := self.document(path)):
            document = Document(self.folder, self._live, self.project, path, self)
            document.settled.connect(self._follow_prefabs)
            self.documents.append(document)
            self.opened.emit(document)
        return document

    def close(self, document: Document) -> None:
        self.documents.remove(document)
        self.closed.emit(document)
        document.deleteLater()
        self._follow_prefabs()

    def _follow_prefabs(self) -> None:
        for document in self.documents:
            if document is not self.sender():
                document.follow_prefabs()

    def create_scene(self, path: str, kind: type[LevelNode]) -> None:
        """The first scene of a project becomes its main scene."""
        if os.path.lexists(self.folder.root / path):
            raise OfrendaError.at(self.folder.label(path), tr("Something is there already. Choose another name."))
        root = kind.starter()
        root.name = scene_stem(path)
        self.write(path, write_scene(Scene(root, path)))
        if not self.project.settings.main_scene:
            self.write(PROJECT_FILE, self._settings_with(main_scene=path))

    def write(self, path: str, data: bytes) -> None:
        write_atomically(self.folder.root / path, data)
        self.refresh()

    def change_settings(self, text: str, **values: Any) -> None:
        if any(getattr(self.project.settings, key) != value for key, value in values.items()):
            self.rewrite(PROJECT_FILE, self._settings_with(**values), text)

    def rewrite(self, path: str, data: bytes, text: str) -> None:
        """Replace a file that has no tab, at once, as one undo step called `text`."""
        old = self.folder.read(path)
        self.write(path, data)
        self.history.push(_Rewritten(self, path, old, data, text))

    def as_edited(self) -> Project:
        """The project with its unsaved edits."""
        unsaved = {d.path: d.to_bytes() for d in self.documents if d.is_modified or not self.folder.exists(d.path)}
        return Project(Overlay(self.folder, unsaved), self.project.lone_scene)

    def refresh(self) -> None:
        stamps = self._watch()
        if stamps == self._stamps:
            return
        self._stamps = stamps
        self.project = Project(self.folder, self.project.lone_scene)
        use_theme(self.project)
        for document in self.documents:
            document.set_project(self.project)
        self.refreshed.emit()

    def _settings_with(self, **values: Any) -> bytes:
        settings = Project(self.folder).settings
        settings.values |= values
        return dump(settings.write())

    def _disturbed(self) -> None:
        self._settle.start()

    def _watch(self) -> dict[str, object]:
        stamps: dict[str, object] = {}
        watched = {self.folder.root}
        for path in self.paths():
            file = self.folder.root / path
            try:
                status = file.stat()
            except OSError:
                continue
            stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
            watched |= {file.parent, file} if path.endswith(".toml") else {file.parent}
        if unwatched := set(map(str, watched)) - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(sorted(unwatched))
        return stamps


class _Live(Folder):
    """The project's files, with each open scene as it is at the moment that it is read."""

    def __init__(self, folder: Folder, documents: list[Document]) -> None:
        super().__init__(folder.root)
        self._documents = documents

    def read(self, path: str) -> bytes:
        unsaved = (document for document in self._documents if document.path == path and document.is_modified)
        return document.to_bytes() if (document := next(unsaved, None)) else super().read(path)


class _Rewritten(QUndoCommand):
    """A small file that has just been replaced whole."""

    def __init__(self, workspace: Workspace, path: str, old: bytes, new: bytes, text: str) -> None:
        super().__init__(text)
        self._workspace, self._path, self._old, self._new = workspace, path, old, new

    def redo(self) -> None:
        self._replace(self._old, self._new)

    def undo(self) -> None:
        self._replace(self._new, self._old)

    def _replace(self, expected: bytes, data: bytes) -> None:
        try:
            if self._workspace.folder.read(self._path) == expected:  # else it is done, or someone else's by now
                self._workspace.write(self._path, data)
        except OfrendaError as error:
            self._workspace.failed.emit(error)
