"""The base of the child nodes that are painted over a board, each on a grid of its own."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

import numpy as np

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr, trn
from ofrenda.kinds.board.model.bits import Bits, Geometry
from ofrenda.kinds.board.model.tokens import BoardGrid, random_grid
from ofrenda.kinds.board.nodes.base import BoardChild
from ofrenda.scene.cell_list import list_cells
from ofrenda.scene.grids import Cell, Grid, GridRow, window
from ofrenda.scene.node import Change
from ofrenda.scene.project import Project
from ofrenda.scene.turns import Turn

NO_MARK, MARK = ".", "x"


class LayerGrid(BoardGrid):
    """A property that holds one of a layer's marks for each cell."""

    def __init__(self, help: str, *marks: str) -> None:
        super().__init__(N_("Grid"), help, random_grid(0, 0))
        self.marks = (NO_MARK, *marks)

    def read_row(self, row: GridRow, index: int) -> Grid:
        tokens = [token if token in self.marks else token.lower() for token in self.tokens(row)]
        for column, token in enumerate(tokens):
            if token not in self.marks:
                hint = tr("A cell of this layer is one of `{marks}`.", marks=" ".join(self.marks))
                raise self.unknown_token(token, row, (column, index), hint)
        return np.array(tokens, dtype=object)


class MarkArt(NamedTuple):
    """How the editor draws one mark of a layer, on the board and in the palette."""

    picture: str = ""
    """The name of a picture. With none, the cell is highlighted."""
    y: float = 0.5
    """Where its middle lies: 0 is the cell's top edge, and 1 its bottom edge."""
    tint: str = ""
    label: str = ""
    emblem: str = ""
    """The token of a piece, which is drawn in the picture's `emblem` element."""
    icon: str = ""
    """A Material Design Icons name, for the corner of a highlighted cell."""


class BoardLayer(BoardChild):
    """A grid of marks over a board. A subclass says what its marks mean in play, and how they are drawn."""

    grid: LayerGrid
    mark_names: ClassVar[Mapping[str, str]]
    """What each token of the grid is called."""
    default_name: ClassVar[str] = N_("Layers")
    """The name of the node that the editor adds at the first stroke."""
    palette_group: ClassVar[str] = N_("Layers")
    palette_order: ClassVar[int] = 100
    z_index: ClassVar[int | None] = 1
    """Higher layers are drawn later; below 0 is under the pieces. None is for a layer with an overlay of its own."""
    replaces_pieces: ClassVar[bool] = False
    """Whether a cell holds either its mark or a piece, so that painting a piece erases the mark."""
    between_cells: ClassVar[bool] = False
    """Whether its marks lie on a cell's edges: `r` on the right one, `b` on the bottom one, and `rb` on both."""

    def mark_art(self, mark: str) -> MarkArt:
        return MarkArt()

    def mark_size(self, mark: str, project: Project) -> Cell:
        """The columns and rows that `mark` covers. It is painted at the top left one."""
        return 1, 1

    def turned_mark(self, mark: str, turn: Turn, project: Project) -> str:
        """What `mark` becomes when the cells that it is among are turned or flipped."""
        return mark

    def marked(self) -> dict[Cell, str]:
        rows = self.grid.tolist()
        return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token != NO_MARK}

    def cells(self, geometry: Geometry, *marks: str) -> Bits:
        """The board's cells that bear one of `marks`, or any mark."""
        cells = (cell for cell, token in self.marked().items() if token in marks or not marks)
        return geometry.bits(filter(geometry.contains, cells)) & geometry.cells

    def mechanics(self, project: Project) -> list[str]:
        return [tr(self.default_name)] if self.marked() else []

    def marks_on_holes(self, geometry: Geometry) -> list[Cell]:
        """The marks that have no effect, since there is no cell."""
        return [cell for cell in self.marked() if not geometry.bit(cell) & geometry.cells]

    def resized(self, left: int, top: int, width: int, height: int) -> list[Change]:
        return [Change(self, "grid", window(self.grid, left, top, width, height, NO_MARK))] if self.grid.size else []

    def warnings(self, project: Project) -> Iterator[Diagnostic]:
        (height, width), extent = self.grid.shape, self.board.extent
        if self.grid.size and (width, height) != extent:
            message = tr(
                "The layer is {size}, but the board is {extent}. Give both the same rows and columns.",
                size=f"{width}×{height}",
                extent="×".join(map(str, extent)),
            )
            yield Diagnostic(message, "grid", "error", code="layer-size")
            return
        if holes := self.marks_on_holes(self.cached_rules(project).painted.geometry):
            message = trn(
                "{cells} is a hole, so its mark has no effect. Erase it.",
                "{cells} are holes, so their marks have no effect. Erase them.",
                len(holes),
                cells=list_cells(holes),
            )
            yield Diagnostic(message, "grid", row=holes[0][1], code="idle-mark")
