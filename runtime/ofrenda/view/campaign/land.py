"""The land of a campaign's map: sky, hills, the path of petals, and what grows beside it.

It is drawn, and not stored, so that a map of any size and any path looks finished.
"""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPixmapCache

from ofrenda.campaign.nodes import CELL, STOP_RADIUS, Campaign, Landmark
from ofrenda.scene.node import Node
from ofrenda.view import art
from ofrenda.view.campaign.trail import Trail, along
from ofrenda.view.drawing import CREAM, MARIGOLD, PaintedItem, shade

SIZES = {"church": 230, "house": 130, "arch": 150, "altar": 170, "cypress": 130, "grave": 76, "nopal": 84}
"""The side of a landmark, in pixels, where it is not `_SMALL`."""

_CACHE_KB = 96_000
"""Qt's own limit is less than one 4K screen."""
_HORIZON = 150
_SMALL = 62
_HILL = 150
_PLOT = 78
_FAR = 0.12
"""At a smaller zoom than this, plants and petals could not be told apart."""
_GRASS = (("#4a2768", "#2c1a52"), ("#35397a", "#20204f"), ("#23566b", "#1a2c50"), ("#2b3f78", "#221c4d"))
_WILD = ("flowers",) * 5 + ("agave", "nopal", "cypress", "grave", "candles") * 2
_PETALS = (MARIGOLD, "#ff8c1a", "#ffd24a", "#f4700c")


class Sight(NamedTuple):
    art: str
    area: QRectF


def area_of(name: str, x: float, y: float, scale: float = 1) -> QRectF:
    side = SIZES.get(name, _SMALL) * scale
    return QRectF(x - side / 2, y - side / 2, side, side)


def landmark_area(landmark: Landmark) -> QRectF:
    return area_of(landmark.art, *landmark.origin, landmark.scale)


def paint_art(painter: QPainter, name: str, area: QRectF) -> None:
    pixels = area.width() * painter.worldTransform().m11() * painter.device().devicePixelRatioF()
    side = min(1024, 2 ** math.ceil(math.log2(max(pixels, 8))))  # few sizes, so that few pictures are kept
    painter.drawPixmap(area, art.pixmap(f"campaign/{name}", side), QRectF(0, 0, side, side))


def still_item(paint: Callable[[QPainter, QRectF], None]) -> PaintedItem:
    """An item that is painted once for each zoom, and then only where it scrolls into view."""
    QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _CACHE_KB))

    def paint_in_view(painter: QPainter, exposed: QRectF) -> None:
        """At first, Qt calls all of a cached item exposed."""
        paint(painter, exposed & painter.worldTransform().inverted()[0].mapRect(QRectF(painter.viewport())))

    item = PaintedItem(paint_in_view)
    item.setCacheMode(PaintedItem.CacheMode.DeviceCoordinateCache)
    return item


