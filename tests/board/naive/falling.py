"""Falls, refills and slides."""

from functools import cache
from itertools import takewhile

from tests.board.naive.model import DOWN, LEFT, RIGHT, UP, WAYS, reading_order, step
from tests.board.naive.spawning import spawn

_FARTHEST = 21
"""No board is this long, so a look that goes this far has left it."""


def _look(board, flow, cell, way):
    """The next cell that way; "edge" if there is none, and None if a wall or a solid hole comes first."""
    for _ in range(_FARTHEST):
        cell, before = step(cell, way), cell
        if flow.is_walled(before, cell) or cell in flow.solid_holes:
            return None
        if cell in board:
            return cell
    return "edge"


def _follow(cell, links):
    cells = [cell]
    while cells[-1] in links and links[cells[-1]] not in cells:
        cells.append(links[cells[-1]])
    return cells


def _onward(board, layers):
    """The cell that each one falls to, with the loops cut."""
    ahead = {cell: _look(board, layers.flow, cell, layers.flow.way(cell)) for cell in board}
    onward = {cell: to for cell, to in ahead.items() if to in board and to not in layers.portals.values()}
    onward |= layers.portals

    def is_cut(cell):
        trail = _follow(cell, onward)
        return onward.get(trail[-1]) == cell and (len(trail) == 2 or cell == max(trail, key=reading_order))

    return {cell: to for cell, to in onward.items() if not is_cut(cell)}


def _feeders(onward, flow):
    """The cells that lead to each one, its own stream's first."""

    def rank(cell):
        return flow.way(cell) == flow.gravity, flow.way(cell) != flow.way(onward[cell]), WAYS.index(flow.way(cell))

    feeders = {}
    for cell in sorted(onward, key=rank):
        feeders.setdefault(onward[cell], []).append(cell)
    return feeders


def _is_open_corner(flow, giver, gap):
    corners = (giver[0], gap[1]), (gap[0], giver[1])
    return any(not flow.is_walled(giver, corner) and not flow.is_walled(corner, gap) for corner in corners)


def settle(board, layers, draw, below):
    flow, onward = layers.flow, _onward(board, layers)
    feeders = _feeders(onward, flow)
    back = {cell: found[0] for cell, found in feeders.items()}
    ahead = {cell: to for to, cell in back.items()}
    fixed = layers.locks | set(layers.blockers)
    tops = {c for c in board if c not in back and _look(board, flow, c, step((0, 0), flow.way(c), -1)) == "edge"}
    sources = layers.spawners | (tops if layers.refill else set())

    def is_gap(cell):
        return board.get(cell) == "_" and cell not in fixed

    def is_loose(cell):
        return board.get(cell, "_") != "_" and cell not in fixed

    def gaps_above(cell):
        return list(takewhile(is_gap, _follow(cell, back))) if is_gap(cell) else []

    @cache
    def stage(cell):
        def is_change(above):
            return above in layers.portals or flow.way(above) != flow.way(cell)

        return max((stage(above) + is_change(above) for above in feeders.get(cell, ())), default=0)

    def entering():
        """Each gap that a source fills, after the nearest such source. A source fills its farthest gap first."""
        ways = [(gap, gaps_above(gap)) for gap in board]
        fed = [(next(filter(sources.__contains__, way)), gap, way) for gap, way in ways if sources & set(way)]
        return [found[:2] for found in sorted(fed, key=lambda found: (reading_order(found[0]), -len(found[2])))]

    def joins():
        givers = {gap: [cell for cell in found[1:] if is_loose(cell)] for gap, found in feeders.items() if is_gap(gap)}
        return {gap: min(cells, key=lambda c: WAYS.index(flow.way(c))) for gap, cells in givers.items() if cells}

    def slides():
        shaded = [cell for cell in board if is_gap(cell) and gaps_above(cell)[-1] not in tops]
        found = {}
        for way in WAYS:
            for side in (RIGHT, LEFT) if way in (DOWN, UP) else (DOWN, UP):
                for gap in shaded:
                    giver = step(step(gap, way, -1), side, -1)
                    if gap in found or giver in found.values() or not is_loose(giver) or flow.way(giver) != way:
                        continue
                    is_onward = stage(giver) < stage(gap) or (stage(giver) == stage(gap) and flow.way(gap) == way)
                    if is_onward and _is_open_corner(flow, giver, gap):
                        found[gap] = giver
        return found

    while True:
        while cell := next((cell for cell in board if is_loose(cell) and is_gap(ahead.get(cell))), None):
            board[cell], board[ahead[cell]] = "_", board[cell]
        fed = entering()
        spawn(board, fed, layers.makers, below)
        uncolored = sorted((gap for _, gap in fed if board[gap][0] in "_."), key=reading_order, reverse=True)
        for first in range(0, len(uncolored), 5):
            for cell, letter in zip(uncolored[first : first + 5], draw(), strict=False):
                board[cell] = letter + board[cell][1:]
        moves = joins() or slides()
        if not moves:
            return
        for gap, giver in moves.items():
            board[gap], board[giver] = board[giver], "_"
