"""The last phase of a turn: the level is won or lost, or the board is made ready for the next move."""

from ofrenda.kinds.board.matching.matcher import LegalSwaps
from ofrenda.kinds.board.model.bits import NO_CELLS, Bits
from ofrenda.kinds.board.rules.countdown import has_run_out
from ofrenda.kinds.board.rules.log import BoardLog, ShuffleStep
from ofrenda.kinds.board.rules.state import BoardState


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
    elif state.moves_left <= 0:
        state.lose("out_of_moves")
    elif not (swaps.across or swaps.down or state.taps):
        _shuffle(state, log)
    if rules.tutorial_hints and (tutorial_hint := state.tutorial_hint) and tutorial_hint.swap:
        _force_swap(state, tutorial_hint.swap)


def _shuffle(state: BoardState, log: BoardLog | None) -> None:
    rules = state.rules
    if not rules.gravity.sources:
        state.lose("no_swaps")
    elif shuffled := rules.dealer.shuffle(state.board, state.rng):
        state.board = shuffled[0]
        if state.stats:
            state.stats.shuffles += 1
        state.swaps = rules.matcher.swaps(state.board)
        if log is not None:
            log.append(ShuffleStep(shuffled[1]))
    else:
        state.lose("cannot_shuffle")


def _force_swap(state: BoardState, pair: Bits) -> None:
    """Allow this swap alone, or this tap if it is one cell. If it is not legal, the player is left free."""
    first = pair & -pair
    if pair == first:
        if pair & state.taps:
            state.swaps, state.taps = LegalSwaps(NO_CELLS, NO_CELLS), pair
    elif state.can_swap(first, pair ^ first):
        state.taps = NO_CELLS
        state.swaps = LegalSwaps(first, NO_CELLS) if pair & first << 1 else LegalSwaps(NO_CELLS, first)
