"""Drawing bubbles, gems and the field round them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QRadialGradient

from ofrenda.bubbles.field import ROW_HEIGHT, Field, Point
from ofrenda.bubbles.nodes import BubbleField
from ofrenda.bubbles.shot import Path, shooter_position
from ofrenda.bubbles.tokens import GOLDEN_GEM, gem_of
from ofrenda.i18n import tr
from ofrenda.rules.chance import Chance
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.drawing import CREAM, INK, PAINTS, PINK, PaintedItem, Stamper, outlined_text, shade
from ofrenda.view.presenter import Picture

BUBBLE = 48
"""A bubble's diameter in the scene."""
GOLD = "#ffd700"

_PULSE_SECONDS = 2
_TURN_SECONDS = 10
_MOTE_SECONDS, _MOTES = 1.5, 3
_GLOW = 1.7
_GUIDE_STEP = 0.55
_THREE_STARS = ((0.12, -0.19), (-0.2, -0.1), (-0.02, 0.18))


def to_scene(point: Point) -> QPointF:
    return QPointF(point[0] * BUBBLE, point[1] * BUBBLE)


def rows_area(width: int, depth: int) -> QRectF:
    """Down to the danger line."""
    return QRectF(0, 0, width * BUBBLE, (1 + (depth - 1) * ROW_HEIGHT) * BUBBLE)


def whole_area(width: int, depth: int) -> QRectF:
    """With the shooter."""
    return QRectF(0, 0, width * BUBBLE, (shooter_position(width, depth)[1] + 1.5) * BUBBLE)


def angle_towards(point: QPointF, field: Field) -> float:
    way = point - to_scene(shooter_position(field.width, field.depth))
    return math.degrees(math.atan2(way.x(), -way.y()))


def ball(token: str, side: int) -> QPixmap:
    return art.pixmap(f"bubbles/{token[0]}", side)


@lru_cache(maxsize=8)
def _glow(side: int) -> QPixmap:
    size = round(side * _GLOW)
    picture = art.blank(size, size)
    light = QRadialGradient(size / 2, size / 2, size / 2)
    for at, opacity in ((0.48, 0), (0.57, 1), (0.66, 0.5), (0.9, 0)):
        light.setColorAt(at, shade(GOLD, opacity))
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), light)
    return picture


@art.cached(64)
def gem_setting(token: str, side: int) -> QPixmap:
    """A dark well, in which stars show on any colour. It hides the bubble's mark, so a badge repeats that."""
    picture = art.blank(side, side)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(INK))
        painter.drawEllipse(QPointF(side / 2, side / 2), side * 0.37, side * 0.37)
        badge = max(1, round(side * 0.38))
        painter.drawPixmap(side - badge, side - badge, ball(token, badge))
    return picture


def stamp_stars(stamper: Stamper, token: str, at: QPointF, time: float, scale: float = 1) -> None:
    golden = gem_of(token) == GOLDEN_GEM
    star = art.pixmap("bubbles/star", max(1, round(stamper.side * (0.4 if golden else 0.62))))
    for dx, dy in _THREE_STARS if golden else ((0, 0),):
        x, y = at.x() + dx * BUBBLE * scale, at.y() + dy * BUBBLE * scale
        stamper.stamp(star, x, y, scale, angle=360 * time / _TURN_SECONDS)


def stamp_gem(stamper: Stamper, token: str, at: QPointF, time: float, scale: float = 1) -> None:
    """Its pulsing glow, its turning stars and a few drifting motes, over its bubble."""
    pulse = math.sin(2 * math.pi * time / _PULSE_SECONDS)
    stamper.stamp(_glow(stamper.side), at.x(), at.y(), scale * (1 + 0.08 * pulse), 0.75 - 0.25 * pulse)
    stamper.stamp(gem_setting(token[0], stamper.side), at.x(), at.y(), min(scale, 1))
    stamp_stars(stamper, token, at, time, scale)
    mote = art.pixmap("particles/spark", max(1, round(stamper.side * 0.24)))
    for index in range(_MOTES):
        birth, age = divmod(time / _MOTE_SECONDS + index / _MOTES, 1)
        way, reach = 2.4 * (birth * _MOTES - index) + at.x(), BUBBLE * (0.45 + 0.5 * age) * scale
        x, y = at.x() + reach * math.cos(way), at.y() + reach * math.sin(way)
        stamper.stamp(mote, x, y, opacity=0.9 * math.sin(age * math.pi))


def paint_bubbles(painter: QPainter, bubbles: Sequence[tuple[str, QPointF]], time: float = 0) -> None:
    with Stamper(painter, BUBBLE) as stamper:
        for token, at in bubbles:
            stamper.stamp(ball(token, stamper.side), at.x(), at.y())
        for token, at in bubbles:
            if gem_of(token):
                stamp_gem(stamper, token, at, time)


def placed(field: Field) -> list[tuple[str, QPointF]]:
    return [(token, to_scene(field.centre(cell))) for cell, token in field.bubbles.items()]


def paint_danger_line(painter: QPainter, field: Field, glow: float = 0) -> None:
    area = rows_area(field.width, field.depth)
    painter.setPen(QPen(shade(PINK, 0.6 + 0.4 * glow), 2.5 + 3 * glow, Qt.PenStyle.DashLine))
    painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()))


def paint_shooter(painter: QPainter, field: Field, angle: float, loaded: str, following: str) -> None:
    at = to_scene(shooter_position(field.width, field.depth))
    with Stamper(painter, BUBBLE * 2.9) as stamper:
        stamper.stamp(art.pixmap("bubbles/pedestal", stamper.side), at.x(), at.y())
        stamper.stamp(art.pixmap("bubbles/launcher", stamper.side), at.x(), at.y(), angle=angle)
    with Stamper(painter, BUBBLE) as stamper:
        for token, where, scale in ((loaded, at, 1), (following, next_position(field), 0.72)):
            if token:
                stamper.stamp(ball(token, stamper.side), where.x(), where.y(), scale)
    if following:
        outlined_text(painter, next_position(field) + QPointF(0, BUBBLE * 0.56), tr("Next"), BUBBLE * 0.27, CREAM)


def next_position(field: Field) -> QPointF:
    """Where the next bubble waits."""
    x, y = shooter_position(field.width, field.depth)
    return to_scene((min(x + 2.5, field.width - 0.4), y + 0.5))


def paint_guide(painter: QPainter, field: Field, path: Path, color: str, time: float = 0) -> None:
    """Dots along the path, and a ring where the shot would stick."""
    painter.setPen(QPen(QColor(INK), 1))
    painter.setBrush(QColor(PAINTS.get(color, CREAM)).lighter(125))
    travelled, length = 1.5 + time * 1.5 % _GUIDE_STEP, path.length
    while travelled < length:
        painter.drawEllipse(to_scene(path.point_at(travelled)), BUBBLE * 0.09, BUBBLE * 0.09)
        travelled += _GUIDE_STEP
    ring(painter, [to_scene(field.centre(path.lands))], CREAM, Qt.PenStyle.DotLine)


def ring(painter: QPainter, centres: Iterable[QPointF], color: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(QColor(color), 3, style))
    painter.setBrush(shade(color, 0.25))
    for centre in centres:
        painter.drawEllipse(centre, BUBBLE * 0.46, BUBBLE * 0.46)


def field_picture(node: BubbleField, project: Project) -> Picture:
    """Random cells show the deal of seed 0."""
    bubbles, area = placed(node.rules().deal(Chance(0))), rows_area(*node.extent)
    return Picture([PaintedItem(lambda painter, _: paint_bubbles(painter, bubbles), area)], area)
