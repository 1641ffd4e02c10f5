"""Undoable changes to files. Each is done before it joins the project's history, so that its failure can be told."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFile
from PySide6.QtGui import QUndoCommand

from ofrenda.i18n import tr
from ofrenda.problems import OfrendaError
from ofrenda.scene.storage import write_atomically
from ofrenda_editor.document import files

if TYPE_CHECKING:
    from ofrenda_editor.document.workspace import Workspace

Contents = Mapping[str, bytes | None]
"""By path; None where there is no file."""


class FileCommand(QUndoCommand):
    def __init__(self, workspace: Workspace, text: str) -> None:
        super().__init__(text)
        self._workspace = workspace
        self._is_done = True

    def forward(self) -> None:
        raise NotImplementedError

    def backward(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        if not self._is_done:
            self._attempt(self.forward)

    def undo(self) -> None:
        self._is_done = False
        self._attempt(self.backward)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except OfrendaError as error:
            self.setObsolete(True)
            self._workspace.failed.emit(error)
        self._workspace.refresh()


class Rewrite(FileCommand):
    """Files replaced whole or newly made, all or none. Commands of one `gesture` merge into one step."""

    def __init__(self, workspace: Workspace, contents: Contents, text: str, gesture: object) -> None:
        super().__init__(workspace, text)
        self._gesture, self._new, folder = gesture, contents, workspace.folder
        self._old: Contents = {path: folder.read(path) if folder.exists(path) else None for path in contents}

    def id(self) -> int:
        return -1 if self._gesture is None else 2

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Rewrite) or other._gesture is not self._gesture:
            return False
        self._old, self._new = {**other._old, **self._old}, {**self._new, **other._new}
        return True

    def forward(self) -> None:
        self._replace(self._old, self._new)

    def backward(self) -> None:
        self._replace(self._new, self._old)

    def _replace(self, expected: Contents, contents: Contents) -> None:
        folder = self._workspace.folder
        for path, data in expected.items():
            if folder.peek(path) != data:
                message = tr("Something else has changed the file since, so it is left as it is.")
                raise OfrendaError.at(folder.root / path, message)
        with ExitStack() as putting_back:
            for path, data in contents.items():
                _put(folder.root / path, data)
                putting_back.callback(_put, folder.root / path, expected[path])
            putting_back.pop_all()
        self._workspace.edits.follow_rewrite(contents)


def _put(file: Path, data: bytes | None) -> None:
    if data is None:
        with files.reporting(file):
            file.unlink()
    else:
        write_atomically(file, data)


class Move(FileCommand):
    def __init__(self, workspace: Workspace, moves: Mapping[str, str], text: str) -> None:
        super().__init__(workspace, text)
        self._moves = moves

    def forward(self) -> None:
        self._move(self._moves)

    def backward(self) -> None:
        self._move({new: old for old, new in self._moves.items()})

    def _move(self, moves: Mapping[str, str]) -> None:
        files.move(self._workspace.folder, moves)
        self._workspace.edits.follow_move(files.mover(moves))


class Trash(FileCommand):
    def __init__(self, workspace: Workspace, path: str) -> None:
        super().__init__(workspace, tr("Delete {file}", file=path))
        self._path, self._file, self._trashed = path, workspace.folder.root / path, Path()

    def forward(self) -> None:
        file = QFile(str(self._file))
        if not file.moveToTrash():
            raise OfrendaError.at(self._file, tr("It cannot be moved to the trash, so it is still here."))
        self._trashed = Path(file.fileName())
        for document in list(self._workspace.documents):
            if files.is_within(document.path, self._path) and not document.is_modified:
                self._workspace.close(document)

    def backward(self) -> None:
        files.restore(self._trashed, self._file)
