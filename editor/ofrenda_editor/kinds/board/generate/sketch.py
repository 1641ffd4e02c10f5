"""A board while it is being laid out."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ofrenda.kinds.board.model.blocker_kind import BlockerKind
from ofrenda.kinds.board.model.tokens import HOLE, RANDOM
from ofrenda.kinds.board.nodes.blocker_layers import layer_type_for
from ofrenda.kinds.board.nodes.layers import NO_MARK, BoardLayer
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.kinds.board.generate.shapes import draw_reliefs, footprint
from ofrenda_editor.kinds.board.generate.symmetry import Mask, Symmetry

_QUARTER_TURNS = {"down": 0, "left": 1, "up": 2, "right": 3}
_STOREYS = {"cell": "top", "piece": "top", "over": "top", "under": "under", "buried": "buried"}


class NoRoomError(Exception):
    """This sketch has no place for something that it needs, so another is to be tried."""


class SketchedLayer(NamedTuple):
    """What is to become a layer of the board."""

    type: type[BoardLayer]
    grid: Grid
    values: Mapping[str, Any]


class Sketch:
    """An outline, and what has been painted on it so far."""

    def __init__(self, cells: Mask, symmetry: Symmetry, gravity: str, density: float, rng: Random) -> None:
        self.cells = cells
        self.symmetry = symmetry
        self.density = density
        """How full it is to be, from 0 to 1."""
        self.rng = rng
        self.grid: Grid = np.where(cells, RANDOM, HOLE).astype(object)
        self.layers: dict[object, SketchedLayer] = {}
        self.blockers: dict[str, BlockerKind] = {}
        """The kinds that are on it."""
        self.reliefs = draw_reliefs(cells, symmetry, rng)
        self.unpinned = cells.copy()
        self._taken = {storey: np.zeros_like(cells) for storey in _STOREYS.values()}
        self._gravity = gravity

    def taken(self, sits: str) -> Mask:
        """The cells that hold something where such a blocker would be. Changing it changes the sketch."""
        return self._taken[_STOREYS[sits]]

    def room(self, sits: str) -> Mask:
        return self.unpinned & ~self.taken(sits)

    def upright(self, grid: NDArray[Any]) -> NDArray[Any]:
        """A view of `grid` in which pieces fall downwards. Writing to it writes to `grid`."""
        return np.rot90(grid, _QUARTER_TURNS[self._gravity])

    def ends(self, *, bottom: bool = False) -> Mask:
        """The cells at which pieces enter, or those at which they come to rest."""
        ends, way = np.zeros_like(self.cells), -1 if bottom else 1
        cells = self.upright(self.cells)[::way]
        self.upright(ends)[::way] = cells & (cells.cumsum(axis=0) == 1)
        return ends

    def layer(self, type: type[BoardLayer], key: object = None, /, **values: Any) -> Grid:
        """The grid of a layer, which is added at first. `key` tells several of one type apart."""
        if (type, key) not in self.layers:
            self.layers[type, key] = SketchedLayer(type, np.full(self.cells.shape, NO_MARK, object), values)
        return self.layers[type, key].grid

    def marked(self, type: type[BoardLayer]) -> Mask:
        marked = np.zeros_like(self.cells)
        for layer in self.layers.values():
            marked |= (layer.type is type) & (layer.grid != NO_MARK)
        return marked

    def put(self, kind: BlockerKind, at: Cell, layers: int) -> None:
        layer_type = layer_type_for(kind.sits)
        has_short_mark = (kind.id, layers) in layer_type.short_marks.values()
        mark = layer_type.mark_for(kind.id, layers if has_short_mark or layers != kind.layers else 0)
        self.layer(layer_type, kind.id if kind.sits == "under" else kind.sits == "buried")[at[::-1]] = mark
        self.taken(kind.sits)[footprint(kind.size, [at], self.cells)] = True
        self.blockers[kind.id] = kind


def cells_of(mask: Mask) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(mask).tolist()]