class Land:
    def __init__(self, campaign: Campaign, lit: int, hides: Callable[[Node], bool] = lambda node: False) -> None:
        """The first `lit` legs of the trail are strewn with petals."""
        self.bounds = QRectF(0, 0, campaign.size[0] * CELL, campaign.size[1] * CELL)
        self.trail = Trail([stop.origin for stop in campaign.stops])
        self.hides = hides
        self._horizon = round(min([_HORIZON, *(point.y() - 2 * STOP_RADIUS for point in self.trail.points)]))
        """It makes way, so that no stop is in the sky."""
        self._lit = lit
        self._scenery = campaign.scenery / 100
        self._landmarks = [
            Sight(node.art, landmark_area(node)) for node in campaign.find_all(Landmark) if not hides(node)
        ]

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        painter.save()
        painter.setClipRect(exposed, Qt.ClipOperation.IntersectClip)
        painter.setPen(Qt.PenStyle.NoPen)
        top, bottom = exposed.top() - self._horizon, exposed.bottom() - self._horizon
        if top < _HILL:
            self._paint_sky(painter, exposed)
        for number in range(max(0, int(top // _HILL) - 1), int(bottom // _HILL) + 2):
            _paint_ridge(painter, exposed, self._horizon + number * _HILL, number * 2.4, _GRASS[number % len(_GRASS)])
        near = exposed.adjusted(-300, -300, 300, 300)
        legs = {n: leg for n, leg in enumerate(self.trail.legs) if near.intersects(_padded(leg.boundingRect(), 1))}
        close, is_far = _padded(exposed, 40), painter.worldTransform().m11() < _FAR
        seen = {number: leg for number, leg in legs.items() if close.intersects(_padded(leg.boundingRect(), 1))}
        _paint_road(painter, list(seen.values()))
        for number, leg in () if is_far else seen.items():
            _paint_petals(painter, leg, number, number < self._lit, close)
        wild = () if is_far else self._wild(exposed, legs)
        for sight in sorted([*wild, *self._landmarks], key=lambda sight: sight.area.bottom()):
            if sight.area.intersects(exposed):
                paint_art(painter, sight.art, sight.area)
        painter.restore()

    def _paint_sky(self, painter: QPainter, exposed: QRectF) -> None:
        sky = QLinearGradient(0, self._horizon - 210, 0, self._horizon + 20)
        sky.setStops([(0, QColor("#110d33")), (0.55, QColor("#3a1850")), (1, QColor("#a23b62"))])
        painter.fillRect(exposed, sky)
        for column in range(int(exposed.left() // 26) - 1, int(exposed.right() // 26) + 1):
            random = Random(column).random
            painter.setBrush(shade(CREAM, 0.3 + 0.6 * random()))
            radius = 0.6 + random()
            star = QPointF((column + random()) * 26, self._horizon - 50 - 260 * random() ** 1.6)
            painter.drawEllipse(star, radius, radius)
        paint_art(painter, "moon", QRectF(self.bounds.width() * 0.68 - 100, self._horizon - 188, 200, 200))
        _paint_ridge(painter, exposed, self._horizon - 32, 7.0, ("#5d2661", "#3c1d58"))

    def _wild(self, exposed: QRectF, legs: dict[int, QPainterPath]) -> Iterator[Sight]:
        """Each plot of land decides for itself, so moving a stop changes only what is near it."""
        columns = range(int(exposed.left() // _PLOT) - 1, int(exposed.right() // _PLOT) + 2)
        first_row = max(int(exposed.top() // _PLOT) - 1, self._horizon // _PLOT + 1)
        rows = range(first_row, int(exposed.bottom() // _PLOT) + 2)
        taken = [_padded(QRectF(point, point), 22) for leg in legs.values() for point in along(leg, 24)]
        taken += [_padded(QRectF(point, point), STOP_RADIUS + 18) for point in self.trail.points]
        taken += [_padded(sight.area, -sight.area.width() / 8) for sight in self._landmarks]
        taken = [area for area in taken if area.intersects(_padded(exposed, 300))]
        for row in rows:
            for column in columns:
                random = Random(row * 100_003 + column).random
                if random() < self._scenery:
                    name = _WILD[int(random() * len(_WILD))]
                    x, y = (column + 0.15 + 0.7 * random()) * _PLOT, (row + 0.15 + 0.7 * random()) * _PLOT
                    area = area_of(name, x, y, 0.72 + 0.28 * random())
                    if not any(map(_padded(area, -area.width() / 6).intersects, taken)):
                        yield Sight(name, area)


def _padded(area: QRectF, by: float) -> QRectF:
    return area.adjusted(-by, -by, by, by)


def _paint_ridge(painter: QPainter, exposed: QRectF, y: float, phase: float, colors: tuple[str, str]) -> None:
    step = 16 * math.ceil(0.25 / painter.worldTransform().m11())
    xs = [step * n for n in range(int(exposed.left() // step), int(exposed.right() // step) + 2)]
    crest = [QPointF(x, y + 22 * math.sin(x / 210 + phase) + 9 * math.sin(x / 83 + 3 * phase)) for x in xs]
    fill = QLinearGradient(0, y - 30, 0, y + _HILL + 20)
    fill.setStops([(0, QColor(colors[0])), (1, QColor(colors[1]))])
    painter.setBrush(fill)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.drawPolygon([*crest, QPointF(xs[-1], y + _HILL + 40), QPointF(xs[0], y + _HILL + 40)])
    painter.setPen(QPen(shade("#e9c8ff", 0.16), 2))
    painter.drawPolyline(crest)
    painter.setPen(Qt.PenStyle.NoPen)


def _paint_road(painter: QPainter, legs: list[QPainterPath]) -> None:
    for color, width in (("#1a1036", 50), ("#6b4474", 43), ("#4d2f5f", 36)):
        for leg in legs:
            painter.strokePath(leg, QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap))


def _paint_petals(painter: QPainter, leg: QPainterPath, number: int, is_lit: bool, area: QRectF) -> None:
    if not is_lit:
        painter.setBrush(shade("#c9b8e0", 0.35))
        for point in along(leg, 22):
            painter.drawEllipse(point, 3.5, 3.5)
        return
    for width, opacity in ((70, 0.05), (54, 0.07), (34, 0.3)):
        painter.strokePath(leg, QPen(shade("#ff8c1a", opacity), width, c=Qt.PenCapStyle.FlatCap))
    random = Random(number).random
    for point in along(leg, 1.6):
        across, down, turn, color = random(), random(), random(), random()
        if area.contains(point):
            painter.save()
            painter.translate(point + QPointF(across - 0.5, down - 0.5) * 32)
            painter.rotate(180 * turn)
            painter.setBrush(QColor(_PETALS[int(color * len(_PETALS))]))
            painter.drawEllipse(QPointF(), 4.6, 2.4)
            painter.restore()
