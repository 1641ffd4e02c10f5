"""Where a special that seeks flies to. It draws no random number, so previews and bots know where it will land."""

from collections.abc import Callable

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits, iter_bits, union
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.goals import Tally
from ofrenda.kinds.board.rules.setup import BoardRules


def blastable(board: Board) -> Bits:
    """The cells on which a blast would remove a piece, or harm something."""
    return board.movable & ~board.inert | _blastable_layers(board)


def _blastable_layers(board: Board) -> Bits:
    return board.cell_layers.blastable if board.cell_layers else NO_CELLS


class TargetFinder:
    """Chooses the targets of the seekers that fire in one step."""

    def __init__(self, board: Board, rules: BoardRules, tally: Tally) -> None:
        cells = pieces = NO_CELLS
        for goal in rules.goals:
            if goal.progress(tally) >= goal.target:
                continue
            counted = goal.cells(board)
            if goal.cells_move_with_swap:
                pieces |= counted
            elif goal.cells_must_fall:
                cells |= union(below for cell in iter_bits(counted) for below in rules.gravity.downstream(cell)[1:])
            else:
                cells |= counted
        useful = blastable(board) & ~board.geometry.merge_planes(rules.matcher.matched(board.stack))
        self._ranks = [wanted & useful for wanted in (cells, pieces, _blastable_layers(board), useful)]

    def find(self, area: Callable[[Bits], Bits], taken: Bits) -> Bits:
        """The cell of the first rank that has any left, from which `area` hits most of that rank.

        Of equals it is the last in reading order. `taken` cells are hit already. No cell, if nothing is left to hit.
        """
        for rank in self._ranks:
            if wanted := rank & ~taken:
                return max(((area(cell) & wanted).bit_count(), cell) for cell in iter_bits(wanted))[1]
        return NO_CELLS
