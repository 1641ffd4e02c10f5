"""Cutting jobs into batches for a executor, and adding up what comes back."""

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
        self._given = 0
        self._worked = 0.0

    def next_batch(self, executor: BatchExecutor) -> Batch | None:
        left = self.job.runs - self._given
        if not left or self.results.runs < FIRST_RUNS <= self._given:
            return None
        if self._given < FIRST_RUNS:
            count = min(math.ceil(FIRST_RUNS / executor.size), FIRST_RUNS - self._given, left)
        else:
            in_time = int(executor.batch_seconds * self.results.runs / max(self._worked, 1e-6))
            # Batches shrink towards the end, so that no worker is left to finish a long one alone.
            count = max(1, min(in_time, math.ceil(left / (BATCHES_PER_WORKER * executor.size))))
        self._given += count
        return Batch(self.job, range(self._given - count, self._given))

    def take(self, played: BatchResult) -> None:
        self.results.add(played.results)
        self.failure = played.failure
        self._worked += played.seconds
        gives_up = bool(self.failure) or (self.results.runs == FIRST_RUNS and is_hopeless(self.results))
        self.is_done = gives_up or self.results.runs == self.job.runs


class PlaytestRunner:
    def __init__(self, executor: BatchExecutor) -> None:
        self.executor = executor
        self.waiting: list[Playtest] = []
        """Those that are not done, the most urgent first."""
        self._out: dict[Batch, Playtest] = {}
        self._counted_until = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self.waiting or self._out)

    def cancel(self, playtest: Playtest) -> None:
        if playtest in self.waiting:
            self.waiting.remove(playtest)
            self.executor.abandon([batch for batch, owner in self._out.items() if owner is playtest])

    def advance(self, timeout: float) -> list[Playtest]:
        """Keep the executor at work, and wait up to `timeout` for it. Returns the playtests that have news."""
        if not self._out:
            self._counted_until = time.perf_counter()
        self._hand_out()
        changed: dict[Playtest, None] = {}
        for batch, played in self.executor.collect(timeout):
            since, self._counted_until = self._counted_until, time.perf_counter()
            if (playtest := self._out.pop(batch)) in self.waiting:
                playtest.seconds += self._counted_until - since
                playtest.take(played)
                changed[playtest] = None
                if playtest.is_done:
                    self.cancel(playtest)
        self._hand_out()
        return list(changed)

    def _hand_out(self) -> None:
        for playtest in self.waiting:
            while self.executor.has_room and (batch := playtest.next_batch(self.executor)):
                self._out[batch] = playtest
                self.executor.submit(batch)
