"""Blocks of a bubble field's cells."""

from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QRect, QRectF

from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.lattice import Lattice
from ofrenda_editor.viewport.token_kit import TokenBlock, TokenKit


class HexCellKit(TokenKit):
    """Moves bubbles. A block is laid out as a small field is, so it keeps its shape on any row.

    Its first row is full. The next holds the cells in between, and so is one shorter.
    """

    def lift(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> TokenBlock:
        grid = draft.grid(self.surface)
        tokens = np.full((area.height(), area.width()), self.surface.blank, object)
        for (x, y), (column, row) in _cells(area):
            tokens[y, x], grid[row, column] = grid[row, column], self.surface.blank
        return TokenBlock(tokens)

    def lay(self, draft: Draft, block: TokenBlock, corner: Cell) -> None:
        grid = draft.grid(self.surface)
        for (x, y), (column, row) in _cells(QRect(*corner, *block.size)):
            if column < grid.shape[1] - row % 2:
                grid[row, column] = block.tokens[y, x]
            elif block.tokens[y, x] != self.surface.blank:
                raise Refused(tr("That row is too short for these bubbles."))

    def turned(self, block: TokenBlock, turn: Turn) -> TokenBlock:
        if turn.is_quarter:
            raise Refused(tr("Bubbles lie in a honeycomb, so they can be flipped but not turned."))
        if turn is Turn.DOWN and not len(block.tokens) % 2:
            raise Refused(tr("To flip bubbles top and bottom, select an odd number of rows."))
        tokens = turn.grid(block.tokens)
        if turn is Turn.ACROSS:
            tokens[1::2] = np.roll(tokens[1::2], -1, axis=1)  # the short rows' spare cell goes back to the end
        return TokenBlock(tokens)

    def outline(self, area: QRect, lattice: Lattice) -> list[QRectF]:
        rows: dict[int, QRectF] = {}
        for _, cell in _cells(area):
            if lattice.contains(cell):
                rows[cell[1]] = rows.get(cell[1], QRectF()) | lattice.cell_area(cell)
        return list(rows.values())


def _cells(area: QRect) -> Iterator[tuple[Cell, Cell]]:
    """Each cell of a block, with the field's cell that it lies on."""
    for y in range(area.height()):
        is_short = y % 2
        shift = 1 if is_short and area.top() % 2 else 0
        for x in range(area.width() - is_short):
            yield (x, y), (area.left() + x + shift, area.top() + y)
