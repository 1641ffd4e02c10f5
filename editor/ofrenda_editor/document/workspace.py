"""The project that is open in the editor: its files on disk, and its open scenes."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.storage import Folder, Overlay
from ofrenda.theme.skin import Skin, use_skin
from ofrenda_editor.analysis.live_project import LiveProject
from ofrenda_editor.document.checking import CheckQueue
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.project_edits import ProjectEdits
from ofrenda_editor.document.watcher import FileWatcher

T = TypeVar("T")

_MANY_FILES = 150
_FILES_PER_REPORT = 20


class Workspace(QObject):
    """An open project. `folder` has its files as they are on disk; `project` sees unsaved edits too."""

    opened = Signal(object)
    closed = Signal(object)
    refreshed = Signal(object)
    """A `ProjectChange`: files have changed on disk."""
    scenes_edited = Signal(object)
    """A `ProjectChange`: the edits of a scene have paused, or it has been opened or closed."""
    moved = Signal()
    """Open scenes may have new paths."""
    file_wanted = Signal(str)
    """The path of a file that is to be brought up in its panel."""
    failed = Signal(object)
    """An `OfrendaError` from undoing or redoing a change to a file."""
    progressed = Signal(str, int, int)
    """From `counted`: its caption, how many files are done, and of how many."""

    def __init__(self, root: Path, lone_scene: str | None) -> None:
        super().__init__()
        self.folder = Folder(root.absolute())
        self.documents: list[Document] = []
        self._watcher = FileWatcher(self.folder, lone_scene, self)
        self._watcher.changed.connect(self.refresh)
        self.project = LiveProject(self.folder.root, lone_scene, self._watcher.scan(), self)
        use_skin(Skin.of(self.project))
        self.checks = CheckQueue(self)
        self.live = _FolderWithEdits(self.folder, self.documents)
        self.history = QUndoStack(self)
        """Changes to the project's files, tables and settings, which are saved as they are made."""
        self.edits = ProjectEdits(self)
        self._is_postponed = self._is_refresh_due = False
        self._deleted_names: dict[str, str] = {}

    @property
    def folders(self) -> list[str]:
        return self._watcher.folders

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
        return list(self.project.stamps)

    def stamp(self, path: str) -> object:
        """Something that changes when the file does."""
        return self.project.stamps.get(path)

    def size(self, path: str) -> int:
        stamp = self.project.stamps.get(path)
        return stamp[1] if stamp else 0

    def document(self, path: str) -> Document | None:
        return next((document for document in self.documents if document.path == path), None)

    def open_scene(self, path: str) -> Scene | None:
        """As it stands in its tab, if it has one."""
        return document.scene if (document := self.document(path)) else None

    def unsaved_bytes(self, path: str) -> bytes | None:
        document = self.document(path)
        return document.to_bytes() if document and document.is_modified else None

    def message_of(self, problem: Diagnostic) -> str:
        """With the name of the node that it misses, if that was deleted here."""
        name = self._deleted_names.get(problem.deleted_node)
        return f"{problem.message} {tr('It was called `{name}`.', name=name)}" if name else problem.message

    def open(self, path: str) -> Document:
        if not (document := self.document(path)):
            document = Document(self.folder, self.live, self.project, path, self.checks, self)
            document.settled.connect(self._settled)
            self.documents.append(document)
            self._follow_scene(document)
            self.opened.emit(document)
        return document

    def close(self, document: Document) -> None:
        self.documents.remove(document)
        document.close()
        self._follow_scene(document)
        self.closed.emit(document)
        self._follow_prefabs(document)

    def _settled(self) -> None:
        document = self.sender()
        assert isinstance(document, Document)
        self._follow_scene(document)
        self._follow_prefabs(document)

    def _follow_scene(self, changed: Document) -> None:
        self._deleted_names |= changed.deleted_names
        change = self.project.scenes_edited([changed.path])
        for document in self.documents:
            document.check_again_after(change)
        self.scenes_edited.emit(change)

    def _follow_prefabs(self, changed: Document) -> None:
        for document in self.documents:
            if document is not changed:
                document.follow_prefabs()

    def as_edited(self) -> Project:
        """The project with its unsaved edits."""
        unsaved = {d.path: d.to_bytes() for d in self.documents if d.is_modified or not self.folder.exists(d.path)}
        return Project(Overlay(self.folder, unsaved), self.project.lone_scene)

    def refresh(self) -> None:
        """Look for changes on disk, and bring up to date whatever depends on them."""
        self._is_refresh_due = self._is_postponed
        if self._is_postponed:
            return
        folders = self.folders
        change = self.project.update(self._watcher.scan())
        if folders != self.folders:
            change = change._replace(is_listing_changed=True)
        if change.paths or change.is_listing_changed:
            use_skin(Skin.of(self.project))
            for document in self.documents:
                document.follow_files(change)
            self.refreshed.emit(change)

    def release(self, paths: Iterable[str]) -> None:
        """Let go of files and folders that are about to be moved or deleted."""
        self._watcher.release(paths)

    def counted(self, files: Collection[T], caption: str) -> Iterator[T]:
        """Each in turn. If they are many, the window shows the progress, and handles all events but input."""
        if len(files) < _MANY_FILES:
            yield from files
            return
        try:
            for done, file in enumerate(files):
                if done % _FILES_PER_REPORT == 0:
                    self.progressed.emit(caption, done, len(files))
                yield file
        finally:
            self.progressed.emit(caption, len(files), len(files))

    @contextmanager
    def refreshing_once(self) -> Iterator[None]:
        """However many changes the block makes to files, they are followed once, at its end."""
        was_postponed, self._is_postponed = self._is_postponed, True
        try:
            yield
        finally:
            self._is_postponed = was_postponed
            if self._is_refresh_due:
                self.refresh()


class _FolderWithEdits(Folder):
    """The project's files, with each open scene as it is at the moment that it is read."""

    def __init__(self, folder: Folder, documents: list[Document]) -> None:
        super().__init__(folder.root)
        self._documents = documents

    def read(self, path: str) -> bytes:
        unsaved = (document for document in self._documents if document.path == path and document.is_modified)
        return document.to_bytes() if (document := next(unsaved, None)) else super().read(path)
