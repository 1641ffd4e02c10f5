"""The parts of a replay that can be taken out, and the replay without them."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace
from itertools import accumulate, pairwise

from ofrenda.game.input_log import InputLog
from ofrenda.replay.data import ReplayData
from ofrenda.rules.actions import Press, Release
from ofrenda_editor.exchange.clips.stretch import Stretch

InputGroup = list[tuple[int, int]]
"""Inputs that go together, each as its tick and its place among that tick's."""


def count_inputs(data: ReplayData) -> int:
    return sum(map(len, data.input_log.inputs.values()))


def single_inputs(data: ReplayData) -> list[InputGroup]:
    return [[(tick, index)] for tick, actions in data.input_log.inputs.items() for index in range(len(actions))]


def gestures(data: ReplayData) -> list[InputGroup]:
    """Each press with its release, and each other input alone."""
    groups: list[InputGroup] = []
    held: dict[str, InputGroup] = {}
    for tick, actions in data.input_log.inputs.items():
        for index, action in enumerate(actions):
            if isinstance(action, Release) and action.button in held:
                held.pop(action.button).append((tick, index))
                continue
            groups.append([(tick, index)])
            if isinstance(action, Press):
                held[action.button] = groups[-1]
    return groups


def without_inputs(data: ReplayData, groups: Collection[InputGroup]) -> ReplayData:
    """All else stays at its tick."""
    dropped = {place for group in groups for place in group}
    kept = InputLog.of(
        (tick, action)
        for tick, actions in data.input_log.inputs.items()
        for index, action in enumerate(actions)
        if (tick, index) not in dropped
    )
    return replace(data, input_log=replace(data.input_log, inputs=kept.inputs))


def passages(data: ReplayData) -> list[Stretch]:
    """From each tick that has inputs up to the next."""
    return [Stretch(*pair) for pair in pairwise(sorted({0, *data.input_log.inputs, data.length}))]


def idle_stretches(data: ReplayData) -> list[Stretch]:
    """The ticks with no input. Each wait comes in pieces that double, so that any share of it can be taken out."""
    pieces = []
    for start, end in passages(data):
        first = start + (start in data.input_log.inputs)
        edges = {first + ((end - first) >> halvings) for halvings in range((end - first).bit_length() + 1)}
        pieces += [Stretch(*pair) for pair in pairwise(sorted(edges))]
    return pieces


def without_time(data: ReplayData, stretches: Collection[Stretch]) -> ReplayData:
    """The stretches, which must not overlap, go with their inputs. All that follows comes sooner."""
    gone = [Stretch(0, 0), *sorted(stretches)]
    starts, gone_before = [each.start for each in gone], [0, *accumulate(each.length for each in gone)]

    def moved(tick: int) -> int:
        index = bisect_right(starts, tick) - 1
        return tick - gone_before[index] - (min(tick, gone[index].end) - gone[index].start)

    old = data.input_log
    input_log = InputLog(
        inputs={moved(tick): actions for tick, actions in old.inputs.items() if moved(tick + 1) > moved(tick)},
        notes=[(moved(tick), text) for tick, text in old.notes],
        comments=[(moved(tick), text) for tick, text in old.comments],
        assertions=[replace(each, tick=moved(each.tick)) for each in old.assertions],
    )
    return replace(data, input_log=input_log, ticks=moved(data.length))


def ending_at(data: ReplayData, ticks: int) -> ReplayData:
    return replace(data, input_log=data.input_log.until(ticks), ticks=ticks)
