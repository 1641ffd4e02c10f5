"""Opening a replay for the panel, and playing it through while the designer watches it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ofrenda.diagnostics import OfrendaError
from ofrenda.replay.checking import CurrentProject
from ofrenda.replay.data import ReplayData
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda_editor.background import BackgroundTask, TaskSteps
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.panels.tabs import SceneTabs

_SLICE_SECONDS = 0.008
"""Half a frame, so that a replay plays smoothly while it is indexed."""
_TICKS_PER_GROWTH = 30 * TICKS_PER_SECOND


class ReplayLoader(QObject):
    """Opens replays, plays them through in the background, and holds the session on show.

    A new session is shown at once. During a reload, the old one stays until the new one is complete.
    """

    started = Signal()
    """The files are about to be read afresh."""
    replaced = Signal()
    """`session` is another, or None. It may be at its very start."""
    grew = Signal()
    """More of its run has been played through."""
    completed = Signal()
    """It has its verdict."""
    failed = Signal(object)
    """An `OfrendaError`. There is no session now."""
    progressed = Signal(object)
    """The `ReplaySession` that is being indexed, which may not be on show yet."""

    def __init__(self, tabs: SceneTabs, parent: QObject) -> None:
        super().__init__(parent)
        self.session: ReplaySession | None = None
        self.file: Path | None = None
        self.is_reload = False
        """Whether `session` took the place of one of the same file."""
        self.uses_recorded_copy = False
        self.task = BackgroundTask(self, _SLICE_SECONDS)
        self._tabs = tabs
        self._steps: TaskSteps[None] | None = None
        self._indexing: ReplaySession | None = None
        self.task.progressed.connect(self._report_progress)

    def current_project(self) -> CurrentProject | None:
        workspace = self._tabs.workspace
        return CurrentProject(workspace.as_edited(), workspace.folder.root) if workspace else None

    def open_file(self, file: Path) -> None:
        self.file = file.absolute()
        self._start(partial(self._session_of, self.file), is_reload=False)

    def open_run(self, project: Project, replay_data: ReplayData, title: str) -> None:
        self.file = None
        self._start(partial(ReplaySession.of_run, project, replay_data, title), is_reload=False)

    def reload(self) -> None:
        if self.file:
            self._start(partial(self._session_of, self.file), is_reload=self.session is not None)

    def reload_edited(self) -> None:
        """The replay's file has been edited, and the session on show has been brought into line for the meantime."""
        self.grew.emit()
        self.reload()

    def pause(self) -> None:
        self.task.stop()

    def resume(self) -> None:
        if self._steps:
            self.task.start(self._steps, on_error=self.fail)

    def close(self) -> None:
        self.task.stop()
        self.file = self._steps = self._indexing = None

    def _session_of(self, file: Path) -> ReplaySession:
        return ReplaySession.of_file(file, self.current_project(), recorded=self.uses_recorded_copy)

    def _start(self, open_session: Callable[[], ReplaySession], *, is_reload: bool) -> None:
        self._steps = self._load_steps(open_session, is_reload)
        self.started.emit()
        self.resume()

    def _load_steps(self, open_session: Callable[[], ReplaySession], is_reload: bool) -> TaskSteps[None]:
        self._indexing = session = open_session()
        if not (is_reload and self.session and self.session.is_complete):
            self._replace(session, is_reload)
        shown_ticks = 0
        for _ in session.index_steps():
            if session is self.session and session.now.length >= shown_ticks + _TICKS_PER_GROWTH:
                shown_ticks = session.now.length
                self.grew.emit()
            yield None
        self._steps = self._indexing = None
        if session is not self.session:
            self._replace(session, is_reload)
        self.grew.emit()
        self.completed.emit()

    def _replace(self, session: ReplaySession | None, is_reload: bool) -> None:
        self.session, self.is_reload = session, is_reload
        self.replaced.emit()

    def fail(self, error: OfrendaError) -> None:
        self._steps = self._indexing = None
        self._replace(None, is_reload=False)
        self.failed.emit(error)

    def _report_progress(self) -> None:
        if self._indexing:
            self.progressed.emit(self._indexing)
