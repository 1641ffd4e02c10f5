"""Changing several files all or nothing, even if the disk fills or the process is killed midway.

All that takes room is done first, in a hidden work folder: the new files, backups of the old ones, and a journal of the
steps. The steps themselves are renames, and so is undoing them. Deleting the journal makes the change final. A journal
whose process has died is undone by `undo_interrupted`.
"""

from __future__ import annotations

import errno
import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.storage import making_folder, missing_folders, resolve, retry_while_in_use, write_atomically, writing

_WORK_PREFIX = ".ofrenda-change-"
_JOURNAL = "journal.json"


class _Replacement(NamedTuple):
    """A file or a folder that is made, replaced or deleted. `old` and `new` are digests; empty for nothing."""

    path: str
    old: str
    new: str


class _Journal(NamedTuple):
    """The steps of a change, in the order in which they are taken."""

    folders: list[str]
    replacements: list[_Replacement]
    moves: list[tuple[str, str]]


class FileTransaction:
    """Collects the steps of one change to the files below `root`. Get one from `file_transaction`.

    Files are written and deleted first, under their present paths, and moved afterwards.
    """

    def __init__(self, root: Path, work: Path) -> None:
        self._root, self._work = root, work
        self._journal = _Journal([], [], [])
        self._steps: list[tuple[str, Callable[[], object]]] = []

    def write(self, path: str, data: bytes) -> None:
        file, staged = _real(self._root / path), self._staged("new")
        if file.is_dir():
            raise OfrendaError.at(self._root / path, tr("Something is there already. Choose another name."))
        with writing(self._root / path):
            _write_and_sync(staged, data)
            if file.exists():
                shutil.copymode(file, staged)
                clone_tree(file, self._staged("old"))
            self._add(_Replacement(path, _digest(file), _digest(staged)), partial(_place, staged, file))

    def copy_in(self, source: Path, path: str) -> None:
        """Copy a file or a folder to a path that is free."""
        target, staged = self._root / path, self._staged("new")
        if os.path.lexists(target):
            raise OfrendaError.at(target, tr("Something is there already. Choose another name."))
        with writing(target):
            clone_tree(source, staged)
            self._add(_Replacement(path, "", _digest(staged)), partial(_place, staged, target))

    def delete(self, path: str, dispose: Callable[[Path], object] | None = None) -> None:
        """Delete a file or a folder; or have `dispose` take it away, which is given a backup of it to read."""
        target, backup = self._root / path, self._staged("old")
        with writing(target):
            clone_tree(target, backup)
            step = partial(dispose, backup) if dispose else partial(_discard, target, self._work)
            self._add(_Replacement(path, _digest(target), ""), step)

    def move(self, old: str, new: str) -> None:
        self._journal.moves.append((old, new))

    def _staged(self, suffix: str) -> Path:
        return self._work / f"{len(self._steps)}.{suffix}"

    def _add(self, replacement: _Replacement, step: Callable[[], object]) -> None:
        self._journal.replacements.append(replacement)
        self._steps.append((replacement.path, step))

    def _commit(self) -> None:
        root, journal = self._root, self._journal
        targets = [*(path for path, _ in self._steps), *(new for _, new in journal.moves)]
        folders = {folder for path in targets for folder in missing_folders((root / path).parent)}
        journal.folders.extend(sorted(folder.relative_to(root).as_posix() for folder in folders))
        steps: list[tuple[str, Callable[[], object]]] = [
            *((folder, (root / folder).mkdir) for folder in journal.folders),
            *self._steps,
            *((new, partial((root / old).rename, root / new)) for old, new in journal.moves),
        ]
        with writing(root):
            _write_and_sync(draft := self._work / "draft", json.dumps(journal._asdict()).encode())
            retry_while_in_use(partial(draft.replace, self._work / _JOURNAL))
        try:
            for path, step in steps:
                with writing(root / path):
                    retry_while_in_use(step)
            with writing(root):
                retry_while_in_use((self._work / _JOURNAL).unlink)
        except BaseException as failure:
            try:
                not_undone = _undo(root, self._work)
            except OfrendaError as undo_error:
                not_undone = list(undo_error.problems)
            if not_undone:
                causes = failure.problems if isinstance(failure, OfrendaError) else ()
                raise OfrendaError(*not_undone, *causes) from failure  # a form shows only the first
            raise


@contextmanager
def file_transaction(root: Path) -> Iterator[FileTransaction]:
    """The steps collected in the block are all taken at its end; or it raises `OfrendaError`, and none is.

    No other transaction changes `root` meanwhile, so read what the change depends on inside the block.
    """
    work = root / f"{_WORK_PREFIX}{secrets.token_hex(6)}"
    with ExitStack() as stack:
        with writing(root):
            stack.enter_context(making_folder(root))
            work.mkdir()
            stack.callback(_remove_work_folder, work)
            is_ours = stack.enter_context(_locking(work))
            (work / ".gitignore").write_text("*\n")
        undo_interrupted(root)
        if not is_ours or any(other != work and _is_in_use(other) for other in _work_folders(root)):
            raise OfrendaError.at(root, tr("Another Ofrenda is changing these files. Try again in a moment."))
        transaction = FileTransaction(root, work)
        yield transaction
        transaction._commit()


def write_files(
    root: Path, contents: Mapping[str, bytes], counted: Callable[[Collection[str]], Iterable[str]] = iter
) -> None:
    """Write every file, or raise `OfrendaError` and leave `root` as it was. `counted` may show the progress."""
    if len(contents) == 1:
        [(path, data)] = contents.items()
        write_atomically(root / path, data)
        return
    with file_transaction(root) as transaction:
        for path in counted(contents):
            transaction.write(path, contents[path])


