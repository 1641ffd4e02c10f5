"""What specials hit."""

from collections import Counter
from functools import partial

from tests.board.naive.model import CANDLES, COLORS, color, fires_on_swap, kind, reading_order, row_of
from tests.board.naive.specials import POWERS, seek


def own_area(board, mark, at):
    tests = {
        "cell": lambda dx, dy: dx == dy == 0,
        "-": lambda dx, dy: dy == 0,
        "|": lambda dx, dy: dx == 0,
        "*": lambda dx, dy: dx <= 1 and dy <= 1,
        "+": lambda dx, dy: dx == 0 or dy == 0,
        "giant": lambda dx, dy: dx <= 1 or dy <= 1,
    }
    return {(x, y) for x, y in board if tests[mark](abs(x - at[0]), abs(y - at[1]))}


def _first_wave(board, matched, swap, specials):
    """What each special of the first wave does, in the order of firing: cell → (what, colour)."""
    wave = {}
    if swap and swap[0] == swap[1]:
        wave = {swap[0]: (kind(board[swap[0]]), None)}
    elif swap:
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
                elif all(marks) or fires_on_swap(board[at], specials):
                    wave[at] = (kind(board[at]), None)
    others = [cell for cell in sorted(matched, key=reading_order) if kind(board[cell]) and cell not in wave]
    return wave | {cell: (kind(board[cell]), None) for cell in others}


def blasts(board, matched, swap, layers, struck=frozenset()):
    """The cells that each special that fires hits, its own among them. `struck` is what a booster hits."""
    locks = layers.locks
    marks = {cell: kind(token) for cell, token in board.items() if kind(token) and cell not in locks}
    counts = Counter(map(color, board.values()))
    commonest = max(COLORS, key=lambda letter: counts[letter])
    hit, fired, each = set(struck), set(), []
    wave = _first_wave(board, matched - locks, swap, layers.specials)
    pair = set(swap) if swap and all(cell in marks for cell in swap) else set()
    while wave or hit & set(marks) - fired:
        fired |= set(wave)
        areas = {}
        for at, (what, letter) in wave.items():
            if what in ("@", "convert"):
                areas[at] = {cell for cell, token in board.items() if color(token) == (letter or commonest)}
                if what == "convert":
                    marks = dict.fromkeys(areas[at] - locks, "*") | marks
            elif what.startswith(":"):
                row = row_of(board[at], layers.specials)
                area = partial(own_area, board, POWERS[row["power"]])
                areas[at] = (
                    seek(board, layers, area, row["seeks"], matched | hit | pair | {at}) if row["seeks"] else area(at)
                )
            else:
                areas[at] = set(board) if what == "all" else set() if what == "nothing" else own_area(board, what, at)
            each.append(areas[at] | {at})
            hit |= each[-1]
        following = {}
        for at in sorted(hit & set(marks) - fired, key=reading_order):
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
