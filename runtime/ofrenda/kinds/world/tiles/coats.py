"""What a layer shows, as its view asks for it: window by window, in coats of tiles."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ofrenda.graphics.chunks import CellWindow
from ofrenda.kinds.world.tiles.codes import LooseTile
from ofrenda.kinds.world.tiles.shapes import TileShapes
from ofrenda.scene.grids import Grid

_NO_LOOSE = np.zeros((0, 4))


class Coat(NamedTuple):
    """One thickness of tiles over a window of cells: what an ordinary layer holds."""

    tiles: Grid
    opacity: float = 1
    """Of the grid."""
    loose: Grid = _NO_LOOSE
    """A row for each tile off the grid: x and y of its bottom left, in cells of the layer; its code; its opacity."""


class TileSource(ABC):
    """The tiles of a layer, as they now are."""

    reach = 0
    """Painting a cell changes no tile that is more cells away."""

    def __init__(self, shapes: TileShapes) -> None:
        self.shapes = shapes
        self._margin = math.ceil(shapes.overhang / shapes.cell) + 1

    @abstractmethod
    def coats(self, window: CellWindow) -> list[Coat]:
        """From the bottom up, with every loose tile that touches the window."""

    @abstractmethod
    def sample(self, step: int) -> list[Coat]:
        """A likeness of the whole layer, from one cell in every `step` each way."""

    def forget(self) -> None:  # noqa: B027 - most keep nothing
        """The layer has been painted on."""

    def _loose_near(self, loose: Grid, window: CellWindow) -> Grid:
        near, (x, y) = window.grown(self._margin), loose[:, :2].T
        found: Grid = loose[(x >= near.left) & (x <= near.right) & (y >= near.top) & (y <= near.bottom)]
        return found


class StoredTiles(TileSource):
    """The one coat of an ordinary layer. `grid` gives its cells, which painting may replace."""

    def __init__(self, shapes: TileShapes, grid: Callable[[], Grid], loose: Sequence[LooseTile]) -> None:
        super().__init__(shapes)
        self._grid = grid
        self._loose = np.array(loose, float).reshape(-1, 4) / (shapes.cell, shapes.cell, 1, 1)

    def coats(self, window: CellWindow) -> list[Coat]:
        return [Coat(window.cut(self._grid()), loose=self._loose_near(self._loose, window))]

    def sample(self, step: int) -> list[Coat]:
        return [Coat(self._grid()[::step, ::step])]
