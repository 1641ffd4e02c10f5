"""A replay's `[expect]`: comparing it with a run, and writing it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from ofrenda.game.run import Run
from ofrenda.level_kind import KINDS
from ofrenda.rules.level import Level
from ofrenda.scene.toml_writer import Block, to_toml

_TOLERANCE = 1e-6


class Unmet(NamedTuple):
    """The first value under a key of `[expect]` that is not as expected."""

    key: str
    indices: tuple[int, ...]
    """Where it stands in the key's lists."""
    expected: Any
    actual: Any


def observable_state(level: Level, ticks: int) -> dict[str, Any]:
    """All that `[expect]` may name."""
    return {"outcome": level.outcome, "ticks": ticks, "hash": level.hash(), **level.state()}


def default_expectations(level: Level) -> dict[str, Any]:
    """What to expect from now on. Lists of records are left out: they hold names, and a new name fails nothing."""
    state = {
        key: value
        for key, value in level.state().items()
        if value is not None and not (isinstance(value, list) and any(isinstance(each, dict) for each in value))
    }
    return {"outcome": level.outcome, **state}


def failed_expectations(expect: Mapping[str, Any], run: Run, ticks: int) -> Iterator[Unmet]:
    actual = observable_state(run, ticks)
    for key, expected in expect.items():
        for kind in KINDS.values():
            if read := kind.expectation_readers.get(key):
                expected = read(expected, run.level, run.project)
        if key in ("outcome", "hash") and isinstance(expected, str):
            expected = expected.lower()
        if key == "grid" and isinstance(expected, str):
            expected = grid_rows(expected.lower())
        yield from islice(_unmet(key, (), expected, actual.get(key)), 1)


def grid_rows(text: str) -> list[list[str]]:
    lines = (re.sub(r"^\s*\d+\s*:", "", line) for line in text.splitlines())
    return [line.split() for line in lines if line.strip()]


def _unmet(key: str, indices: tuple[int, ...], expected: Any, actual: Any) -> Iterator[Unmet]:
    if _is_met(expected, actual):
        return
    if _are_alike_lists(expected, actual) and not all(isinstance(each, int | float) for each in actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from _unmet(key, (*indices, index), *pair)
    else:  # a position is one value
        yield Unmet(key, indices, expected, actual)


def _are_alike_lists(expected: Any, actual: Any) -> bool:
    return isinstance(expected, list) and isinstance(actual, list | tuple) and len(expected) == len(actual)


def _is_met(expected: Any, actual: Any) -> bool:
    if _are_alike_lists(expected, actual):
        return all(map(_is_met, expected, actual))
    is_close = isinstance(actual, float) and isinstance(expected, float) and abs(expected - actual) < _TOLERANCE
    return is_close or (expected == actual and isinstance(expected, bool) == isinstance(actual, bool))


def to_file_value(key: str, value: Any) -> Any:
    """The value of an expectation as a file holds it: a grid is a block of text, like a scene's."""
    if key == "grid" and value and not isinstance(value, str):
        return Block("\n".join(map(" ".join, value)))
    return value


def expect_table(expect: Mapping[str, Any]) -> str:
    lines = "".join(f"{key} = {to_toml(to_file_value(key, value))}\n" for key, value in expect.items())
    return f"\n[expect]\n{lines}" if lines else ""
