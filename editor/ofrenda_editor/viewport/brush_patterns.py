"""What a brush leaves in the cells that a tool covers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ofrenda.graphics.canvas import Image
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.stroke import PaintStroke
from ofrenda_editor.viewport.lattice import Cells


class BrushPattern:
    """What a brush paints into the cells that a tool covers.

    `cells` are flat indices, and `anchor` is where the stroke began.
    """

    has_own_size = False
    """Whether it is a block of cells, which the brush's size does not widen."""

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        raise NotImplementedError

    def refusal(self, cell: Cell) -> str:
        """Why a stroke that begins at `cell` paints nothing there; empty if it does."""
        return ""

    def erase(self, stroke: PaintStroke, cells: Grid) -> None:
        stroke.paint(cells, stroke.blank)

    def regions(self, grid: Grid) -> Grid:
        """`grid`, with one value for all that a fill takes to be alike."""
        return grid

    def footprint(self, cells: Cells, anchor: Cell) -> Cells:
        """What a pencil covers as it passes over `cells`."""
        return cells


@dataclass(frozen=True)
class SolidPattern(BrushPattern):
    """The same value in every cell."""

    value: Any

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        stroke.paint(cells, self.value)


class StampPattern(BrushPattern):
    """A block of cells, repeated from the anchor. Its empty cells leave what is there."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.has_own_size = grid.size > 1

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        rows, columns = np.divmod(cells, stroke.grid.shape[1])
        values = self.grid[(rows - anchor[1]) % self.grid.shape[0], (columns - anchor[0]) % self.grid.shape[1]]
        stroke.paint(cells[values != stroke.blank], values[values != stroke.blank])

    def footprint(self, cells: Cells, anchor: Cell) -> Cells:
        height, width = self.grid.shape
        return _whole_blocks(cells, anchor, width, height)


class BlockPattern(BrushPattern):
    """The base of patterns that paint one thing over a block of cells, whole or not at all."""

    has_own_size = True
    size: Cell
    """In columns and rows."""

    def picture(self, side: int) -> Image:
        """What is shown under the pointer, at `side` pixels a cell."""
        raise NotImplementedError

    def footprint(self, cells: Cells, anchor: Cell) -> Cells:
        return _whole_blocks(cells, anchor, *self.size)


class LayeredPattern(BlockPattern):
    """The base of stamps that paint several layers at once, and so into a draft and not with a stroke."""

    title: str
    """Names its layers."""

    def lay_into(self, draft: Draft, cells: Grid, anchor: Cell) -> None:
        raise NotImplementedError

    def turned(self, turn: Turn) -> "LayeredPattern":
        raise NotImplementedError


def widened(cells: Cells, side: int) -> Cells:
    """A square of `side` cells round each."""
    down, across = np.divmod(np.arange(side * side), side)
    columns, rows = (each - (side - 1) // 2 for each in cells)
    return np.add.outer(columns, across).ravel(), np.add.outer(rows, down).ravel()


def _whole_blocks(cells: Cells, anchor: Cell, width: int, height: int) -> Cells:
    """All the cells of the blocks that `cells` touch. The blocks tile the plane, from `anchor`."""
    blocks = np.unique((np.array(cells).T - anchor) // (width, height), axis=0) * (width, height) + anchor
    down, across = np.divmod(np.arange(width * height), width)
    return (blocks[:, :1] + across).ravel(), (blocks[:, 1:] + down).ravel()


class ScatterPattern(BrushPattern):
    """One of `values`, at random, in a share of the cells. Passing over a cell again changes nothing."""

    def __init__(self, values: Grid, share: float, seed: int) -> None:
        self._values = values
        self._share = share
        self._seed = seed

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        values = self._values[self._values != stroke.blank]
        cells = cells[noise(cells, self._seed) < self._share]
        if len(values):
            stroke.paint(cells, values[(noise(cells, self._seed + 1) * len(values)).astype(np.intp)])


def noise(cells: Grid, seed: int) -> Grid:
    """A number from 0 up to 1 for each cell, which depends on the cell and the seed alone."""
    mixed = cells.astype(np.uint64) + np.uint64(seed % 2**32 << 32)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(multiplier)
    fractions: Grid = (mixed >> np.uint64(40)) / 2**24
    return fractions
