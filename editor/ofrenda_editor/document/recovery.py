"""Unsaved edits, kept outside the project so that a crash loses a few seconds at most."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from ofrenda.diagnostics import OfrendaError
from ofrenda.scene.scene import Scene
from ofrenda.scene.scene_file import write_scene
from ofrenda.scene.storage import read_bytes, resolve, write_atomically
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace

_AFTER_A_PAUSE_MS = 800
_AT_THE_LATEST_MS = 3500


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class RecoveryFile(NamedTuple):
    """A scene's unsaved state, from an editor that did not close."""

    path: str
    base: str
    """The digest of the file that the edits were made to."""
    data: bytes
    file: Path


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # it is stale when its process is gone, however long that has been open
    return lock


class Recovery(QObject):
    """Writes unsaved scenes to recovery files, and finds those that a crash left.

    Each editor has a folder of its own for each project, locked while it lives.
    """

    failed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        home = platformdirs.user_state_path("Ofrenda", appauthor=False) / "recovery"
        self.folder = home / digest(os.fsencode(os.path.realpath(workspace.location))) / secrets.token_hex(8)
        self._lock = _lock(self.folder)
        self._files: dict[Document, Path] = {}
        self._stale: set[Document] = set()
        self._writer = ThreadPoolExecutor(1)  # one, so that writes and removals keep their order
        self._pause = QTimer(self, singleShot=True, interval=_AFTER_A_PAUSE_MS)
        self._deadline = QTimer(self, singleShot=True, interval=_AT_THE_LATEST_MS)
        for timer in (self._pause, self._deadline):
            timer.timeout.connect(self._save_stale)
        workspace.opened.connect(self._watch)
        workspace.closed.connect(self._forget)

    def recovery_files(self) -> list[RecoveryFile]:
        """The oldest first."""
        found: list[RecoveryFile] = []
        for folder in self.folder.parent.glob("*"):
            if folder != self.folder and (lock := _lock(folder)).tryLock(0):
                found += filter(None, map(_read, folder.glob("*.recovery")))
                lock.unlock()
                with suppress(OSError):
                    folder.rmdir()  # if it is empty
        return sorted(found, key=lambda recovery_file: recovery_file.file.stat().st_mtime_ns)

    def flush(self) -> None:
        self._save_stale()
        self._writer.submit(tuple).result()

    def close(self) -> None:
        """The designer has saved or given up every edit."""
        self._stale.clear()
        self._writer.shutdown()
        self._lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _watch(self, document: Document) -> None:
        self._files[document] = self.folder / f"{secrets.token_hex(8)}.recovery"
        document.edited.connect(partial(self._mark_stale, document))
        document.history.cleanChanged.connect(partial(self._on_clean_changed, document))

    def _mark_stale(self, document: Document) -> None:
        self._stale.add(document)
        self._pause.start()
        if not self._deadline.isActive():
            self._deadline.start()

    def _on_clean_changed(self, document: Document, is_clean: bool) -> None:
        if document in self._files:
            if is_clean:
                self._writer.submit(_remove, self._files[document])
            else:
                self._mark_stale(document)

    def _forget(self, document: Document) -> None:
        self._stale.discard(document)
        self._writer.submit(_remove, self._files.pop(document))

    def _save_stale(self) -> None:
        self._deadline.stop()
        stale, self._stale = self._stale, set()
        for document in (document for document in stale if document in self._files and document.is_modified):
            if not self._lock.isLocked():
                with suppress(OSError):  # writing will say why
                    self.folder.mkdir(parents=True, exist_ok=True)
                self._lock.tryLock(0)
            self._writer.submit(self._write, self._files[document], document.scene.snapshot(), document.on_disk)

    def _write(self, file: Path, snapshot: Callable[[], Scene], base: bytes) -> None:
        scene = snapshot()
        head = json.dumps({"path": scene.path, "base": digest(base)})
        try:
            write_atomically(file, f"# {head}\n".encode() + write_scene(scene))
        except OfrendaError as error:
            self.failed.emit(error)


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def discard(recovery_file: RecoveryFile) -> None:
    _remove(recovery_file.file)


def _read(file: Path) -> RecoveryFile | None:
    """It is a scene with a comment at the top, so it can be rescued by hand as well."""
    try:
        first, _, data = read_bytes(file).partition(b"\n")
        head = json.loads(first.removeprefix(b"#"))
        path = resolve("", head["path"])
        return RecoveryFile(path, head["base"], data, file) if path else None
    except (OfrendaError, ValueError, LookupError, TypeError, AttributeError):
        return None
