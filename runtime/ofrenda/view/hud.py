"""Panels, bars and labels for the heads-up display."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, Stroke, bold, with_opacity
from ofrenda.graphics.text import Align, draw_line, elided, text_width
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK, MARIGOLD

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
