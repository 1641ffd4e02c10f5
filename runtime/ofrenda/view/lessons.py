"""What every tutorial shows: words in a balloon, and a pointing hand."""

from collections.abc import Iterable

from ofrenda.diagnostics import excerpt
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, bold, with_opacity
from ofrenda.graphics.text import draw_paragraph, paragraph_size
from ofrenda.i18n import Words, localize
from ofrenda.theme.art import Art
from ofrenda.theme.palette import CREAM, INK
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.bindings import with_key_names
from ofrenda.view.effects import MOTION

GESTURE_SECONDS = 1.4

_FINGERTIP = Vec2(-0.105, -0.45)
"""From the middle of the hand's picture, as a share of its side."""
_PRESSED, _ARRIVED = 0.15, 0.6
"""How far through a gesture the finger is down, and has come to its end."""


def lesson_text(words: Words) -> str:
    return excerpt(with_key_names(localize(words)).strip(), 400)


def lesson_text_size(area: Rect) -> int:
    """In a heads-up display of that size."""
    return 14 if hud.is_small(area) else 17


def _text_room(text: str, size: float, width: float) -> Vec2:
    return paragraph_size(text, bold(size), width - 2 * size)


def balloon_height(lessons: Iterable[Words], size: float, width: float) -> float:
    """The room in which each of `lessons` would fit, clear of a label on the level's top edge."""
    return max((_text_room(text, size, width).y + 2.4 * size for text in map(lesson_text, lessons) if text), default=0)


def paint_balloon(canvas: Canvas, words: Words, area: Rect, size: float) -> None:
    """At the top of `area`."""
    if text := lesson_text(words):
        room = _text_room(text, size, area.width)
        balloon = Rect(area.center.x - room.x / 2 - size, area.y + size * 0.2, room.x + 2 * size, room.y + size * 1.2)
        canvas.draw_rect(balloon, CREAM, Stroke(skin().accent, size / 6), radius=size * 0.8)
        lines = Rect.around(balloon.center, area.width - 2 * size, room.y)
        draw_paragraph(canvas, lines, text, bold(size), INK, "center")


def paint_hand(canvas: Canvas, art: Art, start: Vec2, end: Vec2, side: float, seconds: float) -> None:
    """It presses `start` and drags to `end`, again and again; if those are one, it taps. Or it rests on `end`."""
    progress = _ARRIVED if MOTION.reduced else seconds / GESTURE_SECONDS % 1
    moved = min(1, max(0, (progress - _PRESSED) / (_ARRIVED - _PRESSED)))
    tip = start + (end - start) * (moved * moved * (3 - 2 * moved))
    lift = max(0, 1 - progress / _PRESSED, (progress - 0.8) / 0.2)
    if 0 < moved < 1:
        canvas.draw_circle(tip, side * (0.1 + 0.25 * moved), None, Stroke(with_opacity(CREAM, 1 - moved), side * 0.05))
    scale, opacity = 1 + 0.15 * lift, 1 if start == end else 1 - lift
    with SpriteBatch(canvas, side) as batch:
        batch.draw(art.image("hud/pointer", batch.side), *(tip - _FINGERTIP * side * scale), scale, opacity)
