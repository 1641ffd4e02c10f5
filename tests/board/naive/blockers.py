"""How blockers break, give, grow and count down. A row is a dict of the keys that its file states."""

from tests.board.naive.matching import matches
from tests.board.naive.model import COLORS, WAYS, Blocker, LooseBlocker, color, reading_order, step


def _harms(row):
    if row.get("sits") == "buried":
        return []
    if row.get("sits", "cell") in ("cell", "piece"):
        return row.get("harmed_by", ["beside", "blast"])
    return row.get("harmed_by", [] if row.get("grows") == "cleared" else ["on", "blast"])


def _beside(cells):
    return {step(cell, way) for cell in cells for way in WAYS}


def follow_loose(board, layers):
    """Note where the blockers that fall have got to."""
    for cell, token in board.items():
        if isinstance(token, LooseBlocker):
            token.blocker.at = cell


def is_hit(blocker, board, layers, matched, blasted):
    row, cells = layers.table[blocker.id], layers.cells_of(blocker)
    if layers.sits(blocker) == "under":
        cells -= layers.cells_that_sit("cell", "piece", "over")
    elif layers.sits(blocker) == "piece":
        cells -= layers.locks
    matched = {cell for cell in matched if row.get("color") in (None, color(board[cell]))}
    reach = {"blast": blasted, "on": matched, "beside": _beside(matched) - matched}
    return any(cells & reach[harm] for harm in _harms(row))


def strike(board, layers, matched, blasted, groups):
    """(how many layers came off, the blockers that give). `groups` holds what each match and blast clears."""
    follow_loose(board, layers)
    hit = [blocker for blocker in layers.in_order() if is_hit(blocker, board, layers, matched, blasted)]
    _spread(layers, groups)
    broken, givers = 0, []
    for blocker in hit:
        row = layers.table[blocker.id]
        layers.harmed.add(blocker.id)
        if not row.get("endless"):
            broken += 1
            blocker.layers -= 1
        if not blocker.layers:
            _remove(blocker, board, layers)
        if not blocker.layers or row.get("gives_when") == "hit":
            givers.append(blocker)
    for blocker in layers.in_order():
        if layers.sits(blocker) == "buried" and not layers.cells_of(blocker) & layers.cells_that_sit("under"):
            broken += 1
            _remove(blocker, board, layers)
            givers.append(blocker)
    return broken, givers


def _remove(blocker, board, layers):
    layers.cover.remove(blocker)
    layers.counts[blocker.id] += 1
    if layers.sits(blocker) == "piece":
        board[blocker.at] = "_"


def _spread(layers, groups):
    for id, row in layers.table.items():
        if row.get("grows") == "cleared":
            had = {blocker.at for blocker in layers.cover if blocker.id == id}
            covered = set(had)
            while fresh := [group for group in groups if group & covered and group - covered]:
                covered |= fresh[0]
            for cell in covered - had:
                _add(id, cell, None, layers)


def plain(board, layers):
    return {cell for cell, token in board.items() if token in tuple(COLORS)} - layers.locks


def _empty(board, layers):
    return {cell for cell, token in board.items() if token == "_"} - layers.blockers


def _room(id, board, layers, fillable):
    """The cells that could be the top left one of another such blocker."""
    allowed = {
        "cell": fillable,
        "piece": fillable,
        "over": plain(board, layers) - {cell for cells, *_ in matches(board) for cell in cells},
        "under": set(board) - {cell for other in layers.cover if other.id == id for cell in layers.cells_of(other)},
        "buried": layers.cells_that_sit("under") - layers.cells_that_sit("buried"),
    }[layers.table[id].get("sits", "cell")]
    return [cell for cell in sorted(board, key=reading_order) if layers.cells_of(Blocker(id, cell)) <= allowed]


def _add(id, at, board, layers):
    row = layers.table[id]
    blocker = Blocker(id, at, 1 if row.get("sits") == "buried" else row.get("layers", 1), row.get("countdown"))
    blocker.is_new = True
    layers.cover.append(blocker)
    if layers.sits(blocker) == "cell":
        board.update(dict.fromkeys(layers.cells_of(blocker), "_"))
    elif layers.sits(blocker) == "piece":
        board[at] = LooseBlocker.of(blocker)


def _nearest(cells, origin):
    def distance(cell):
        return min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in origin), reading_order(cell)

    return min(cells, key=distance, default=None)


def _count(what, many, layers, collected):
    if what in tuple(COLORS):
        collected[what] += many
    else:
        layers.counts[what] += many


def _count_as_broken(id, layers, collected, seen=()):
    """Count a blocker for which there was no room, and all that it would have brought."""
    row = layers.table[id]
    if id in seen or (row.get("endless") and row.get("sits") != "buried"):
        return
    _count(id, 1, layers, collected)
    is_buried = row.get("sits") == "buried"
    if not is_buried and not {"beside", "blast", "on" if row.get("sits") in ("over", "under") else ""} & {*_harms(row)}:
        return
    for _ in range(row.get("layers", 1) if row.get("gives_when") == "hit" and not is_buried else 1):
        _count(row.get("counts_for", id), row.get("gives_count", 0), layers, collected)
        if "gives_blocker" in row:
            _count_as_broken(row["gives_blocker"], layers, collected, (*seen, id))


def give(givers, board, layers, draw, collected):
    taken = set()
    for giver in givers:
        row, origin = layers.table[giver.id], layers.cells_of(giver)
        if id := row.get("gives_blocker"):
            fillable = (plain(board, layers) | _empty(board, layers)) - taken
            if at := _nearest(_room(id, board, layers, fillable), origin):
                _add(id, at, board, layers)
            elif not row.get("endless") or row.get("sits") == "buried":
                _count_as_broken(id, layers, collected)
        for token in row.get("gives_pieces", "").split():
            if cell := _nearest((plain(board, layers) | _empty(board, layers)) - taken, origin):
                taken.add(cell)
                board[cell] = draw()[0] + token[1:] if token[0] == "." else token
        _count(row.get("counts_for", giver.id), row.get("gives_count", 0), layers, collected)


def grow(board, layers, below):
    """Each kind that grows, and was not hit, puts one more beside it. `below` draws where."""
    for id, row in layers.table.items():
        if row.get("grows") == "unharmed" and row.get("sits") != "buried" and id not in layers.harmed:
            beside = _beside(cell for other in layers.cover if other.id == id for cell in layers.cells_of(other))
            places = _room(id, board, layers, plain(board, layers))
            if places := [cell for cell in places if layers.cells_of(Blocker(id, cell)) & beside]:
                _add(id, places[below(len(places))], board, layers)


def count_down(layers):
    for blocker in layers.cover:
        if blocker.countdown and not blocker.is_new:
            blocker.countdown -= 1
