"""Where a run today diverges from the run that was recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ofrenda.diagnostics import Diagnostic, OfrendaError
from ofrenda.game.input_log import summarize_state
from ofrenda.game.run import Run
from ofrenda.i18n import tr, trn
from ofrenda.replay.data import ReplayData
from ofrenda.replay.differences import Difference, state_differences
from ofrenda.replay.recording import is_hashed_after
from ofrenda.replay.sentences import compare_runs, describe_differences, describe_tick, level_name
from ofrenda.replay.steps import Steps
from ofrenda.rules.actions import Action, Release, is_move
from ofrenda.rules.events import Event
from ofrenda.rules.level import LevelNode, format_ticks

_MAX_DIFFERENCES_SHOWN = 4


@dataclass
class Divergence:
    """The point at which a run first differs from its recording, and how it differs."""

    tick: int
    """After this many ticks the states differ."""
    moment: str = ""
    """The last of those ticks, in words."""
    differences: list[Difference] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    """The differences in words."""
    level: LevelNode | None = None
    """The first level that plays differently, if that can be told."""
    is_reproduced: bool = True
    """Whether the recorded run can be made again from its copy. If not, only its hash lines tell of it."""
    since: int | None = None
    """If `tick` is not exact: the last tick at which the states are known to agree."""
    first_event: int | None = None
    """The first tick whose events differ."""
    first_event_moment: str = ""
    edits: list[Diagnostic] = field(default_factory=list)

    def describe(self, *, names_level: bool = False) -> str:
        if self.since is not None:
            text = tr("The run differs from the recording between ticks {a} and {b}.", a=self.since, b=self.tick)
        elif self.tick:
            text = tr("The run first differs at {moment}.", moment=self.moment)
        else:
            text = tr("The level differs from the start.")
        lines = [text, *self.sentences[:_MAX_DIFFERENCES_SHOWN]]
        if self.level and names_level:
            lines.insert(0, tr("The first level that plays differently is {level}.", level=level_name(self.level)))
        if (more := len(self.sentences) - _MAX_DIFFERENCES_SHOWN) > 0:
            lines.append(trn("…and {n} more difference.", "…and {n} more differences.", more))
        if self.first_event not in (None, self.tick - 1):
            lines.append(tr("The events first differ at {moment}.", moment=self.first_event_moment))
        return " ".join(lines)


class _Input(NamedTuple):
    """An action, and when it was played."""

    tick: int
    action: Action
    number: int
    """Of a move within its level, as the player counts them: one that is refused costs none."""


class _MoveTracker:
    """Plays a run and counts its moves, so that it can describe its latest tick."""

    def __init__(self, replay_data: ReplayData, run: Run) -> None:
        self.run = run
        self.ticks = 0
        self._inputs = replay_data.input_log.inputs
        self.node = run.node
        """In which the latest tick began."""
        self._level = run.level
        self._moves = 0
        self._latest: _Input | None = None

    def tick(self) -> list[Event]:
        run, inputs = self.run, self._inputs.get(self.ticks, ())
        if run.level is not self._level:
            self.node = run.node
            self._level = run.level
            self._moves = 0
            self._latest = None
        events = run.tick(inputs)
        for action in inputs:
            is_counted = is_move(action) and not isinstance(action, run.actions)
            if is_counted:
                self._moves += 1
            if not isinstance(action, Release):
                self._latest = _Input(self.ticks, action, self._moves if is_counted else 0)
        if self._moves:
            self._moves -= sum(event.type.endswith("_refused") for event in events)
        self.ticks += 1
        return events

    @property
    def has_just_moved(self) -> bool:
        return any(map(is_move, self._inputs.get(self.ticks - 1, ())))

    def moment(self, named: LevelNode | None = None) -> str:
        """With its scene, unless that is the one that has been `named` already."""
        tick, latest = max(0, self.ticks - 1), self._latest
        if latest and latest.number and latest.tick == tick:
            text = tr("tick {tick}, move {number}: `{move}`", tick=tick, number=latest.number, move=latest.action)
        elif latest:
            line = f"{latest.tick} {latest.action}"
            text = tr("tick {tick} ({time}), after `{line}`", tick=tick, time=format_ticks(tick), line=line)
        else:
            text = describe_tick(tick)
        if not self.run.entries or (named and named.scene.key == self.node.scene.key):
            return text
        return tr("{moment}, in {scene}", moment=text, scene=level_name(self.node))


def find_by_lockstep(replay_data: ReplayData, then: Run, now: Run, mismatch_tick: int) -> Steps[Divergence | None]:
    """Plays the recorded run (`then`) and today's (`now`) side by side.

    `now` first fails the hash at `mismatch_tick`. Returns None if `then` fails it too.
    """
    last_match = max((tick for tick in replay_data.input_log.hashes if tick < mismatch_tick), default=0)
    recorded = _MoveTracker(replay_data, then)
    divergence = None
    first_event: tuple[int, str] | None = None
    for tick in range(replay_data.length + 1):
        if divergence is None and tick >= last_match and then.hash() != now.hash():
            divergence = _exact_divergence(recorded, now)
        if tick == mismatch_tick and then.hash() != replay_data.input_log.hashes[mismatch_tick]:
            return None
        if tick == replay_data.length or (tick >= mismatch_tick and first_event):
            break
        try:
            inputs = replay_data.input_log.inputs.get(tick, ())
            do_events_differ = _comparable(recorded.tick()) != _comparable(now.tick(inputs))
            if do_events_differ and not first_event:
                first_event = tick, recorded.moment(divergence.level if divergence else None)
        except OfrendaError:  # the copy lacks a scene that the recording never reached
            break
        yield
    if divergence and first_event:
        divergence.first_event, divergence.first_event_moment = first_event
    return divergence


def _exact_divergence(recorded: _MoveTracker, now: Run) -> Divergence:
    """A level that differs as it is entered is to blame itself. If only one run enters it, the level before is."""
    then = recorded.run
    level = now.node if then.node.scene.key == now.node.scene.key else recorded.node
    differences = state_differences(then.full_state(), now.full_state())
    return Divergence(recorded.ticks, recorded.moment(level), differences, compare_runs(then, now), level)


def find_by_hashes(replay_data: ReplayData, now: Run, mismatch_tick: int, *, is_recording: bool) -> Steps[Divergence]:
    """Goes by the recorded hashes alone. Where a recording left a hash out, it was the same as the one before."""
    input_log = replay_data.input_log
    current = _MoveTracker(replay_data, now)
    last_match = since = max((tick for tick in input_log.hashes if tick < mismatch_tick), default=0)
    is_unchanged = False
    entries = now.entries
    while current.ticks < mismatch_tick:
        is_unchanged = current.ticks >= last_match and now.hash() == input_log.hashes.get(last_match)
        if current.ticks <= since:
            entries = now.entries
        current.tick()
        yield
        if (
            is_recording
            and last_match < current.ticks < mismatch_tick
            and is_hashed_after(current.ticks, current.has_just_moved)
        ):
            if now.hash() != input_log.hashes.get(last_match):
                break
            since = current.ticks
    then = input_log.numbers.get(mismatch_tick if current.ticks == mismatch_tick else last_match, {})
    numbers = summarize_state(now.state())
    differences = [Difference((key,), then[key], new) for key, new in numbers.items() if then.get(key, new) != new]
    is_exact = current.ticks - since <= 1 or (is_recording and is_unchanged and current.has_just_moved)
    level = now.node if is_exact or now.entries == entries else None
    return Divergence(
        current.ticks,
        current.moment(level),
        differences,
        describe_differences(differences, now, now),
        level,
        is_reproduced=False,
        since=None if is_exact else since,
    )


def _comparable(events: Sequence[Event]) -> list[object]:
    """The events without the paths of scenes, which may have been moved."""
    return [event.to_json(0) | {"scene": ""} for event in events]
