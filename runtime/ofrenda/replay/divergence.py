"""Where a run today parts from the run that was recorded."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt
from ofrenda.game.input_log import summarize_state
from ofrenda.game.run import Run
from ofrenda.i18n import tr, trn
from ofrenda.replay.data import ReplayData
from ofrenda.replay.differences import Difference, state_differences
from ofrenda.replay.recording import is_hashed_after
from ofrenda.rules.actions import Action, Release, is_move
from ofrenda.rules.events import Event
from ofrenda.rules.level import format_ticks

_MAX_DIFFERENCES_SHOWN = 4


@dataclass
class Divergence:
    tick: int
    """After this many ticks the states differ."""
    moment: str = ""
    """The last of those ticks, in words."""
    differences: list[Difference] = field(default_factory=list)
    is_reproduced: bool = True
    """Whether the recorded run can be made again from its copy. If not, only its hash lines tell of it."""
    since: int | None = None
    """If `tick` is not exact: the last tick at which the states are known to agree."""
    first_event: int | None = None
    """The first tick in which something else happened."""
    first_event_moment: str = ""
    edits: list[Diagnostic] = field(default_factory=list)

    def in_words(self) -> str:
        if self.since is not None:
            text = tr("The run differs from the recording between ticks {a} and {b}.", a=self.since, b=self.tick)
        elif self.tick:
            text = tr("The run first differs at {moment}.", moment=self.moment)
        else:
            text = tr("The level differs from the start.")
        lines = [text, *map(str, self.differences[:_MAX_DIFFERENCES_SHOWN])]
        if (more := len(self.differences) - _MAX_DIFFERENCES_SHOWN) > 0:
            lines.append(trn("…and {n} more difference.", "…and {n} more differences.", more))
        if self.first_event not in (None, self.tick - 1):
            lines.append(tr("Play first goes another way at {moment}.", moment=self.first_event_moment))
        return " ".join(lines)


class _Input(NamedTuple):
    tick: int
    action: Action
    number: int
    """Of a move within its level, as the player counts them: one that is refused costs none."""


class _MoveTracker:
    """Plays a run, and can say in words where its latest tick stands."""

    def __init__(self, replay_data: ReplayData, run: Run) -> None:
        self.run, self.ticks = run, 0
        self._inputs = replay_data.input_log.inputs
        self._node, self._level = run.node, run.level
        self._moves = 0
        self._latest: _Input | None = None

    def tick(self) -> list[Event]:
        run, inputs = self.run, self._inputs.get(self.ticks, ())
        if run.level is not self._level:
            self._node, self._level, self._moves, self._latest = run.node, run.level, 0, None
        events = run.tick(inputs)
        for action in inputs:
            is_counted = is_move(action) and not isinstance(action, run.actions)
            self._moves += is_counted
            if not isinstance(action, Release):
                self._latest = _Input(self.ticks, action, self._moves if is_counted else 0)
        self._moves -= sum(event.type.endswith("_refused") for event in events if self._moves)
        self.ticks += 1
        return events

    @property
    def has_just_moved(self) -> bool:
        return any(map(is_move, self._inputs.get(self.ticks - 1, ())))

    def moment(self) -> str:
        tick, latest = max(0, self.ticks - 1), self._latest
        if latest and latest.number and latest.tick == tick:
            text = tr("tick {tick}, move {number}: `{move}`", tick=tick, number=latest.number, move=latest.action)
        elif latest:
            line = f"{latest.tick} {latest.action}"
            text = tr("tick {tick} ({time}), after `{line}`", tick=tick, time=format_ticks(tick), line=line)
        else:
            text = f"{tr('tick {tick}', tick=tick)} ({format_ticks(tick)})"
        scene = excerpt(self._node.scene.path, 120)
        return tr("{moment}, in {scene}", moment=text, scene=scene) if self.run.entries else text


def find_by_lockstep(
    replay_data: ReplayData, then: Run, now: Run, wrong: int
) -> Generator[None, None, Divergence | None]:
    """The hash at tick `wrong` is the first that `now` misses. None if `then` misses it too."""
    agreed = max((tick for tick in replay_data.input_log.hashes if tick < wrong), default=0)
    recorded, found = _MoveTracker(replay_data, then), None
    first_event: tuple[int, str] | None = None
    for tick in range(replay_data.length + 1):
        if found is None and tick >= agreed and then.hash() != now.hash():
            found = Divergence(tick, recorded.moment(), state_differences(then.full_state(), now.full_state()))
        if tick == wrong and then.hash() != replay_data.input_log.hashes[wrong]:
            return None
        if tick == replay_data.length or (tick >= wrong and first_event):
            break
        try:
            if (
                _comparable(recorded.tick()) != _comparable(now.tick(replay_data.input_log.inputs.get(tick, ())))
                and not first_event
            ):
                first_event = tick, recorded.moment()
        except OfrendaError:  # the copy lacks a scene that the recording never reached
            break
        yield
    if found and first_event:
        found.first_event, found.first_event_moment = first_event
    return found


def find_by_hashes(
    replay_data: ReplayData, now: Run, wrong: int, *, is_recording: bool
) -> Generator[None, None, Divergence]:
    """With no run to compare. Where a recording has left a hash out, it was the same as the one before."""
    input_log, current = replay_data.input_log, _MoveTracker(replay_data, now)
    agreed = since = max((tick for tick in input_log.hashes if tick < wrong), default=0)
    is_still = False
    while current.ticks < wrong:
        is_still = current.ticks >= agreed and now.hash() == input_log.hashes.get(agreed)
        current.tick()
        yield
        if is_recording and agreed < current.ticks < wrong and is_hashed_after(current.ticks, current.has_just_moved):
            if now.hash() != input_log.hashes.get(agreed):
                break
            since = current.ticks
    then, numbers = input_log.numbers.get(wrong if current.ticks == wrong else agreed, {}), summarize_state(now.state())
    differences = [Difference((key,), then[key], new) for key, new in numbers.items() if then.get(key, new) != new]
    is_exact = current.ticks - since <= 1 or (is_recording and is_still and current.has_just_moved)
    return Divergence(current.ticks, current.moment(), differences, False, None if is_exact else since)


def _comparable(events: Sequence[Event]) -> list[object]:
    """Without the paths of scenes, which may have been moved."""
    return [event.to_json(0) | {"scene": ""} for event in events]
