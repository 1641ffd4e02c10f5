"""The finale, which follows a win."""

from ofrenda.kinds.board.model.bits import iter_bits
from ofrenda.kinds.board.model.tokens import CANDLES
from ofrenda.kinds.board.rules.cascade import fire_specials
from ofrenda.kinds.board.rules.log import BoardLog, FinaleStep
from ofrenda.kinds.board.rules.setup import SECONDS_A_MOVE
from ofrenda.kinds.board.rules.state import BoardState
from ofrenda.rules.level import TICKS_PER_SECOND

FINALE_CANDLES = 12
FINALE_VOLLEYS = 3


def play_finale(state: BoardState, log: BoardLog | None) -> None:
    """After a win, if the board has a finale: spare moves become points and candles, and every special fires."""
    if not state.rules.finale or state.outcome != "won":
        return
    board, spare = state.board, max(state.moves_left, 0)
    if state.rules.time_limit:
        spare = state.ticks_left // (SECONDS_A_MOVE * TICKS_PER_SECOND)
    plain = list(iter_bits(board.plain))
    candles = []
    for _ in range(min(spare, len(plain), FINALE_CANDLES)):
        cell = plain.pop(state.rng.below(len(plain)))
        candle = state.rules.specials.create(CANDLES[state.rng.below(2)], board.color_at(cell) or 0)
        assert candle
        candles.append((cell, candle))
        board.remove(cell)
        board.put(cell, candle)
    state.tally.score += spare * state.rules.scoring.spare_move
    if log is not None and (spare or board.all_specials):
        log.append(FinaleStep(candles, state.tally.score))
    for _ in range(FINALE_VOLLEYS):
        if specials := board.all_specials & board.movable:
            fire_specials(state, specials, log)
    state.outcome, state.loss = "won", None
    state.swaps = state.rules.matcher.swaps(board)
