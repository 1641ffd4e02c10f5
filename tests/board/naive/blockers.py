"""How blockers break and grow."""

from tests.board.naive.model import COLORS, reading_order


def strike(layers, matched, blasted):
    """Returns how many layers came off."""
    broken = 0
    for cell in (matched | blasted) - layers.locks - set(layers.blockers):
        if layers.underlay.get(cell):
            broken += 1
            layers.underlay[cell] -= 1
            layers.counts["underlay"] += not layers.underlay[cell]
    for cell in layers.locks & (matched | blasted):
        broken += 1
        layers.locks.remove(cell)
        layers.counts["lock"] += 1
    for (x, y), blocker in list(layers.blockers.items()):
        beside = matched & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        if (x, y) in blasted or (beside and blocker[0] != "stone"):
            broken += 1
            blocker[1] -= 1
            if not blocker[1]:
                layers.counts[layers.blockers.pop((x, y))[0]] += 1
    return broken


def spread(board, layers, below):
    """One web takes a plain piece beside it; `below` draws which."""
    webs = [cell for cell, blocker in layers.blockers.items() if blocker[0] == "web"]
    beside = [
        cell
        for cell in sorted(board, key=reading_order)
        if board[cell] in COLORS and cell not in layers.locks
        if any(abs(x - cell[0]) + abs(y - cell[1]) == 1 for x, y in webs)
    ]
    if beside:
        cell = beside[below(len(beside))]
        board[cell], layers.blockers[cell] = "_", ["web", 1]
        layers.counts["grown"] += 1
