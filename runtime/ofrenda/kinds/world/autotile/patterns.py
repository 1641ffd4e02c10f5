"""The small grids that a rule is made of: the pattern that it looks for, and the stamps that it lays.

Files write one on a line, with ` / ` between its rows.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.codes import read_token, write_token
from ofrenda.scene.grids import Cell
from ofrenda.scene.properties import BadValue, Property

MAX_VALUE = 255
PATTERN_SIZES = (1, 3, 5, 7, 9)
LARGEST_STAMP = 16

NEAREST, NO_MATCH = -1, MAX_VALUE + 1
"""What may lie outside a layer, other than a value: that of the nearest cell, or something that fails every test."""
_OUTSIDE_WORDS = {"nearest": NEAREST, "no-match": NO_MATCH}

_TEST = re.compile(r"(!?)([0-9]{1,3}(?:\|[0-9]{1,3})*)")

Stamp = tuple[tuple[int, ...], ...]
"""Rows of tile codes. Most stamps are one tile."""


class CellTest(NamedTuple):
    """What a pattern asks of one cell: that it holds one of `values`, or none of them. An empty cell holds 0."""

    values: frozenset[int]
    is_negated: bool = False

    @classmethod
    def of(cls, *values: int) -> "CellTest":
        return cls(frozenset(values))

    def opposite(self) -> "CellTest":
        return CellTest(self.values, not self.is_negated)

    def __str__(self) -> str:
        if self == ANYTHING:
            return "*"
        return ("!" if self.is_negated else "") + "|".join(map(str, sorted(self.values)))


NOTHING = CellTest.of(0)
ANYTHING = NOTHING.opposite()


@dataclass(frozen=True)
class Pattern:
    """A square of tests round the cell that is being dressed. Its other cells are ignored."""

    size: int
    tests: tuple[tuple[Cell, CellTest], ...] = ()
    """Each with its step from the middle, the nearest first."""

    @classmethod
    def of(cls, tests: dict[Cell, CellTest], size: int = 1) -> "Pattern":
        """At least `size` across, and large enough for `tests`."""
        size = max([size, *(2 * abs(n) + 1 for step in tests for n in step)])
        return cls(size, tuple(sorted(tests.items(), key=lambda pair: (abs(pair[0][0]) + abs(pair[0][1]), pair[0]))))

    @property
    def radius(self) -> int:
        return self.size // 2

    @cached_property
    def values(self) -> frozenset[int]:
        """All that it names."""
        return frozenset(value for _, test in self.tests for value in test.values) - {0}

    @cached_property
    def demands(self) -> frozenset[tuple[Cell, CellTest]]:
        return frozenset(self.tests)

    def at(self, step: Cell) -> CellTest | None:
        return dict(self.tests).get(step)

    def with_test(self, step: Cell, test: CellTest | None) -> "Pattern":
        others = {place: kept for place, kept in self.tests if place != step}
        return Pattern.of(others | {step: test} if test else others, self.size)

    def resized(self, size: int) -> "Pattern":
        return Pattern.of({step: test for step, test in self.tests if max(map(abs, step)) <= size // 2}, size)


def _rows(text: str) -> list[list[str]]:
    return [row.split() for row in re.split(r"\s/\s", text)]


class PatternText(Property[Pattern]):
    """A property that holds a pattern, such as `". !1 . / . 1 * / . 0 ."`."""

    def read(self, raw: Any) -> Pattern:
        rows = _rows(raw) if isinstance(raw, str) else []
        if len(rows) not in PATTERN_SIZES or any(len(row) != len(rows) for row in rows):
            raise self.wrong(tr("a square of 1, 3, 5, 7 or 9 rows, with ` / ` between them"), raw)
        radius = len(rows) // 2
        tokens = {(x - radius, y - radius): token for y, row in enumerate(rows) for x, token in enumerate(row)}
        return Pattern.of({step: self._test(token) for step, token in tokens.items() if token != "."}, len(rows))

    def _test(self, token: str) -> CellTest:
        found = _TEST.fullmatch("!0" if token == "*" else token)
        values = frozenset(map(int, found[2].split("|"))) if found else frozenset()
        if not found or max(values) > MAX_VALUE:
            message = tr(
                "The pattern has `{token}`. Write a value's number, `!` and a number, "
                "`*` for any value, `0` for none, or `.` to ignore the cell.",
                token=excerpt(token),
            )
            raise BadValue(message)
        return CellTest(values, bool(found[1]))

    def write(self, value: Pattern) -> object:
        steps, tests = range(-value.radius, value.radius + 1), dict(value.tests)
        return " / ".join(" ".join(str(tests.get((x, y), ".")) for x in steps) for y in steps)


class StampText(Property[Stamp]):
    """A property that holds a tile, such as `7`, or a block of them, such as `"7 8 / 15 16"`."""

    def read(self, raw: Any) -> Stamp:
        is_tile = type(raw) is int and raw.bit_length() < 32
        rows = [list(map(read_token, row)) for row in _rows(str(raw))] if is_tile or isinstance(raw, str) else [[]]
        is_block = all(len(row) == len(rows[0]) and None not in row for row in rows)
        if not (is_block and any(map(any, rows)) and max(len(rows), len(rows[0])) <= LARGEST_STAMP):
            expected = tr('tiles such as 7, or blocks of up to {n}×{n} such as "7 8 / 15 16"', n=LARGEST_STAMP)
            raise self.wrong(expected, raw)
        return tuple(tuple(code or 0 for code in row) for row in rows)

    def write(self, value: Stamp) -> object:
        text = " / ".join(" ".join(map(write_token, row)) for row in value)
        return int(text) if text.isdigit() else text


class Outside(Property[int]):
    """A property that holds a value's number, `NEAREST` or `NO_MATCH`."""

    def read(self, raw: Any) -> int:
        if isinstance(raw, str) and raw in _OUTSIDE_WORDS:
            return _OUTSIDE_WORDS[raw]
        if type(raw) is not int or not 0 <= raw <= MAX_VALUE:
            raise self.wrong(tr('"nearest", "no-match" or the number of a value'), raw)
        return raw

    def write(self, value: int) -> object:
        return next((word for word, meaning in _OUTSIDE_WORDS.items() if meaning == value), value)
