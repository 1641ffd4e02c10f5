"""Cutting jobs into batches for an executor, and adding up what comes back."""

import math
import time

from ofrenda_editor.analysis.playtest.executors import BATCHES_PER_WORKER, BatchExecutor
from ofrenda_editor.analysis.playtest.findings import is_hopeless
from ofrenda_editor.analysis.playtest.job import Batch, BatchResult, PlaytestJob
from ofrenda_editor.analysis.playtest.results import Results

FIRST_RUNS = 6
"""These are played before any other: they show how long a run takes, and whether there is any use in going on."""


class Playtest:
    """A job, and its results so far."""

    def __init__(self, job: PlaytestJob, known: Results | None = None) -> None:
        self.job = job
        self.results = known or Results()
        self.failure = ""
        self.is_done = known is not None
        self.seconds = 0.0
        """Its share of the time that has passed: all of it, if it is played alone."""
        self._runs_submitted = 0
        self._worker_seconds = 0.0

    def next_batch(self, executor: BatchExecutor) -> Batch | None:
        left = self.job.runs - self._runs_submitted
        awaits_first_runs = self._runs_submitted >= FIRST_RUNS and self.results.runs < FIRST_RUNS
        if not left or awaits_first_runs:
            return None
        if self._runs_submitted < FIRST_RUNS:
            count = min(math.ceil(FIRST_RUNS / executor.size), FIRST_RUNS - self._runs_submitted, left)
        else:
            runs_that_fit = int(executor.batch_seconds * self.results.runs / max(self._worker_seconds, 1e-6))
            # Batches shrink towards the end, so that no worker is left to finish a long one alone.
            count = max(1, min(runs_that_fit, math.ceil(left / (BATCHES_PER_WORKER * executor.size))))
        first = self.job.first + self._runs_submitted
        self._runs_submitted += count
        return Batch(self.job, range(first, first + count))

    def add_result(self, result: BatchResult) -> None:
        self.results.add(result.results)
        self.failure = result.failure
        self._worker_seconds += result.seconds
        gives_up = bool(self.failure) or (self.results.runs == FIRST_RUNS and is_hopeless(self.results))
        self.is_done = gives_up or self.results.runs == self.job.runs


class PlaytestRunner:
    """Hands the batches of several playtests to an executor, and gathers their results."""

    def __init__(self, executor: BatchExecutor) -> None:
        self.executor = executor
        self.waiting: list[Playtest] = []
        """Those that are not done, the most urgent first."""
        self._in_flight: dict[Batch, Playtest] = {}
        self._counted_until = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self.waiting or self._in_flight)

    def cancel(self, playtest: Playtest) -> None:
        if playtest in self.waiting:
            self.waiting.remove(playtest)
            self.executor.abandon([batch for batch, owner in self._in_flight.items() if owner is playtest])

    def advance(self, timeout: float) -> list[Playtest]:
        """Keeps the executor at work, and waits up to `timeout` for it. Returns the playtests that have changed."""
        if not self._in_flight:
            self._counted_until = time.perf_counter()
        self._submit_batches()
        changed: dict[Playtest, None] = {}
        for batch, result in self.executor.collect(timeout):
            since, self._counted_until = self._counted_until, time.perf_counter()
            if (playtest := self._in_flight.pop(batch)) in self.waiting:
                playtest.seconds += self._counted_until - since
                playtest.add_result(result)
                changed[playtest] = None
                if playtest.is_done:
                    self.cancel(playtest)
        self._submit_batches()
        return list(changed)

    def _submit_batches(self) -> None:
        for playtest in self.waiting:
            while self.executor.has_room and (batch := playtest.next_batch(self.executor)):
                self._in_flight[batch] = playtest
                self.executor.submit(batch)
