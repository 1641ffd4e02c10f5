"""Finding where a level was resized. A file has only its new size, so the edges are told from what moved."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import Cell, Grid, GridProperty, distinct
from ofrenda.scene.node import Change
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.versions.values import Cells, same

_FEW_OFFSETS = 64
"""So many are all tried."""
_PEAKS = 3
_LEAST_EVIDENCE = 6
"""Fewer things than this that moved together were moved, and do not show that an edge did."""


class Window(NamedTuple):
    """The edges of a level, counted in the cells of an earlier version."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def extent(self) -> Cell:
        return self.right - self.left, self.bottom - self.top

    def within(self, other: "Window") -> tuple[int, int, int, int]:
        """As `LevelNode.resized` takes it, for a level that is now at `other`."""
        return self.left - other.left, self.top - other.top, *self.extent


class Fit(NamedTuple):
    """Where a version lies on an earlier one."""

    window: Window
    is_guess: bool = False
    """Whether another window fits nearly as well, as when a blank level grows."""
    is_doubtful: bool = False
    """Whether another window, which gives another level, fits as well."""


def find_window(base: SceneContents, side: SceneContents) -> Fit:
    (width, height), extent = base.root.extent, side.root.extent
    across, down = (
        range(min(0, old - new), max(0, old - new) + 1) for old, new in zip((width, height), extent, strict=True)
    )
    if extent == (width, height) and not _may_have_slid(base, side):
        return Fit(Window(0, 0, *extent))
    if len(across) * len(down) <= _FEW_OFFSETS:
        offsets = set(product(across, down))
    else:
        offsets = set(product((across[0], across[-1]), (down[0], down[-1])))
    offsets |= {*_peaks(base, side), *_node_offsets(base, side)}
    costs = {offset: _cost(base, side, offset) for offset in offsets}
    plain = {(x, y): cost for (x, y), cost in costs.items() if x in across and y in down}
    # To grow at one edge and shrink at the other is rare, and would excuse any erasing.
    slid = {offset: cost for offset, cost in costs.items() if _is_clearly_less(cost, min(plain.values()))}
    costs = plain | {offset: cost for offset, cost in slid.items() if _kept(base, side, offset) >= _LEAST_EVIDENCE}
    best, *rivals = sorted(costs, key=lambda offset: (costs[offset], abs(offset[0]) + abs(offset[1]), offset))
    ties = [offset for offset in rivals if costs[offset] == costs[best]]
    levels = [base.root.resized(*offset, *extent) for offset in (best, *ties)] if ties else []
    is_doubtful = any(not all(map(_is_same_change, levels[0], level)) for level in levels[1:])
    is_guess = any((costs[offset] - costs[best]) ** 2 <= costs[best] for offset in rivals)  # as much as chance gives
    return Fit(Window(*best, best[0] + extent[0], best[1] + extent[1]), is_guess, is_doubtful)


def _is_clearly_less(cost: int, other: int) -> bool:
    return 2 * cost < other and other - cost >= _LEAST_EVIDENCE


def _is_same_change(one: Change, other: Change) -> bool:
    is_grid = isinstance(one.value, np.ndarray)
    return np.array_equal(one.value, other.value) if is_grid else same(one.value, other.value)


def compared(base: SceneContents, side: SceneContents, offset: Cell) -> Iterator[tuple[Change, Any]]:
    """Each change that would give `base` the size of `side`, with the value that `side` really has."""
    for change in base.root.resized(*offset, *side.root.extent):
        if node := side.counterpart(change.node):
            declared, value = node.properties[change.key], getattr(node, change.key)
            if isinstance(declared, GridProperty):
                value = Cells(declared, value).padded(change.value.shape)
            yield change, value


def _cost(base: SceneContents, side: SceneContents, offset: Cell) -> int:
    """How many cells and values must have been edited, if the level was resized so."""
    return sum(
        int(np.count_nonzero(value != change.value)) if isinstance(value, np.ndarray) else not same(value, change.value)
        for change, value in compared(base, side, offset)
    )


