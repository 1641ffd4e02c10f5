"""Undoable changes to files. Each is done before it joins the history, so that its failure can be reported."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFile
from PySide6.QtGui import QUndoCommand

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.scene.storage import missing_folders, write_atomically
from ofrenda_editor.document import files
from ofrenda_editor.document.edit_target import EditTarget, close_deleted, prepare_for_move, reload_rewritten
from ofrenda_editor.document.file_references import mover
from ofrenda_editor.transaction import clone_tree, file_transaction, remove_tree, undo_interrupted

Contents = Mapping[str, bytes | None]
"""By path; None where there is no file."""


class FileEditCommand(QUndoCommand):
    """A step of the project's history. If undoing or redoing it fails, that is reported, and the step is dropped."""

    def __init__(self, workspace: EditTarget, text: str) -> None:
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

    def run(self, step: Callable[[], None]) -> None:
        """Run `step`, unless another editor left a change half done: that is undone and reported instead."""
        if notices := undo_interrupted(self._workspace.folder.root):
            raise OfrendaError(*notices)
        step()

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            self.run(step)
        except OfrendaError as error:
            self.setObsolete(True)
            self._workspace.failed.emit(error)
        self._workspace.refresh()


class FileEditSequence(FileEditCommand):
    """A command made of others. If one of them fails, those before it are taken back."""

    def __init__(self, workspace: EditTarget, steps: Sequence[FileEditCommand], text: str) -> None:
        super().__init__(workspace, text)
        self._steps = steps

    def forward(self) -> None:
        _all_or_none([(step.forward, step.backward) for step in self._steps])

    def backward(self) -> None:
        _all_or_none([(step.backward, step.forward) for step in reversed(self._steps)])


def _all_or_none(steps: Sequence[tuple[Callable[[], None], Callable[[], None]]]) -> None:
    with ExitStack() as done:
        for step, take_back in steps:
            step()
            done.callback(take_back)
        done.pop_all()


class RewriteFiles(FileEditCommand):
    """A command that replaces or creates files, all or none. Those of one `gesture` merge into one step."""

    def __init__(self, workspace: EditTarget, contents: Contents, text: str, gesture: object) -> None:
        super().__init__(workspace, text)
        folder = workspace.folder
        self._gesture = gesture
        self._new = contents
        self._old: Contents = {path: folder.read(path) if folder.exists(path) else None for path in contents}
        self._new_folders = {each for path in contents for each in missing_folders((folder.root / path).parent)}

    def id(self) -> int:
        return -1 if self._gesture is None else 2

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, RewriteFiles) or other._gesture is not self._gesture:
            return False
        self._old, self._new = {**other._old, **self._old}, {**self._new, **other._new}
        self._new_folders |= other._new_folders
        return True

    def forward(self) -> None:
        self._replace(self._old, self._new)

    def backward(self) -> None:
        self._replace(self._new, self._old)
        close_deleted(self._workspace, [path for path, data in self._old.items() if data is None])
        for folder in sorted(self._new_folders, reverse=True):
            self._workspace.release([folder.relative_to(self._workspace.folder.root).as_posix()])
            with suppress(OSError):  # it holds something else by now
                folder.rmdir()

    def _replace(self, expected: Contents, contents: Contents) -> None:
        root = self._workspace.folder.root
        match list(contents.items()):
            case [(path, bytes(data))]:  # one file needs no journal, and a slider writes it many times a second
                self._require_unchanged(expected)
                write_atomically(root / path, data)
            case changes:
                with file_transaction(root) as transaction:
                    self._require_unchanged(expected)
                    for path, new in changes:
                        if new is None:
                            transaction.delete(path)
                        else:
                            transaction.write(path, new)
        reload_rewritten(self._workspace, contents)

    def _require_unchanged(self, expected: Contents) -> None:
        folder = self._workspace.folder
        for path, data in expected.items():
            if folder.peek(path) != data:
                message = tr("Something else has changed the file since, so it is left as it is.")
                raise OfrendaError.at(folder.root / path, message)


class MoveFiles(FileEditCommand):
    """A command that moves or renames files or folders, and updates every reference to them."""

    def __init__(self, workspace: EditTarget, moves: Mapping[str, str], text: str) -> None:
        super().__init__(workspace, text)
        self._moves = moves

    def forward(self) -> None:
        self._move(self._moves)

    def backward(self) -> None:
        self._move({new: old for old, new in self._moves.items()})

    def _move(self, moves: Mapping[str, str]) -> None:
        follow = prepare_for_move(self._workspace, mover(moves))
        self._workspace.release(moves)
        files.move(self._workspace.folder, moves)
        follow()


class TrashFiles(FileEditCommand):
    """A command that moves files or folders to the system's trash, all or none."""

    def __init__(self, workspace: EditTarget, paths: Sequence[str]) -> None:
        several = trn("Delete {n} file", "Delete {n} files", len(paths))
        super().__init__(workspace, tr("Delete {file}", file=paths[0]) if len(paths) == 1 else several)
        self._paths = paths
        self._in_trash: dict[str, Path] = {}
        """Where each can be restored from."""

    def forward(self) -> None:
        self._workspace.release(self._paths)
        with file_transaction(self._workspace.folder.root) as transaction:
            for path in self._paths:
                transaction.delete(path, partial(self._move_to_trash, path))
        close_deleted(self._workspace, self._paths)

    def _move_to_trash(self, path: str, backup: Path) -> None:
        file = self._workspace.folder.root / path
        trashed = QFile(str(file))
        if not trashed.moveToTrash():
            raise OfrendaError.at(file, tr("It cannot be moved to the trash, so it is still here."))
        kept = Path(trashed.fileName())
        if not (kept.is_absolute() and os.path.lexists(kept)):  # some systems do not say where it went
            own = tempfile.mkdtemp(prefix="ofrenda-deleted-")
            weakref.finalize(self, shutil.rmtree, own, ignore_errors=True)
            clone_tree(backup, kept := Path(own, "copy"))
        self._in_trash[path] = kept

    def backward(self) -> None:
        root = self._workspace.folder.root
        with file_transaction(root) as transaction:
            for path, kept in self._in_trash.items():
                if not os.path.lexists(kept):
                    raise OfrendaError.at(root / path, tr("It is no longer in the trash."))
                transaction.copy_in(kept, path)
        for kept in self._in_trash.values():
            with suppress(OSError):  # a copy that stays in the trash does no harm
                remove_tree(kept)
                if kept.parent.name == "files":  # the freedesktop.org trash keeps a note on each
                    (kept.parent.with_name("info") / f"{kept.name}.trashinfo").unlink()
