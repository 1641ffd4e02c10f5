"""Where a puzzle and the things round it go, in a window of any shape."""

from collections.abc import Callable
from typing import NamedTuple

from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.view import hud
from ofrenda.view.hud import MARGIN, TARGET
from ofrenda.view.status_panel import PanelLayout, Status, column_layout, compact_layout

HeightAt = Callable[[float], float]
"""The height that something takes, given its width."""

_COLUMN_WIDTH, _COLUMN_GAP = 240, 28
_NARROWEST_SIDE, _WIDEST_SIDE = 168, 260
_LARGEST_ZOOM = 1.5
_LEVEL_MARGIN = 6
_BUNTING = 82
_BANNER = 44
_TALLEST_CAST, _SHORTEST_CAST = 132, 64


class Needs(NamedTuple):
    """The parts of a puzzle that need room on screen, and their sizes."""

    level: Vec2
    """Its size in the scene."""
    status: Status
    lesson: HeightAt = lambda width: 0
    tray: HeightAt = lambda width: 0
    has_cast: bool = False
    """Whether it has figures who look on, if there is room for them."""


class Stage(NamedTuple):
    """The places of a puzzle's parts, in the units of the heads-up display."""

    panel: PanelLayout
    level: Rect
    lesson: Rect
    tray: Rect
    """For buttons, such as boosters."""
    prompt: Rect
    cast: Rect
    """Where the figures stand. It is empty if they have no room."""
    banner: Rect
    """For a passing announcement. It is clear of the level."""


def arrange(area: Rect, needs: Needs) -> Stage:
    if hud.is_portrait(area):
        return _stacked(area, needs)
    return _between_sides(area, needs) if hud.is_small(area) else _beside_column(area, needs)


def _fitted(needs: Needs, room: Vec2) -> Vec2:
    return needs.level * max(0.01, min(room.x / needs.level.x, room.y / needs.level.y, _LARGEST_ZOOM))


def _cast_height(needs: Needs, room: float) -> float:
    return min(room, _TALLEST_CAST) if needs.has_cast and room >= _SHORTEST_CAST else 0


def _stacked(area: Rect, needs: Needs) -> Stage:
    """From the top: the panel, the lesson, the level, the tray and the prompt."""
    inner, prompt = area.grown(-MARGIN), hud.prompt_strip(area)
    lesson, tray = needs.lesson(inner.width), needs.tray(inner.width)
    width = area.width - 2 * _LEVEL_MARGIN
    height = prompt.y - inner.y - 2 * MARGIN - lesson - tray
    panel = compact_layout(needs.status, inner._replace(height=height - _fitted(needs, Vec2(width, height)).y), TARGET)
    size = _fitted(needs, Vec2(width, height - panel.box.height))
    spare = height - panel.box.height - size.y
    cast = _cast_height(needs, spare * 0.8)
    above = panel.box.bottom + MARGIN + cast + (spare - cast) / 2
    level = Rect(area.center.x - size.x / 2, above + lesson, *size)
    banner = inner._replace(y=level.y - MARGIN - _BANNER, height=_BANNER)
    return Stage(
        panel,
        level,
        lesson=inner._replace(y=above, height=lesson),
        tray=inner._replace(y=level.bottom + MARGIN, height=tray),
        prompt=prompt,
        cast=Rect(area.center.x - cast, (panel.box.bottom + MARGIN if lesson else level.y - cast - 4), 2 * cast, cast),
        banner=banner if banner.y >= panel.box.bottom else panel.title,
    )


def _between_sides(area: Rect, needs: Needs) -> Stage:
    """The level has the whole height. The panel is at its left, and the rest at its right."""
    size = _fitted(needs, area.size - (2 * _NARROWEST_SIDE + 4 * MARGIN, 2 * MARGIN))
    level = Rect.around(area.center, *size)
    width = min(_WIDEST_SIDE, level.x - area.x - 2.5 * MARGIN)
    left = Rect(level.x - 1.5 * MARGIN - width, area.y + MARGIN, width, area.height - 2 * MARGIN)
    right = left._replace(x=level.right + 1.5 * MARGIN).adjusted(0, TARGET + MARGIN, 0, 0)
    panel = compact_layout(needs.status, left)
    cast = _cast_height(needs, min(left.bottom - panel.box.bottom - MARGIN, width / 2))
    lesson = right._replace(height=needs.lesson(width))
    tray = right._replace(y=lesson.bottom, height=needs.tray(width))
    return Stage(
        panel,
        level,
        lesson,
        tray,
        prompt=right.adjusted(0, tray.bottom - right.y, 0, 0),
        cast=Rect(left.center.x - cast, left.bottom - cast, 2 * cast, cast),
        banner=right._replace(y=max(tray.bottom + MARGIN, area.center.y - _BANNER), height=1.5 * _BANNER),
    )


def _beside_column(area: Rect, needs: Needs) -> Stage:
    """The panel and the level stand side by side in the middle."""
    prompt = hud.prompt_strip(area)
    room = Vec2(area.width - _COLUMN_WIDTH - 3 * _COLUMN_GAP - TARGET, prompt.y - area.y - MARGIN)
    width = max(_fitted(needs, room * 0.7).x, 360)
    lesson, tray = needs.lesson(width), needs.tray(width)
    above = max(lesson + MARGIN, _BUNTING if needs.has_cast else 2 * MARGIN)
    below = tray + 2 * MARGIN if tray else 0
    size = _fitted(needs, room - (0, above + below))
    left = area.center.x - (size.x + _COLUMN_GAP + _COLUMN_WIDTH) / 2
    top = area.y + above + (room.y - above - below - size.y) / 2
    level = Rect(left + _COLUMN_WIDTH + _COLUMN_GAP, top, *size)
    height = column_layout(needs.status, Vec2(), _COLUMN_WIDTH).box.height
    cast = _cast_height(needs, room.y - height)
    corner = Vec2(left, min(level.center.y - (height - cast) / 2, area.y + room.y - height))
    return Stage(
        column_layout(needs.status, corner, _COLUMN_WIDTH),
        level,
        lesson=Rect(level.center.x - width / 2, level.y - lesson, width, lesson),
        tray=Rect(level.center.x - width / 2, level.bottom + 2 * MARGIN, width, tray),
        prompt=prompt,
        cast=Rect(left + _COLUMN_WIDTH / 2 - cast, corner.y - cast, 2 * cast, cast),
        banner=Rect(level.center.x - width / 2, level.y - 2 * MARGIN - _BANNER, width, _BANNER),
    )
