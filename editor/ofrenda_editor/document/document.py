"""One open scene. Widgets read it freely, and change it only through commands on its undo stack."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QUndoStack

from ofrenda.game.opening import level_node
from ofrenda.problems import OfrendaError
from ofrenda.scene.node import Node, new_id
from ofrenda.scene.project import Project
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import read_scene, write_scene
from ofrenda.scene.storage import Folder, write_atomically
from ofrenda.scene.toml_reader import TomlFile

_RECHECK_MS = 150


class Document(QObject):
    values_changed = Signal(list)
    """The (node, key) pairs that changed; a rename has the key "name"."""
    painted = Signal(object, QRect)
    """A node, and the cells of its grid that changed."""
    restructured = Signal()
    edited = Signal()
    """Follows each of the three above."""
    selection_changed = Signal()
    project_changed = Signal()
    problems_changed = Signal()

    def __init__(self, folder: Folder, project: Project, path: str, parent: QObject | None = None) -> None:
        """Raises `OfrendaError` if the file cannot be read."""
        self._on_disk = folder.read(path)
        source = TomlFile(self._on_disk, folder.label(path))
        self.scene = read_scene(source, path, folder)
        super().__init__(parent)
        self.scene.source = None  # its lines stop being true with the first edit
        self.root = level_node(self.scene)
        self.project = project
        self.has_comments = source.has_comments
        self.selection: list[Node] = [self.root]
        self.history = QUndoStack(self)
        self._folder = folder
        for signal in (self.values_changed, self.painted, self.restructured):
            signal.connect(self.edited)
        self.problems = list(self.scene.problems(project))
        self._recheck = QTimer(self, singleShot=True, interval=_RECHECK_MS)
        self._recheck.timeout.connect(self._check)
        self.edited.connect(self._recheck.start)
        self.project_changed.connect(self._recheck.start)

    def _check(self) -> None:
        if (problems := list(self.scene.problems(self.project))) != self.problems:
            self.problems = problems
            self.problems_changed.emit()

    @property
    def path(self) -> str:
        return self.scene.path

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    def select(self, nodes: Sequence[Node]) -> None:
        if list(nodes) != self.selection:
            self.selection = list(nodes)
            self.selection_changed.emit()

    def set_project(self, project: Project) -> None:
        self.project = project
        self.project_changed.emit()

    def to_bytes(self) -> bytes:
        return write_scene(self.scene)

    def differs_from_disk(self) -> bool:
        """Whether something else has changed the file since it was opened or saved here."""
        try:
            return self._folder.read(self.path) != self._on_disk
        except OfrendaError:
            return False  # it is gone, and saving can only put it back

    def save(self) -> None:
        """Raises `OfrendaError`, leaving both the old file and the edits as they were."""
        if self.is_modified or not self._folder.exists(self.path):
            data = self.to_bytes()
            write_atomically(self._folder.root / self.path, data)
            self._on_disk, self.has_comments = data, False
            self.history.setClean()

    def copy_for(self, path: str) -> bytes:
        """The scene as it stands, as a new scene at `path`."""
        root = read_scene(TomlFile(self.to_bytes(), path), path, self._folder).root
        root.id = new_id(root.type_name)
        for node in root.walk():
            node.values = {
                key: node.properties[key].rebased(value, self.path, path) for key, value in node.values.items()
            }
        return write_scene(Scene(root, path))
