"""The symmetries that a generated board can have."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ofrenda.i18n import N_

Mask = NDArray[np.bool_]
"""Some of a board's cells, by [row, column]."""


class Symmetry(NamedTuple):
    """The flips that leave a board as it is."""

    title: str
    flips: tuple[tuple[int, ...], ...]
    """The axes of each: 0 exchanges top and bottom, and 1 left and right."""

    def images(self, grid: NDArray[Any]) -> list[NDArray[Any]]:
        """`grid` itself, and what each flip makes of it."""
        return [grid, *(np.flip(grid, axes) for axes in self.flips)]

    def completed(self, cells: Mask) -> Mask:
        whole: Mask = np.logical_or.reduce(self.images(cells))
        return whole

    def misfit(self, grids: Sequence[NDArray[Any]]) -> int:
        """How many cells of the grids differ from one of their images."""
        return sum(int(np.any([image != grid for image in self.images(grid)], axis=0).sum()) for grid in grids)


MIRROR = Symmetry(N_("Left and right"), ((1,),))
QUARTERS = Symmetry(N_("Four quarters"), ((0,), (1,), (0, 1)))
HALF_TURN = Symmetry(N_("Half a turn"), ((0, 1),))
UPSIDE_DOWN = Symmetry(N_("Top and bottom"), ((0,),))
SYMMETRIES = (QUARTERS, MIRROR, HALF_TURN, UPSIDE_DOWN)
"""The strictest is first."""
MIXED = (MIRROR,) * 3 + (QUARTERS,)
"""To draw from, for a set of boards that is to have variety. Among these, the others would look lopsided."""


def nearest_symmetry(grids: Sequence[NDArray[Any]]) -> Symmetry:
    return min(SYMMETRIES, key=lambda symmetry: symmetry.misfit(grids))
