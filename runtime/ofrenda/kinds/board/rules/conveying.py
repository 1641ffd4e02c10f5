"""The conveyor phase of a turn: once a move has come to rest, the belts advance, and what that sets off resolves."""

from ofrenda.kinds.board.rules.cascade import cascade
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
    matches, has_moved_gap = rules.matcher.find(board), movement.changing
    if matches or has_moved_gap or rules.exits & movement.arriving:
        return cascade(state, matches, None, log)
    return True
