"""Every level of the project, in order, each with its playtest. It works only while somebody watches."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPixmap

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.rules.level import RatedLevelNode
from ofrenda.scene.project import Project
from ofrenda.scene.project_settings import ProjectSettings
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.dependencies import Usage
from ofrenda_editor.analysis.live_project import LiveProject
from ofrenda_editor.analysis.playtest.adjustments import Tunable
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.analysis.playtest.order import levels_in_order, read_ahead
from ofrenda_editor.analysis.playtest.pacing import Verdict, own_target, target_curve, verdict
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.runner import Playtest
from ofrenda_editor.background import BackgroundTask, TaskSteps
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.thumbnails import thumbnail_of_file

_THUMBNAIL_SIZE = 128

_CHANGED_DELAY_MS = 200


@dataclass(eq=False)
class LevelEntry:
    """One level of the project, with its playtest and its target."""

    project: LiveProject
    path: str
    title: str
    number: int = 0
    """Its place in the order of play, from 1."""
    node: RatedLevelNode | None = None
    """A copy of its root, once that has been read, and if it has no errors."""
    tunables: dict[str, list[Tunable]] = field(default_factory=dict)
    mechanics: list[str] = field(default_factory=list)
    new_mechanics: list[str] = field(default_factory=list)
    """Those that no earlier level has."""
    test: Playtest | None = None
    usage: Usage | None = None
    """What all this was made from."""
    error: str = ""
    curve_target: float = 0

    @property
    def picture(self) -> QPixmap | None:
        """Drawn when it is first wanted: of thousands, few ever are."""
        return thumbnail_of_file(self.project, self.path, _THUMBNAIL_SIZE) if self.tunables else None

    @property
    def tags(self) -> tuple[str, ...]:
        return self.node.tags if self.node else ()

    @property
    def own_target(self) -> float | None:
        return own_target(self.node) if self.node else None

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


class ProjectOverview(QObject):
    """The model behind the Project and Table pages: every level's playtest."""

    changed = Signal()

    def __init__(self, tabs: SceneTabs, service: PlaytestService, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[LevelEntry] = []
        self.settings = ProjectSettings()
        self.is_listing = False
        """Whether it is still finding out which levels there are."""
        self._tabs, self._service = tabs, service
        self._watchers: set[object] = set()
        self._unread: deque[LevelEntry] = deque()
        self._refresh_timer = QTimer(self, singleShot=True, interval=0)
        self._reader = BackgroundTask(self)
        self._changed_timer = QTimer(self, singleShot=True, interval=_CHANGED_DELAY_MS)
        self._refresh_timer.timeout.connect(self._refresh)
        self._changed_timer.timeout.connect(self._emit_changed)
        service.progressed.connect(self._emit_changed_soon)
        service.choices_changed.connect(self._refresh_soon)
        tabs.workspace_changed.connect(self._follow_workspace)
        if tabs.workspace:
            self._follow_workspace(tabs.workspace)

    @property
    def unread_count(self) -> int:
        return len(self._unread)

    @property
    def is_reading(self) -> bool:
        """Whether some entries may not be as their levels are yet."""
        return self._refresh_timer.isActive() or self._reader.is_busy

    @property
    def is_done(self) -> bool:
        busy = self.is_reading or self._changed_timer.isActive()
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

    def _emit_changed(self) -> None:
        met: set[str] = set()
        for entry in self.entries:
            entry.new_mechanics = [mechanic for mechanic in entry.mechanics if mechanic not in met]
            met.update(entry.new_mechanics)
        self.changed.emit()

    def _refresh(self) -> None:
        self._unread.clear()
        if self._watchers and (workspace := self._tabs.workspace):
            self._reader.start(self._read_project(workspace.project))
        else:
            self._reader.stop()
            self._cancel_tests(self.entries)

    def _read_project(self, project: LiveProject) -> TaskSteps[None]:
        self.is_listing = True
        if not (self.entries and self.entries[0].project is project):
            self._list_levels(project, [])
        yield from read_ahead(project)
        self.is_listing = False
        self._list_levels(project, levels_in_order(project))
        while self._unread:
            self.catch_up(self._unread.popleft())
            yield None

    def _list_levels(self, project: LiveProject, paths: list[str]) -> None:
        with suppress(OfrendaError):  # Problems reports it
            self.settings = project.settings
        known = {entry.path: entry for entry in self.entries}
        self.entries = [known.pop(path, LevelEntry(project, path, scene_stem(path))) for path in paths]
        self._cancel_tests(known.values())
        targets = target_curve(self.settings, len(self.entries))
        for number, (entry, target) in enumerate(zip(self.entries, targets, strict=True), 1):
            entry.number, entry.curve_target = number, target
            if not self._is_current(entry):
                self._unread.append(entry)
        self._emit_changed()

    def _cancel_tests(self, entries: Iterable[LevelEntry]) -> None:
        for entry in entries:
            if entry.test and not entry.test.is_done:
                self._service.cancel(entry.test)
                entry.test = entry.usage = None

    def _is_current(self, entry: LevelEntry) -> bool:
        if not entry.usage or entry.usage.is_stale or not entry.test:
            return False
        job, service = entry.test.job, self._service
        return (job.options.bot, job.options.extra_moves, job.runs) == (service.bot, service.extra_moves, service.runs)

    def catch_up(self, entry: LevelEntry) -> None:
        """Read the level now, unless the entry is up to date. A playtest that the change does not touch goes on."""
        if self._is_current(entry):
            return
        project = entry.project
        entry.usage = project.cache.new_usage()
        with project.cache.recording(entry.usage.inputs):
            job = self._read_level(entry, project)
        if not (entry.test and entry.test.job == job):
            self._service.cancel(entry.test)
            entry.test = self._service.start(job) if job else None
        self._emit_changed_soon()

    def _read_level(self, entry: LevelEntry, project: Project) -> PlaytestJob | None:
        entry.node, entry.tunables, entry.mechanics, entry.error = None, {}, [], ""
        try:
            node = load_level(project, entry.path)
            simulator = simulator_for(type(node))
            assert simulator
            entry.node = node if isinstance(node, RatedLevelNode) else None
            entry.title, entry.tunables = node.display_title, simulator.tunables(node, project)
            entry.mechanics = list(dict.fromkeys(name for each in node.walk() for name in each.mechanics(project)))
            return self._service.job_for(node, project)
        except OfrendaError as error:
            entry.error = error.problems[0].message
            return None
