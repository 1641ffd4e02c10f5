"""One move, from the swap until the board is at rest."""

from collections import Counter

from tests.board.naive.blockers import strike
from tests.board.naive.conveying import convey
from tests.board.naive.falling import settle
from tests.board.naive.matching import matches, swapped
from tests.board.naive.model import Layers, color, reading_order
from tests.board.naive.powers import blasts


def play(board, start, end, draw=None, layers=None):
    """(the board after the move, its score, its patterns, the colours removed). `draw` deals five refills."""
    layers = layers or Layers(refill=bool(draw))
    board, score, patterns, collected = _cascade(swapped(board, start, end), (start, end), draw, layers)
    if carried := convey(board, layers):
        board, more_score, more_patterns, more_collected = _cascade(board | carried, None, draw, layers)
        return board, score + more_score, patterns + more_patterns, collected + more_collected
    return board, score, patterns, collected


def _cascade(board, swap, draw, layers):
    score, patterns, collected, step = 0, [], Counter(), 1
    while True:
        found = matches(board, swap or ())
        delivered = {cell for cell in layers.exits - layers.locks if board[cell] == "$"}
        if not (found or delivered or step == 1):
            return board, score, patterns, collected
        matched = {cell for cells, *_ in found for cell in cells}
        hit, fired = blasts(board, matched, swap, layers.locks)
        removed = {cell for cell in hit | matched if board[cell] not in "_$"} - layers.locks
        made = {}
        for cells, _, at, token in found:
            if token and cells - layers.locks:
                made[min(cells - layers.locks, key=reading_order) if at in layers.locks else at] = token
        score += 10 * len(removed) * min(step, 10) + (50 * 2 ** min(fired, 6) if fired >= 2 else 0)
        score += 20 * strike(layers, matched, hit) + 200 * len(delivered)
        layers.counts["offering"] += len(delivered)
        collected.update(color(board[cell]) for cell in removed)
        patterns += [pattern for _, pattern, _, _ in found]
        board |= dict.fromkeys(removed | delivered, "_") | made
        settle(board, layers, draw)
        swap, step = None, step + 1
