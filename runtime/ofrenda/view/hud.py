"""Panels, bars and labels for the heads-up display."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Color, Stroke, bold, with_opacity
from ofrenda.graphics.text import Align, draw_line, elided, font_metrics, paragraph_size, text_width, wrapped
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK
from ofrenda.theme.skin import skin
from ofrenda.theme.sprite import Picture

ICON_PIXELS = 128
SMALLEST_TEXT = 12
TARGET = 44
"""The side of the smallest thing that a finger can hit."""
MARGIN = 8

_LANDSCAPE_SIZES = Vec2(640, 340), Vec2(1000, 720)
_PORTRAIT_SIZES = Vec2(360, 600), Vec2(540, 900)


def hud_scale(window: Vec2) -> float:
    """Between a small phone's size and a desktop's, the display is laid out anew. Outside those it is scaled."""
    sizes = _PORTRAIT_SIZES if window.y > window.x else _LANDSCAPE_SIZES
    of_smallest, of_largest = (min(window.x / size.x, window.y / size.y) for size in sizes)
    return min(of_smallest, max(1, of_largest))


def hud_area(window: Vec2) -> Rect:
    """The window, in the units of the display."""
    return Rect(0, 0, *window / hud_scale(window))


def is_portrait(area: Rect) -> bool:
    return area.height > area.width


def is_small(area: Rect) -> bool:
    """Whether it needs the layouts that are made for a phone."""
    return area.width < 980 or area.height < 680


def corner_button(area: Rect, index: int = 0) -> Rect:
    """The place of a button at the top right, counting from the corner. The first is for pausing."""
    return Rect(area.right - (MARGIN + TARGET) * (index + 1), area.y + MARGIN, TARGET, TARGET)


def prompt_strip(area: Rect) -> Rect:
    """The usual place of the line that says how to play. A narrow window has room for two lines."""
    height = 44 if is_portrait(area) else 32
    return Rect(area.x + MARGIN, area.bottom - MARGIN - height, area.width - 2 * MARGIN, height)


def clear_of_thumbs(window: Vec2) -> Rect:
    """The part of a touch screen that is free of the stick, the buttons, the message above them and the panels."""
    area = hud_area(window)
    clear = area.adjusted(0, 130, 0, -260) if is_portrait(area) else area.adjusted(250, 0, -250, 0)
    return clear.scaled(hud_scale(window))


def panel(canvas: Canvas, area: Rect, *, is_solid: bool = False) -> None:
    """One that `is_solid` lets no text show through it."""
    fill = with_opacity(skin().panel, 0.98 if is_solid else 0.88)
    canvas.draw_rect(area, fill, Stroke(with_opacity(skin().accent, 0.55), 1.5), radius=14)


def label(canvas: Canvas, area: Rect, text: str, size: float, color: Color = "", align: Align = "center") -> None:
    """One line, shrunk and at last elided to fit `area`."""
    width = text_width(text, bold(size))
    font = bold(max(SMALLEST_TEXT, size * min(1, max(0.62, 0.94 * area.width / max(width, 1)))))
    draw_line(canvas, area, elided(" ".join(text.split()), font, area.width), font, color or skin().text, align)


def label_width(text: str, size: float) -> float:
    """The width in which `label` does not shrink `text`."""
    return text_width(text, bold(size)) * 1.08


def paragraph(
    canvas: Canvas,
    area: Rect,
    text: str,
    size: float,
    color: Color = "",
    align: Align = "left",
    *,
    is_centred: bool = False,
) -> None:
    """Wrapped, and shrunk and at last elided to fit. It begins at the top, unless it `is_centred` down `area`."""
    while size > SMALLEST_TEXT and paragraph_size(text, bold(size), area.width).y > area.height:
        size -= 1
    font = bold(size)
    lines, height = wrapped(text, font, area.width), font_metrics(font).height
    room = max(1, round(area.height / height))
    if len(lines) > room:
        lines = (*lines[: room - 1], elided(" ".join(lines[room - 1 :]), font, area.width))
    top = area.center.y - len(lines) * height / 2 if is_centred else area.y
    for index, line in enumerate(lines):
        draw_line(canvas, area._replace(y=top + index * height, height=height), line, font, color or skin().text, align)


def outlined_text(canvas: Canvas, center: Vec2, text: str, size: float, color: Color) -> None:
    """One line with a dark rim, which can be read over anything."""
    font = bold(size)
    baseline = center + Vec2(-text_width(text, font) / 2, size * 0.36)
    canvas.draw_text(text, baseline, font, color, Stroke(INK, size / 4))


def bar(canvas: Canvas, area: Rect, share: float, color: Color) -> None:
    radius = area.height / 2
    canvas.draw_rect(area, with_opacity(skin().text, 0.14), radius=radius)
    if share > 0:
        canvas.draw_rect(area._replace(width=max(area.height, area.width * min(share, 1))), color, radius=radius)


def icon(canvas: Canvas, art: Art, area: Rect, name: str, color: Color = "") -> None:
    canvas.draw_image(art.image(name, ICON_PIXELS, color), area)


def picture(canvas: Canvas, art: Art, area: Rect, shown: Picture) -> None:
    """The first frame, if it is a sprite sheet. It is drawn pixel for pixel, so that pixel art stays crisp."""
    with SpriteBatch(canvas, area.width) as batch:
        batch.draw(art.frame(shown, batch.side), *area.center)


def icon_button(canvas: Canvas, art: Art, area: Rect, name: str) -> None:
    panel(canvas, area)
    icon(canvas, art, area.grown(-9), name, skin().text)


def backdrop(canvas: Canvas, art: Art, area: Rect, name: str) -> None:
    canvas.draw_image(art.backdrop(name, *(area.size * canvas.to_pixels().zoom).rounded()), area, smooth=False)
