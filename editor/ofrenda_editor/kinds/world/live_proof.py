"""Keeping the progression proof up to date with a workspace's unsaved edits, in another process."""

import pickle
import sys
from concurrent.futures import CancelledError, Future
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QCoreApplication, QTimer, Signal

from ofrenda.diagnostics import Diagnostic, Step
from ofrenda.i18n import language
from ofrenda.scene.scene import Scene
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps, wait_for
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.kinds.world.proof.findings import Findings
from ofrenda_editor.kinds.world.proof.prover import Proof
from ofrenda_editor.kinds.world.proof.snapshot import Snapshot, examine_snapshot, prove_snapshot
from ofrenda_editor.panels.live_checks import LiveCheck

if TYPE_CHECKING:
    from ofrenda.process_pool import ProcessPool

T = TypeVar("T")

_STROKE_MS = 300
"""During a long stroke the proof is still renewed, this often."""
_LARGEST_LIVE = 2000
"""With more nodes than this, copying a scene in mid-stroke would be felt, so the proof waits for a pause."""


@cache
def proof_worker() -> "ProcessPool":
    """The editor has one, for whichever project is open."""
    from ofrenda.process_pool import ProcessPool  # multiprocessing would slow the start

    application = QCoreApplication.instance()
    assert application
    pool = ProcessPool(1)
    application.aboutToQuit.connect(pool.shutdown)
    return pool


class _SceneCopy:
    """A scene as it is now, which is sent as the bytes of its pickle.

    The pool pickles on a thread of its own, so that is where the slow part of copying is done.
    """

    def __init__(self, scene: Scene) -> None:
        self._build = scene.snapshot()

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self._build(), pickle.HIGHEST_PROTOCOL)

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (self._pickled,)


class LiveProof(LiveCheck):
    """The latest proof of a workspace."""

    examined = Signal()
    """The findings are new."""
    steps_chosen = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.proof = Proof()
        self.findings = Findings()
        """They follow the proof, once edits pause."""
        self.steps: tuple[Step, ...] = ()
        """Those that are drawn on the map."""
        self._workspace = workspace
        self._copies: dict[Document, _SceneCopy] = {}
        self._is_stale = False
        self._task = BackgroundTask(self)
        self._later = QTimer(self, singleShot=True, interval=_STROKE_MS)
        self._later.timeout.connect(self._renew)
        workspace.opened.connect(self._follow)
        workspace.closed.connect(self._forget)
        workspace.refreshed.connect(self._renew)
        for document in workspace.documents:
            self._follow(document)
        self._renew()

    @property
    def problems(self) -> dict[str, list[Diagnostic]]:
        return self.findings.with_problems_of(self.proof)

    def show_steps(self, steps: tuple[Step, ...]) -> None:
        if steps != self.steps:
            self.steps = steps
            self.steps_chosen.emit()

    @property
    def is_busy(self) -> bool:
        return self._task.is_busy or self._later.isActive()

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
        if old and not self._later.isActive() and len(document.nodes) <= _LARGEST_LIVE:
            self._later.start()

    def _renew(self) -> None:
        self._later.stop()
        self._is_stale = True
        if not self._task.is_busy:
            self._task.start(self._prove_while_stale())

    def _prove_while_stale(self) -> TaskSteps[None]:
        yield Pause.TO_POLL  # the scene is drawn first, and edits that come together are proved together
        while self._is_stale:
            self._is_stale = False
            if not (proof := (yield from self._result(proof_worker().submit(prove_snapshot, self._snapshot())))):
                continue
            self.proof = proof
            self.changed.emit()
            is_quiet = not (self._is_stale or self._later.isActive())
            if is_quiet and (findings := (yield from self._result(proof_worker().submit(examine_snapshot)))):
                self._take(findings)

    def _result(self, job: Future[T | None]) -> TaskSteps[T | None]:
        yield from wait_for(job)
        if job.cancelled() or isinstance(job.exception(), CancelledError):  # the editor is quitting
            return None
        if error := job.exception():
            sys.excepthook(type(error), error, error.__traceback__)
            return None
        if not job.result():  # a file changed under it, and may have changed back
            self._workspace.refresh()
            self._later.start()
        return job.result()

    def _take(self, findings: Findings) -> None:
        """The steps on the map follow their problem, and go when it does."""
        self.findings = findings
        routes = (problem.steps for problems in findings.problems.values() for problem in problems if problem.steps)
        self.show_steps(next((steps for steps in routes if self.steps and steps[-1][:2] == self.steps[-1][:2]), ()))
        self.changed.emit()
        self.examined.emit()

    def _snapshot(self) -> Snapshot:
        workspace, documents = self._workspace, self._workspace.documents
        for document in documents:
            if document not in self._copies:
                self._copies[document] = _SceneCopy(document.scene)
        scenes: dict[str, Any] = {document.path: self._copies[document] for document in documents}
        prefabs = {each.path: each.to_bytes() for each in documents if each.scene.is_prefab and each.is_modified}
        project = workspace.project
        return Snapshot(workspace.folder.root, project.lone_scene, language(), project.stamps, scenes, prefabs)
