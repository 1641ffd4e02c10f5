"""A base for kinds of level that are one grid of tokens. It brings reading, resizing and painting with it."""

from abc import ABC
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import tr
from ofrenda.rules.level import LevelNode
from ofrenda.scene.grids import Cell, Grid, GridProperty, GridRow, window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project


class CellType(NamedTuple):
    """What a token stands for: its name in the palette, and its picture."""

    label: str
    picture: str


class TokenGrid(GridProperty):
    """A token for each cell, with spaces between. The first of `cell_types` is what the eraser leaves."""

    smallest, largest = 3, 64
    blank: str

    def __init__(self, label: str, help: str, cell_types: Mapping[str, CellType]) -> None:
        super().__init__(label, help, np.zeros((0, 0), object))
        self.cell_types = cell_types
        self.blank = next(iter(cell_types))

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = self.tokens(row)
        for column, token in enumerate(tokens):
            if token not in self.cell_types:
                hint = tr("A cell is one of `{tokens}`.", tokens=" ".join(self.cell_types))
                raise self.unknown_token(token, row, (column, index), hint)
        return np.array(tokens, dtype=object)

    def write_rows(self, value: Grid) -> list[str]:
        return [" ".join(row) for row in value]


class GridLevelNode(LevelNode, ABC):
    """The root of a level that is one grid. A subclass declares `grid` as a `TokenGrid`."""

    grid: TokenGrid
    starter_grid: ClassVar[str]
    """The rows of a new level."""
    extent_limits = (TokenGrid.smallest, TokenGrid.largest)

    @classmethod
    def starter(cls) -> Self:
        return cls.create(grid=cls.grid.read(cls.starter_grid))

    @property
    def extent(self) -> tuple[int, int]:
        rows, columns = self.grid.shape
        return columns, rows

    def cells_with(self, *tokens: str) -> list[Cell]:
        """The column and row of each cell that holds one of `tokens`, in reading order."""
        return [(x, y) for y, row in enumerate(self.grid) for x, token in enumerate(row) if token in tokens]

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return [Change(self, "grid", window(self.grid, left, top, width, height, type(self).grid.blank))]

    def load_errors(self) -> Iterator[Diagnostic]:
        if not self.grid.size:
            yield Diagnostic(tr("The level has no `grid`. The file may be cut off."), "grid", "error", code="no-grid")

    def describe(self, project: Project) -> dict[str, Any]:
        return {"grid": self.grid.tolist()}

    def describe_in_words(self, project: Project) -> list[str]:
        return type(self).grid.write_rows(self.grid)
