"""Showing the player what to do: a hint after a pause, and the steps of a tutorial."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from ofrenda.board.bits import Bits
from ofrenda.board.engine import Engine
from ofrenda.board.rules import BoardRules, Lesson
from ofrenda.i18n import localize
from ofrenda.problems import excerpt
from ofrenda.scene.grids import Cell
from ofrenda.view.board import motions
from ofrenda.view.board.motions import Motion
from ofrenda.view.board.pieces import CELL, Sprite, square
from ofrenda.view.board.timeline import Timeline
from ofrenda.view.drawing import CREAM, INK, MARIGOLD, bold, shade

_NUDGE_EVERY = 1.4
_LETTERS = CELL * 0.27
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class Hint(NamedTuple):
    swap: tuple[Cell, Cell]
    since: float


def best_swap(engine: Engine) -> tuple[Cell, Cell] | None:
    """The legal swap that looks best. It is judged by what can be seen, and not by the refills to come."""
    geometry = engine.board.geometry

    def worth(swap: tuple[Cell, Cell]) -> int:
        board, (one, other) = engine.board.copy(), map(geometry.bit, swap)
        board.exchange(one, other)
        matches = engine.rules.matcher.matches(board, one | other)
        wanted = [goal.cells(board) for goal in engine.rules.goals]
        pair = 10 * bool(one & board.all_specials and other & board.all_specials)
        return pair + sum(m.cells.bit_count() + 3 * bool(m.makes) + any(m.cells & w for w in wanted) for m in matches)

    return max(engine.swaps.cells(geometry), key=worth, default=None)


def _nudges(engine: Engine, swap: tuple[Cell, Cell], since: float, time: float) -> list[Motion]:
    """Both pieces of `swap` lean towards each other, again and again."""
    start, board = time - (time - since) % _NUDGE_EVERY, engine.board
    return [
        Motion(Sprite(board.token_at(board.geometry.bit(cell)), *cell), other, start, 0.8, motions.nudge)
        for cell, other in (swap, swap[::-1])
    ]


def _paint_swap(painter: QPainter, swap: tuple[Cell, Cell]) -> None:
    painter.setBrush(shade(MARIGOLD, 0.12))
    painter.setPen(QPen(QColor(MARIGOLD), 3))
    painter.drawRoundedRect(square(swap[0]).united(square(swap[1])).adjusted(1, 1, -1, -1), 10, 10)


def _paint_spotlight(painter: QPainter, engine: Engine, lit: Bits) -> None:
    """Dim every cell but those, if there are any."""
    geometry = engine.board.geometry
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for cell in geometry.cells_of(geometry.cells & ~lit) if lit else ():
        painter.fillRect(square(cell), shade("#0d0618", 0.66))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _words(lesson: Lesson, columns: int) -> tuple[str, QRectF]:
    """A lesson's text, and the room that it takes on a board of that width."""
    text = excerpt(localize(lesson.text).strip(), 400)
    room = QRectF(0, 0, max(columns * CELL * 0.9, _LETTERS * 18) - 2 * _LETTERS, 0)
    return text, QFontMetricsF(bold(_LETTERS)).boundingRect(room, _WRAPPED, text).adjusted(-2, 0, 2, 0)


def lessons_height(rules: BoardRules) -> float:
    """The room above the board in which every lesson's words would fit."""
    words = (_words(lesson, rules.painted.geometry.width) for lesson in rules.lessons)
    return max((area.height() + 2 * _LETTERS for text, area in words if text), default=0)


def _paint_lesson(painter: QPainter, lesson: Lesson, columns: int) -> None:
    """The lesson's words, above the board."""
    size, (text, words) = _LETTERS, _words(lesson, columns)
    if not text:
        return
    words.moveCenter(QPointF(columns * CELL / 2, 0))
    words.moveBottom(-size)
    painter.setPen(QPen(QColor(MARIGOLD), size / 6))
    painter.setBrush(QColor(CREAM))
    painter.drawRoundedRect(words.adjusted(-size, -size * 0.6, size, size * 0.6), size * 0.8, size * 0.8)
    painter.setFont(bold(size))
    painter.setPen(QColor(INK))
    painter.drawText(words, _WRAPPED, text)


def paint_guided(painter: QPainter, timeline: Timeline, engine: Engine, time: float, hint: Hint | None) -> None:
    """A board at rest, with its tutorial step if it has one, or else with `hint`."""
    lesson = engine.lesson if engine.outcome == "playing" else None
    geometry = engine.board.geometry
    if lesson and lesson.swap and len(legal := engine.swaps.cells(geometry)) == 1:
        hint = Hint(legal[0], timeline.rest)
    timeline.paint(painter, time, _nudges(engine, *hint, time) if hint else ())
    if lesson:
        _paint_spotlight(painter, engine, lesson.cells)
    if hint:
        _paint_swap(painter, hint.swap)
    if lesson:
        _paint_lesson(painter, lesson, geometry.width)
