"""A replay's `[expect]`: comparing it with a run, and rewriting it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ofrenda.i18n import tr
from ofrenda.problems import excerpt
from ofrenda.rules.level import Level
from ofrenda.scene.toml_reader import TomlFile
from ofrenda.scene.toml_writer import Block, spell

_TOLERANCE = 1e-6


def facts(level: Level, ticks: int) -> dict[str, Any]:
    """All that `[expect]` may name."""
    return {"outcome": level.outcome, "ticks": ticks, "hash": level.hash(), **level.state()}


def present_outcome(level: Level) -> dict[str, Any]:
    """What to expect from now on. Lists of records are left out: they hold names, which a language changes."""
    state = {
        key: value
        for key, value in level.state().items()
        if value is not None and not (isinstance(value, list) and any(isinstance(each, dict) for each in value))
    }
    return {"outcome": level.outcome, **state}


def unmet(expect: Mapping[str, Any], actual: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each key that is not as expected, with the difference in words."""
    for key, expected in expect.items():
        if key in ("outcome", "hash") and isinstance(expected, str):
            expected = expected.lower()
        if key == "grid" and isinstance(expected, str):
            expected = grid_rows(expected.lower())
        if key not in actual:
            yield key, tr("`{key}` is not part of this level's state.", key=excerpt(key))
        elif difference := _difference(key, expected, actual[key]):
            yield key, difference


def grid_rows(text: str) -> list[list[str]]:
    lines = (re.sub(r"^\s*\d+\s*:", "", line) for line in text.splitlines())
    return [line.split() for line in lines if line.strip()]


def _difference(where: str, expected: Any, actual: Any) -> str | None:
    """The first place at which `actual` is not as `expected`, in words."""
    if isinstance(expected, list) and isinstance(actual, list | tuple) and len(expected) == len(actual):
        parts = [(f"{where}[{index}]", *pair) for index, pair in enumerate(zip(expected, actual, strict=True))]
        return next(filter(None, (_difference(*part) for part in parts)), None)
    close = isinstance(actual, float) and isinstance(expected, float) and abs(expected - actual) < _TOLERANCE
    if close or (expected == actual and isinstance(expected, bool) == isinstance(actual, bool)):
        return None
    return tr(
        "`{key}` should be {expected}, but is {actual}.",
        key=where,
        expected=excerpt(spell(expected), 200),
        actual=excerpt(spell(actual), 200),
    )


def expect_table(expect: Mapping[str, Any]) -> str:
    values = dict(expect)
    if values.get("grid"):
        values["grid"] = Block("\n".join(map(" ".join, values["grid"])))
    return "\n[expect]\n" + "".join(f"{key} = {spell(value)}\n" for key, value in values.items()) if values else ""


def with_expect(source: TomlFile, old: Mapping[str, Any], new: Mapping[str, Any], lines: list[str]) -> bytes:
    """`lines`, which are those of `source` or stand for them one for one, with `new` in the place of `old`."""
    starts = {source.line(("expect", key)) for key in old} | {source.line(("expect",))}
    dropped = set()
    for first in (line - 1 for line in starts):
        if old or "expect" in lines[first]:
            dropped |= set(range(first, _end_of_entry(lines, first)))
    kept = "\n".join(line for number, line in enumerate(lines) if number not in dropped)
    return f"{kept.rstrip()}\n{expect_table(new)}".encode()


def _end_of_entry(lines: list[str], first: int) -> int:
    for end in range(first + 1, len(lines)):
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads("\n".join(lines[first:end]))
            return end
    return len(lines)
