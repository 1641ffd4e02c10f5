"""The terrain brush: it paints where the terrain is, and picks the edges and corners by itself."""

from collections.abc import Sequence

import numpy as np

from ofrenda.kinds.world.tiles.terrains import NEIGHBOURS, Terrain
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.document.stroke import PaintStroke
from ofrenda_editor.viewport.brush_patterns import BrushPattern, noise
from ofrenda_editor.viewport.lattice import Cells

_STEPS = np.array(list(NEIGHBOURS.values()))


def _neighbours(cells: Grid, shape: tuple[int, ...]) -> Grid:
    """Eight for each cell. A terrain runs on past the edge of the world."""
    rows, columns = np.divmod(cells[:, np.newaxis], shape[1])
    rows, columns = (rows + _STEPS[:, 1]).clip(0, shape[0] - 1), (columns + _STEPS[:, 0]).clip(0, shape[1] - 1)
    found: Grid = rows * shape[1] + columns
    return found


def fit_terrains(stroke: PaintStroke, cells: Grid, terrains: Sequence[Terrain]) -> None:
    """Give the terrain tiles on and round `cells` the edges and corners that they now need."""
    grid = stroke.grid
    near = np.unique(np.append(cells, _neighbours(cells, grid.shape)))
    for terrain in terrains:
        own = near[np.isin(grid.flat[near], terrain.codes)]
        if len(own):
            joined = np.isin(grid.flat[_neighbours(own, grid.shape)], terrain.codes)
            stroke.paint(own, terrain.tiles_for(np.packbits(joined, axis=1, bitorder="little")[:, 0], noise(own, 0)))


class TerrainPattern(BrushPattern):
    """A brush pattern that paints one terrain.

    `terrains` are all of the layer's: one that is painted over gets a new edge too.
    """

    def __init__(self, terrain: Terrain, terrains: Sequence[Terrain]) -> None:
        self._terrain, self._terrains = terrain, terrains

    def lay(self, stroke: PaintStroke, cells: Grid, anchor: Cell) -> None:
        stroke.paint(cells, self._terrain.codes[0])
        fit_terrains(stroke, cells, self._terrains)

    def erase(self, stroke: PaintStroke, cells: Grid) -> None:
        super().erase(stroke, cells)
        fit_terrains(stroke, cells, self._terrains)

    def footprint(self, cells: Cells, anchor: Cell) -> Cells:
        """A diagonal step goes round a corner, since cells that only touch corners do not join."""
        columns, rows = cells
        return np.append(columns, columns[1:]), np.append(rows, rows[:-1])

    def regions(self, grid: Grid) -> Grid:
        merged = grid.copy()
        for terrain in self._terrains:
            merged[np.isin(grid, terrain.codes)] = terrain.codes[0]
        return merged
