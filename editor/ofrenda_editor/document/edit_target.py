"""What changes to files need from the workspace, and how its open scenes follow those changes."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QUndoStack

from ofrenda.scene.project import Project
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import Folder
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.edits import replace_contents
from ofrenda_editor.document.file_references import FileReferences, Mover, is_within


class EditTarget(Protocol):
    """The project whose files are changed. `Workspace` implements it, and describes each member."""

    folder: Folder
    documents: list[Document]
    history: QUndoStack

    @property
    def project(self) -> Project: ...

    @property
    def live(self) -> Folder: ...

    @property
    def moved(self) -> SignalInstance: ...

    @property
    def failed(self) -> SignalInstance: ...

    def counted(self, files: Collection[str], caption: str) -> Iterator[str]: ...

    def refresh(self) -> None: ...

    def release(self, paths: Iterable[str]) -> None: ...

    def close(self, document: Document) -> None: ...


def reload_rewritten(workspace: EditTarget, contents: Mapping[str, bytes | None]) -> None:
    """Give each unmodified tab the new contents of its file, with no undo step of its own."""
    for document in workspace.documents:
        if (data := contents.get(document.path)) and not document.is_modified:
            replace_contents(document, data, "")
            document.on_disk = data
            document.history.clear()  # its steps refer to the old contents


def close_deleted(workspace: EditTarget, paths: Sequence[str]) -> None:
    """Close each unmodified tab whose file is one of `paths`, or is inside one."""
    for document in list(workspace.documents):
        if any(is_within(document.path, path) for path in paths) and not document.is_modified:
            workspace.close(document)


def prepare_for_move(workspace: EditTarget, moved: Mover) -> Callable[[], None]:
    """Call before files move. What it returns makes the open scenes follow, once they have."""
    saved, edited = FileReferences(workspace.folder), FileReferences(workspace.live)
    on_disk, contents = {}, {}
    for document in workspace.documents:
        on_disk[document] = saved.rewritten(document.on_disk, document.path, moved)
        if (data := edited.rewritten(document.to_bytes(), document.path, moved)) != document.to_bytes():
            contents[document] = data
    return partial(_follow_move, workspace, moved, on_disk, contents)


def _follow_move(
    workspace: EditTarget, moved: Mover, on_disk: dict[Document, bytes], contents: dict[Document, bytes]
) -> None:
    for document, data in on_disk.items():
        document.on_disk = data
        if document.scene.top.name == document.scene.stem:
            document.scene.top.name = scene_stem(moved(document.path))
        document.scene.path = moved(document.path)
    for document in on_disk:
        if document in contents:
            was_modified = document.is_modified
            replace_contents(document, contents[document], "")
            document.history.clear()  # its steps refer to the old paths
            if was_modified:
                document.history.resetClean()
        document.values_changed.emit([(document.scene.top, "name")])
    workspace.moved.emit()
