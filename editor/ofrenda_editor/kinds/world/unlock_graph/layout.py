"""Where the graph's cards go: in columns from left to right, with a free lane for each arrow that passes a column."""

from collections import defaultdict
from itertools import count

from ofrenda.scene.grids import Cell
from ofrenda_editor.kinds.world.proof.unlocks import Unlocks


def arrange(unlocks: Unlocks) -> list[Cell]:
    """The column and the row of each card. An arrow runs along its first card's row until it is beside its second."""
    causes, effects = defaultdict(list), defaultdict(list)
    for cause, effect in unlocks.arrows:
        causes[effect].append(cause)
        effects[cause].append(effect)
    columns: list[int] = []
    for index in range(len(unlocks.cards)):
        columns.append(max((columns[cause] + 1 for cause in causes[index]), default=0))
    onward = [0] * len(columns)  # the longest chain that each begins, which is kept straight
    for index in reversed(range(len(columns))):
        onward[index] = max((onward[effect] + 1 for effect in effects[index]), default=0)
    rows: dict[int, int] = {}
    taken: set[Cell] = set()
    for index in sorted(range(len(columns)), key=lambda index: (columns[index], -onward[index])):
        column = columns[index]
        lane = range(column, max((columns[effect] for effect in effects[index]), default=column + 1))
        wanted = min((rows[cause] for cause in causes[index] if columns[cause] == column - 1), default=0)
        nearest_first = (row for distance in count() for row in (wanted - distance, wanted + distance) if row >= 0)
        rows[index] = next(row for row in nearest_first if (column, row) not in taken)
        taken.update((each, rows[index]) for each in lane)
    return [(column, rows[index]) for index, column in enumerate(columns)]
