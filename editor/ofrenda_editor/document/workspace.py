"""The project that is open in the editor: its files on disk, and its open scenes."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack

from ofrenda.problems import OfrendaError
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.storage import Folder, Overlay
from ofrenda.view.theme import use_theme
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.project_edits import ProjectEdits

_SETTLE_MS = 200
_WRITTEN_IN_PLACE = (".toml", *IMAGE_SUFFIXES)
"""Text editors and paint programs may write over these, which a watch on their folder does not notice."""


class Stamp(NamedTuple):
    time: int
    size: int
    inode: int


class Workspace(QObject):
    opened = Signal(object)
    closed = Signal(object)
    refreshed = Signal()
    """Files have changed on disk, and `project` is a new one."""
    moved = Signal()
    """Open scenes may have new paths."""
    failed = Signal(object)
    """An `OfrendaError` from undoing or redoing a change to a file."""

    def __init__(self, root: Path, lone_scene: str | None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.folder = Folder(root.absolute())
        self.project = Project(self.folder, lone_scene)
        use_theme(self.project)
        self.documents: list[Document] = []
        self.live = _Live(self.folder, self.documents)
        self.history = QUndoStack(self)
        """Changes to the project's files, tables and settings, which are saved as they are made."""
        self.edits = ProjectEdits(self)
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.refresh)
        self._watcher.directoryChanged.connect(self._disturbed)
        self._watcher.fileChanged.connect(self._disturbed)
        self.folders: list[str] = []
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

    def size(self, path: str) -> int:
        return self._stamps[path].size

    def document(self, path: str) -> Document | None:
        return next((document for document in self.documents if document.path == path), None)

    def open_scene(self, path: str) -> Scene | None:
        """As it stands in its tab, if it has one."""
        return document.scene if (document := self.document(path)) else None

    def open(self, path: str) -> Document:
        if not (document := self.document(path)):
            document = Document(self.folder, self.live, self.project, path, self)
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

    def as_edited(self) -> Project:
        """The project with its unsaved edits."""
        unsaved = {d.path: d.to_bytes() for d in self.documents if d.is_modified or not self.folder.exists(d.path)}
        return Project(Overlay(self.folder, unsaved), self.project.lone_scene)

    def refresh(self) -> None:
        folders, stamps = self.folders, self._watch()
        if (folders, stamps) == (self.folders, self._stamps):
            return
        self._stamps = stamps
        self.project = Project(self.folder, self.project.lone_scene)
        use_theme(self.project)
        for document in self.documents:
            document.set_project(self.project)
        self.refreshed.emit()

    def _disturbed(self) -> None:
        self._settle.start()

    def _watch(self) -> dict[str, Stamp]:
        stamps: dict[str, Stamp] = {}
        self.folders = [] if self.is_lone_scene else self.folder.folders()
        watched = {self.folder.root / folder for folder in ("", *self.folders)}
        for path in self.paths():
            file = self.folder.root / path
            try:
                status = file.stat()
            except OSError:
                continue
            stamps[path] = Stamp(status.st_mtime_ns, status.st_size, status.st_ino)
            watched |= {file.parent, file} if path.lower().endswith(_WRITTEN_IN_PLACE) else {file.parent}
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
