"""Measuring, shortening, wrapping and aligning text. It is always plain text, never markup."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal

from ofrenda.graphics.backend import backend
from ofrenda.graphics.canvas import Canvas, FontMetrics
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Color, Font

Align = Literal["left", "center"]

_LONGEST_LINE = 1000
"""In characters. No more are measured at once, as no more could be seen."""


@lru_cache(maxsize=2048)
def text_width(text: str, font: Font) -> float:
    return backend().text_width(text, font)


@lru_cache(maxsize=128)
def font_metrics(font: Font) -> FontMetrics:
    return backend().font_metrics(font)


def _characters_within(text: str, font: Font, width: float) -> int:
    """How many of the first characters fit."""
    counts = range(1, min(len(text), _LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: backend().text_width(text[:count], font))


@lru_cache(maxsize=512)
def elided(text: str, font: Font, width: float) -> str:
    """`text`, or as much of it as fits before an ellipsis."""
    if _characters_within(text, font, width) == len(text):
        return text
    return text[: _characters_within(text, font, width - text_width("…", font))] + "…"


def _after_last(signs: str, text: str) -> int:
    """0 if `text` has none of them."""
    return max(map(text.rfind, signs)) + 1


@lru_cache(maxsize=128)
def wrapped(text: str, font: Font, width: float) -> tuple[str, ...]:
    """The lines of `text`. They break at a space; else between the parts of a path or a file's name; else anywhere."""
    lines = []
    for rest in text.expandtabs(4).split("\n"):
        while (count := max(1, _characters_within(rest, font, width))) < len(rest):
            at_space, fitting = rest.rfind(" ", 0, count + 1), rest[:count]
            end = at_space if at_space > 0 else _after_last("/\\", fitting) or _after_last("._-", fitting) or count
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def forget_measurements() -> None:
    """After a change of typeface."""
    for measure in (text_width, font_metrics, elided, wrapped):
        measure.cache_clear()


def paragraph_size(text: str, font: Font, width: float) -> Vec2:
    """The room that `text` takes when it is wrapped to `width`."""
    lines = wrapped(text, font, width)
    return Vec2(max(text_width(line, font) for line in lines), len(lines) * font_metrics(font).height)


def draw_line(canvas: Canvas, area: Rect, text: str, font: Font, color: Color, align: Align = "center") -> None:
    """One line, halfway down `area`."""
    metrics = font_metrics(font)
    x = area.x if align == "left" else area.x + (area.width - text_width(text, font)) / 2
    canvas.draw_text(text, Vec2(x, area.y + (area.height - metrics.height) / 2 + metrics.ascent), font, color)


def draw_paragraph(canvas: Canvas, area: Rect, text: str, font: Font, color: Color, align: Align = "left") -> None:
    """Wrapped, from the top of `area`. Lines that would fall below it are left out."""
    height = font_metrics(font).height
    room = max(1, round(area.height / height))
    for index, line in enumerate(wrapped(text, font, area.width)[:room]):
        draw_line(canvas, Rect(area.x, area.y + index * height, area.width, height), line, font, color, align)
