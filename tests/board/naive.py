"""The board rules again, cell by cell and sharing no code with the engine, to compare it with.

A board is a dict from (column, row) to token. Holes are absent; empty cells hold "_".
"""

from collections import Counter

COLORS = "roygbp"
CANDLES = ("-", "|")
PRIORITY = {"5": 50, "T": 40, "L": 30, "4": 20, "3": 10}


def reading(cell):
    return cell[1], cell[0]


def parse(rows):
    return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if token != "#"}


def color(token):
    return token[0] if token[0] in COLORS else None


def kind(token):
    return "@" if token == "@" else token[1:]


def runs(board):
    found = []
    for dx, dy in ((1, 0), (0, 1)):
        for (x, y), token in board.items():
            if color(token) and color(board.get((x - dx, y - dy), "_")) != color(token):
                run = [(x, y)]
                while color(board.get(ahead := (run[-1][0] + dx, run[-1][1] + dy), "_")) == color(token):
                    run.append(ahead)
                if len(run) >= 3:
                    found.append((run, "horizontal" if dx else "vertical"))
    return found


def matches(board, touched=()):
    """(cells, pattern, where the special appears, its token) for each match."""
    groups = []
    for run in runs(board):
        joined = [group for group in groups if any(set(run[0]) & set(other[0]) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([run, *(other for group in joined for other in group)])
    return [_classify(board, group, touched) for group in groups]


def _classify(board, group, touched):
    letter = color(board[group[0][0][0]])
    shapes = []
    for run, direction in group:
        middles = [run[(len(run) - 1) // 2], run[len(run) // 2]]
        at = next((cell for cell in middles if cell in touched), middles[0])
        size = str(min(len(run), 5))
        made = {"5": "@", "4": letter + CANDLES[direction == "vertical"], "3": None}[size]
        shapes.append((size, len(run), at, direction, f"{direction}_line_{size}", made))
        for other, other_direction in group:
            for at in set(run) & set(other) if (direction, other_direction) == ("horizontal", "vertical") else ():
                corner = at in (run[0], run[-1]) and at in (other[0], other[-1])
                name, mark = ("L", "*") if corner else ("T", "+")
                shapes.append((name, len(run) + len(other) - 1, at, "horizontal", f"{name}_pattern", letter + mark))
    _, _, at, _, pattern, made = min(shapes, key=lambda s: (-PRIORITY[s[0]], -s[1], reading(s[2]), s[3]))
    return {cell for run, _ in group for cell in run}, pattern, at, made


def exchanged(board, a, b):
    return board | {a: board[b], b: board[a]}


def swaps(board):
    legal = []
    for a in sorted(board, key=reading):
        for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)):
            if board[a] == "_" or board.get(b, "_") == "_":
                continue
            by_specials = "@" in (board[a], board[b]) or (kind(board[a]) and kind(board[b]))
            if by_specials or any(a in run or b in run for run, _ in runs(exchanged(board, a, b))):
                legal.append((a, b))
    return legal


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


def _blasts(board, matched, swap):
    """(the cells hit, how many specials fired)."""
    marks = {cell: kind(token) for cell, token in board.items() if kind(token)}
    counts = Counter(map(color, board.values()))
    commonest = max(COLORS, key=lambda letter: counts[letter])
    hit, fired = set(), set()
    wave = _first_wave(board, matched, swap)
    while wave:
        fired |= set(wave)
        areas = {}
        for at, (what, letter) in wave.items():
            if what in ("@", "convert"):
                areas[at] = {cell for cell, token in board.items() if color(token) == (letter or commonest)}
                if what == "convert":
                    marks = dict.fromkeys(areas[at], "*") | marks
            else:
                areas[at] = set(board) if what == "all" else set() if what == "nothing" else _own_area(board, at, what)
            hit |= areas[at] | {at}
        following = {}
        for at in hit & set(marks) - fired:
            strikers = [cell for cell in sorted(wave, key=reading) if at in areas[cell]]
            bombs = [cell for cell in strikers if wave[cell][0] == "*"]
            if marks[at] in CANDLES and any(wave[cell][0] in CANDLES for cell in strikers):
                following[at] = ("giant", None)
            elif marks[at] == "@" and bombs:
                following[at] = ("convert", color(board[bombs[0]]))
            else:
                following[at] = (marks[at], None)
        wave = following
    return hit, len(fired)


def _fall(board):
    for x in {x for x, _ in board}:
        column = sorted(cell for cell in board if cell[0] == x)
        pieces = [board[cell] for cell in column if board[cell] != "_"]
        board.update(zip(column, ["_"] * (len(column) - len(pieces)) + pieces, strict=True))


def play(board, start, end, draw=None):
    """(the board after the move, its score, its patterns, the colours removed). `draw` deals five refills."""
    board = exchanged(board, start, end)
    swap = (start, end)
    score, patterns, collected, step = 0, [], Counter(), 1
    while (found := matches(board, swap or ())) or swap:
        matched = {cell for cells, *_ in found for cell in cells}
        hit, fired = _blasts(board, matched, swap)
        removed = {cell for cell in hit | matched if board[cell] != "_"}
        score += 10 * len(removed) * min(step, 10) + (50 * 2 ** min(fired, 6) if fired >= 2 else 0)
        collected.update(color(board[cell]) for cell in removed)
        patterns += [pattern for _, pattern, _, _ in found]
        board |= dict.fromkeys(removed, "_") | {at: made for _, _, at, made in found if made}
        _fall(board)
        gaps = [cell for cell in sorted(board, key=reading, reverse=True) if board[cell] == "_"]
        for first in range(0, len(gaps) if draw else 0, 5):
            board.update(zip(gaps[first : first + 5], draw(), strict=False))
        swap, step = None, step + 1
    return board, score, patterns, collected
