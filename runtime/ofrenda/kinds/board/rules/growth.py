"""The growth phase of a turn: webs spread."""

from ofrenda.kinds.board.model.bits import Bits, iter_bits
from ofrenda.kinds.board.rules.log import BoardLog, WebGrowthStep
from ofrenda.kinds.board.rules.state import BoardState


def grow_web(state: BoardState, webs: Bits, log: BoardLog | None) -> None:
    """If no web was broken, one spreads over a plain piece beside it."""
    board = state.board
    beside = board.geometry.neighbours(webs) & board.plain
    if board.cell_layers and board.cell_layers.webs == webs and beside:
        cell = list(iter_bits(beside))[state.rng.below(beside.bit_count())]
        board.remove(cell)
        board.cell_layers.webs |= cell
        board.cell_layers.blocked |= cell
        state.tally.counts["grown"] += 1
        if log is not None:
            log.append(WebGrowthStep(cell, state.tally.copy()))
