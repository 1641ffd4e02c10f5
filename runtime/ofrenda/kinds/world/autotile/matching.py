"""Finding the cells that each rule matches.

A cell's matches depend only on the values near it, so any window of a layer is worked out on its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.autotile.noise import in_patches, roll
from ofrenda.kinds.world.autotile.patterns import MAX_VALUE, NEAREST, NO_MATCH, PATTERN_SIZES, CellTest
from ofrenda.kinds.world.autotile.rules import TileRule
from ofrenda.kinds.world.tiles.codes import NUMBER_MASK
from ofrenda.scene.grids import Cell, Grid

_MARGIN = max(PATTERN_SIZES) // 2


class LayerRandomness(NamedTuple):
    """A layer's settings for the random choices of its rules."""

    seed: int = 0
    corner: Cell = (0, 0)
    """Which cell of the endless plane of chance and spacing the layer's first cell is."""
    exceptions: Mapping[int, Sequence[Cell]] = {}
    """By a rule's seed: the cells of that plane at which its patches are the other way round."""


class Match(NamedTuple):
    """The cells of a layer that a rule matches, one way round."""

    rule: TileRule
    signs: tuple[int, int]
    """-1 across or down, if it is mirrored that way."""
    columns: Grid
    rows: Grid


def values_of(cells: Grid) -> Grid:
    """A file may hold any tile's code where a value's number should be."""
    values: Grid = np.minimum(cells & NUMBER_MASK, MAX_VALUE).astype(np.uint16)
    return values


class _Surroundings:
    """Answers a pattern's tests for all the cells of a window at once."""

    def __init__(self, cells: Grid, window: CellWindow) -> None:
        near = window.grown(_MARGIN)
        inside = near.clamped(cells.shape[::-1])
        self._values, self._shape = values_of(inside.cut(cells)), (window.rows, window.columns)
        self._beyond = (
            (inside.top - near.top, near.bottom - inside.bottom),
            (inside.left - near.left, near.right - inside.right),
        )
        self._is_at_edge = inside != near
        self._padded: dict[int, Grid] = {}
        self._answers: dict[tuple[CellTest, int], Grid | None] = {}

    def passing(self, rule: TileRule, signs: tuple[int, int], candidates: Grid) -> Grid | None:
        """Which of `candidates` pass all the rule's tests; None if none does."""
        outside, (rows, columns) = rule.outside if self._is_at_edge else NEAREST, self._shape
        found = candidates
        for (x, y), test in rule.pattern.tests:
            if (answer := self._answer(test, outside)) is None:
                return None
            left, top = _MARGIN + x * signs[0], _MARGIN + y * signs[1]
            found = found & answer[top : top + rows, left : left + columns]
            if not np.count_nonzero(found):
                return None
        return found

    def _answer(self, test: CellTest, outside: int) -> Grid | None:
        if (test, outside) not in self._answers:
            values = self._padded_with(outside)
            answer = np.logical_or.reduce([values == value for value in test.values])
            if test.is_negated:
                answer = ~answer & (values != NO_MATCH)
            self._answers[test, outside] = answer if answer.any() else None
        return self._answers[test, outside]

    def _padded_with(self, outside: int) -> Grid:
        if outside not in self._padded:
            self._padded[outside] = (
                np.pad(self._values, self._beyond, "edge")
                if outside == NEAREST
                else np.pad(self._values, self._beyond, constant_values=outside)
            )
        return self._padded[outside]


def find_matches(
    rules: Sequence[TileRule], cells: Grid, window: CellWindow, randomness: LayerRandomness
) -> Iterator[Match]:
    """Within a window of the layer's `cells`, in the order of `rules`."""
    window = window.clamped(cells.shape[::-1])
    if not (window.rows and window.columns):
        return
    surroundings, free = _Surroundings(cells, window), np.ones((window.rows, window.columns), bool)
    for rule in rules:
        for signs in rule.mirrorings():
            found = surroundings.passing(rule, signs, free)
            if found is None or not len(places := np.flatnonzero(found)):
                continue
            rows, columns = np.divmod(places, window.columns)
            columns, rows = columns + window.left, rows + window.top
            if not rule.is_certain:
                kept = _chosen(rule, columns + randomness.corner[0], rows + randomness.corner[1], randomness)
                places, columns, rows = places[kept], columns[kept], rows[kept]
            if rule.stop:
                free.flat[places] = False
            if len(places):
                yield Match(rule, signs, columns, rows)


def _chosen(rule: TileRule, columns: Grid, rows: Grid, randomness: LayerRandomness) -> Grid:
    """Which of the cells that fit its pattern are left by its spacing, its chance and its patches."""
    kept, seed = _on_spacing(rule, columns, rows), randomness.seed + rule.seed
    if rule.chance < 100:
        kept &= roll(seed, columns, rows, 100) < rule.chance
    if rule.noise:
        columns, rows = columns[kept], rows[kept]
        in_patch = in_patches(seed, columns, rows, rule.noise, rule.octaves)
        if exceptions := randomness.exceptions.get(rule.seed):
            in_patch ^= np.isin(_keys(columns, rows), _keys(*np.array(exceptions).T))
        kept[kept] = in_patch
    return kept


def _keys(columns: Grid, rows: Grid) -> Grid:
    keys: Grid = (rows.astype(np.int64) << 32) + columns
    return keys


def _on_spacing(rule: TileRule, columns: Grid, rows: Grid) -> Grid:
    across, down = rule.every
    if across == down == 1:
        return np.ones(len(columns), bool)
    columns, rows = columns - rule.start[0], rows - rule.start[1]
    if rule.checker == "rows":
        columns = columns + rows // down % 2
    elif rule.checker == "columns":
        rows = rows + columns // across % 2
    on_spacing: Grid = (columns % across == 0) & (rows % down == 0)
    return on_spacing
