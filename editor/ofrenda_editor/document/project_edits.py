"""The editor's changes to a project's files."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import PROJECT_FILE
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.text import with_line_ends_of
from ofrenda_editor.document.edit_target import EditTarget
from ofrenda_editor.document.file_commands import FileEditCommand, FileEditSequence, MoveFiles, RewriteFiles, TrashFiles
from ofrenda_editor.document.files import check_destinations
from ofrenda_editor.document.scene_edits import EditScenes, SceneEdit
from ofrenda_editor.toml_edits import settings_with
from ofrenda_editor.transaction import write_files


class ProjectEdits:
    """Writes, moves and deletes the files of a workspace, as steps of the project's history."""

    def __init__(self, workspace: EditTarget) -> None:
        self._workspace = workspace

    def create_scene(self, path: str, root: LevelNode, *, is_prefab: bool = False) -> None:
        """The first level of a project becomes its main scene."""
        self._write_all(self._files_for([Scene(root, path, is_prefab=is_prefab)]))

    def _files_for(self, scenes: Sequence[Scene], **settings: Any) -> dict[str, bytes]:
        for scene in scenes:
            scene.top.name = scene.stem
        contents = {scene.path: write_scene(scene) for scene in scenes}
        if not (scenes[0].is_prefab or self._workspace.project.settings.main_scene):
            settings["main_scene"] = scenes[0].path
        if settings:
            contents[PROJECT_FILE] = settings_with(self._workspace.folder, settings)
        return contents

    def edit_scenes(self, edits: Mapping[str, SceneEdit], text: str) -> None:
        """Edit scenes, open or not, at once and as one undo step called `text`."""
        self._do(EditScenes(self._workspace, edits, text))

    def add_scene(self, path: str, root: LevelNode, edits: Mapping[str, SceneEdit], text: str) -> None:
        """As `create_scene`, but as one undo step together with `edits` of other scenes."""
        self.add_scenes([Scene(root, path)], edits, text)

    def add_scenes(
        self,
        scenes: Sequence[Scene],
        edits: Mapping[str, SceneEdit],
        text: str,
        show: Callable[[], object] | None = None,
        **settings: Any,
    ) -> None:
        """As `add_scene`, for several, and with changes to the project's settings.

        `show` may open a tab. It does so before the step joins the history, so that Undo there takes the step back.
        """
        steps = [
            RewriteFiles(self._workspace, self._files_for(scenes, **settings), text, None),
            EditScenes(self._workspace, edits, text),
        ]
        self._do(FileEditSequence(self._workspace, steps, text), show)

    def write(self, path: str, data: bytes) -> None:
        self._write_all({path: data})

    def _write_all(self, contents: Mapping[str, bytes]) -> None:
        write_files(self._workspace.folder.root, contents)
        self._workspace.refresh()

    def change_settings(self, text: str, **values: Any) -> None:
        if any(getattr(self._workspace.project.settings, key) != value for key, value in values.items()):
            self.rewrite(PROJECT_FILE, settings_with(self._workspace.folder, values), text)

    def rewrite(self, path: str, data: bytes, text: str, gesture: object = None) -> None:
        """Write a file that has no tab, at once, as one undo step called `text`."""
        self.rewrite_all({path: data}, text, gesture)

    def rewrite_all(self, contents: Mapping[str, bytes], text: str, gesture: object = None) -> None:
        changed = {}
        for path, data in contents.items():
            old = self._workspace.folder.peek(path)
            if old and path.endswith(".toml") and b"\r\n" not in data:
                data = with_line_ends_of(old, data)
            if data != old:
                changed[path] = data
        if changed:
            self._do(RewriteFiles(self._workspace, changed, text, gesture))

    def move(self, moves: Mapping[str, str], text: str) -> None:
        if real := {old: new for old, new in moves.items() if old != new}:
            check_destinations(self._workspace.folder, real)
            self._do(MoveFiles(self._workspace, real, text))

    def trash(self, paths: Sequence[str]) -> None:
        self._do(TrashFiles(self._workspace, paths))

    def _do(self, command: FileEditCommand, show: Callable[[], object] | None = None) -> None:
        command.run(command.forward)
        if show:
            self._workspace.refresh()
            show()
        self._workspace.history.push(command)
        self._workspace.refresh()
