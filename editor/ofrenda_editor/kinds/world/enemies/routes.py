"""Paths in the viewport: drawing them, and finding the one under the pointer."""

import math
from collections.abc import Mapping, Sequence
from itertools import filterfalse

from PySide6.QtCore import QPointF

from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.kinds.world.nodes.appearance import Route
from ofrenda.kinds.world.nodes.base import WorldObject
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda_editor.viewport.level_editor import is_hidden_or_locked
from ofrenda_editor.viewport.marks import cased

_ARROW = 6  # pixels on screen


def paint_routes(canvas: QtCanvas, routes: Sequence[Route], tile: int, *, is_chosen: bool) -> None:
    """A dark edge keeps them visible on any ground."""
    for route in routes:
        if not route.legs:
            continue
        corners = [Vec2(*route.legs[0][0]), *(Vec2(*end) for _, end in route.legs)]
        if is_chosen and route.reach:
            canvas.draw_polyline(corners, Stroke(with_opacity(route.color, 0.13), 2 * route.reach * tile, cap="round"))
        lines = [(Vec2(*start), Vec2(*end)) for start, end in route.legs]
        lines += [line for start, end in lines for line in _arrows(start, end, route.is_one_way, canvas.screen_zoom)]
        for stroke in cased(route.color, 2.5 if is_chosen else 1.5):
            canvas.draw_lines(lines, stroke)


def _arrows(start: Vec2, end: Vec2, is_one_way: bool, zoom: float) -> list[tuple[Vec2, Vec2]]:
    """The strokes of an arrowhead towards the end; and of one towards the start, if it is walked both ways."""
    way = end - start
    if (length := math.hypot(*way)) * zoom < 8 * _ARROW:
        return []
    along = way * (_ARROW / zoom / length)
    across = Vec2(-along.y, along.x)
    heads = [(start + way * 0.75, along)]
    if not is_one_way:
        heads.append((start + way * 0.25, along * -1))
    return [(tip, tip - ahead + across * side) for tip, ahead in heads for side in (-0.8, 0.8)]


def line_near(lines: Mapping[WorldObject, Sequence[Route]], point: QPointF, reach: float) -> WorldObject | None:
    at = from_qpoint(point)
    for node in filterfalse(is_hidden_or_locked, lines):
        legs = (leg for route in lines[node] for leg in route.legs)
        if any(_distance(at, Vec2(*start), Vec2(*end)) <= reach for start, end in legs):
            return node
    return None


def _distance(point: Vec2, start: Vec2, end: Vec2) -> float:
    """From a point to a line between two others."""
    way, offset = end - start, point - start
    share = (offset.x * way.x + offset.y * way.y) / (way.x * way.x + way.y * way.y or 1)
    return math.hypot(*offset - way * min(max(share, 0), 1))
