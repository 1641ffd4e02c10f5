"""A run that has been played through once, so that any tick of it can be reached quickly."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from typing import Any

from ofrenda.game.input_log import Assertion
from ofrenda.game.run import Run, load_level_cached
from ofrenda.replay.assertion_language import EventCounts
from ofrenda.replay.assertions import AssertionChecker, AssertionResult, check_assertion
from ofrenda.replay.data import ReplayData
from ofrenda.replay.recording import Recorder
from ofrenda.replay.steps import Steps
from ofrenda.rules.events import Event
from ofrenda.scene.project import Project

_KEYFRAME_INTERVAL = 60
_SAMPLE_INTERVAL = 12


class Playback:
    """A replay with keyframes, so that it can seek to any tick that `load_steps` has played so far.

    `project` comes from `with_file_tracking`.
    """

    def __init__(self, project: Project, replay_data: ReplayData) -> None:
        self.replay_data = replay_data
        self.recorder = Recorder(project, replay_data)
        """As far as the run has been played, with the hashes as they are now."""
        self.events: list[tuple[int, Event]] = []
        self.samples: list[tuple[int, str, dict[str, Any]]] = []
        """Ticks played, the scene, and the numbers and the position in its state."""
        self.sampled_keys: set[str] = set()
        self.hashes: dict[int, str] = {}
        self.checker = AssertionChecker(replay_data.input_log.assertions)
        self.failure: Exception | None = None
        """What stopped the run short: it may be the very crash that the replay was kept for."""
        self.length = 0
        """How many ticks have been played so far."""
        self.is_complete = False
        self._keyframes: list[Run] = []
        given, recorded = replay_data.input_log, self.recorder.input_log
        recorded.notes, recorded.comments = list(given.notes), list(given.comments)
        self._record_assertions()
        self._record_tick(0, (), given.hashes)

    @property
    def expected_length(self) -> int:
        return self.length if self.is_complete else max(self.length, self.replay_data.length)

    def load_steps(self) -> Steps[None]:
        replay_data, recorder = self.replay_data, self.recorder
        for tick in replay_data.ticks_to_play(recorder.run):
            try:
                events = recorder.tick(replay_data.input_log.inputs.get(tick, ()))
            except Exception as error:
                self.failure = error
                recorder.reset_to(self.seek(tick), recorder.input_log.until(tick), tick)
                break
            self.events += ((tick, event) for event in events)
            self.length += 1
            self._record_tick(self.length, events, replay_data.input_log.hashes)
            yield
        self._sample(self.length)
        self.is_complete = True

    def _record_tick(self, ticks: int, events: Sequence[Event], hashed_ticks: Collection[int]) -> None:
        run = self.recorder.run
        self.checker.follow(run, ticks, events)
        if ticks % _KEYFRAME_INTERVAL == 0:
            self._keyframes.append(run.copy())
        if events or ticks % _SAMPLE_INTERVAL == 0 or ticks in self.replay_data.input_log.inputs:
            self._sample(ticks)
        if ticks in hashed_ticks:
            self.hashes[ticks] = self.recorder.input_log.hashes.get(ticks) or run.hash()

    def _sample(self, ticks: int) -> None:
        run = self.recorder.run
        values = {
            key: value for key, value in run.state().items() if isinstance(value, int | float) or key == "position"
        }
        has_changed = not self.samples or self.samples[-1][1:] != (run.scene, values)
        is_last = ticks == self.length and ticks >= self.replay_data.length
        if has_changed or is_last:
            self.samples.append((ticks, run.scene, values))
            self.sampled_keys.update(values)

    def seek(self, ticks: int) -> Run:
        """A fresh copy of the run as it is after that many ticks."""
        index = min(ticks, self.length) // _KEYFRAME_INTERVAL
        run = self._keyframes[index].copy()
        for tick in range(index * _KEYFRAME_INTERVAL, min(ticks, self.length)):
            self.step(run, tick)
        return run

    def step(self, run: Run, tick: int) -> list[Event]:
        return run.tick(self.replay_data.input_log.inputs.get(tick, ()))

    def scene_at(self, ticks: int) -> str:
        return self.samples[bisect_right(self.samples, ticks, key=lambda sample: sample[0]) - 1][1]

    def events_before(self, ticks: int) -> list[tuple[int, Event]]:
        return self.events[: bisect_left(self.events, ticks, key=lambda each: each[0])]

    def event_counts(self, ticks: int) -> EventCounts:
        counts = EventCounts()
        counts.add(event for _, event in self.events_before(ticks))
        return counts

    def check(self, assertion: Assertion) -> AssertionResult:
        """Any assertion, at a tick that has been played."""
        run = self.seek(assertion.tick)
        paths = dict.fromkeys(scene for ticks, scene, _ in self.samples if ticks <= assertion.tick)
        scenes = [*(load_level_cached(run.project, path) for path in paths), run.node]
        return check_assertion(assertion, run, self.event_counts(assertion.tick), scenes)

    def assertion_results(self) -> list[AssertionResult]:
        """As far as the run has been played."""
        return self.checker.all_results(self.length) if self.is_complete else list(self.checker.results)

    def add_assertion(self, assertion: Assertion) -> None:
        self.checker.add(self.check(assertion))
        self._record_assertions()

    def remove_assertion(self, assertion: Assertion) -> None:
        self.checker.remove(assertion)
        self._record_assertions()

    def _record_assertions(self) -> None:
        self.recorder.input_log.assertions = [each.assertion for each in self.checker.all_results(self.length)]

    def branch_at(self, ticks: int) -> Recorder:
        """A recording that is this one as far as `ticks`, and goes on with whatever it is fed."""
        recorder = copy.copy(self.recorder)
        recorder.reset_to(self.seek(ticks), self.recorder.input_log.until(ticks), ticks)
        return recorder
