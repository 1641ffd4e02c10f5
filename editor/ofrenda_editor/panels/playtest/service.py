"""Playtests in the background, for whichever part of the panel asks."""

from PySide6.QtCore import QObject, Signal

from ofrenda.process_pool import cpu_count
from ofrenda_editor.analysis.playtest.cache import ResultCache
from ofrenda_editor.analysis.playtest.executors import PoolExecutor
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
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
        self.executor = PoolExecutor(min(cpu_count(), _MAX_WORKERS), in_background=True)
        self.runner = PlaytestRunner(self.executor)
        self._cache = ResultCache()
        self._is_open = True
        self._urgent: Playtest | None = None
        self._task = BackgroundTask(self)

    def choose(self, bot: str, runs: int) -> None:
        self.bot, self.runs = bot, runs
        self.choices_changed.emit()

    def start(self, job: PlaytestJob, *, urgent: bool = False) -> Playtest:
        """It is done already if the cache knows the job."""
        test = Playtest(job, self._cache.get(job))
        if not test.is_done and self._is_open:
            self.runner.waiting.append(test)
            if urgent:
                self._urgent = test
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
        self.runner.waiting.sort(key=lambda test: (test is not self._urgent, test.results.runs >= _FIRST_PASS_RUNS))
        for test in self.runner.advance(timeout=0):
            if test.is_done and not test.failure:
                self._cache.put(test.job, test.results)
            self.progressed.emit(test)
