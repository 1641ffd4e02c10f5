"""The project that is open in the editor: its files on disk, and its open scenes."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QUndoStack

from ofrenda.problems import OfrendaError
from ofrenda.rules.level import LevelNode
from ofrenda.scene.images import IMAGE_SUFFIXES
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import Folder, Overlay, write_atomically
from ofrenda.scene.text import with_line_ends_of
from ofrenda.scene.toml_writer import dump
from ofrenda.view.theme import use_theme
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.edits import replace_contents
from ofrenda_editor.document.file_commands import FileCommand, Move, Rewrite, Trash
from ofrenda_editor.document.files import mended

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

    def create_scene(self, path: str, root: LevelNode, *, is_prefab: bool = False) -> None:
        """The first level of a project becomes its main scene."""
        scene = Scene(root, path, is_prefab=is_prefab)
        scene.top.name = scene.stem
        self.write(path, write_scene(scene))
        if not (is_prefab or self.project.settings.main_scene):
            self.write(PROJECT_FILE, self._settings_with(main_scene=path))

    def write(self, path: str, data: bytes) -> None:
        write_atomically(self.folder.root / path, data)
        self.refresh()

    def change_settings(self, text: str, **values: Any) -> None:
        if any(getattr(self.project.settings, key) != value for key, value in values.items()):
            self.rewrite(PROJECT_FILE, self._settings_with(**values), text)

    def rewrite(self, path: str, data: bytes, text: str, gesture: object = None) -> None:
        """Write a file that has no tab, at once, as one undo step called `text`."""
        self.rewrite_all({path: data}, text, gesture)

    def rewrite_all(self, contents: Mapping[str, bytes], text: str, gesture: object = None) -> None:
        changed = {}
        for path, data in contents.items():
            old = self.folder.peek(path)
            if (data := with_line_ends_of(old or b"", data) if path.endswith(".toml") else data) != old:
                changed[path] = data
        if changed:
            self._do(Rewrite(self, changed, text, gesture))

    def move(self, moves: Mapping[str, str], text: str) -> None:
        if real := {old: new for old, new in moves.items() if old != new}:
            self._do(Move(self, real, text))

    def trash(self, path: str) -> None:
        self._do(Trash(self, path))

    def _do(self, command: FileCommand) -> None:
        command.forward()
        self.history.push(command)
        self.refresh()

    def follow_rewrite(self, contents: Mapping[str, bytes | None]) -> None:
        """Saved tabs follow a step of the project's history, with no step of their own."""
        for document in self.documents:
            if (data := contents.get(document.path)) and not document.is_modified:
                replace_contents(document, data, "")
                document.on_disk = data
                document.history.clear()  # its steps speak of what it was

    def follow_move(self, moved: Callable[[str], str]) -> None:
        """Files have moved, and their references are mended on disk. Do the same for what is open."""
        contents = {document: document.to_bytes() for document in self.documents}
        old_paths = {document: document.path for document in self.documents}
        for document in self.documents:
            document.on_disk = mended(document.on_disk, document.path, moved)
            if document.scene.top.name == document.scene.stem:
                document.scene.top.name = scene_stem(moved(document.path))
            document.scene.path = moved(document.path)
        for document, data in contents.items():
            if (new := mended(data, old_paths[document], moved)) != data:
                was_modified = document.is_modified
                replace_contents(document, new, "")
                document.history.clear()  # its steps speak of the old paths
                if was_modified:
                    document.history.resetClean()
            document.values_changed.emit([(document.scene.top, "name")])
        self.moved.emit()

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

    def _settings_with(self, **values: Any) -> bytes:
        settings = Project(self.folder).settings
        settings.values |= values
        return dump(settings.write())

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
