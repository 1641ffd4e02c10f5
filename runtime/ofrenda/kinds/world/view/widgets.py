"""The small parts of a world's heads-up display, and the places in it that can be clicked or tapped."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.kinds.world.items.features import Features
from ofrenda.kinds.world.items.party import Hero
from ofrenda.theme.palette import MARIGOLD, PIECE_COLORS
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.hud import outlined_text

HEALTH, ENERGY = PIECE_COLORS["r"], PIECE_COLORS["b"]


class Target(NamedTuple):
    """A place that the pointer can choose. That presses buttons, so the rules and the replay see only those."""

    area: Rect
    buttons: Callable[[], Sequence[str]]
    is_lit: bool = True
    """Whether it lights up under the mouse."""


def pressing(*buttons: str) -> Callable[[], Sequence[str]]:
    return lambda: buttons


def steps(distance: int, back: str, on: str) -> list[str]:
    """The presses that move a cursor that far."""
    return [on if distance > 0 else back] * abs(distance)


class Page(NamedTuple):
    """The part of a long list that holds the cursor. It stands still while the cursor moves within it."""

    shown: range
    next_start: int
    """The first entry of the page after, or of the first page."""
    number: str
    """Empty if there is but one page."""

    @staticmethod
    def of(count: int, cursor: int, room: int) -> "Page":
        room = max(room, 1)
        start = cursor // room * room
        number = f"{cursor // room + 1}/{math.ceil(count / room)}" if count > room else ""
        return Page(range(start, min(count, start + room)), start + room if start + room < count else 0, number)


def frame(canvas: Canvas, area: Rect, *, chosen: bool = False) -> None:
    if chosen:
        canvas.draw_rect(area, with_opacity(skin().accent, 0.2), Stroke(skin().accent, 3), radius=9)
    else:
        canvas.draw_rect(area, with_opacity(skin().text, 0.05), Stroke(with_opacity(skin().text, 0.16)), radius=9)


def text_button(canvas: Canvas, area: Rect, text: str) -> None:
    canvas.draw_rect(area, skin().button, Stroke(with_opacity(skin().accent, 0.55)), radius=9)
    hud.label(canvas, area.adjusted(4, 0, -4, 0), text, 15)


def page_button(canvas: Canvas, area: Rect, page: Page, way: Vec2) -> None:
    """It leads to the next page, which lies that `way`."""
    text_button(canvas, area, "")
    hud.label(canvas, area.adjusted(0, 3, 0, -area.height / 2), page.number, 12)
    middle, across = area.center + Vec2(0, area.height * 0.22), Vec2(way.y, way.x) * 6
    canvas.draw_polygon([middle + way * 5, middle - way * 4 + across, middle - way * 4 - across], skin().accent)


def count_badge(canvas: Canvas, slot: Rect, count: int) -> None:
    if count > 1:
        outlined_text(
            canvas, Vec2(slot.right - 13, slot.bottom - 11), f"x{count}", max(12, slot.height * 0.3), MARIGOLD
        )


def meters(canvas: Canvas, area: Rect, hero: Hero, features: Features) -> None:
    """Health over energy, each with its figure at the right. Only spells take energy."""
    half = area.height / 2
    rows = ((hero.health, hero.stats.health, HEALTH), (hero.energy, hero.stats.energy, ENERGY))
    width = hud.label_width("{0}/{0}".format(max(hero.stats.health, hero.stats.energy)), 12)
    for index, (value, most, color) in enumerate(rows if features.spells else rows[:1]):
        top = area.y + (index if features.spells else 0.3) * half
        hud.bar(canvas, Rect(area.x, top + half * 0.2, area.width - width - 5, half * 0.6), value / max(most, 1), color)
        hud.label(canvas, Rect(area.right - width, top, width, half), f"{int(value)}/{most}", 12, skin().text, "left")
