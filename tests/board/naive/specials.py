"""A project's own specials: which can be tapped, and where a seeker flies."""

from tests.board.naive.blockers import is_hit
from tests.board.naive.model import color, reading_order, row_of

POWERS = {"cell": "cell", "row": "-", "column": "|", "square": "*", "cross": "+"}
"""The mark of the built-in special that hits the same cells."""


def taps(board, layers):
    free = sorted(set(board) - layers.locks, key=reading_order)
    return [cell for cell in free if row_of(board[cell], layers.specials).get("fires_on_tap")]


def _blastable_blockers(board, layers):
    return {
        cell
        for blocker in layers.cover
        for cell in layers.cells_of(blocker)
        if is_hit(blocker, board, layers, set(), {cell})
    }


def blastable(board, layers):
    pieces = {cell for cell, token in board.items() if token not in "_$&"} - layers.locks
    return pieces | _blastable_blockers(board, layers)


def seek(board, layers, area, count, taken):
    """All that a seeker hits. `area` gives what it hits from a cell, and `taken` is hit already."""
    ranks = [
        {cell for blocker in layers.cover if blocker.id in layers.wanted for cell in layers.cells_of(blocker)},
        {cell for cell, token in board.items() if color(token) in layers.wanted},
        _blastable_blockers(board, layers),
        set(board),
    ]
    hit = set()
    for _ in range(count):
        left = blastable(board, layers) - taken - hit
        if wanted := next((rank & left for rank in ranks if rank & left), None):
            hit |= area(max((len(area(cell) & wanted), reading_order(cell), cell) for cell in wanted)[2])
    return hit
