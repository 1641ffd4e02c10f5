"""Laying a campaign's stops out along a road that winds up the map."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ofrenda.graphics.geometry import Rect
from ofrenda.kinds.campaign.nodes import CELL, Campaign, Landmark, LevelStop
from ofrenda.kinds.campaign.view.land import landmark_area
from ofrenda.scene.node import Change, Node, Placed
from ofrenda.scene.scene import scene_stem
from ofrenda.scene.storage import relative

Point = tuple[float, float]

_SPACING = 164
_ROW_HEIGHT = 220
_BEND = 120
"""How far the stop between two rows stands out from their ends."""
_MARGIN = 110
_SKYLINE = 160
_TOP_ROW = 340
_WAVE = 26
_STOPS_PER_ROW = 7
"""With the one in the bend. So many fill the width of the player's window, which then scrolls only up and down."""
_STOPS_PER_UPRIGHT_ROW = 2
"""The same, for an upright phone."""
_LEAST_HEIGHT = 18
_MOST_ROWS = (Campaign.extent_limits[1] * CELL - _TOP_ROW - _MARGIN) // _ROW_HEIGHT
_ROAD_REACH = 24


class Layout(NamedTuple):
    """The size of a map in squares, and where its stops stand."""

    size: tuple[int, int]
    points: list[Point]


def winding_layout(count: int, *, is_upright: bool = False) -> Layout:
    """From the bottom left to the top. A map that would be too high gets longer rows."""
    per_row = max(_STOPS_PER_UPRIGHT_ROW if is_upright else _STOPS_PER_ROW, math.ceil(count / _MOST_ROWS))
    left = _MARGIN + _BEND
    width = 2 * left + (per_row - 2) * _SPACING
    steps = []
    for number in range(count):
        row, column = divmod(number, per_row)
        if column < per_row - 1:
            x, rise = left + column * _SPACING, row * _ROW_HEIGHT + _WAVE * math.sin(1.3 * column + 2.1 * row)
        else:
            x, rise = width - _MARGIN, (row + 0.5) * _ROW_HEIGHT
        steps.append((width - x if row % 2 else x, rise))
    highest = max((rise for _, rise in steps), default=0)
    height = max(_LEAST_HEIGHT, math.ceil((_TOP_ROW + highest + _MARGIN) / CELL))
    points: list[Point] = [(x, round(height * CELL - _MARGIN - rise)) for x, rise in steps]
    return Layout((math.ceil(width / CELL), height), points)


def lay_out(campaign: Campaign, *, is_upright: bool = False) -> list[Change]:
    """The changes that size the map and place its stops. Landmarks that would be in the way go to the skyline."""
    size, points = winding_layout(len(campaign.stops), is_upright=is_upright)
    places: dict[Placed, Point] = dict(zip(campaign.stops, points, strict=True))
    land = Rect(0, 0, size[0] * CELL, size[1] * CELL)
    road = [Rect.around(a, 2 * _ROAD_REACH).union(Rect.around(b, 2 * _ROAD_REACH)) for a, b in pairwise(points)]
    landmarks = campaign.find_all(Landmark)
    displaced = [
        landmark
        for landmark in landmarks
        if not land.contains(landmark.origin) or any(map(landmark_area(landmark).intersects, road))
    ]
    places |= {landmark: landmark.origin for landmark in landmarks}
    places |= {each: (round(land.width * (n + 0.5) / len(displaced)), _SKYLINE) for n, each in enumerate(displaced)}
    return [Change(campaign, "size", size), *_moves_to(places)]


def _moves_to(places: dict[Placed, Point]) -> list[Change]:
    """The changes that bring nodes to points of the map, even if one of them is the parent of another."""
    changes = []
    for node, (x, y) in places.items():
        left, top = _origin_among(node.parent, places)
        changes.append(Change(node, "position", (x - left, y - top)))
    return changes


def _origin_among(node: Node | None, places: dict[Placed, Point]) -> Point:
    """Where `node` will be once those in `places` have moved."""
    if not isinstance(node, Placed):
        return _origin_among(node.parent, places) if node else (0, 0)
    left, top = _origin_among(node.parent, places)
    return places.get(node, (left + node.position[0], top + node.position[1]))


def campaign_through(levels: Sequence[str], path: str, *, is_upright: bool = False) -> Campaign:
    """A new campaign for the file at `path`, with a stop for each of `levels`. All are paths within the project."""
    size, points = winding_layout(len(levels), is_upright=is_upright)
    campaign = Campaign.create(size=size)
    for level, point in zip(levels, points, strict=True):
        campaign.add(stop_for(level, path)).put("position", point)
    return campaign


def stop_for(level: str, campaign_path: str) -> LevelStop:
    return LevelStop.create(scene_stem(level), level=relative(campaign_path, level))