def unfinished_changes(root: Path) -> list[Path]:
    """The work folders of changes that are half done: interrupted, or under way in another process."""
    return [work for work in _work_folders(root) if (work / _JOURNAL).exists()]


def undo_interrupted(root: Path) -> list[Diagnostic]:
    """Undo each change whose process died. Returns what to tell the designer; raises `OfrendaError` if it cannot."""
    notices = []
    for work in _work_folders(root):
        with writing(work), _locking(work) as is_abandoned:
            if is_abandoned and (work / _JOURNAL).exists():
                message = tr("A change to several files was interrupted. It has been undone.")
                notices += [Diagnostic.in_file(str(root), message, severity="warning"), *_undo(root, work)]
        if is_abandoned:
            _remove_work_folder(work)
    return notices


def remove_tree(path: Path) -> None:
    """Delete a file, a link, or a folder with all in it."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink()


def _undo(root: Path, work: Path) -> list[Diagnostic]:
    """Each step is judged by what is on disk, so this may itself be interrupted. Returns what it had to leave."""
    journal, left = _read_journal(work), []
    try:
        for old, new in reversed(journal.moves):
            if not _undo_move(root / old, root / new):
                left.append(new)
        for number, replacement in reversed(list(enumerate(journal.replacements))):
            if not _undo_replacement(root / replacement.path, replacement, work / f"{number}.old"):
                left.append(replacement.path)
        for folder in reversed(journal.folders):
            with suppress(OSError):  # it was never made, or holds something else by now
                (root / folder).rmdir()
        (work / _JOURNAL).unlink()
    except OSError as error:
        message = tr(
            "A change to several files is half done, and cannot be undone yet: {cause}. Nothing is lost. "
            "Put that right and open the project again.",
            cause=error.strerror or error,
        )
        raise OfrendaError.at(root, message) from None
    message = tr("Something else has changed the file since, so it is left as it is.")
    return [Diagnostic.in_file(str(root / path), message, severity="warning") for path in left]


def _undo_move(old: Path, new: Path) -> bool:
    if not os.path.lexists(new):
        return True
    # On a disk that ignores case, both names of a file are found; only its folder says which it has.
    if os.path.lexists(old) and any(entry.name == old.name for entry in old.parent.iterdir()):
        return old.exists() and new.exists() and old.samefile(new)
    old.parent.mkdir(parents=True, exist_ok=True)
    new.rename(old)
    return True


def _undo_replacement(target: Path, replacement: _Replacement, backup: Path) -> bool:
    found = _digest(target)
    if found == replacement.old:
        return True
    if found != replacement.new or (replacement.old and not os.path.lexists(backup)):
        return False
    if replacement.old:
        _place(backup, _real(target))
    else:
        _discard(target, backup.parent)
    return True


def _read_journal(work: Path) -> _Journal:
    """A project may come from anywhere, so a journal may name only the project's own files."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        saved = json.loads((work / _JOURNAL).read_bytes())
        replacements = [_Replacement(*each) for each in saved["replacements"]]
        journal = _Journal(list(saved["folders"]), replacements, [(old, new) for old, new in saved["moves"]])
        paths = [*journal.folders, *(each.path for each in replacements), *(p for move in journal.moves for p in move)]
        if all(resolve("", path) == path and not {".", ".git"} & {*path.lower().split("/")} for path in paths):
            return journal
    message = tr("The record of an interrupted change is damaged. Check the project, and then delete this folder.")
    raise OfrendaError.at(work, message)


def _work_folders(root: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(work for work in root.glob(f"{_WORK_PREFIX}*") if work.is_dir() and not work.is_symlink())
    return []


@contextmanager
def _locking(work: Path) -> Iterator[bool]:
    """Whether the work folder's lock was free, and is now held. The system frees that of a process that dies."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(work / "lock", blocking=False))
        except Timeout:
            is_held = False
        else:
            is_held = True
        yield is_held


def _is_in_use(work: Path) -> bool:
    with writing(work), _locking(work) as is_free:
        return not is_free


def _remove_work_folder(work: Path) -> None:
    if not (work / _JOURNAL).exists():
        shutil.rmtree(work, ignore_errors=True)


def _real(path: Path) -> Path:
    """Writing goes through a link, which stays a link."""
    return Path(os.path.realpath(path))


def _write_and_sync(file: Path, data: bytes) -> None:
    with file.open("xb") as output:
        output.write(data)
        output.flush()
        os.fsync(output.fileno())


def clone_tree(source: Path, target: Path) -> None:
    """Copy a file or a folder. Hard links take no room, which matters on a disk that is nearly full."""
    if source.is_symlink():
        target.symlink_to(source.readlink(), source.is_dir())
    elif source.is_dir():
        target.mkdir()
        for child in source.iterdir():
            clone_tree(child, target / child.name)
    else:
        try:
            target.hardlink_to(source)
        except OSError:  # another disk, or one that has no links
            shutil.copy2(source, target)


def _place(staged: Path, target: Path) -> None:
    try:
        staged.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        beside = target.with_name(f".{secrets.token_hex(6)}.tmp")  # a linked folder lies on another disk
        try:
            clone_tree(staged, beside)
            beside.replace(target)
        finally:
            with suppress(OSError):
                remove_tree(beside)


def _discard(target: Path, work: Path) -> None:
    """In one step, even a folder: it is deleted with the work folder."""
    shutil.move(target, work / f"{secrets.token_hex(6)}.gone")


def _digest(path: Path) -> str:
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    if path.is_dir() and not path.is_symlink():
        return hashlib.sha256(ascii(sorted((c.name, _digest(c)) for c in path.iterdir())).encode()).hexdigest()
    return "other" if os.path.lexists(path) else ""
