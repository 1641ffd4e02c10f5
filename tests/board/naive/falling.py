"""Falls, refills and slides."""

from itertools import takewhile

from tests.board.naive.model import reading_order


def _onward(board, portals):
    below = {}
    for x, y in board:
        lower = [cell for cell in board if cell[0] == x and cell[1] > y]
        if lower and min(lower) not in portals.values():
            below[x, y] = min(lower)
    return below | portals


def _upstream(cell, back):
    cells = [cell]
    while cells[-1] in back:
        cells.append(back[cells[-1]])
    return cells


def settle(board, layers, draw):
    onward = _onward(board, layers.portals)
    back = {to: cell for cell, to in onward.items()}
    fixed = layers.locks | set(layers.blockers)
    tops = {min(cell for cell in board if cell[0] == x) for x, _ in board} - set(back)
    sources = layers.spawners | (tops if layers.refill else set())

    def is_gap(cell):
        return board.get(cell) == "_" and cell not in fixed

    def is_loose(cell):
        return board.get(cell, "_") != "_" and cell not in fixed

    def gaps_above(cell):
        return list(takewhile(is_gap, _upstream(cell, back)))

    def portals_passed(cell):
        return sum(above in layers.portals for above in _upstream(cell, back)[1:])

    while True:
        while cell := next((cell for cell in board if is_loose(cell) and is_gap(onward.get(cell))), None):
            board[cell], board[onward[cell]] = "_", board[cell]
        fed = [cell for cell in sorted(board, key=reading_order, reverse=True) if sources & set(gaps_above(cell))]
        for first in range(0, len(fed), 5):
            board.update(zip(fed[first : first + 5], draw(), strict=False))
        shaded = [cell for cell in board if is_gap(cell) and gaps_above(cell)[-1] not in tops]
        slides = {}
        for side in (-1, 1):
            for gap in shaded:
                giver = (gap[0] + side, gap[1] - 1)
                free = gap not in slides and giver not in slides.values()
                if free and is_loose(giver) and portals_passed(giver) <= portals_passed(gap):
                    slides[gap] = giver
        if not slides:
            return
        for gap, giver in slides.items():
            board[gap], board[giver] = board[giver], "_"
