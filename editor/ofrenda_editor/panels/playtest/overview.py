"""Every level of the project, in order, each with its playtest. It works only while somebody watches."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPixmap

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.rules.level import RatedLevelNode
from ofrenda.scene.project import Project, ProjectSettings
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.analysis.playtest.pacing import Verdict, own_target, target_curve, verdict
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.runner import Playtest
from ofrenda_editor.analysis.playtest.simulator import Tunable
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.thumbnails import thumbnail

_THUMBNAIL_SIZE = 128

_CHANGED_DELAY_MS = 200


@dataclass(eq=False)
class LevelEntry:
    """One level of the project, with its playtest and its target."""

    path: str
    title: str
    picture: QPixmap | None = None
    tunables: dict[str, list[Tunable]] = field(default_factory=dict)
    test: Playtest | None = None
    sources: dict[str, bytes] = field(default_factory=dict)
    """The files that `test` was made from."""
    error: str = ""
    curve_target: float = 0
    own_target: float | None = None
    target_tunable: Tunable | None = None

    @property
    def target(self) -> float:
        return self.own_target or self.curve_target

    @property
    def estimate(self) -> Estimate:
        return self.test.results.estimate if self.test else Estimate(0, 0)

    @property
    def verdict(self) -> Verdict:
        return verdict(self.estimate, self.target)

    @property
    def problem(self) -> str:
        return self.test.failure if self.test else self.error


def _sources(job: PlaytestJob, project: Project) -> dict[str, bytes]:
    paths = {*dict(job.files), *project.table_paths()}
    with suppress(OfrendaError):
        return {path: project.files.read(path) for path in paths}
    return {}


class ProjectOverview(QObject):
    """The model behind the Project and Table pages: every level's playtest."""

    changed = Signal()

    def __init__(self, tabs: SceneTabs, service: PlaytestService, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[LevelEntry] = []
        self.settings = ProjectSettings()
        self._tabs, self._service = tabs, service
        self._watchers: set[object] = set()
        self._unread: deque[tuple[LevelEntry, Project]] = deque()
        self._refresh_timer = QTimer(self, singleShot=True, interval=0)
        self._reader = BackgroundTask(self)
        self._changed_timer = QTimer(self, singleShot=True, interval=_CHANGED_DELAY_MS)
        self._refresh_timer.timeout.connect(self._refresh)
        self._changed_timer.timeout.connect(self.changed)
        service.progressed.connect(self._emit_changed_soon)
        service.choices_changed.connect(self._refresh_soon)
        tabs.workspace_changed.connect(self._follow_workspace)
        if tabs.workspace:
            self._follow_workspace(tabs.workspace)

    @property
    def is_done(self) -> bool:
        busy = self._refresh_timer.isActive() or self._unread or self._changed_timer.isActive()
        return not busy and all(entry.test.is_done for entry in self.entries if entry.test)

    def watch(self, watcher: object, watching: bool) -> None:
        if watching:
            self._watchers.add(watcher)
        else:
            self._watchers.discard(watcher)
        self._refresh_soon()

    def _follow_workspace(self, workspace: Workspace) -> None:
        for signal in (workspace.refreshed, workspace.closed):
            signal.connect(self._refresh_soon)
        workspace.opened.connect(self._follow_document)
        for document in workspace.documents:
            self._follow_document(document)
        self._refresh_soon()

    def _follow_document(self, document: Document) -> None:
        document.settled.connect(self._refresh_soon)

    def _refresh_soon(self) -> None:
        self._refresh_timer.start()

    def _emit_changed_soon(self) -> None:
        if self._watchers and not self._changed_timer.isActive():
            self._changed_timer.start()

    def _refresh(self) -> None:
        known = {entry.path: entry for entry in self.entries}
        self._unread.clear()
        if self._watchers and (workspace := self._tabs.workspace):
            project = workspace.as_edited()
            with suppress(OfrendaError):  # Problems reports it
                self.settings = project.settings
            paths = levels_in_order(project)
            self.entries = [known.pop(path, LevelEntry(path, scene_stem(path))) for path in paths]
            targets = target_curve(self.settings, len(paths))
            for entry, target in zip(self.entries, targets, strict=True):
                entry.curve_target = target
                if not self._is_current(entry, project):
                    self._service.cancel(entry.test)
                    self._unread.append((entry, project))
            self._reader.start(self._read_levels())
            self.changed.emit()
        for entry in known.values():
            if entry.test and not entry.test.is_done:
                self._service.cancel(entry.test)
                entry.test = None

    def _is_current(self, entry: LevelEntry, project: Project) -> bool:
        test, service = entry.test, self._service
        if not test or not (test.is_done or test in service.runner.waiting):
            return False
        options = test.job.options
        same_options = (options.bot, options.extra_moves, test.job.runs) == (
            service.bot,
            service.extra_moves,
            service.runs,
        )
        return same_options and entry.sources == _sources(test.job, project)

    def _read_levels(self) -> TaskSteps[None]:
        while self._unread:
            self._read_level(*self._unread.popleft())
            yield Pause.FOR_EVENTS

    def _read_level(self, entry: LevelEntry, project: Project) -> None:
        entry.test = None
        entry.tunables = {}
        entry.own_target = entry.target_tunable = None
        entry.error = ""
        try:
            node = load_level(project, entry.path)
            simulator = simulator_for(type(node))
            assert simulator
            entry.title, entry.tunables = node.display_title, simulator.tunables(node, project)
            entry.own_target = own_target(node)
            if isinstance(node, RatedLevelNode):
                entry.target_tunable = Tunable(node, "target_win_rate")
            entry.picture = thumbnail(node, project, _THUMBNAIL_SIZE)
            entry.test = self._service.start(self._service.job_for(node, project))
            entry.sources = _sources(entry.test.job, project)
        except OfrendaError as error:
            entry.error = error.problems[0].message
        self._emit_changed_soon()
