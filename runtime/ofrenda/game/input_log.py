"""The `inputs` of a replay: a tick on each line, and then an action, an assertion, a hash or a note."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ofrenda.diagnostics import excerpt
from ofrenda.game.run import Run
from ofrenda.i18n import tr
from ofrenda.rules.actions import Action
from ofrenda.rules.level import TICKS_PER_SECOND, LevelNode
from ofrenda.scene.expressions.parser import ExpressionError, parse
from ofrenda.scene.node import NODE_TYPES
from ofrenda.scene.properties import BadValue

MAX_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND

MARK_VERBS = ("hash", "note", "expect")
"""The lines that are not inputs. Each is about the state before its tick's inputs."""
ActionTypes = Mapping[str, type[Action]]
StateSummary = dict[str, int | list[int]]


def action_types(kinds: Iterable[type[LevelNode]] | None = None) -> ActionTypes:
    """The actions of a run through levels of those `kinds`; by default, of any."""
    kinds = kinds or [kind for kind in NODE_TYPES.values() if issubclass(kind, LevelNode)]
    actions: list[type[Action]] = [*(each for kind in kinds for each in kind.actions), *Run.actions]
    return {action.verb: action for action in actions}


def summarize_state(state: Mapping[str, Any]) -> StateSummary:
    """What a hash line tells of a state in the clear, so that a mismatch can be named without playing the copy."""
    numbers: StateSummary = {key: round(value) for key, value in state.items() if type(value) in (int, float)}
    if "position" in state:
        numbers["position"] = [round(each) for each in state["position"]]
    return numbers


def note_line(tick: int, text: str) -> str:
    """On one line, and with no run of quotes, which would end the block."""
    words = "".join(c if c.isprintable() else " " for c in re.sub("'{3,}", "''", text)).split()
    return " ".join([str(tick), "note", *words])


@dataclass(frozen=True)
class Assertion:
    """A condition that must hold after `tick` ticks, and so before that tick's inputs."""

    tick: int
    condition: str
    row: int | None = field(default=None, compare=False)
    """Where it stood in the text that was read."""

    def __str__(self) -> str:
        return f"{self.tick} expect {self.condition}"


