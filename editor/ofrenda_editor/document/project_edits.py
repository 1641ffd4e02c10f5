"""Changes to a project's files, and how its open scenes follow them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import PROJECT_FILE, Project
from ofrenda.scene.scene import Scene, scene_stem
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import write_atomically
from ofrenda.scene.text import with_line_ends_of
from ofrenda.scene.toml_writer import dump
from ofrenda_editor.document.edits import replace_contents
from ofrenda_editor.document.file_commands import FileCommand, Move, Rewrite, Trash
from ofrenda_editor.document.files import mended

if TYPE_CHECKING:
    from ofrenda_editor.document.workspace import Workspace


class ProjectEdits:
    """Writes, moves and deletes the files of a workspace, as steps of the project's history."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def create_scene(self, path: str, root: LevelNode, *, is_prefab: bool = False) -> None:
        """The first level of a project becomes its main scene."""
        scene = Scene(root, path, is_prefab=is_prefab)
        scene.top.name = scene.stem
        self.write(path, write_scene(scene))
        if not (is_prefab or self._workspace.project.settings.main_scene):
            self.write(PROJECT_FILE, self._settings_with(main_scene=path))

    def write(self, path: str, data: bytes) -> None:
        write_atomically(self._workspace.folder.root / path, data)
        self._workspace.refresh()

    def change_settings(self, text: str, **values: Any) -> None:
        if any(getattr(self._workspace.project.settings, key) != value for key, value in values.items()):
            self.rewrite(PROJECT_FILE, self._settings_with(**values), text)

    def rewrite(self, path: str, data: bytes, text: str, gesture: object = None) -> None:
        """Write a file that has no tab, at once, as one undo step called `text`."""
        self.rewrite_all({path: data}, text, gesture)

    def rewrite_all(self, contents: Mapping[str, bytes], text: str, gesture: object = None) -> None:
        changed = {}
        for path, data in contents.items():
            old = self._workspace.folder.peek(path)
            if (data := with_line_ends_of(old or b"", data) if path.endswith(".toml") else data) != old:
                changed[path] = data
        if changed:
            self._do(Rewrite(self._workspace, changed, text, gesture))

    def move(self, moves: Mapping[str, str], text: str) -> None:
        if real := {old: new for old, new in moves.items() if old != new}:
            self._do(Move(self._workspace, real, text))

    def trash(self, path: str) -> None:
        self._do(Trash(self._workspace, path))

    def _do(self, command: FileCommand) -> None:
        command.forward()
        self._workspace.history.push(command)
        self._workspace.refresh()

    def follow_rewrite(self, contents: Mapping[str, bytes | None]) -> None:
        """Saved tabs follow a step of the project's history, with no step of their own."""
        for document in self._workspace.documents:
            if (data := contents.get(document.path)) and not document.is_modified:
                replace_contents(document, data, "")
                document.on_disk = data
                document.history.clear()  # its steps speak of what it was

    def follow_move(self, moved: Callable[[str], str]) -> None:
        """Files have moved, and their references are mended on disk. Do the same for what is open."""
        contents = {document: document.to_bytes() for document in self._workspace.documents}
        old_paths = {document: document.path for document in self._workspace.documents}
        for document in self._workspace.documents:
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
        self._workspace.moved.emit()

    def _settings_with(self, **values: Any) -> bytes:
        settings = Project(self._workspace.folder).settings
        settings.values |= values
        return dump(settings.write())
