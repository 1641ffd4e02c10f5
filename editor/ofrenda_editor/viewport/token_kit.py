"""Blocks of cells, for a level that is one grid of tokens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRect

from ofrenda.scene.grids import Cell, Grid, GridProperty, GridRow
from ofrenda.scene.turns import Turn
from ofrenda_editor.document.draft import Draft
from ofrenda_editor.document.stroke import Surface
from ofrenda_editor.viewport.cell_kit import CellKit, slices


class TokenBlock(NamedTuple):
    """A block of tokens."""

    tokens: Grid

    @property
    def size(self) -> Cell:
        return self.tokens.shape[1], self.tokens.shape[0]


class TokenKit(CellKit[TokenBlock]):
    """Moves the tokens of one grid. A block replaces all that it is laid on, and its tokens have no direction."""

    def __init__(self, surface: Surface) -> None:
        self.surface = surface

    def layers(self) -> list[Surface]:
        return [self.surface]

    def lift(self, draft: Draft, area: QRect, layers: Sequence[Surface]) -> TokenBlock:
        grid = draft.grid(self.surface)
        block = TokenBlock(grid[slices(area)].copy())
        grid[slices(area)] = self.surface.blank
        return block

    def lay(self, draft: Draft, block: TokenBlock, corner: Cell) -> None:
        draft.grid(self.surface)[slices(QRect(*corner, *block.size))] = block.tokens

    def turned(self, block: TokenBlock, turn: Turn) -> TokenBlock:
        return TokenBlock(turn.grid(block.tokens))

    def pack(self, block: TokenBlock) -> Any:
        return block.tokens.tolist()

    def unpack(self, packed: Any) -> TokenBlock:
        declared = self.surface.node.properties[self.surface.key]
        assert isinstance(declared, GridProperty)
        return TokenBlock(read_tokens(packed, declared))


def read_tokens(rows: Any, declared: GridProperty) -> Grid:
    """A block of any size from rows of tokens, each checked as in a file. Raises as `CellKit.unpack` does."""
    tokens = np.stack([declared.read_row(GridRow(0, " ".join(row)), 0) for row in rows])
    if not tokens.size:
        raise ValueError(rows)
    return tokens
