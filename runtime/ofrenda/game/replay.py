"""Replays: a scene, a seed and inputs, with what they are expected to come to."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ofrenda.game.opening import open_path, playable
from ofrenda.i18n import N_, tr
from ofrenda.problems import Problem, excerpt
from ofrenda.rules.actions import Action
from ofrenda.rules.chance import MAX_SEED
from ofrenda.rules.level import RULES_VERSION, TICKS_PER_SECOND, Level, LevelNode
from ofrenda.scene.properties import Integer, Text
from ofrenda.scene.record import Record, place
from ofrenda.scene.references import suggestion
from ofrenda.scene.storage import read_bytes
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import spell

REPLAY_SUFFIX = ".replay.toml"
MAX_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND

_SETTLING_TICKS = 10 * TICKS_PER_SECOND
_TOLERANCE = 1e-6


class ReplayFile(Record):
    scene = Text(N_("Scene"), N_("The scene to play, or a project or an export; relative to this file."), "")
    seed = Integer(N_("Seed"), N_("Decides everything that is random."), 0, 0, MAX_SEED)
    ticks = Integer(N_("Ticks"), N_("How long to run; if left out, until the inputs have played out."), 0, 0, MAX_TICKS)
    rules = Integer(N_("Rules"), N_("The version of the rules that it was made under."), RULES_VERSION, 1, 1_000_000)
    inputs = Text(N_("Inputs"), N_("A tick and an action on each line."), "")


@dataclass(frozen=True)
class ReplayResult:
    level: Level
    ticks: int
    events: list[dict[str, object]]
    problems: list[Problem]
    """Each unmet expectation as an error, and any warnings."""

    @property
    def ok(self) -> bool:
        return not any(problem.is_error for problem in self.problems)


class Replay:
    """Raises `OfrendaError` if the file, or the scene that it names, cannot be used."""

    def __init__(self, path: Path) -> None:
        self._source = source = TomlFile(read_bytes(path), str(path))
        self._expect = source.data.pop("expect", {})
        if not isinstance(self._expect, dict):
            raise source.error(("expect",), tr("`expect` must be a table: `[expect]`."))
        self._file = ReplayFile.from_file(source)
        if not self._file.scene:
            raise source.error(("scene",), tr("The replay names no `scene`."))
        scene = Path(os.path.normpath(path.parent / self._file.scene.replace("\\", "/")))
        if not os.path.exists(scene):  # noqa: PTH110 - Path.exists raises on an overlong name
            name = excerpt(self._file.scene, 120)
            raise source.error(
                ("scene",), tr("`{file}` is missing. Put it back, or change `{key}`.", file=name, key="scene")
            )
        target = open_path(scene)
        node = playable(target.project, target.first_scene())
        self._inputs: dict[int, list[Action]] = {}
        for tick, action in self._read_inputs(node):
            self._inputs.setdefault(tick, []).append(action)
        self._level = node.start(target.project, self._file.seed)
        self._check_expectations()
        self.warnings = [place(finding, source, ()) for finding in self._file.findings(target.project, "")]
        if unplayed := [tick for tick in self._inputs if tick >= self.length]:
            message = tr("The inputs from tick {tick} on were not played, because `ticks` is lower.", tick=unplayed[0])
            self.warnings.append(source.problem(("ticks",), message, "warning"))

    @property
    def length(self) -> int:
        return self._file.ticks if "ticks" in self._file.values else max(self._inputs, default=0) + 1

    def run(self, advanced: Callable[[int], None] = lambda ticks: None) -> ReplayResult:
        level = self._level.copy()
        events: list[dict[str, object]] = []
        tick, length = 0, self.length
        latest = length if "ticks" in self._file.values else length + _SETTLING_TICKS
        while tick < length or (tick < latest and level.is_busy):
            events += (event.to_json(tick) for event in level.tick(self._inputs.get(tick, ())))
            tick += 1
            if tick % 1000 == 0:
                advanced(1000)
        return ReplayResult(level, tick, events, [*self.warnings, *self._mismatches(level, tick)])

    def _check_expectations(self) -> None:
        """A misspelt expectation would otherwise pass."""
        for key in self._file.unknown:
            if hint := suggestion(key, ["expect"]):
                raise self._source.error((key,), tr("`expect` must be a table: `[expect]`.") + hint)
        known = _facts(self._level, 0)
        for key in self._expect:
            if key not in known:
                message = tr("`{key}` is not part of this level's state.", key=excerpt(key))
                raise self._source.error(("expect", key), message + suggestion(key, known))

    def _read_inputs(self, node: LevelNode) -> Iterator[tuple[int, Action]]:
        verbs = {action.verb: action for action in node.actions}
        previous = 0
        for row, line in enumerate(self._file.inputs.split("\n")):
            if words := line.partition("#")[0].split():
                try:
                    previous, action = _parse_input(words, verbs, previous)
                except ValueError as error:
                    raise self._source.error(("inputs",), str(error), row) from None
                yield previous, action

    def _mismatches(self, level: Level, ticks: int) -> Iterator[Problem]:
        actual = _facts(level, ticks)
        for key, expected in self._expect.items():
            if key in ("outcome", "hash") and isinstance(expected, str):
                expected = expected.lower()
            if key == "grid" and isinstance(expected, str):
                lines = (re.sub(r"^\s*\d+\s*:", "", line) for line in expected.lower().splitlines())
                expected = [line.split() for line in lines if line.strip()]
            if difference := _difference(key, expected, actual[key]):
                if self._file.rules != RULES_VERSION:
                    note = tr(
                        "The replay was made under rules {then}; these are rules {now}.",
                        then=self._file.rules,
                        now=RULES_VERSION,
                    )
                    difference = f"{difference} {note}"
                yield self._source.problem(("expect", key), difference)


def _facts(level: Level, ticks: int) -> dict[str, Any]:
    return {"outcome": level.outcome, "ticks": ticks, "hash": level.hash(), **level.state()}


def _parse_input(words: list[str], verbs: Mapping[str, type[Action]], previous: int) -> tuple[int, Action]:
    if len(words) < 2 or not re.fullmatch(r"[0-9]+", words[0]):
        raise ValueError(tr("An input is a tick and an action, as in `0 swap 2,3 3,3` or `30 press left`."))
    if len(words[0]) > 12 or int(words[0]) >= MAX_TICKS:
        raise ValueError(
            tr("Tick {tick} is past the limit of {limit}, six hours.", tick=excerpt(words[0]), limit=MAX_TICKS)
        )
    tick = int(words[0])
    if tick < previous:
        raise ValueError(
            tr("Tick {tick} comes after tick {previous}; ticks must not go back.", tick=tick, previous=previous)
        )
    if words[1].lower() not in verbs:
        known = ", ".join(verbs)
        raise ValueError(tr("Unknown action `{name}`. This level takes: {known}.", name=excerpt(words[1]), known=known))
    return tick, verbs[words[1].lower()].parse(" ".join(words[2:]))


def _difference(where: str, expected: Any, actual: Any) -> str | None:
    """The first place at which `actual` is not as `expected`, in words."""
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        parts = [(f"{where}[{index}]", *pair) for index, pair in enumerate(zip(expected, actual, strict=True))]
        return next(filter(None, (_difference(*part) for part in parts)), None)
    close = isinstance(actual, float) and isinstance(expected, float) and abs(expected - actual) < _TOLERANCE
    if close or (expected == actual and not isinstance(expected, bool)):
        return None
    return tr(
        "`{key}` should be {expected}, but is {actual}.",
        key=where,
        expected=excerpt(spell(expected), 200),
        actual=excerpt(spell(actual), 200),
    )
