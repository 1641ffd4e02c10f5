"""The medallions that stand for a campaign's levels."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ofrenda.campaign.level import MOST_STARS
from ofrenda.campaign.nodes import STOP_RADIUS, Campaign
from ofrenda.scene.project import Project
from ofrenda.view import hud
from ofrenda.view.campaign.land import Land, paint_art
from ofrenda.view.drawing import CREAM, PaintedItem, outlined_text
from ofrenda.view.presenter import Picture


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def stop_area(centre: QPointF) -> QRectF:
    return square(centre, 2 * STOP_RADIUS)


def paint_stop(painter: QPainter, centre: QPointF, number: int, *, is_open: bool, optional: bool) -> None:
    look = "stop_locked" if not is_open else "stop_optional" if optional else "stop"
    paint_art(painter, look, square(centre, 2.3 * STOP_RADIUS))
    outlined_text(painter, centre, str(number), 28 if number < 100 else 20, CREAM if is_open else "#a99cc4")


def paint_stars(painter: QPainter, centre: QPointF, earned: int) -> None:
    for index in range(MOST_STARS):
        place = centre + QPointF(26 * (index - 1), STOP_RADIUS + (8 if index == 1 else 1))
        paint_art(painter, "star" if index < earned else "star_empty", square(place, 31))


def paint_toll(painter: QPainter, centre: QPointF, stars: int) -> None:
    """The stars that a stop asks for."""
    width = hud.text_width(str(stars), 15) + 38
    plate = QRectF(centre.x() - width / 2, centre.y() + STOP_RADIUS - 8, width, 28)
    hud.panel(painter, plate)
    paint_art(painter, "star", square(QPointF(plate.left() + 16, plate.center().y()), 20))
    hud.label(painter, plate.adjusted(26, 0, -6, 0), str(stars), 15)


def paint_map(painter: QPainter, exposed: QRectF, campaign: Campaign, land: Land) -> None:
    """As it is designed: every stop open, and none won."""
    land.paint(painter, exposed & land.bounds)
    for index, (stop, centre) in enumerate(zip(campaign.stops, land.trail.points, strict=True)):
        if exposed.intersects(square(centre, 4 * STOP_RADIUS)) and not land.hides(stop):
            paint_stop(painter, centre, index + 1, is_open=True, optional=stop.optional)
            if stop.stars_needed:
                paint_toll(painter, centre, stop.stars_needed)


def campaign_picture(campaign: Campaign, project: Project) -> Picture:
    land = Land(campaign, lit=len(campaign.stops))
    item = PaintedItem(lambda painter, exposed: paint_map(painter, exposed, campaign, land), land.bounds)
    return Picture([item], land.bounds)
