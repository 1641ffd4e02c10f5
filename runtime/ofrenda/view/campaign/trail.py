"""The winding path through a campaign's stops."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

_ROUNDNESS = 0.22


class Trail:
    def __init__(self, stops: Sequence[tuple[float, float]]) -> None:
        self.points = points = [QPointF(*stop) for stop in stops]
        self.legs: list[QPainterPath] = []
        """From each stop to the next."""
        for index in range(len(points) - 1):
            before, start = points[max(index - 1, 0)], points[index]
            end, after = points[index + 1], points[min(index + 2, len(points) - 1)]
            leg = QPainterPath(start)
            leg.cubicTo(start + (end - before) * _ROUNDNESS, end - (after - start) * _ROUNDNESS, end)
            self.legs.append(leg)

    def at(self, place: float) -> QPointF:
        """The point so many stops along; 1.5 is halfway from the second to the third."""
        index = int(place)
        return self.legs[index].pointAtPercent(place - index) if index < len(self.legs) else self.points[-1]


def along(leg: QPainterPath, spacing: float) -> list[QPointF]:
    count = min(max(1, round(leg.length() / spacing)), 2000)
    return [leg.pointAtPercent(step / count) for step in range(count + 1)]
