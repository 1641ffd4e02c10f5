"""Conveyors."""

from tests.board.naive.model import reading_order, step


def _ahead(flow, cell):
    to = step(cell, flow.conveyors[cell])
    is_linked = to in flow.conveyors and not flow.is_walled(cell, to) and step(to, flow.conveyors[to]) != cell
    return to if is_linked else None


def _loop_through(flow, start):
    cells = [start]
    while (to := _ahead(flow, cells[-1])) and to not in cells:
        cells.append(to)
    return cells if to == start else None


def _behind(flow, cell):
    feeders = [other for other in sorted(flow.conveyors, key=reading_order) if _ahead(flow, other) == cell]
    in_line = [other for other in feeders if flow.conveyors[other] == flow.conveyors[cell]]
    return next(iter(in_line + feeders), None)


def _belt_through(flow, cell):
    """The cells of its belt in order; none if that leads nowhere."""
    if loop := _loop_through(flow, cell):
        return loop
    line = [cell]
    while before := _behind(flow, line[0]):
        line.insert(0, before)
    while (to := _ahead(flow, line[-1])) and not _loop_through(flow, to) and _behind(flow, to) == line[-1]:
        line.append(to)
    return line if flow.wraps and len(line) > 1 else []


def convey(board, layers):
    """What each cell of a running belt holds once it has advanced."""
    held, carried = layers.locks | set(layers.blockers), {}
    for cell in layers.flow.conveyors:
        belt = _belt_through(layers.flow, cell)
        if belt and not held & set(belt):
            carried[cell] = board[belt[belt.index(cell) - 1]]
    return carried
