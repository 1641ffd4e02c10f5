"""Showing the player what to do: a hint after a pause, and the steps of a tutorial."""

from typing import NamedTuple

from ofrenda.diagnostics import excerpt
from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import Stroke, bold, with_opacity
from ofrenda.graphics.text import draw_paragraph, paragraph_size
from ofrenda.i18n import localize
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.rules.engine import Engine
from ofrenda.kinds.board.rules.setup import BoardRules, Lesson
from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.animation import BoardAnimation
from ofrenda.kinds.board.view.motions import Motion
from ofrenda.kinds.board.view.pieces import CELL, Sprite, square
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import CREAM, INK, MARIGOLD

_NUDGE_EVERY = 1.4
_FONT_SIZE = CELL * 0.27


class Hint(NamedTuple):
    """A swap that is suggested to the player, and when it was first shown."""

    swap: tuple[Cell, Cell]
    since: float


def best_swap(engine: Engine) -> tuple[Cell, Cell] | None:
    """The legal swap that looks best. It is judged by what can be seen, and not by the refills to come."""
    geometry = engine.board.geometry

    def value_of(swap: tuple[Cell, Cell]) -> int:
        board, (one, other) = engine.board.copy(), map(geometry.bit, swap)
        board.swap(one, other)
        matches = engine.rules.matcher.matches(board, one | other)
        wanted = [goal.cells(board) for goal in engine.rules.goals]
        value = 10 if one & board.all_specials and other & board.all_specials else 0
        for match in matches:
            value += match.cells.bit_count()
            if match.makes:
                value += 3
            if any(match.cells & cells for cells in wanted):
                value += 1
        return value

    return max(engine.swaps.cells(geometry), key=value_of, default=None)


def _nudges(engine: Engine, swap: tuple[Cell, Cell], since: float, time: float) -> list[Motion]:
    """Both pieces of `swap` lean towards each other, again and again."""
    start, board = time - (time - since) % _NUDGE_EVERY, engine.board
    return [
        Motion(Sprite(board.token_at(board.geometry.bit(cell)), *cell), other, start, 0.8, motions.nudge)
        for cell, other in (swap, swap[::-1])
    ]


def _paint_swap(canvas: Canvas, swap: tuple[Cell, Cell]) -> None:
    area = square(swap[0]).union(square(swap[1])).grown(-1)
    canvas.draw_rect(area, with_opacity(MARIGOLD, 0.12), Stroke(MARIGOLD, 3), radius=10)


def _paint_spotlight(canvas: Canvas, engine: Engine, lit: Bits) -> None:
    """Dim every cell but the `lit` ones."""
    geometry = engine.board.geometry
    with canvas.saved():
        canvas.set_antialiasing(False)
        for cell in geometry.cells_of(geometry.cells & ~lit):
            canvas.draw_rect(square(cell), with_opacity("#0d0618", 0.66))


def _layout_text(lesson: Lesson, columns: int) -> tuple[str, Vec2]:
    """A lesson's text, and the room that it takes on a board of that width."""
    text = excerpt(localize(lesson.text).strip(), 400)
    width = max(columns * CELL * 0.9, _FONT_SIZE * 18) - 2 * _FONT_SIZE
    return text, paragraph_size(text, bold(_FONT_SIZE), width)


def lessons_height(rules: BoardRules) -> float:
    """The room above the board in which every lesson's words would fit."""
    words = (_layout_text(lesson, rules.painted.geometry.width) for lesson in rules.lessons)
    return max((size.y + 2 * _FONT_SIZE for text, size in words if text), default=0)


def _paint_lesson(canvas: Canvas, lesson: Lesson, columns: int) -> None:
    """The lesson's words, above the board."""
    text, size = _layout_text(lesson, columns)
    if not text:
        return
    words = Rect((columns * CELL - size.x) / 2, -_FONT_SIZE - size.y, *size)
    balloon = words.adjusted(-_FONT_SIZE - 2, -_FONT_SIZE * 0.6, _FONT_SIZE + 2, _FONT_SIZE * 0.6)
    canvas.draw_rect(balloon, CREAM, Stroke(MARIGOLD, _FONT_SIZE / 6), radius=_FONT_SIZE * 0.8)
    draw_paragraph(canvas, words, text, bold(_FONT_SIZE), INK, "center")


def paint_guided(canvas: Canvas, timeline: BoardAnimation, engine: Engine, time: float, hint: Hint | None) -> None:
    """A board at rest, with its tutorial step if it has one, or else with `hint`."""
    lesson = engine.lesson if engine.outcome == "playing" else None
    geometry = engine.board.geometry
    if lesson and lesson.swap and len(legal := engine.swaps.cells(geometry)) == 1:
        hint = Hint(legal[0], timeline.rest)
    timeline.paint(canvas, time, _nudges(engine, *hint, time) if hint else ())
    if lesson and lesson.cells:
        _paint_spotlight(canvas, engine, lesson.cells)
    if hint:
        _paint_swap(canvas, hint.swap)
    if lesson:
        _paint_lesson(canvas, lesson, geometry.width)
