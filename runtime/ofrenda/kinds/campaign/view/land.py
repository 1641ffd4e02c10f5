"""The land of a campaign's map: sky, hills, the path of petals, and what grows beside it.

It is drawn, and not stored, so that a map of any size and any path looks finished.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product, zip_longest
from random import Random
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Bezier, Rect, Vec2
from ofrenda.graphics.style import LinearGradient, Stroke, with_opacity
from ofrenda.kinds.campaign.nodes import CELL, STOP_RADIUS, Campaign, Landmark
from ofrenda.kinds.campaign.view.land_colors import LandColors, land_colors
from ofrenda.kinds.campaign.view.trail import LEGS_KEPT, Trail, points_along
from ofrenda.scene.grids import Cell
from ofrenda.scene.node import Node
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, LAVENDER

SIZES = {"church": 230, "house": 130, "arch": 150, "altar": 170, "cypress": 130, "grave": 76, "nopal": 84}
"""The side of a landmark, in pixels, where it is not `_SMALL`."""

_HORIZON = 150
_SMALL = 62
_HILL = 150
_PLOT = 78
_CLEARING_REACH = 170
"""How far from the trail, a stop or a landmark the picture can change when plants make way for it."""
_FAR = 0.12
"""At a smaller zoom than this, plants and petals could not be told apart."""
_PETALS_MERGE = 0.25
"""At a smaller zoom than this, a petal is a pixel or two, and one stroke stands for them all."""
_WILD = ("flowers",) * 5 + ("agave", "nopal", "cypress", "grave", "candles") * 2
_PETAL = Rect.around((0, 0), 9.2, 4.8)


class SceneryPicture(NamedTuple):
    """A plant or a landmark, and where it is drawn."""

    art: str
    area: Rect


def area_of(name: str, x: float, y: float, scale: float = 1) -> Rect:
    side = SIZES.get(name, _SMALL) * scale
    return Rect(x - side / 2, y - side / 2, side, side)


def landmark_area(landmark: Landmark) -> Rect:
    return area_of(landmark.art, *landmark.origin, landmark.scale)


def paint_art(canvas: Canvas, art: Art, name: str, area: Rect) -> None:
    art.paint(canvas, f"campaign/{name}", area)


class Land:
    """The scenery of a campaign's map."""

    def __init__(
        self, campaign: Campaign, art: Art, lit: int, hides: Callable[[Node], bool] = lambda node: False
    ) -> None:
        """The first `lit` legs of the trail are strewn with petals."""
        self.bounds = Rect(0, 0, campaign.size[0] * CELL, campaign.size[1] * CELL)
        self.trail = Trail([stop.origin for stop in campaign.stops])
        self.art = art
        self._horizon = round(min([_HORIZON, *(point.y - 2 * STOP_RADIUS for point in self.trail.points)]))
        """The horizon moves up if it must, so that no stop is in the sky."""
        self._leg_areas = list(map(_leg_area, self.trail.legs))
        self._lit = lit
        self._colors = land_colors(campaign)
        self._scenery = campaign.scenery / 100
        self._landmarks = [
            SceneryPicture(node.art, landmark_area(node)) for node in campaign.find_all(Landmark) if not hides(node)
        ]

    def changed_areas(self, before: "Land") -> list[Rect] | None:
        """Where this land looks different from `before`; None if it may anywhere."""
        if self._overall_look() != before._overall_look():
            return None
        areas = [leg.bounds() for _, leg, _ in self._legs() ^ before._legs()]
        areas += [Rect.around(point, 2 * STOP_RADIUS) for point in {*self.trail.points} ^ {*before.trail.points}]
        landmarks = zip_longest(self._landmarks, before._landmarks)
        areas += [picture.area for pair in landmarks if pair[0] != pair[1] for picture in pair if picture]
        return [area.grown(_CLEARING_REACH) for area in areas]

    def _overall_look(self) -> tuple[object, ...]:
        return self.bounds, self.art, self._horizon, self._scenery, self._colors

    def _legs(self) -> set[tuple[int, Bezier, bool]]:
        """Each leg with its number, which seeds its petals, and whether it is lit."""
        return {(number, leg, number < self._lit) for number, leg in enumerate(self.trail.legs)}

    def paint(self, canvas: Canvas, visible: Rect) -> None:
        with canvas.saved():
            canvas.clip(visible)
            self._paint_hills(canvas, visible)
            self._paint_trail_and_scenery(canvas, visible)

    def _paint_hills(self, canvas: Canvas, visible: Rect) -> None:
        top, bottom = visible.y - self._horizon, visible.bottom - self._horizon
        if top < _HILL:
            self._paint_sky(canvas, visible)
        ridges = self._colors.ridges
        for number in range(max(0, int(top // _HILL) - 1), int(bottom // _HILL) + 2):
            _paint_ridge(canvas, visible, self._horizon + number * _HILL, number * 2.4, ridges[number % len(ridges)])

    def _paint_trail_and_scenery(self, canvas: Canvas, visible: Rect) -> None:
        near, close = visible.grown(_CLEARING_REACH), visible.grown(40)
        legs = {number: leg for number, leg in enumerate(self.trail.legs) if near.intersects(self._leg_areas[number])}
        seen = {number: leg for number, leg in legs.items() if close.intersects(self._leg_areas[number])}
        lines = {number: _centre_line(canvas, leg, near) for number, leg in seen.items()}
        _paint_road(canvas, list(lines.values()), self._colors)
        pictures = list(self._landmarks)
        if canvas.to_pixels().zoom >= _FAR:
            for number, leg in seen.items():
                if number < self._lit:
                    _paint_petals(canvas, leg, lines[number], number, close, self._colors)
                else:
                    _paint_dots(canvas, leg)
            pictures += self._generated_scenery(visible, legs)
        for picture in sorted(pictures, key=lambda picture: picture.area.bottom):
            if picture.area.intersects(visible):
                paint_art(canvas, self.art, picture.art, picture.area)

    def _paint_sky(self, canvas: Canvas, visible: Rect) -> None:
        sky = tuple(zip((0, 0.55, 1), self._colors.sky, strict=True))
        canvas.draw_rect(visible, LinearGradient(Vec2(0, self._horizon - 210), Vec2(0, self._horizon + 20), sky))
        for column in range(int(visible.x // 26) - 1, int(visible.right // 26) + 2):
            random = Random(column).random
            color, radius = with_opacity(CREAM, 0.3 + 0.6 * random()), 0.6 + random()
            star = Vec2((column + random()) * 26, self._horizon - 50 - 260 * random() ** 1.6)
            canvas.draw_circle(star, radius, color)
        paint_art(canvas, self.art, "moon", Rect(self.bounds.width * 0.68 - 100, self._horizon - 188, 200, 200))
        _paint_ridge(canvas, visible, self._horizon - 32, 7.0, self._colors.far_ridge)

    def _generated_scenery(self, visible: Rect, legs: dict[int, Bezier]) -> Iterator[SceneryPicture]:
        """Generated plants and graves. Each plot has its own seed, so moving a stop changes only what is near."""
        columns = range(int(visible.x // _PLOT) - 1, int(visible.right // _PLOT) + 2)
        first_row = max(int(visible.y // _PLOT) - 1, self._horizon // _PLOT + 1)
        rows = range(first_row, int(visible.bottom // _PLOT) + 2)
        near = visible.grown(_CLEARING_REACH)
        taken = [
            Rect.around(point, 44) for leg in legs.values() for point in points_along(leg, 24) if near.contains(point)
        ]
        taken += [Rect.around(point, 2 * STOP_RADIUS + 36) for point in self.trail.points if near.contains(point)]
        taken += [
            picture.area.grown(-picture.area.width / 8) for picture in self._landmarks if near.intersects(picture.area)
        ]
        taken_by_plot: dict[Cell, list[Rect]] = defaultdict(list)
        for area in taken:
            for plot in _plots_under(area):
                taken_by_plot[plot].append(area)
        for row in rows:
            for column in columns:
                random = Random(row * 100_003 + column).random
                if random() < self._scenery:
                    name = _WILD[int(random() * len(_WILD))]
                    x, y = (column + 0.15 + 0.7 * random()) * _PLOT, (row + 0.15 + 0.7 * random()) * _PLOT
                    area = area_of(name, x, y, 0.72 + 0.28 * random())
                    core = area.grown(-area.width / 6)
                    neighbours = (other for plot in _plots_under(core) for other in taken_by_plot.get(plot, ()))
                    if area.intersects(visible) and not any(map(core.intersects, neighbours)):
                        yield SceneryPicture(name, area)


@lru_cache(maxsize=LEGS_KEPT)
def _leg_area(leg: Bezier) -> Rect:
    return leg.bounds().grown(1)


def _plots_under(area: Rect) -> Iterator[Cell]:
    left, top, right, bottom = area.scaled(1 / _PLOT).whole_edges()
    return product(range(left, right), range(top, bottom))


def _paint_ridge(canvas: Canvas, visible: Rect, y: float, phase: float, colors: tuple[str, str]) -> None:
    step = 16 * math.ceil(0.25 / canvas.to_pixels().zoom)
    xs = [step * n for n in range(int(visible.x // step) - 1, int(visible.right // step) + 3)]
    crest = [Vec2(x, y + 22 * math.sin(x / 210 + phase) + 9 * math.sin(x / 83 + 3 * phase)) for x in xs]
    fill = LinearGradient(Vec2(0, y - 30), Vec2(0, y + _HILL + 20), ((0, colors[0]), (1, colors[1])))
    canvas.draw_polygon([*crest, Vec2(xs[-1], y + _HILL + 40), Vec2(xs[0], y + _HILL + 40)], fill)
    canvas.draw_polyline(crest, Stroke(with_opacity("#e9c8ff", 0.16), 2))


def _centre_line(canvas: Canvas, leg: Bezier, area: Rect) -> list[Vec2]:
    """The stretch of a leg that crosses `area`. A wide stroke is slow to draw, even where it is clipped."""
    points = points_along(leg, 32 if canvas.to_pixels().zoom < _PETALS_MERGE else 8)
    inside = [index for index, point in enumerate(points) if area.contains(point)]
    return points[inside[0] : inside[-1] + 1] if inside else []


def _paint_road(canvas: Canvas, lines: list[list[Vec2]], colors: LandColors) -> None:
    for color, width in zip(colors.road, (50, 43, 36), strict=True):
        for line in lines:
            canvas.draw_polyline(line, Stroke(color, width, cap="round"))


def _paint_dots(canvas: Canvas, leg: Bezier) -> None:
    for point in points_along(leg, 22):
        canvas.draw_circle(point, 3.5, with_opacity(LAVENDER, 0.35))


def _paint_petals(canvas: Canvas, leg: Bezier, line: list[Vec2], number: int, area: Rect, colors: LandColors) -> None:
    if canvas.to_pixels().zoom < _PETALS_MERGE:
        canvas.draw_polyline(line, Stroke(with_opacity(colors.trail, 0.8), 32, cap="flat"))
        return
    for width, opacity in ((70, 0.05), (54, 0.07), (34, 0.3)):
        canvas.draw_polyline(line, Stroke(with_opacity(colors.trail, opacity), width, cap="flat"))
    random = Random(number).random
    for point in points_along(leg, 1.6):
        across, down, turn, color = random(), random(), random(), random()
        if area.contains(point):
            with canvas.saved():
                canvas.translate(*point + Vec2(across - 0.5, down - 0.5) * 32)
                canvas.rotate(180 * turn)
                canvas.draw_ellipse(_PETAL, colors.petals[int(color * len(colors.petals))])
