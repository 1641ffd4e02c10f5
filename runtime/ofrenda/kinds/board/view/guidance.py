"""Showing the player what to do: a hint after a pause, and the steps of a tutorial."""

from typing import NamedTuple

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.kinds.board.model.bits import Bits
from ofrenda.kinds.board.rules.engine import BoardEngine
from ofrenda.kinds.board.rules.setup import BoardRules
from ofrenda.kinds.board.rules.tutorial import booster_lesson, forced_move
from ofrenda.kinds.board.view import motions
from ofrenda.kinds.board.view.animation import BoardAnimation
from ofrenda.kinds.board.view.motions import Motion
from ofrenda.kinds.board.view.pieces import CELL, Sprite, pieces_on, square
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import MARIGOLD
from ofrenda.view.lessons import GESTURE_SECONDS, balloon_height, paint_balloon

_FONT_SIZE = CELL * 0.27


class Hint(NamedTuple):
    """A swap that is suggested to the player, and when it was first shown."""

    swap: tuple[Cell, Cell]
    since: float


def best_swap(engine: BoardEngine) -> tuple[Cell, Cell] | None:
    """The legal swap that looks best. It is judged by what can be seen, and not by the refills to come.

    With none, it is a special that can be tapped, whose cell is named twice.
    """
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

    tap = next(((cell, cell) for cell in geometry.cells_of(engine.taps)), None)
    return max(engine.swaps.cells(geometry), key=value_of, default=tap)


def _nudges(engine: BoardEngine, swap: tuple[Cell, Cell], since: float, time: float) -> list[Motion]:
    """Both pieces of `swap` lean towards each other, again and again."""
    start, tokens = time - (time - since) % GESTURE_SECONDS, pieces_on(engine.board)
    return [
        Motion(Sprite(tokens[cell], *cell), other, start, 0.8, motions.nudge)
        for cell, other in (swap, swap[::-1])
        if cell in tokens
    ]


def _paint_swap(canvas: Canvas, swap: tuple[Cell, Cell]) -> None:
    area = square(swap[0]).union(square(swap[1])).grown(-1)
    canvas.draw_rect(area, with_opacity(MARIGOLD, 0.12), Stroke(MARIGOLD, 3), radius=10)


def _paint_spotlight(canvas: Canvas, engine: BoardEngine, lit: Bits) -> None:
    """Dim every cell but the `lit` ones."""
    geometry = engine.board.geometry
    with canvas.saved():
        canvas.set_antialiasing(False)
        for cell in geometry.cells_of(geometry.cells & ~lit):
            canvas.draw_rect(square(cell), with_opacity("#0d0618", 0.66))


def lesson_height(rules: BoardRules, size: float, width: float) -> float:
    """The room in which every lesson's words would fit, clear of the spawners that stand out above the board."""
    height = balloon_height((step.text for step in rules.tutorial_hints), size, width)
    has_spawners_on_top = any(row == 0 for _, row in rules.painted.geometry.cells_of(rules.spawners))
    return height + size if height and has_spawners_on_top else height


def lesson_area(rules: BoardRules) -> Rect:
    """The place of the lessons in the scene, for a view that has no other: above the board."""
    board_width = rules.painted.geometry.width * CELL
    width = max(board_width * 0.9, _FONT_SIZE * 18)
    height = lesson_height(rules, _FONT_SIZE, width)
    return Rect((board_width - width) / 2, -height, width, height)


def paint_lesson(canvas: Canvas, engine: BoardEngine, area: Rect, size: float = _FONT_SIZE) -> None:
    """The words of the present lesson, if there is one, in a balloon at the top of `area`."""
    if engine.outcome == "playing" and engine.tutorial_hint:
        paint_balloon(canvas, engine.tutorial_hint.text, area, size)


def paint_guided(
    canvas: Canvas, animation: BoardAnimation, engine: BoardEngine, time: float, hint: Hint | None
) -> None:
    """A board at rest, with the marks of its tutorial step if it has one, or else with `hint`."""
    tutorial_hint = engine.tutorial_hint if engine.outcome == "playing" else None
    geometry = engine.board.geometry
    lesson = booster_lesson(engine)
    marked = tutorial_hint.swap if lesson and tutorial_hint else forced_move(engine)
    if marked:
        cells = geometry.cells_of(marked)
        hint = Hint((cells[0], cells[-1]), animation.rest)
    is_swap = hint is not None and hint.swap[0] != hint.swap[1]
    animation.paint(canvas, time, _nudges(engine, *hint, time) if hint and is_swap else ())
    if tutorial_hint and tutorial_hint.cells:
        _paint_spotlight(canvas, engine, tutorial_hint.cells)
    if hint:
        _paint_swap(canvas, hint.swap)
