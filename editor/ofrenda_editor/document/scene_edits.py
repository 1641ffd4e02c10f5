"""One undo step that edits several scenes, whether they are open or not."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ofrenda.i18n import tr
from ofrenda.scene.node import Node
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import read_scene, write_scene
from ofrenda.scene.toml_reader import TomlFile
from ofrenda_editor.document.commands import REVERT
from ofrenda_editor.document.document import Document, Handle, handle_of
from ofrenda_editor.document.edit_target import EditTarget
from ofrenda_editor.document.file_commands import FileEditCommand
from ofrenda_editor.toml_edits import edit_toml
from ofrenda_editor.transaction import write_files


class SceneEdit(NamedTuple):
    """Changes to one scene. They know nodes by id, so they apply to its file and to its tab alike."""

    values: Sequence[tuple[Handle, str, Any]] = ()
    """A node, a key, and its value or `REVERT`."""
    added: Sequence[Node] = ()
    """They go last under the root."""
    removed: Sequence[str] = ()

    def then(self, other: "SceneEdit") -> "SceneEdit":
        return SceneEdit([*self.values, *other.values], [*self.added, *other.added], [*self.removed, *other.removed])

    def apply(self, scene: Scene) -> "SceneEdit":
        """Nodes that the scene lacks are passed over. Returns the edit that takes this one back."""
        old = []
        for handle, key, value in self.values:
            if (node := _find(scene, handle)) and key in node.properties:
                old.append((handle, key, getattr(node, key) if node.is_stated(key) else REVERT))
                if value is REVERT:
                    node.revert(key)
                else:
                    node.put(key, value)
        gone = []
        for node in filter(None, map(scene.node, self.removed)):
            assert node.parent
            node.parent.children.remove(node)
            node.parent = None
            gone.append(node)
        new = [scene.root.add(node.clone()) for node in self.added if not scene.node(node.id)]
        return SceneEdit(old[::-1], gone, [node.id for node in new])


def _find(scene: Scene, handle: Handle) -> Node | None:
    return scene.root if handle is None else scene.node(handle)


class EditScenes(FileEditCommand):
    """A command that edits the files of scenes, all or none, and makes the same edits in their tabs.

    A tab keeps its own unsaved edits, which stay unsaved, and its own history.
    """

    def __init__(self, workspace: EditTarget, edits: Mapping[str, SceneEdit], text: str) -> None:
        super().__init__(workspace, text)
        self._next = edits
        """What the next undo or redo is to do."""

    def forward(self) -> None:
        folder, counted = self._workspace.folder, self._workspace.counted
        before, after, inverse = {}, {}, {}
        for path in counted(self._next, tr("Editing the scenes…")):
            before[path] = folder.read(path)
            scene = read_scene(TomlFile(before[path], folder.label(path)), path, folder)
            plain = write_scene(scene)
            inverse[path] = self._next[path].apply(scene)
            after[path] = edit_toml(before[path], plain, write_scene(scene), folder.label(path))
        write_files(folder.root, after, lambda paths: counted(paths, tr("Writing the files…")))
        for document in self._workspace.documents:
            if (path := document.path) in after:
                inverse[path] = _edit_tab(document, self._next[path])
                if document.on_disk == before[path]:
                    document.on_disk = after[path]
        self._next = inverse

    backward = forward


def _edit_tab(document: Document, edit: SceneEdit) -> SceneEdit:
    selection = list(map(handle_of, document.selection))
    inverse = edit.apply(document.scene)
    if edit.added or edit.removed:
        document.announce_structure(selection)
    if changed := [(node, key) for handle, key, _ in edit.values if (node := document.find(handle))]:
        document.values_changed.emit(changed)
    return inverse
