"""Delta debugging: taking inputs and idle time out of a cut for as long as it fails in the same way."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import Any

from ofrenda.i18n import tr
from ofrenda.replay.data import ReplayData
from ofrenda.replay.steps import Steps
from ofrenda.scene.project import Project
from ofrenda_editor.exchange.clips import log_edits
from ofrenda_editor.exchange.clips.cutting import Cut
from ofrenda_editor.exchange.clips.failures import Failure, first_failure_steps
from ofrenda_editor.progress import Progress

TICK_BUDGET = 3_000_000
"""For all trials together: a few minutes. It is not a time, so that a replay shrinks alike on every machine."""

_Parts = Callable[[ReplayData], Sequence[Any]]
_Without = Callable[[ReplayData, Sequence[Any]], ReplayData]
_PASSES: tuple[tuple[_Parts, _Without], ...] = (
    (log_edits.passages, log_edits.without_time),
    (log_edits.gestures, log_edits.without_inputs),
    (log_edits.idle_stretches, log_edits.without_time),
    (log_edits.single_inputs, log_edits.without_inputs),
)


class Shrinker:
    """Holds the smallest cut so far whose first failure is `failure`."""

    def __init__(self, project: Project, cut: Cut, failure: Failure) -> None:
        self._origin = cut.data.start(project)
        self._ticks_left = TICK_BUDGET
        self.failure = failure
        expect = {key: value for key, value in cut.expect.items() if key == failure.expect_key}
        self.cut = replace(cut, data=log_edits.ending_at(cut.data, failure.ticks), expect=expect)

    @property
    def is_spent(self) -> bool:
        """Whether it stopped for want of budget, so that more might go."""
        return self._ticks_left <= 0

    def steps(self, on_progress: Progress) -> Steps[None]:
        """Until no single input, and no piece of a wait, can go."""
        before, number = None, 0
        while self.cut is not before and not self.is_spent:
            before, number = self.cut, number + 1
            for index, (parts_of, without) in enumerate(_PASSES):
                activity = tr("Shrinking, round {number}", number=number)
                for share in self._reduce(parts_of(self.cut.data), without):
                    if share is not None:
                        on_progress(activity, (index + share) / len(_PASSES))
                    yield

    def _reduce(self, parts: Sequence[Any], without: _Without) -> Generator[float | None, None, None]:
        """Tries to do without all the parts, then without each half, and so on down to each one.

        It yields after each tick; and before each trial, how far it has come.
        """
        data, removed, kept = self.cut.data, list[Any](), list(parts)
        size, trials = len(parts), 0
        while size:
            for end in range(len(kept), 0, -size):
                if self.is_spent:
                    return
                trials += 1
                yield min(1, trials / (2 * len(parts)))
                start = max(0, end - size)
                if (yield from self._try(without(data, removed + kept[start:end]))):
                    removed += kept[start:end]
                    del kept[start:end]
            size = (size + 1) // 2 if size > 1 else 0

    def _try(self, data: ReplayData) -> Steps[bool]:
        failure = yield from first_failure_steps(self._origin.copy(), replace(self.cut, data=data))
        self._ticks_left -= 1 + (failure.ticks if failure else data.length)
        if failure is None or failure != self.failure:
            return False
        self.cut, self.failure = replace(self.cut, data=log_edits.ending_at(data, failure.ticks)), failure
        return True
