"""Painting that shows at once, and becomes one undo step when it ends."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell, Grid, window
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document.commands import PaintCells, SetValues, write_cells
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.edits import Refused, actual_parent, add_all, prefab_refusal


class Surface(NamedTuple):
    """A grid that can be painted."""

    node: Node
    """One that is not in the scene yet is added by the stroke."""
    key: str
    blank: Any
    """What the eraser leaves."""
    sweep: Callable[[Grid], list[Change]] = lambda cells: []
    """What else a finished stroke over these flat indices changes."""

    def block(self, left: int, top: int, right: int, bottom: int) -> Grid:
        return window(getattr(self.node, self.key), left, top, right - left, bottom - top, self.blank)

    def value_at(self, cell: Cell) -> Any:
        """A plain value: a numpy one compares with a tuple element by element."""
        return self.block(*cell, cell[0] + 1, cell[1] + 1).item()


def check_paintable(document: Document, node: Node) -> None:
    """Raises `Refused` for a prefab's node, and for one that is locked or would be once it was added."""
    if node.inheritance:
        raise prefab_refusal(node)
    owner = node if node.root is document.root else actual_parent(document, document.root)
    if any(each.locked for each in (owner, *owner.ancestors())):
        raise Refused(tr("{name} is locked. Unlock it in the Scene dock.", name=owner.name))


class PaintStroke:
    """One drag of a painting tool: it changes the grid at once, and is then committed or reverted."""

    def __init__(self, document: Document, surface: Surface) -> None:
        self._document = document
        self._node, self._key, self.blank, self._sweep = surface
        check_paintable(document, self._node)
        self._is_new = self._node.root is not document.root
        self._touched: list[Grid] = []
        self._cells: list[Grid] = []
        self._old: list[Grid] = []
        # Rows that were never painted are not stored.
        if self.grid.shape[::-1] != document.root.extent:
            setattr(self._node, self._key, window(self.grid, 0, 0, *document.root.extent, self.blank))

    @property
    def grid(self) -> Grid:
        grid: Grid = getattr(self._node, self._key)
        return grid

    def paint(self, cells: Grid, value: Any) -> None:
        """`cells` are flat indices; `value` is one for all, or an array of one for each."""
        self._touched.append(cells)
        differs = self.grid.flat[cells] != value
        if differs.any():
            if self._is_new and not self._node.parent:  # only to show it; `commit` adds it through the history
                actual_parent(self._document, self._document.root).add(self._node)
            cells = cells[differs]
            self._cells.append(cells)
            self._old.append(self.grid.flat[cells])
            write_cells(self._document, self._node, self._key, cells, value[differs] if np.ndim(value) else value)

    def revert(self) -> None:
        self._touched = []
        self._remove_new_node()
        if self._cells:
            write_cells(self._document, self._node, self._key, *self._take())

    def commit(self, text: str) -> None:
        document = self._document
        if self._remove_new_node():
            add_all(document, [self._node], document.root, text)
            return
        swept = self._sweep(np.concatenate(self._touched)) if self._touched else []
        if swept:
            document.history.beginMacro(text)
        if self._cells:
            document.history.push(PaintCells(document, self._node, self._key, *self._take(), text))
        if swept:
            document.history.push(SetValues(document, swept, text))
            document.history.endMacro()

    def _remove_new_node(self) -> bool:
        """Take a new node back out of the scene. False if none was in it."""
        if not (self._is_new and self._node.parent):
            return False
        self._node.parent.children.remove(self._node)
        self._node.parent = None
        return True

    def _take(self) -> tuple[Grid, Grid]:
        """Each touched cell once, with what it held at first."""
        cells, first = np.unique(np.concatenate(self._cells), return_index=True)
        old = np.concatenate(self._old)[first]
        self._cells, self._old = [], []
        return cells, old
