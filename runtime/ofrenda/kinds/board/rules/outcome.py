"""The last phase of a turn: the level is won or lost, or the board is made ready for the next move."""

from ofrenda.kinds.board.model.bits import NO_CELLS
from ofrenda.kinds.board.rules.countdown import has_run_out
from ofrenda.kinds.board.rules.log import BoardLog, ShuffleStep
from ofrenda.kinds.board.rules.state import BoardState
from ofrenda.kinds.board.rules.tutorial import restrict_moves


def goals_met(state: BoardState) -> bool:
    goals, tally = state.rules.goals, state.tally
    for goal in goals:
        if goal.progress(tally) < goal.target:
            return False
    return bool(goals)


def decide_outcome(state: BoardState, won: bool, log: BoardLog | None) -> None:
    """Find the legal moves, and end the level or shuffle the board if that is due."""
    rules = state.rules
    state.swaps = swaps = rules.matcher.swaps(state.board)
    state.taps = rules.specials.tappable(state.board) if state.board.specials else NO_CELLS
    if won:
        state.outcome = "won"
    elif state.board.cell_layers and has_run_out(state.board.cell_layers):
        state.lose("countdown")
    elif state.moves_left <= 0 and not rules.time_limit:
        state.lose("out_of_moves")
    elif not (swaps.across or swaps.down or state.taps):
        _shuffle_or_lose(state, log)
    if rules.tutorial_hints:
        restrict_moves(state)


def _shuffle_or_lose(state: BoardState, log: BoardLog | None) -> None:
    if not state.rules.gravity.sources:
        state.lose("no_swaps")
    elif not shuffle(state, log):
        state.lose("cannot_shuffle")
    elif state.stats:
        state.stats.shuffles += 1


def shuffle(state: BoardState, log: BoardLog | None) -> bool:
    """Mix the pieces so that a swap is legal; False if that cannot be done."""
    shuffled = state.rules.dealer.shuffle(state.board, state.rng)
    if not shuffled:
        return False
    state.board, moves = shuffled
    state.swaps = state.rules.matcher.swaps(state.board)
    if log is not None:
        log.append(ShuffleStep(moves))
    return True
