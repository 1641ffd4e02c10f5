"""Finding the edit on each side that, with the other, makes an error that neither side had."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import islice

from ofrenda_editor.versions.conflicts import Parts, Side
from ofrenda_editor.versions.three_way import ThreeWay
from ofrenda_editor.versions.values import Tables


def culprit(merge: ThreeWay, tables: Tables, side: Side, is_faulty: Callable[[Tables], bool]) -> Parts:
    """The value or the cell of `side` with which the fault first shows; none if it shows without them all."""

    def is_faulty_without(parts: Parts) -> bool:
        undone = dict(tables)
        merge.take(undone, parts, side.other)
        return is_faulty(undone)

    edits = merge.edits[side]

    def after(count: int) -> Parts:
        return dict(islice(edits.items(), count, None))

    needed = bisect_left(range(len(edits)), True, key=lambda count: is_faulty_without(after(count)))
    if not needed:
        return {}
    place, cells = list(edits.items())[needed - 1]
    if cells is None:
        return {place: None}
    last = bisect_left(range(1, len(cells)), True, key=lambda n: is_faulty_without(after(needed) | {place: cells[n:]}))
    return {place: cells[last : last + 1]}
