"""Painting that shows at once, and becomes one undo step when it ends."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ofrenda.scene.grids import Grid, window
from ofrenda.scene.node import Change, Node
from ofrenda_editor.document.commands import PaintCells, SetValues, write_cells
from ofrenda_editor.document.document import Document


class Surface(NamedTuple):
    """A grid that can be painted."""

    node: Node
    key: str
    blank: Any
    """What the eraser leaves."""
    sweep: Callable[[Grid], list[Change]] = lambda cells: []
    """What else a finished stroke over these flat indices changes."""


class Stroke:
    def __init__(self, document: Document, surface: Surface) -> None:
        self._document = document
        self._node, self._key, blank, self._sweep = surface
        self._touched: list[Grid] = []
        self._cells: list[Grid] = []
        self._old: list[Grid] = []
        # Rows that were never painted are not stored.
        if self.grid.shape[::-1] != document.root.extent:
            setattr(self._node, self._key, window(self.grid, 0, 0, *document.root.extent, blank))

    @property
    def grid(self) -> Grid:
        grid: Grid = getattr(self._node, self._key)
        return grid

    def paint(self, cells: Grid, value: Any) -> None:
        """`cells` are flat indices."""
        self._touched.append(cells)
        cells = cells[self.grid.flat[cells] != value]
        if len(cells):
            self._cells.append(cells)
            self._old.append(self.grid.flat[cells])
            write_cells(self._document, self._node, self._key, cells, value)

    def revert(self) -> None:
        self._touched = []
        if self._cells:
            write_cells(self._document, self._node, self._key, *self._take())

    def commit(self, text: str) -> None:
        document = self._document
        swept = self._sweep(np.concatenate(self._touched)) if self._touched else []
        if swept:
            document.history.beginMacro(text)
        if self._cells:
            document.history.push(PaintCells(document, self._node, self._key, *self._take(), text))
        if swept:
            document.history.push(SetValues(document, swept, text))
            document.history.endMacro()

    def _take(self) -> tuple[Grid, Grid]:
        """Each touched cell once, with what it held at first."""
        cells, first = np.unique(np.concatenate(self._cells), return_index=True)
        old = np.concatenate(self._old)[first]
        self._cells, self._old = [], []
        return cells, old
