"""One open scene. Widgets read it freely, and change it only through commands on its undo stack."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QUndoStack

from ofrenda.diagnostics import Diagnostic
from ofrenda.game.opening import level_node
from ofrenda.scene.instance_updates import follow_prefabs
from ofrenda.scene.limits import MAX_FILE_BYTES
from ofrenda.scene.node import Node, new_id
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import SCENE_SUFFIX, Scene
from ofrenda.scene.scene_file import read_scene, write_scene
from ofrenda.scene.storage import Files, Folder, too_large, write_atomically
from ofrenda.scene.text import with_line_ends_of
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.theme.skin import Skin
from ofrenda_editor.analysis.live_project import LiveProject, ProjectChange
from ofrenda_editor.document.checking import Checker, CheckQueue

_SETTLE_MS = 150
_NODES_PER_EXTRA_MS = 15
"""A scene of many nodes waits longer, or its checks would start between two moves of the pointer."""
_QUICK_BYTES = 200_000
"""A file up to this size is checked before it is shown."""

Handle = str | None
"""A node's id; None for the root, which may have none."""


def handle_of(node: Node) -> Handle:
    return None if node.root_of else node.id


class Document(QObject):
    """A scene that is open in the editor, with its undo stack, its selection and its diagnostics."""

    values_changed = Signal(list)
    """The (node, key) pairs that changed; a rename has the key "name"."""
    painted = Signal(object, QRect)
    """A node, and the cells of its grid that changed."""
    restructured = Signal()
    """Nodes have come, gone or moved in the tree; some may be new objects with their old ids."""
    edited = Signal()
    """Follows each of the three above."""
    settled = Signal()
    """The edits have paused."""
    selection_changed = Signal()
    project_changed = Signal()
    """Files that affect how it is shown have changed. For a tab at the back, this waits until it comes forward."""
    problems_changed = Signal()

    def __init__(
        self, folder: Folder, live: Files, project: LiveProject, path: str, checks: CheckQueue, parent: QObject
    ) -> None:
        """`live` has other tabs' unsaved edits, for prefabs. Raises `OfrendaError` if the file cannot be read."""
        self.on_disk = folder.read(path)
        """The file as it was when it was last read or written here."""
        self.live = live
        self._folder = folder
        self.scene = self.read(self.on_disk, path)
        super().__init__(parent)
        self.root = level_node(self.scene)
        self.project = project
        self.selection: list[Node] = [self.scene.top]
        self.nodes = self.scene.nodes_by_id()
        """By id, in the tree's order."""
        self._linked: list[Node] | None = None
        self.history = QUndoStack(self)
        self._bytes: bytes | None = None
        self.deleted_names: dict[str, str] = {}
        """By id, of the nodes that it has lost since it was opened."""
        self._is_in_front = False
        self._is_view_stale = False
        self._checker = Checker(lambda: self.scene.problems_by_node(project), project.cache, checks, self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        for signal in (self.values_changed, self.painted, self.restructured):
            signal.connect(self.edited)
        self.edited.connect(self._on_edited)
        self.values_changed.connect(self._invalidate_linked)
        self._settle.timeout.connect(self.settled)
        self.settled.connect(self._checker.start)
        self._checker.changed.connect(self.problems_changed)
        if len(self.on_disk) <= _QUICK_BYTES:
            self._checker.check_now()
        else:
            self._settle.start()

    def _on_edited(self) -> None:
        self._bytes = None
        self._checker.stop()
        self._settle.start(_SETTLE_MS + len(self.nodes) // _NODES_PER_EXTRA_MS)

    def _invalidate_linked(self, changed: list[tuple[Node, str]]) -> None:
        if any(key == "links" for _, key in changed):
            self._linked = None

    @property
    def linked(self) -> list[Node]:
        """The nodes whose signals are connected."""
        if self._linked is None:
            self._linked = [node for node in self.nodes.values() if node.values.get("links")]
        return self._linked

    @property
    def path(self) -> str:
        return self.scene.path

    @property
    def problems(self) -> list[Diagnostic]:
        return self._checker.problems

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    def read(self, data: bytes, path: str) -> Scene:
        scene = read_scene(TomlFile(data, self._folder.label(path)), path, self.live)
        scene.source = None  # its lines stop being true with the first edit
        return scene

    def can_show(self, other: Scene) -> bool:
        """Whether this tab could show `other`."""
        return type(other.root) is type(self.root) and other.is_prefab == self.scene.is_prefab

    def find(self, handle: Handle) -> Node | None:
        return self.root if handle is None else self.nodes.get(handle)

    def select(self, nodes: Sequence[Node]) -> None:
        if list(nodes) != self.selection:
            self.selection = list(nodes)
            self.selection_changed.emit()

    def announce_structure(self, selection: Iterable[Handle]) -> None:
        # The selection changes before anything is announced, so that nobody sees a selected node outside the scene.
        follow_prefabs(self.scene, self.live)  # an instance that undo brings back may be out of date
        before = self.nodes
        self.nodes = self.scene.nodes_by_id()
        self._linked = None
        self.deleted_names |= {id: before[id].name for id in before.keys() - self.nodes.keys()}
        self.selection = list(filter(None, map(self.find, selection))) or [self.scene.top]
        self.restructured.emit()
        self.selection_changed.emit()

    def follow_prefabs(self) -> None:
        selection = list(map(handle_of, self.selection))
        if follow_prefabs(self.scene, self.live):
            self.announce_structure(selection)

    def follow_files(self, change: ProjectChange) -> None:
        """Files have changed on disk."""
        if change.is_listing_changed or any(path.lower().endswith(SCENE_SUFFIX) for path in change.paths):
            self.follow_prefabs()
        self._is_view_stale |= self._affects_view(change)
        self.check_again_after(change)
        self._refresh_view()

    def _affects_view(self, change: ProjectChange) -> bool:
        """Pickers list files, and any art or table may be drawn. Other scenes matter if this one names them."""
        if change.is_listing_changed or self._is_outdated_by(change):
            return True
        if any(key in change.stale for key in (Project.level_paths, ProjectSettings.own_art, Skin)):
            return True
        return any(path != PROJECT_FILE and not path.lower().endswith(SCENE_SUFFIX) for path in change.paths)

    def _is_outdated_by(self, change: ProjectChange) -> bool:
        return not self._checker.inputs.isdisjoint(change.stale)

    def check_again_after(self, change: ProjectChange) -> None:
        """Start a new check if the last one depended on what has changed."""
        if self._is_outdated_by(change) and not self._settle.isActive():  # if it is, a check will follow
            self._checker.start()

    def set_in_front(self, is_in_front: bool) -> None:
        self._is_in_front = is_in_front
        self._refresh_view()

    def _refresh_view(self) -> None:
        if self._is_in_front and self._is_view_stale:
            self._is_view_stale = False
            self.project_changed.emit()

    def close(self) -> None:
        self._settle.stop()
        self._checker.stop()
        self.deleteLater()

    def to_bytes(self) -> bytes:
        if self._bytes is None:
            self._bytes = with_line_ends_of(self.on_disk, write_scene(self.scene))
        return self._bytes

    def changed_on_disk(self) -> bytes | None:
        """The file, if something else has changed it. If it is gone, saving can only put it back."""
        data = self._folder.peek(self.path)
        return None if data == self.on_disk else data

    @property
    def differs_from_disk(self) -> bool:
        """Whether the file has changed, as after a merge that left it unreadable, or on a branch that lacks it."""
        return self._folder.peek(self.path) != self.on_disk

    def save(self) -> None:
        """Raises `OfrendaError`, leaving both the old file and the edits as they were."""
        if self.is_modified or not self._folder.exists(self.path):
            if len(self.to_bytes()) > MAX_FILE_BYTES:  # it could not be opened again
                raise too_large(self._folder.label(self.path))
            write_atomically(self._folder.root / self.path, self.to_bytes())
            self.on_disk = self.to_bytes()
            self.history.setClean()


def as_new_scene(scene: Scene, path: str) -> bytes:
    clone = scene.clone()
    old = clone.top.id
    clone.top.id = new_id(clone.top.type_name)
    clone.path = path
    if clone.top.name == scene.stem:
        clone.top.name = clone.stem
    for node in clone.root.walk():
        node.rebase(scene.path, path)
        node.retarget(lambda id: clone.top.id if id == old else id)
    return write_scene(clone)
