"""The line that says how to play."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.sprites import CachedDrawing
from ofrenda.graphics.style import bold
from ofrenda.graphics.text import draw_line, text_width, wrapped
from ofrenda.theme.skin import skin
from ofrenda.view import hud

SEPARATOR = " · "

_LINE, _PADDING = 16, 6


def _lines(text: str, size: int, width: float) -> tuple[str, ...]:
    """They break between the parts of the text where they can."""
    lines: list[str] = []
    for part in text.split(SEPARATOR):
        if lines and text_width(joined := lines[-1] + SEPARATOR + part, bold(size)) <= width:
            lines[-1] = joined
        else:
            lines += wrapped(part, bold(size), width)
    return tuple(lines)


def _laid_out(text: str, area: Rect) -> tuple[Rect, tuple[str, ...], int]:
    """The plate, its lines, and the size of their letters."""
    size, room = 13, area.width - 4 * _PADDING
    if len(lines := _lines(text, size, room)) > 1:
        size = hud.SMALLEST_TEXT
        lines = _lines(text, size, room)
    width = max(text_width(line, bold(size)) for line in lines) + 4 * _PADDING
    height = len(lines) * _LINE + 2 * _PADDING
    return Rect(area.center.x - width / 2, area.bottom - height, width, height), lines, size


def paint_prompt(canvas: Canvas, area: Rect, text: str, cache: CachedDrawing) -> None:
    """On a plate at the foot of `area`. If it needs more lines than that holds, the plate is taller."""
    plate, lines, size = _laid_out(text, area)
    cache.paint(canvas, plate.grown(2), lambda own: _draw(own, plate, lines, size), lines)


def _draw(canvas: Canvas, plate: Rect, lines: tuple[str, ...], size: int) -> None:
    hud.panel(canvas, plate)
    for index, line in enumerate(lines):
        draw_line(
            canvas, plate._replace(y=plate.y + _PADDING + index * _LINE, height=_LINE), line, bold(size), skin().muted
        )
