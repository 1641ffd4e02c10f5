"""A study is a question that takes several rounds of playtests, each chosen by what the last ones showed.

It is a generator, which yields the jobs of a round and is sent their results. So it plays nothing itself, and its
answer is the same wherever the jobs are played.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from ofrenda.diagnostics import OfrendaError
from ofrenda_editor.analysis.playtest.executors import BATCHES_PER_WORKER, BatchExecutor, InlineExecutor
from ofrenda_editor.analysis.playtest.job import PlaytestJob
from ofrenda_editor.analysis.playtest.results import Results
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner

T = TypeVar("T")


class Round(NamedTuple):
    """Jobs that can be played at once, and what they are for, in words."""

    purpose: str
    jobs: list[PlaytestJob]


Study = Generator[Round, list[Results], T]


class StudyRun(Generic[T]):
    """A study under way. `start` sets a job playing."""

    def __init__(self, study: Study[T], start: Callable[[PlaytestJob], Playtest]) -> None:
        self.answer: T | None = None
        self.failure = ""
        self.is_done = False
        self.purpose = ""
        self.tests: list[Playtest] = []
        """Those of the present round."""
        self._study, self._start = study, start
        self._earlier_games = 0

    @property
    def games(self) -> int:
        return self._earlier_games + sum(test.results.runs for test in self.tests)

    def advance(self) -> None:
        """Begins the next round, if the last is over. After a failure, `tests` are left to be cancelled."""
        while not self.is_done:
            self.failure = next((test.failure for test in self.tests if test.failure), "")
            self.is_done = bool(self.failure)
            if self.failure or not all(test.is_done for test in self.tests):
                return
            self._earlier_games = self.games
            results, self.tests = [test.results for test in self.tests], []
            try:
                self.purpose, jobs = self._study.send(results) if self.purpose else next(self._study)
                self.tests = list(map(self._start, jobs))
            except StopIteration as end:
                self.answer, self.is_done = end.value, True
            except OfrendaError as error:
                self.failure, self.is_done = error.problems[0].message, True


def run_studies(
    studies: Iterable[Study[T]], executor: BatchExecutor, advanced: Callable[[int], None] = lambda games: None
) -> Iterator[StudyRun[T]]:
    """Each study once it is done, in order. Only as many are begun as keep the executor busy.

    `advanced` is told how many games have been played since it was last called.
    """
    runner = PlaytestRunner(executor)

    def start(job: PlaytestJob) -> Playtest:
        runner.waiting.append(test := Playtest(job))
        return test

    pending = deque(StudyRun(study, start) for study in studies)
    unreported = pending.copy()
    active: list[StudyRun[T]] = []
    while unreported:
        while pending and len(active) < BATCHES_PER_WORKER * executor.size:
            active.append(pending.popleft())
        for run in active[:]:
            run.advance()
            if run.is_done:
                active.remove(run)
                for test in run.tests:
                    runner.cancel(test)
        while unreported and unreported[0].is_done:
            yield unreported.popleft()
        if active:
            games = sum(run.games for run in active)
            runner.advance(timeout=1)
            advanced(sum(run.games for run in active) - games)


def run_here(study: Study[T]) -> T:
    """Plays a study in this process. Raises `OfrendaError` if its bots fail."""
    (run,) = run_studies([study], InlineExecutor())
    if run.answer is None:
        raise OfrendaError.at("ofrenda", run.failure)
    return run.answer
