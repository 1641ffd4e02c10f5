"""Every level of the project, in order, each with its playtest. It works only while somebody watches."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QPixmap

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.opening import load_level
from ofrenda.scene.project import Project, ProjectSettings
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.analysis.playtest.order import levels_in_order
from ofrenda_editor.analysis.playtest.pacing import Verdict, target_curve, verdict
from ofrenda_editor.analysis.playtest.results import Estimate
from ofrenda_editor.analysis.playtest.runner import Playtest
from ofrenda_editor.analysis.playtest.simulator import Tunable
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.thumbnails import thumbnail

_THUMBNAIL_SIZE = 128

_ANNOUNCE_MS = 200


@dataclass(eq=False)
class LevelEntry:
    path: str
    title: str
    picture: QPixmap | None = None
    tunables: dict[str, list[Tunable]] = field(default_factory=dict)
    test: Playtest | None = None
    sources: dict[str, bytes] = field(default_factory=dict)
    """The files that `test` was made from."""
    error: str = ""
    target: float = 0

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
    changed = Signal()

    def __init__(self, tabs: SceneTabs, service: PlaytestService, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[LevelEntry] = []
        self.settings = ProjectSettings()
        self._tabs, self._service = tabs, service
        self._watchers: set[object] = set()
        self._unread: deque[tuple[LevelEntry, Project]] = deque()
        self._refresh = QTimer(self, singleShot=True, interval=0)
        self._reader = QTimer(self, interval=1)  # a level at a time, lest a large project hold the editor up
        self._announce = QTimer(self, singleShot=True, interval=_ANNOUNCE_MS)
        self._refresh.timeout.connect(self._list)
        self._reader.timeout.connect(self._read_next)
        self._announce.timeout.connect(self.changed)
        service.progressed.connect(self._announce_soon)
        service.choices_changed.connect(self._disturbed)
        tabs.workspace_changed.connect(self._follow_workspace)
        if tabs.workspace:
            self._follow_workspace(tabs.workspace)

    @property
    def is_done(self) -> bool:
        busy = self._refresh.isActive() or self._unread or self._announce.isActive()
        return not busy and all(entry.test.is_done for entry in self.entries if entry.test)

    def watch(self, watcher: object, watching: bool) -> None:
        (self._watchers.add if watching else self._watchers.discard)(watcher)
        self._disturbed()

    def _follow_workspace(self, workspace: Workspace) -> None:
        for signal in (workspace.refreshed, workspace.closed):
            signal.connect(self._disturbed)
        workspace.opened.connect(self._follow_document)
        for document in workspace.documents:
            self._follow_document(document)
        self._disturbed()

    def _follow_document(self, document: Document) -> None:
        document.settled.connect(self._disturbed)

    def _disturbed(self) -> None:
        self._refresh.start()

    def _announce_soon(self) -> None:
        if self._watchers and not self._announce.isActive():
            self._announce.start()

    def _list(self) -> None:
        known = {entry.path: entry for entry in self.entries}
        self._unread.clear()
        if self._watchers and (workspace := self._tabs.workspace):
            project = workspace.as_edited()
            with suppress(OfrendaError):  # Problems reports it
                self.settings = project.settings
            paths = levels_in_order(project)
            self.entries = [known.pop(path, LevelEntry(path, scene_stem(path))) for path in paths]
            targets = target_curve(self.settings.first_win_rate / 100, self.settings.last_win_rate / 100, len(paths))
            for entry, target in zip(self.entries, targets, strict=True):
                entry.target = target
                if not self._is_current(entry, project):
                    self._service.cancel(entry.test)
                    self._unread.append((entry, project))
            self._reader.start()
            self.changed.emit()
        for entry in known.values():
            if entry.test and not entry.test.is_done:
                self._service.cancel(entry.test)
                entry.test = None

    def _is_current(self, entry: LevelEntry, project: Project) -> bool:
        test, service = entry.test, self._service
        if not test or not (test.is_done or test in service.runner.waiting):
            return False
        same_terms = (test.job.options.bot, test.job.runs) == (service.bot, service.runs)
        return same_terms and entry.sources == _sources(test.job, project)

    def _read_next(self) -> None:
        if not self._unread:
            self._reader.stop()
            return
        entry, project = self._unread.popleft()
        entry.test, entry.tunables, entry.error = None, {}, ""
        try:
            node = load_level(project, entry.path)
            simulator = simulator_for(type(node))
            assert simulator
            entry.title, entry.tunables = node.display_title, simulator.tunables(node, project)
            entry.picture = thumbnail(node, project, _THUMBNAIL_SIZE)
            entry.test = self._service.start(
                PlaytestJob.of(node, project, self._service.bot, 0, self._service.runs, detailed=True)
            )
            entry.sources = _sources(entry.test.job, project)
        except OfrendaError as error:
            entry.error = error.problems[0].message
        self._announce_soon()
