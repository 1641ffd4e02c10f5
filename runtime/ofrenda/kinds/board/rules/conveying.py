"""The conveyor phase of a turn: once a move has come to rest, the belts advance, and what that sets off resolves."""

from ofrenda.kinds.board.model.bits import NO_CELLS
from ofrenda.kinds.board.rules.cascade import resolve
from ofrenda.kinds.board.rules.conveyors import Conveyors
from ofrenda.kinds.board.rules.log import BoardLog, ConveyorStep
from ofrenda.kinds.board.rules.state import BoardState


def convey(state: BoardState, conveyors: Conveyors, log: BoardLog | None) -> bool:
    """Advance every belt that runs by one cell; False if the board then never comes to rest."""
    board, rules = state.board, state.rules
    movement = conveyors.movement(board)
    if not movement:
        return True
    board.shift(movement)
    if log is not None:
        log.append(ConveyorStep(movement.shifts))
    has_moved_gap = movement.leaving != movement.arriving
    if has_moved_gap or rules.exits & movement.arriving or rules.matcher.matched(board.stack):
        return resolve(state, None, NO_CELLS, log)
    return True
