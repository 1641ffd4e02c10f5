"""How unlike each other boards are."""

from collections import defaultdict
from typing import NamedTuple

from ofrenda.kinds.board.model.tokens import OFFERING
from ofrenda.kinds.board.nodes.board import MatchBoard
from ofrenda.kinds.board.nodes.layers import BoardLayer
from ofrenda.kinds.board.nodes.tutorial import TutorialStep
from ofrenda.scene.grids import Cell
from ofrenda_editor.kinds.board.generate.recipe import outline_of
from ofrenda_editor.kinds.board.generate.sketch import cells_of


class Silhouette(NamedTuple):
    """What a board looks like from afar, with its middle at 0,0. Layers, colours and kinds of blocker do not count."""

    outline: frozenset[Cell]
    cells: frozenset[tuple[Cell, frozenset[str]]]
    """Each with the types of layer that mark it."""

    @classmethod
    def of(cls, board: MatchBoard) -> "Silhouette":
        marks = defaultdict(set, {cell: {OFFERING} for cell in cells_of(board.grid == OFFERING)})
        for layer in board.find_all(BoardLayer):
            if not isinstance(layer, TutorialStep):
                for cell in layer.marked():
                    marks[cell].add(layer.type_name)
        width, height = board.extent
        cells = {(x - width // 2, y - height // 2): frozenset(marks[x, y]) for x, y in cells_of(outline_of(board))}
        return cls(frozenset(cells), frozenset(cells.items()))

    def distance(self, other: "Silhouette") -> float:
        """The share of the cells of either in which they differ."""
        return 1 - len(self.cells & other.cells) / max(len(self.outline | other.outline), 1)

    def outline_distance(self, other: "Silhouette") -> float:
        return len(self.outline ^ other.outline) / max(len(self.outline | other.outline), 1)
