"""The cells of an example that every generated board keeps."""

import numpy as np

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.kinds.board.nodes.blocker_layers import CoverLayer
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import NO_MARK, BoardLayer
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.scene.grids import Cell, format_cell
from ofrenda.scene.project import Project
from ofrenda_editor.kinds.board.generate.recipe import SMALLEST, blockers_of, inherited_values, outline_of
from ofrenda_editor.kinds.board.generate.shapes import footprint
from ofrenda_editor.kinds.board.generate.sketch import Sketch
from ofrenda_editor.kinds.board.generate.symmetry import Mask, Symmetry


class Pins:
    """Some cells of a board, with all that is on them. A large blocker is pinned whole by any of its cells."""

    def __init__(self, example: MatchBoard, cells: frozenset[Cell], project: Project) -> None:
        _require_within(example, cells, project)
        self._example = example
        self._outline = outline_of(example)
        self.mask = footprint((1, 1), sorted(cells), self._outline)
        covers = [(each, footprint(each.kind.size, [each.at], self.mask)) for each in blockers_of(example, project)]
        while partly := [cover for _, cover in covers if (cover & self.mask).any() and (cover & ~self.mask).any()]:
            self.mask |= np.any(partly, axis=0)
        self._blockers = [each for each, cover in covers if (cover & self.mask).any()]

    def fitted(self, outline: Mask, symmetry: Symmetry) -> Mask:
        """`outline`, with the pinned cells and holes, and as far as they allow, their images."""
        holes, cells = (symmetry.completed(self.mask & each) for each in (~self._outline, self._outline))
        return np.where(self.mask, self._outline, (outline | cells) & ~holes)

    def paint(self, sketch: Sketch) -> None:
        """The images of pinned cells stay bare, so that what is laid round them is symmetric."""
        sketch.unpinned &= ~sketch.symmetry.completed(self.mask)
        sketch.grid[self.mask] = self._example.grid[self.mask]
        for blocker in self._blockers:
            sketch.put(blocker.kind, blocker.at, blocker.layers)
        for layer in self._example.find_all(BoardLayer):
            is_copied = not isinstance(layer, CoverLayer | TutorialStep) and layer.grid.shape == self.mask.shape
            if is_copied and (layer.grid[self.mask] != NO_MARK).any():
                sketch.layer(type(layer), layer.id, **inherited_values(layer))[self.mask] = layer.grid[self.mask]


def _require_within(example: MatchBoard, cells: frozenset[Cell], project: Project) -> None:
    (width, height), file = example.extent, project.files.label(example.scene.path)
    if min(width, height) < SMALLEST:
        raise OfrendaError.at(file, tr("Cells can be pinned only on a board of at least {n}×{n}.", n=SMALLEST))
    for x, y in sorted(cells):
        if x >= width or y >= height:
            message = tr(
                "The pinned cell {cell} is outside the board, which is {size}.",
                cell=format_cell((x, y)),
                size=f"{width}×{height}",
            )
            raise OfrendaError.at(file, message)
