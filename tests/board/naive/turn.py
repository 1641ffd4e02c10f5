"""One move, from the swap until the board is at rest."""

from collections import Counter

from tests.board.naive.blockers import count_down, follow_loose, give, grow, strike
from tests.board.naive.conveying import convey
from tests.board.naive.falling import settle
from tests.board.naive.matching import matches, swapped
from tests.board.naive.model import Layers, color, reading_order
from tests.board.naive.powers import blasts, own_area
from tests.board.naive.specials import POWERS


def play(board, start, end, draw=None, layers=None, below=None):
    """(the board after the move, its score, its patterns, the colours removed).

    A tap starts and ends in one cell. `draw` deals five refills, and `below` makes any other draw.
    """
    layers = layers or Layers(refill=bool(draw))
    board, score, patterns, collected = _cascade(swapped(board, start, end), (start, end), draw, below, layers)
    if carried := convey(board, layers):
        board, more_score, more_patterns, more_collected = _cascade(board | carried, None, draw, below, layers)
        score, patterns, collected = score + more_score, patterns + more_patterns, collected + more_collected
    follow_loose(board, layers)
    grow(board, layers, below)
    count_down(layers)
    layers.cover.sort()
    layers.counts = +layers.counts
    return board, score, patterns, collected


def boost(board, cells, row, draw, layers, below):
    """As `play`, for the booster of that `row`. For a shuffle, `board` is already shuffled."""
    swap, struck = None, frozenset()
    match row.get("action", "hit"):
        case "swap":
            board, swap = swapped(board, *cells), cells
        case "hit":
            struck = own_area(board, POWERS[row["power"]], cells[0])
        case "special":
            letter = "@" if layers.specials[row["makes"]]["colorless"] else board[cells[0]]
            board = board | {cells[0]: f"{letter}:{row['makes']}"}
    result = _cascade(board, swap, draw, below, layers, struck)
    follow_loose(result[0], layers)
    layers.cover.sort()
    layers.counts = +layers.counts
    return result


def _cascade(board, swap, draw, below, layers, struck=frozenset()):
    score, patterns, collected, step = 0, [], Counter(), 1
    while True:
        found = matches(board, swap or (), layers.patterns_off, layers.at_swap)
        delivered = {cell for cell in layers.exits - layers.locks if board[cell] == "$"}
        if not (found or delivered or step == 1):
            return board, score, patterns, collected
        matched = {cell for cells, *_ in found for cell in cells}
        locks = layers.locks
        follow_loose(board, layers)
        areas = blasts(board, matched, swap, layers, struck)
        hit, fired = set().union(struck, *areas), len(areas)
        removed = {cell for cell in hit | matched if board[cell] not in "_$&"} - locks
        made = {}
        for cells, _, at, token in found:
            if token and cells - locks:
                made[min(cells - locks, key=reading_order) if at in locks else at] = token
        score += 10 * len(removed) * min(step, 10) + (50 * 2 ** min(fired, 6) if fired >= 2 else 0)
        groups = [cells & removed for cells in (*(match[0] for match in found), *areas)]
        broken, givers = strike(board, layers, matched, hit, groups)
        score += 20 * broken + 200 * len(delivered)
        layers.counts["offering"] += len(delivered)
        collected.update(color(board[cell]) for cell in removed)
        patterns += [pattern for _, pattern, _, _ in found]
        board |= dict.fromkeys(removed | delivered, "_") | made
        give(givers, board, layers, draw, collected)
        settle(board, layers, draw, below)
        swap, struck, step = None, frozenset(), step + 1
