"""Panels, bars and labels for the heads-up display."""

import math
from collections.abc import Sequence

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, Stroke, bold, with_opacity
from ofrenda.graphics.text import Align, draw_line, elided, text_width
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, LAVENDER, MARIGOLD

HUD_SIZE = Vec2(1000, 720)
"""The display is laid out for a window of at least this size, and scaled to the real one."""
ICON_PIXELS = 128

_PANEL_WIDTH = 240
_GAP = 28
_LARGEST_ZOOM = 1.5


def hud_scale(window: Vec2) -> float:
    return min(window.x / HUD_SIZE.x, window.y / HUD_SIZE.y)


def panel(canvas: Canvas, area: Rect) -> None:
    canvas.draw_rect(area, with_opacity("#1c0f2e", 0.88), Stroke(with_opacity(MARIGOLD, 0.55), 1.5), radius=14)


def label(canvas: Canvas, area: Rect, text: str, size: float, color: Color = CREAM, align: Align = "center") -> None:
    """One line, shrunk and at last elided to fit `area`."""
    width = text_width(text, bold(size))
    font = bold(size * min(1, max(0.62, 0.94 * area.width / max(width, 1))))
    draw_line(canvas, area, elided(" ".join(text.split()), font, area.width), font, color, align)


def label_width(text: str, size: float) -> float:
    """The width in which `label` does not shrink `text`."""
    return text_width(text, bold(size)) * 1.08


def outlined_text(canvas: Canvas, center: Vec2, text: str, size: float, color: Color) -> None:
    """One line with a dark rim, which can be read over anything."""
    font = bold(size)
    baseline = center + Vec2(-text_width(text, font) / 2, size * 0.36)
    canvas.draw_text(text, baseline, font, color, Stroke(INK, size / 4))


def bar(canvas: Canvas, area: Rect, share: float, color: Color) -> None:
    radius = area.height / 2
    canvas.draw_rect(area, with_opacity("#ffffff", 0.14), radius=radius)
    if share > 0:
        canvas.draw_rect(area._replace(width=max(area.height, area.width * min(share, 1))), color, radius=radius)


def icon(canvas: Canvas, art: Art, area: Rect, name: str, color: Color = "") -> None:
    canvas.draw_image(art.image(name, ICON_PIXELS, color), area)


def star_bar(canvas: Canvas, art: Art, area: Rect, scores: Sequence[int], score: int) -> None:
    """The stars are evenly spaced along a bar, which fills from each to the next."""
    side, step = area.height, (area.width - area.height / 2) / len(scores)
    spans = zip((0, *scores), scores, strict=False)
    share = math.fsum(1 if score >= high else max(0, score - low) / max(high - low, 1) for low, high in spans)
    bar(canvas, Rect(area.x, area.center.y - 3, step * len(scores), 9), share / len(scores), MARIGOLD)
    for index, needed in enumerate(scores, 1):
        picture = "hud/star" if score >= needed else "hud/star_empty"
        icon(canvas, art, Rect(area.x + step * index - side / 2, area.y, side, side), picture)


def goal_progress(canvas: Canvas, area: Rect, title: str, progress: int, target: int) -> None:
    """A goal's name, count and bar. A square at the left of `area` stays free for its picture."""
    side = area.height
    rest = area.adjusted(side + 10, 0, 0, 0)
    done = progress >= target
    text = f"{min(max(progress, 0), target)} / {target}"
    label(canvas, rest.adjusted(0, -side * 0.06, 0, -side * 0.68), title, side * 0.3, LAVENDER, "left")
    count = rest.adjusted(0, side * 0.28, 0, -side * 0.22)
    label(canvas, count, text, side * 0.42, "#7be495" if done else CREAM, "left")
    bar(canvas, rest.adjusted(0, side * 0.82, 0, 0), progress / target, "#3fbf5f" if done else MARIGOLD)


def backdrop(canvas: Canvas, art: Art, area: Rect, name: str) -> None:
    canvas.draw_image(art.backdrop(name, *(area.size * canvas.to_pixels().zoom).rounded()), area, smooth=False)


def panel_beside(hud: Vec2, height: float, level: Vec2, top: float, bottom: float) -> tuple[Rect, Rect]:
    """Where a panel of that `height` and a level of that shape go, side by side in the middle of the display."""
    room = hud - (_PANEL_WIDTH + 3 * _GAP, top + bottom)
    size = level * min(room.x / level.x, room.y / level.y, _LARGEST_ZOOM)
    left = (hud.x - size.x - _GAP - _PANEL_WIDTH) / 2
    middle = top + room.y / 2
    beside = Rect(left, middle - height / 2, _PANEL_WIDTH, height)
    return beside, Rect(beside.right + _GAP, middle - size.y / 2, *size)