def _kept(base: SceneContents, side: SceneContents, offset: Cell) -> int:
    """How many painted cells and values are then as they were."""
    kept = 0
    for (node, key, old), value in compared(base, side, offset):
        if isinstance(declared := node.properties[key], GridProperty):
            kept += int(np.count_nonzero((value == old) & (value != declared.blank)))
        else:
            kept += same(value, old) and not same(old, getattr(node, key))
    return kept


def _grid_pairs(base: SceneContents, side: SceneContents) -> Iterator[tuple[Grid, Grid]]:
    for node in base.root.walk():
        for key, old in node.values.items():
            other = side.counterpart(node)
            if isinstance(declared := node.properties[key], GridProperty) and other and not node.inheritance:
                new = Cells(declared, getattr(other, key))
                yield Cells(declared, old).padded(base.root.extent[::-1]), new.padded(side.root.extent[::-1])


def _may_have_slid(base: SceneContents, side: SceneContents) -> bool:
    """A quick look at a level of the same size: sliding changes a cell at about every edge between two tiles."""
    changed = across = down = 0
    for old, new in _grid_pairs(base, side):
        changed += int(np.count_nonzero(old != new))
        across += int(np.count_nonzero(old[:, 1:] != old[:, :-1]))
        down += int(np.count_nonzero(old[1:] != old[:-1]))
    return 2 * changed >= min(across, down)


def _peaks(base: SceneContents, side: SceneContents) -> Iterator[Cell]:
    """The offsets at which the two versions' patterns agree best, by cross-correlation."""
    pairs = list(_grid_pairs(base, side))
    if not pairs:
        return
    width, height = map(max, base.root.extent, side.root.extent)
    signals = np.zeros((2, height, width), np.float32)
    for seed, grids in enumerate(pairs):
        for signal, grid, numbers in zip(signals, grids, _as_noise(grids, seed), strict=True):
            signal[1 : grid.shape[0], : grid.shape[1]] += np.diff(numbers, axis=0)  # plain ground says nothing
            signal[: grid.shape[0], 1 : grid.shape[1]] += np.diff(numbers, axis=1)
    old, new = np.fft.rfft2(signals)
    scores = np.fft.irfft2(old * new.conj(), (height, width)).ravel()
    for index in np.argpartition(scores, -min(_PEAKS, scores.size))[-_PEAKS:].tolist():
        if scores[index] > scores.max() / 2:
            row, column = divmod(index, width)
            yield from product((column, column - width), (row, row - height))  # the correlation wraps round


def _as_noise(grids: tuple[Grid, Grid], seed: int) -> list[Grid]:
    """A random number in place of each value, so that only equal values are alike."""
    found = [np.unique(grid, return_inverse=True) if grid.dtype == object else distinct(grid) for grid in grids]
    values = np.union1d(*(values for values, _ in found))
    noise = np.random.default_rng(seed).standard_normal(len(values), np.float32)
    return [
        noise[values.searchsorted(own)][places].reshape(grid.shape)
        for grid, (own, places) in zip(grids, found, strict=True)
    ]


def steps(root: LevelNode) -> Iterator[tuple[Change, tuple[float, float]]]:
    """Each pair of numbers that follows the level's corner, such as a position, and how far for one cell."""
    for change in root.resized(1, 1, *root.extent):
        match getattr(change.node, change.key), change.value:
            case (int() | float() as x, int() | float() as y), (new_x, new_y) if x != new_x and y != new_y:
                yield change, (new_x - x, new_y - y)


def _node_offsets(base: SceneContents, side: SceneContents) -> list[Cell]:
    votes: Counter[Cell] = Counter()
    for (node, key, _), (across, down) in steps(base.root):
        if other := side.counterpart(node):
            (x, y), (new_x, new_y) = getattr(node, key), getattr(other, key)
            votes[round((new_x - x) / across), round((new_y - y) / down)] += 1
    return [offset for offset, _ in votes.most_common(_PEAKS)]
