"""The board rules again, cell by cell and sharing no code with the engine, to compare it with.

A board is a dict from (column, row) to token. Holes are absent; empty and blocked cells hold "_".
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile

COLORS = "roygbp"
CANDLES = ("-", "|")
PRIORITY = {"5": 50, "T": 40, "L": 30, "4": 20, "3": 10}


@dataclass
class Layers:
    """All that a board has besides its pieces."""

    blockers: dict = field(default_factory=dict)
    """Cell to [kind, layers]."""
    locks: set = field(default_factory=set)
    underlay: dict = field(default_factory=dict)
    exits: set = field(default_factory=set)
    portals: dict = field(default_factory=dict)
    spawners: set = field(default_factory=set)
    refill: bool = True
    counts: Counter = field(default_factory=Counter)


def reading_order(cell):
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
            if (direction, other_direction) != ("horizontal", "vertical"):
                continue
            for at in set(run) & set(other):
                corner = at in (run[0], run[-1]) and at in (other[0], other[-1])
                name, mark = ("L", "*") if corner else ("T", "+")
                shapes.append((name, len(run) + len(other) - 1, at, "horizontal", f"{name}_pattern", letter + mark))
    _, _, at, _, pattern, made = min(shapes, key=lambda s: (-PRIORITY[s[0]], -s[1], reading_order(s[2]), s[3]))
    return {cell for run, _ in group for cell in run}, pattern, at, made


def swapped(board, a, b):
    return board | {a: board[b], b: board[a]}


def swaps(board, locks=()):
    legal = []
    for a in sorted(board, key=reading_order):
        for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)):
            if board[a] == "_" or board.get(b, "_") == "_" or a in locks or b in locks:
                continue
            by_specials = "@" in (board[a], board[b]) or (kind(board[a]) and kind(board[b]))
            if by_specials or any(a in run or b in run for run, _ in runs(swapped(board, a, b))):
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


def _blasts(board, matched, swap, locks):
    """(the cells hit, how many specials fired)."""
    marks = {cell: kind(token) for cell, token in board.items() if kind(token) and cell not in locks}
    counts = Counter(map(color, board.values()))
    commonest = max(COLORS, key=lambda letter: counts[letter])
    hit, fired = set(), set()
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
            hit |= areas[at] | {at}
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
    return hit, len(fired)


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


def _settle(board, layers, draw):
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


def _strike(layers, matched, blasted):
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


def play(board, start, end, draw=None, layers=None):
    """(the board after the move, its score, its patterns, the colours removed). `draw` deals five refills."""
    layers = layers or Layers(refill=bool(draw))
    board = swapped(board, start, end)
    swap = (start, end)
    score, patterns, collected, step = 0, [], Counter(), 1
    while True:
        found = matches(board, swap or ())
        delivered = {cell for cell in layers.exits - layers.locks if board[cell] == "$"}
        if not (found or delivered or swap):
            return board, score, patterns, collected
        matched = {cell for cells, *_ in found for cell in cells}
        hit, fired = _blasts(board, matched, swap, layers.locks)
        removed = {cell for cell in hit | matched if board[cell] not in "_$"} - layers.locks
        made = {}
        for cells, _, at, token in found:
            if token and cells - layers.locks:
                made[min(cells - layers.locks, key=reading_order) if at in layers.locks else at] = token
        score += 10 * len(removed) * min(step, 10) + (50 * 2 ** min(fired, 6) if fired >= 2 else 0)
        score += 20 * _strike(layers, matched, hit) + 200 * len(delivered)
        layers.counts["offering"] += len(delivered)
        collected.update(color(board[cell]) for cell in removed)
        patterns += [pattern for _, pattern, _, _ in found]
        board |= dict.fromkeys(removed | delivered, "_") | made
        _settle(board, layers, draw)
        swap, step = None, step + 1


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
