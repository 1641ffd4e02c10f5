"""Painting marks that have a direction. Under the mirrors, an arrow's reflection points the other way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ofrenda.kinds.board.nodes.layers import NO_MARK
from ofrenda.scene.grids import Cell, Grid
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.stroke import PaintStroke
from ofrenda_editor.viewport.brush_patterns import BrushPattern
from ofrenda_editor.viewport.level_editor import Mirrors

Edge = tuple[Cell, str]
"""A cell, and `r` for its right edge or `b` for its bottom one."""

_SPANS = {"r": (2, 1), "b": (1, 2)}
"""The size of the two cells that each kind of edge parts."""


def mark_at(stroke: PaintStroke, cell: Cell) -> str:
    return stroke.grid[cell[1], cell[0]] if _contains(stroke, cell) else NO_MARK


def paint_arrows(stroke: PaintStroke, arrows: Mapping[Cell, str], flips: Sequence[Turn]) -> None:
    """`NO_MARK` erases. Where an arrow and a reflection share a cell, the arrow is kept."""
    marks = dict(arrows)
    for flip in flips:
        for cell, mark in list(marks.items()):
            marks.setdefault(flip.corner(cell, (1, 1), _extent(stroke)), mark if mark == NO_MARK else flip.arrow(mark))
    _paint(stroke, marks)


def paint_walls(stroke: PaintStroke, edges: Iterable[Edge], flips: Sequence[Turn], *, erasing: bool) -> None:
    """Add or remove the walls on `edges`, and leave the other edges of their cells as they are."""
    edges = list(edges)
    for flip in flips:
        edges += [(flip.corner(cell, _SPANS[side], _extent(stroke)), side) for cell, side in edges]
    marks: dict[Cell, str] = {}
    for cell, side in edges:
        sides = set(marks.get(cell) or mark_at(stroke, cell))
        sides = sides - {side} if erasing else sides | {side}
        marks[cell] = "".join(letter for letter in _SPANS if letter in sides) or NO_MARK
    _paint(stroke, marks)


@dataclass(frozen=True)
class FlowPattern(BrushPattern):
    """The base of the patterns that put one mark in every cell, and reflect it themselves."""

    mark: str
    mirrors: Mirrors


class ArrowPattern(FlowPattern):
    """The same arrow in every cell."""

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        paint_arrows(stroke, dict.fromkeys(_cells_of(stroke, cells), self.mark), self.mirrors.flips)

    def erase(self, stroke: PaintStroke, cells: Grid) -> None:
        paint_arrows(stroke, dict.fromkeys(_cells_of(stroke, cells), NO_MARK), self.mirrors.flips)


class WallPattern(FlowPattern):
    """Walls on the same edges of every cell, beside those that it has."""

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        edges = ((cell, side) for cell in _cells_of(stroke, cells) for side in self.mark)
        paint_walls(stroke, edges, self.mirrors.flips, erasing=False)

    def erase(self, stroke: PaintStroke, cells: Grid) -> None:
        edges = ((cell, side) for cell in _cells_of(stroke, cells) for side in _SPANS)
        paint_walls(stroke, edges, self.mirrors.flips, erasing=True)


def _extent(stroke: PaintStroke) -> Cell:
    return stroke.grid.shape[1], stroke.grid.shape[0]


def _contains(stroke: PaintStroke, cell: Cell) -> bool:
    width, height = _extent(stroke)
    return 0 <= cell[0] < width and 0 <= cell[1] < height


def _cells_of(stroke: PaintStroke, indices: Grid) -> list[Cell]:
    width, _ = _extent(stroke)
    return [(index % width, index // width) for index in indices.tolist()]


def _paint(stroke: PaintStroke, marks: Mapping[Cell, str]) -> None:
    """All at once, since the board is examined again after each call."""
    width, _ = _extent(stroke)
    if inside := {y * width + x: mark for (x, y), mark in marks.items() if _contains(stroke, (x, y))}:
        stroke.paint(np.array(list(inside)), np.array(list(inside.values()), dtype=object))
