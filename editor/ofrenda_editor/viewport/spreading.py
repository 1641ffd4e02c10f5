"""Laying out things that were dropped on one point, so that none hides another."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF


def spread(areas: Sequence[QRectF], taken: Sequence[QRectF], level: QRectF, cell: float) -> Iterator[QPointF]:
    """How far to move each of `areas`, in whole cells: into rows that begin at the first, and clear of `taken`."""

    def whole_cells(pixels: float) -> float:
        return math.ceil(pixels / cell) * cell

    start = areas[0].topLeft()
    placed = list(taken)
    left, top, bottom = start.x(), start.y(), start.y()
    for area in areas:
        while True:
            shift = QPointF(whole_cells(left - area.left()), whole_cells(top - area.top()))
            moved = area.translated(shift)
            if moved.right() > level.right() and left > start.x():
                left, top = start.x(), bottom
                continue
            obstacle = next((other for other in placed if other.intersects(moved)), None)
            left, bottom = (obstacle or moved).right(), max(bottom, moved.bottom())
            if obstacle is None:
                break
        placed.append(moved)
        yield shift
