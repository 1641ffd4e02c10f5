"""Giving the versions of a level one size, so that a cell has the same column and row in all of them."""

from collections.abc import Iterable, Iterator

import numpy as np

from ofrenda.i18n import tr
from ofrenda.scene.grids import GridProperty, window
from ofrenda.scene.node import Change, Node, Placed
from ofrenda_editor.versions.conflicts import Conflict, Side, Unmergeable
from ofrenda_editor.versions.offsets import Window, compared, find_window, steps
from ofrenda_editor.versions.scene_contents import SceneContents
from ofrenda_editor.versions.values import Cells, same

_OUTERMOST = (min, min, max, max)


class Framing:
    """Resizes the base and both sides to a frame that holds all that either side may keep."""

    def __init__(self, base: SceneContents, sides: dict[Side, SceneContents]) -> None:
        self._base, self._sides = base, sides
        self.fits = {side: find_window(base, contents) for side, contents in sides.items()}
        self.original = Window(0, 0, *base.root.extent)
        self.windows = {side: fit.window for side, fit in self.fits.items()}
        is_resized = any(each != self.original for each in self.windows.values())
        self.edited = {side: self._edited(side) if is_resized else None for side in Side}
        """Round the cells that each side painted, and the nodes that it placed or moved; if any side resized."""
        self.outcomes = {side: self._outcome(side) for side in Side}
        """The level's edges, if that side has its way."""
        edges = zip(_OUTERMOST, *self.outcomes.values(), strict=True)
        self.frame = Window(*(outermost(ours, theirs) for outermost, ours, theirs in edges))
        low, high = base.root.extent_limits
        if not all(low <= length <= high for each in (self.frame, *self.outcomes.values()) for length in each.extent):
            raise Unmergeable(tr("Both sides resized the level, and together they take it past its limits."))
        self.conflict = self._conflict()
        for side, contents in sides.items():
            reframe(contents, self.windows[side], self.frame)
        reframe(base, self.original, self.frame)
        for side in Side:
            self._restore_cropped(side)

    def _outcome(self, side: Side) -> Window:
        own, other = self.windows[side], self.windows[side.other]
        merged = Window(*(b if a == old else a for old, a, b in zip(self.original, own, other, strict=True)))
        if merged == own or not (edited := self.edited[side]):
            return merged
        edges = zip(_OUTERMOST, merged, edited, own, strict=True)
        return Window(*(edge if outermost(edge, needed) == edge else kept for outermost, edge, needed, kept in edges))

    def _edited(self, side: Side) -> Window | None:
        own = self.windows[side]
        cells = list(_edited_cells(self._base, self._sides[side], own))
        if not cells:
            return None
        (left, top), (right, bottom) = np.min(cells, axis=0).tolist(), np.max(cells, axis=0).tolist()
        return Window(own.left + left, own.top + top, own.left + right + 1, own.top + bottom + 1)

    def _conflict(self) -> Conflict | None:
        if self.outcomes[Side.OURS] == self.outcomes[Side.THEIRS]:
            return None
        if self.original in self.windows.values():
            cause = tr("One side cut off a part in which the other has made changes: ours is {ours}, theirs {theirs}.")
        else:
            cause = tr("The sides disagree about the edges: ours is {ours}, theirs {theirs}.")
        ours, theirs = ("×".join(map(str, self.windows[side].extent)) for side in Side)
        return Conflict(tr("Size"), cause.format(ours=ours, theirs=theirs))

    def _restore_cropped(self, side: Side) -> None:
        """Where the frame keeps what a side cut off, that side has not erased it."""
        own, frame = self.windows[side], self.frame
        if own == frame:
            return
        is_inside = window(np.ones(own.extent[::-1], bool), *frame.within(own), False)
        for node, key, cells in _own_grids(self._base):
            if other := self._sides[side].counterpart(node):
                painted = Cells(cells.declared, getattr(other, key)).padded(is_inside.shape)
                other.put(key, np.where(is_inside, painted, cells.padded(is_inside.shape)))


def reframe(contents: SceneContents, now: Window, wanted: Window) -> None:
    if now != wanted:
        apply(contents.root.resized(*wanted.within(now)))


def apply(changes: Iterable[Change]) -> None:
    """A value that stays is not put, since on an instance that would make it an override."""
    for node, key, value in changes:
        if isinstance(value, np.ndarray) or not same(value, getattr(node, key)):
            node.put(key, value)


def _own_grids(contents: SceneContents) -> Iterator[tuple[Node, str, Cells]]:
    for node in contents.root.walk():
        for key, value in node.values.items():
            if isinstance(declared := node.properties[key], GridProperty) and value.size and not node.inheritance:
                yield node, key, Cells(declared, value)


def _edited_cells(base: SceneContents, side: SceneContents, own: Window) -> Iterator[tuple[int, int]]:
    """Enough of them to span them all."""
    before = {(change.node.id, change.key): change.value for change, _ in compared(base, side, own[:2])}
    for node, key, cells in _own_grids(side):
        old = before.get((base.root.id if node.root_of else node.id, key))
        edited = cells.grid != cells.declared.blank if old is None else cells.padded(old.shape) != old
        if edited.any():
            columns, rows = np.flatnonzero(edited.any(axis=0)), np.flatnonzero(edited.any(axis=1))
            yield from ((columns[0], rows[0]), (columns[-1], rows[-1]))
    cell = next((step for change, step in steps(side.root) if change.key == Placed.position.name), None)
    if not cell:
        return
    for node in side.root.find_all(Placed):
        old = base.counterpart(node)
        position = before.get((node.id, Placed.position.name), old.position if isinstance(old, Placed) else None)
        if not node.children and not same(position, node.position):
            column, row = (int(at // -step) for at, step in zip(node.origin, cell, strict=True))
            if column in range(own.extent[0]) and row in range(own.extent[1]):
                yield column, row
