"""Matches and legal swaps."""

from tests.board.naive.model import CANDLES, COLORS, color, fires_on_swap, kind, reading_order

PRIORITY = {"5": 50, "T": 40, "L": 30, "4": 20, "3": 10}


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


def matches(board, touched=(), patterns_off=(), at_swap=()):
    """(cells, pattern, where the special appears, its token) for each match."""
    groups = []
    for run in runs(board):
        joined = [group for group in groups if any(set(run[0]) & set(other[0]) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([run, *(other for group in joined for other in group)])
    return [_classify(board, group, touched, patterns_off, at_swap) for group in groups]


def _classify(board, group, touched, patterns_off, at_swap):
    letter = color(board[group[0][0][0]])
    shapes = []
    for run, direction in group:
        middles = [run[(len(run) - 1) // 2], run[len(run) // 2]]
        at = next((cell for cell in middles if cell in touched), middles[0])
        for size, made in {"5": "@", "4": letter + CANDLES[direction == "vertical"], "3": None}.items():
            if len(run) >= int(size):
                shapes.append((size, len(run), at, direction, f"{direction}_line_{size}", made))
        for other, other_direction in group:
            if (direction, other_direction) != ("horizontal", "vertical"):
                continue
            for at in set(run) & set(other):
                corner = at in (run[0], run[-1]) and at in (other[0], other[-1])
                name, mark = ("L", "*") if corner else ("T", "+")
                shapes.append((name, len(run) + len(other) - 1, at, "horizontal", f"{name}_pattern", letter + mark))
    cells = {cell for run, _ in group for cell in run}
    shapes = [shape for shape in shapes if shape[4] not in patterns_off]
    if not shapes:
        return cells, "", None, None
    _, _, at, _, pattern, made = min(shapes, key=lambda s: (-PRIORITY[s[0]], -s[1], reading_order(s[2]), s[3]))
    if pattern in at_swap:
        at = min(cells & set(touched), key=reading_order, default=at)
    return cells, pattern, at, made


def swapped(board, a, b):
    return board | {a: board[b], b: board[a]}


def glove_swaps(board, layers):
    """Any two neighbours that can move, unless both are plain pieces of one colour."""
    loose = {cell for cell, token in board.items() if token != "_"} - layers.locks
    pairs = [((x, y), other) for x, y in sorted(loose) for other in ((x + 1, y), (x, y + 1)) if other in loose]
    return [(a, b) for a, b in pairs if board[a] != board[b] or board[a] not in COLORS]


def swaps(board, locks=(), specials=None):
    legal = []
    for a in sorted(board, key=reading_order):
        for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)):
            if board[a] == "_" or board.get(b, "_") == "_" or a in locks or b in locks:
                continue
            by_specials = any(fires_on_swap(board[cell], specials or {}) for cell in (a, b)) or (
                kind(board[a]) and kind(board[b])
            )
            if by_specials or any(a in run or b in run for run, _ in runs(swapped(board, a, b))):
                legal.append((a, b))
    return legal
