"""Playtests in the background, for whichever part of the panel asks."""

from weakref import WeakSet

from PySide6.QtCore import QObject, Signal

from ofrenda.process_pool import cpu_count
from ofrenda.rules.level import LevelNode
from ofrenda.scene.project import Project
from ofrenda_editor.analysis.playtest.cache import ResultCache
from ofrenda_editor.analysis.playtest.executors import PoolExecutor
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
from ofrenda_editor.analysis.playtest.sample import precision_for
from ofrenda_editor.background import BackgroundTask, Pause, TaskSteps

_MAX_WORKERS = 6
_FIRST_PASS_RUNS = 30
"""Every level of a project gets this many runs before any gets more."""


class PlaytestService(QObject):
    """Runs the panel's playtests in worker processes, the most urgent first, and caches their results."""

    progressed = Signal(object)
    """A `Playtest` has more results, or is done."""
    choices_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.bot = "greedy"
        self.runs = 1000
        self.extra_moves = False
        self.executor = PoolExecutor(min(cpu_count(), _MAX_WORKERS), in_background=True)
        self.runner = PlaytestRunner(self.executor)
        self._cache = ResultCache()
        self._is_open = True
        self._urgent: WeakSet[Playtest] = WeakSet()
        self._task = BackgroundTask(self)

    @property
    def precision(self) -> float:
        """For Tune and Explain, which play more or fewer games as the panel does."""
        return precision_for(self.runs)

    def choose(self, bot: str, runs: int, *, extra_moves: bool = False) -> None:
        self.bot, self.runs, self.extra_moves = bot, runs, extra_moves
        self.choices_changed.emit()

    def job_for(self, node: LevelNode, project: Project) -> PlaytestJob:
        """The job that plays a level as the panel's choices say."""
        return PlaytestJob.of(node, project, self.bot, 0, self.runs, detailed=True, extra_moves=self.extra_moves)

    def start(self, job: PlaytestJob, *, urgent: bool = False) -> Playtest:
        """It is done already if the cache knows the job."""
        test = Playtest(job, self._cache.get(job))
        if not test.is_done and self._is_open:
            self.runner.waiting.append(test)
            if urgent:
                self._urgent.add(test)
            if not self._task.is_busy:
                self._task.start(self._run_playtests())
        return test

    def cancel(self, test: Playtest | None) -> None:
        if test:
            self.runner.cancel(test)

    def shut_down(self) -> None:
        self._is_open = False
        self._task.stop()
        self.executor.close()
        self._cache.prune()

    def _run_playtests(self) -> TaskSteps[None]:
        while self.runner.is_busy:
            yield Pause.TO_POLL
            self._advance()

    def _advance(self) -> None:
        self.runner.waiting.sort(key=lambda test: (test not in self._urgent, test.results.runs >= _FIRST_PASS_RUNS))
        for test in self.runner.advance(timeout=0):
            if test.is_done and not test.failure:
                self._cache.put(test.job, test.results)
            self.progressed.emit(test)