@dataclass
class InputLog:
    """A run's inputs by tick, with the assertions, hashes, notes and comments recorded among them."""

    inputs: dict[int, list[Action]] = field(default_factory=dict)
    hashes: dict[int, str] = field(default_factory=dict)
    """Of the state after that many ticks, and so before that tick's inputs."""
    numbers: dict[int, StateSummary] = field(default_factory=dict)
    """The summary of the state, at the tick of each hash."""
    notes: list[tuple[int, str]] = field(default_factory=list)
    comments: list[tuple[int, str]] = field(default_factory=list)
    assertions: list[Assertion] = field(default_factory=list)
    """In the order of their ticks."""
    rows: dict[int, int] = field(default_factory=dict, compare=False)
    """Where each hash stood in the text that was read."""
    input_rows: dict[int, int] = field(default_factory=dict, compare=False)
    """Where the first input of each tick stood."""

    @classmethod
    def of(cls, inputs: Iterable[tuple[int, Action]]) -> "InputLog":
        input_log = cls()
        for tick, action in inputs:
            input_log.inputs.setdefault(tick, []).append(action)
        return input_log

    @classmethod
    def parse(cls, text: str, verbs: ActionTypes) -> "InputLog":
        """Raises `BadValue`, with the row."""
        input_log, tick = cls(), 0
        for row, line in enumerate(text.split("\n")):
            said, mark, comment = line.partition("#")
            try:
                if words := said.split():
                    tick = _tick(words, tick)
                    if words[1].lower() == "note":
                        input_log.notes.append((tick, "".join(line.split(None, 2)[2:]).strip()))
                        continue
                    input_log._add(tick, words[1].lower(), " ".join(words[2:]), verbs, row)
            except ValueError as error:
                raise BadValue(str(error), row) from None
            if mark:
                input_log.comments.append((tick, comment.rstrip()))
        return input_log

    def _add(self, tick: int, verb: str, arguments: str, verbs: ActionTypes, row: int) -> None:
        if verb == "hash":
            hash, *numbers = arguments.split(" ")
            if not re.fullmatch("[0-9a-fA-F]{16}", hash):
                raise ValueError(tr("A hash is 16 hexadecimal digits."))
            self.hashes[tick], self.rows[tick] = hash.lower(), row
            self.numbers[tick] = next(reversed(self.numbers.values()), {}) | dict(map(_number, numbers))
        elif verb == "expect":
            try:
                parse(arguments)
            except ExpressionError as error:
                raise ValueError(error.describe(verb, arguments)) from None
            self.assertions.append(Assertion(tick, arguments, row))
        elif verb in verbs:
            self.inputs.setdefault(tick, []).append(verbs[verb].parse(arguments))
            self.input_rows.setdefault(tick, row)
        else:
            known = ", ".join(verbs)
            raise ValueError(tr("Unknown action `{name}`. This level takes: {known}.", name=excerpt(verb), known=known))

    @property
    def span(self) -> int:
        """How many ticks it takes to reach every line."""
        marks = [*self.hashes, *(tick for tick, _ in self.notes), *(each.tick for each in self.assertions)]
        return max([*(tick + 1 for tick in self.inputs), *marks], default=0)

    def row_near(self, tick: int) -> int | None:
        """Where the last inputs up to that tick stood in the text that was read."""
        return max((row for each, row in self.input_rows.items() if each <= tick), default=None)

    def until(self, end: int) -> "InputLog":
        """What a run that stopped after `end` ticks would have left."""
        return InputLog(
            {tick: actions for tick, actions in self.inputs.items() if tick < end},
            {tick: each for tick, each in self.hashes.items() if tick <= end},
            {tick: each for tick, each in self.numbers.items() if tick <= end},
            [note for note in self.notes if note[0] <= end],
            [comment for comment in self.comments if comment[0] < end],
            [each for each in self.assertions if each.tick <= end],
        )

    def hash_line(self, tick: int, previous: int | None) -> str:
        """With the numbers that have changed since the hash at `previous`."""
        before = {} if previous is None else self.numbers[previous]
        changed = (f"{key}={value}" for key, value in self.numbers[tick].items() if before.get(key) != value)
        return " ".join([str(tick), "hash", self.hashes[tick], *(re.sub(r"[][ ]", "", each) for each in changed)])

    def lines(self) -> Iterator[str]:
        lines = [
            (tick, self.hash_line(tick, last)) for tick, last in zip(self.hashes, [None, *self.hashes], strict=False)
        ]
        lines += [(tick, note_line(tick, text)) for tick, text in self.notes]
        lines += [(each.tick, str(each)) for each in self.assertions]
        lines += [(tick, f"{tick} {action}") for tick, actions in self.inputs.items() for action in actions]
        lines += [(tick, f"#{text}") for tick, text in self.comments]
        return (line for _, line in sorted(lines, key=lambda line: line[0]))


def _number(word: str) -> tuple[str, int | list[int]]:
    if not (found := re.fullmatch(r"([^=]+)=(-?[0-9]{1,30})(?:,(-?[0-9]{1,30}))?", word)):
        raise ValueError(tr("Only numbers, such as `score=30`, may follow a hash."))
    return found[1], [int(found[2]), int(found[3])] if found[3] else int(found[2])


def _tick(words: list[str], previous: int) -> int:
    if len(words) < 2 or not (words[0].isascii() and words[0].isdigit()):
        raise ValueError(tr("Each line needs a tick and then an action, as in `0 swap 2,3 3,3` or `30 press left`."))
    last = MAX_TICKS if words[1].lower() in MARK_VERBS else MAX_TICKS - 1  # an input needs its tick to be played
    if len(words[0]) > 12 or int(words[0]) > last:
        raise ValueError(
            tr("Tick {tick} is past the limit of {limit}, six hours.", tick=excerpt(words[0]), limit=MAX_TICKS)
        )
    tick = int(words[0])
    if tick < previous:
        raise ValueError(
            tr("Tick {tick} comes after tick {previous}; ticks must not go back.", tick=tick, previous=previous)
        )
    return tick
