"""What specials hit."""

from collections import Counter

from tests.board.naive.model import CANDLES, COLORS, color, kind, reading_order


def _own_area(board, at, mark):
    tests = {
        "-": lambda dx, dy: dy == 0,
        "|": lambda dx, dy: dx == 0,
        "*": lambda dx, dy: dx <= 1 and dy <= 1,
        "+": lambda dx, dy: dx == 0 or dy == 0,
        "giant": lambda dx, dy: dx <= 1 or dy <= 1,
    }
    return {(x, y) for x, y in board if tests[mark](abs(x - at[0]), abs(y - at[1]))}


def _first_wave(board, matched, swap):
    """What each special of the first wave does: cell → (what, colour)."""
    wave = {}
    if swap:
        other, dragged = swap
        marks = kind(board[dragged]), kind(board[other])
        if marks[0] in CANDLES and marks[1] in CANDLES:
            wave = {dragged: ("giant", None), other: ("nothing", None)}
        elif marks == ("@", "@"):
            wave = {dragged: ("all", None), other: ("nothing", None)}
        else:
            for at, partner in ((dragged, other), (other, dragged)):
                if board[at] == "@":
                    wave[at] = ("convert" if kind(board[partner]) == "*" else "@", color(board[partner]))
                elif all(marks):
                    wave[at] = (kind(board[at]), None)
    return {cell: (kind(board[cell]), None) for cell in matched if kind(board[cell])} | wave


def blasts(board, matched, swap, locks):
    """The cells that each special that fires hits, its own among them."""
    marks = {cell: kind(token) for cell, token in board.items() if kind(token) and cell not in locks}
    counts = Counter(map(color, board.values()))
    commonest = max(COLORS, key=lambda letter: counts[letter])
    hit, fired, each = set(), set(), []
    wave = _first_wave(board, matched - locks, swap)
    while wave:
        fired |= set(wave)
        areas = {}
        for at, (what, letter) in wave.items():
            if what in ("@", "convert"):
                areas[at] = {cell for cell, token in board.items() if color(token) == (letter or commonest)}
                if what == "convert":
                    marks = dict.fromkeys(areas[at] - locks, "*") | marks
            else:
                areas[at] = set(board) if what == "all" else set() if what == "nothing" else _own_area(board, at, what)
            each.append(areas[at] | {at})
            hit |= each[-1]
        following = {}
        for at in hit & set(marks) - fired:
            strikers = [cell for cell in sorted(wave, key=reading_order) if at in areas[cell]]
            bombs = [cell for cell in strikers if wave[cell][0] == "*"]
            if marks[at] in CANDLES and any(wave[cell][0] in CANDLES for cell in strikers):
                following[at] = ("giant", None)
            elif marks[at] == "@" and bombs:
                following[at] = ("convert", color(board[bombs[0]]))
            else:
                following[at] = (marks[at], None)
        wave = following
    return each
