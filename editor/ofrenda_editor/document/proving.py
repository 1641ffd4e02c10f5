"""Keeping the progression proof up to date with a workspace's unsaved edits, on a thread of its own."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache

from PySide6.QtCore import QObject, QTimer, Signal

from ofrenda.scene.scene import Scene
from ofrenda_editor.analysis.proof.prover import Proof, Prover
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace

_POLL_MS = 25
_STROKE_MS = 300
"""During a long stroke the proof is still renewed, this often."""
_LARGEST_LIVE = 2000
"""With more nodes than this, copying a scene in mid-stroke would be felt, so the proof waits for a pause."""


class LiveProof(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.proof = Proof()
        self._workspace = workspace
        self._prover = Prover(workspace.project)
        self._copies: dict[
            Document, Callable[[], Scene]
        ] = {}  # the thread reads only these, never a scene that is being edited
        self._job: Future[Proof] | None = None
        self._is_stale = False
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._go_on)
        self._stroke = QTimer(self, singleShot=True, interval=_STROKE_MS)
        self._stroke.timeout.connect(self._renew)
        workspace.opened.connect(self._follow)
        workspace.closed.connect(self._forget)
        workspace.refreshed.connect(self._renew)
        for document in workspace.documents:
            self._follow(document)
        self._renew()

    @classmethod
    def of(cls, workspace: QObject | None) -> "LiveProof":
        """A workspace has one, which is made when it is first wanted. A document's parent is its workspace."""
        assert isinstance(workspace, Workspace)
        return workspace.findChild(cls) or cls(workspace)

    @property
    def is_busy(self) -> bool:
        return self._poll.isActive()

    def _follow(self, document: Document) -> None:
        document.edited.connect(self._edited)
        document.settled.connect(self._renew)

    def _forget(self, document: Document) -> None:
        self._copies.pop(document, None)
        self._renew()

    def _edited(self) -> None:
        document = self.sender()
        assert isinstance(document, Document)
        old = self._copies.pop(document, None)
        if old and not self._stroke.isActive() and len(document.nodes) <= _LARGEST_LIVE:
            self._stroke.start()

    def _renew(self) -> None:
        self._is_stale = True
        self._poll.start()

    def _go_on(self) -> None:
        if job := self._job:
            if not job.done():
                return
            self._job = None
            if error := job.exception():
                sys.excepthook(type(error), error, error.__traceback__)
            else:
                self.proof = job.result()
                self.changed.emit()
        if self._is_stale:
            self._begin()
        else:
            self._poll.stop()

    def _begin(self) -> None:
        self._is_stale = False
        if self._prover.project is not self._workspace.project:
            self._prover = Prover(self._workspace.project)
        for document in self._workspace.documents:
            if document not in self._copies:
                self._copies[document] = cache(document.scene.snapshot())
        self._job = Future()
        threading.Thread(
            target=_prove, args=(self._prover, list(self._copies.values()), self._job), daemon=True
        ).start()


def _prove(prover: Prover, copies: list[Callable[[], Scene]], job: Future[Proof]) -> None:
    """It touches nothing of Qt's, so the window may close while it runs."""
    try:
        job.set_result(prover.prove({scene.path: scene for scene in (copy() for copy in copies)}))
    except Exception as error:
        job.set_exception(error)
