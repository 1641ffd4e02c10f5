"""Putting blockers on a board that is in play, for growth and for gifts."""

from typing import cast

from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.model.blocker_kind import IN_PLACE_OF_PIECES, total_counts
from ofrenda.kinds.board.model.blocker_set import BlockerSet
from ofrenda.kinds.board.model.cell_layers import CellLayers
from ofrenda.kinds.board.rules.state import BoardState


def room_for(state: BoardState, blockers: BlockerSet, empty: Bits = NO_CELLS, taken: Bits = NO_CELLS) -> Bits:
    """The corners at which one more of `blockers` can go.

    One that fills cells may go on plain pieces and on `empty` cells, unless they are `taken`.
    """
    board, cell_layers = state.board, _cell_layers(state)
    match blockers.kind.sits:
        case "cell" | "piece":
            cells = (board.plain | empty) & ~taken
        case "over":  # a match might stand for ever if all its pieces were held
            cells = board.plain & ~board.geometry.merge_planes(state.rules.matcher.matched(board.stack))
        case "under":
            cells = board.geometry.cells & ~blockers.cells
        case "buried":
            cells = cell_layers.underlay & ~cell_layers.buried
    return blockers.fitting(cells)


def add_blockers(state: BoardState, blockers: BlockerSet, corners: Bits) -> None:
    """Put whole blockers at `corners`, in place of any pieces that are in their way."""
    if blockers.kind.sits in IN_PLACE_OF_PIECES:
        state.board.remove(blockers.area(corners))
    if blockers.kind.sits == "piece":
        state.board.filled |= corners
    _cell_layers(state).add(blockers, corners, state.moves_made)


def count_as_added(state: BoardState, blockers: BlockerSet, corners: Bits) -> None:
    """Record blockers that the painted board did not foretell. They set back a goal that asks for all."""
    kind, added = blockers.kind, state.tally.added
    added[kind.id] += corners.bit_count()
    if kind.gift:
        to_come = total_counts(kind.id, kind.layers, _cell_layers(state).kinds)
        to_come[kind.id] -= 1
        for id, count in (+to_come).items():
            added[id] += count * corners.bit_count()


def _cell_layers(state: BoardState) -> CellLayers:
    return cast(CellLayers, state.board.cell_layers)
