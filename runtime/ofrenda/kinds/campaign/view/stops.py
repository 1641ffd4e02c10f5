"""The medallions that stand for a campaign's levels."""

from collections.abc import Callable
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.kinds.campaign.level import MAX_STARS
from ofrenda.kinds.campaign.nodes import STOP_RADIUS, Campaign
from ofrenda.kinds.campaign.view.land import Land, paint_art
from ofrenda.scene.node import Node
from ofrenda.scene.project import Project
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM
from ofrenda.view import hud
from ofrenda.view.hud import outlined_text
from ofrenda.view.presenter import Drawing


def stop_area(centre: Vec2) -> Rect:
    return Rect.around(centre, 2 * STOP_RADIUS)


def paint_stop(canvas: Canvas, art: Art, centre: Vec2, number: int, *, is_open: bool, optional: bool) -> None:
    open_picture = "stop_optional" if optional else "stop"
    paint_art(canvas, art, open_picture if is_open else "stop_locked", Rect.around(centre, 2.3 * STOP_RADIUS))
    outlined_text(canvas, centre, str(number), 28 if number < 100 else 20, CREAM if is_open else "#a99cc4")


def paint_stars(canvas: Canvas, art: Art, centre: Vec2, earned: int) -> None:
    for index in range(MAX_STARS):
        place = centre + Vec2(26 * (index - 1), STOP_RADIUS + (8 if index == 1 else 1))
        paint_art(canvas, art, "star" if index < earned else "star_empty", Rect.around(place, 31))


def paint_stars_needed(canvas: Canvas, art: Art, centre: Vec2, stars: int) -> None:
    """The number of stars that unlocks a stop."""
    width = hud.label_width(str(stars), 18) + 38
    plate = Rect(centre.x - width / 2, centre.y + STOP_RADIUS - 8, width, 28)
    hud.panel(canvas, plate)
    paint_art(canvas, art, "star", Rect.around(Vec2(plate.x + 16, plate.center.y), 20))
    hud.label(canvas, plate.adjusted(26, 0, -6, 0), str(stars), 18)


class _Medallion(NamedTuple):
    """All that the picture of one stop depends on."""

    number: int
    centre: Vec2
    optional: bool
    stars_needed: int

    @property
    def area(self) -> Rect:
        return Rect.around(self.centre, 4 * STOP_RADIUS)


class MapPicture:
    """A snapshot of a campaign's map as it is designed: every stop open, and none won."""

    def __init__(self, campaign: Campaign, art: Art, hides: Callable[[Node], bool] = lambda node: False) -> None:
        stops = campaign.stops
        self.land = Land(campaign, art, len(stops), hides)
        self._medallions = [
            _Medallion(number, centre, stop.optional, stop.stars_needed)
            for number, (stop, centre) in enumerate(zip(stops, self.land.trail.points, strict=True), 1)
            if not hides(stop)
        ]

    def changed_areas(self, before: "MapPicture") -> list[Rect] | None:
        """Where this map looks different from `before`; None if it may anywhere."""
        areas = self.land.changed_areas(before.land)
        if areas is None:
            return None
        return areas + [medallion.area for medallion in {*self._medallions} ^ {*before._medallions}]

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        land, near = self.land, visible.grown(2 * STOP_RADIUS)
        land.paint(canvas, visible.intersection(land.bounds))
        for number, centre, optional, stars_needed in self._medallions:
            if near.contains(centre):
                paint_stop(canvas, land.art, centre, number, is_open=True, optional=optional)
                if stars_needed:
                    paint_stars_needed(canvas, land.art, centre, stars_needed)


def campaign_drawing(campaign: Campaign, project: Project) -> Drawing:
    picture = MapPicture(campaign, Art.of(project))
    return Drawing(picture.paint, picture.land.bounds)
