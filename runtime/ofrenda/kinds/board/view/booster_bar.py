"""The boosters beside a board, each on a button with its count."""

import math
from functools import reduce

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.sprites import SpriteBatch
from ofrenda.graphics.style import Stroke, bold, with_opacity
from ofrenda.graphics.text import draw_line
from ofrenda.kinds.board.booster_table import BoosterRow
from ofrenda.kinds.board.rules.level import BoardLevel
from ofrenda.kinds.board.rules.tutorial import booster_lesson
from ofrenda.kinds.board.view.booster_art import booster_image
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK, LAVENDER, PINK
from ofrenda.theme.skin import skin
from ofrenda.view import hud
from ofrenda.view.effects import MOTION

_USUAL_CELLS = 9
"""On a board with more cells along a side, the buttons grow, so that they keep their size on screen."""
_FEWEST_IN_A_ROW = 4
_PITCH = 1.25
"""From one button to the next, in buttons."""


class BoosterBar:
    """The buttons of the boosters that the player has, or that the tutorial will lend. It lies in the board's scene."""

    def __init__(self, level: BoardLevel) -> None:
        rules, geometry = level.engine.rules, level.engine.board.geometry
        ids = {*level.boosters.counts(), *(step.booster for step in rules.tutorial_hints)}
        self.boosters = [booster for booster in rules.boosters.values() if booster.id in ids]
        board = Rect(0, 0, geometry.width * CELL, geometry.height * CELL)
        side = CELL * max(1, geometry.width / _USUAL_CELLS, geometry.height / _USUAL_CELLS)
        width = max(board.width, _FEWEST_IN_A_ROW * side * _PITCH)
        self.arrange(Rect(board.center.x - width / 2, board.bottom + side * 0.3, width, 0), side)

    def _in_a_row(self, side: float, width: float) -> int:
        return max(1, int(width / (side * _PITCH) + 0.01))

    def height(self, side: float, width: float) -> float:
        """The room that buttons of that `side` take in that `width`."""
        return math.ceil(len(self.boosters) / self._in_a_row(side, width)) * side * _PITCH

    def arrange(self, area: Rect, side: float, *, is_beside: bool = False) -> None:
        """In rows from the top of `area`, which is below the board unless it `is_beside` it, at its right."""
        in_a_row, pitch = self._in_a_row(side, area.width), side * _PITCH
        self.is_beside = is_beside
        self.buttons: list[Rect] = []
        for index in range(len(self.boosters)):
            row, column = divmod(index, in_a_row)
            in_this_row = min(in_a_row, len(self.boosters) - row * in_a_row)
            middle = Vec2(area.center.x + (column - (in_this_row - 1) / 2) * pitch, area.y + (row + 0.45) * pitch)
            self.buttons.append(Rect.around(middle, side))

    @property
    def area(self) -> Rect:
        """All that it covers."""
        return reduce(Rect.union, (button.grown(button.width * 0.1) for button in self.buttons), Rect())

    def booster_at(self, point: Vec2) -> BoosterRow | None:
        return next(
            (row for row, button in zip(self.boosters, self.buttons, strict=True) if button.contains(point)), None
        )

    def paint(
        self,
        canvas: Canvas,
        art: Art,
        level: BoardLevel,
        time: float,
        chosen: BoosterRow | None,
        focused: BoosterRow | None,
    ) -> None:
        """`chosen` waits for its cells, and `focused` is under the pointer or the keyboard's cursor."""
        lesson = booster_lesson(level.engine)
        for booster, button in zip(self.boosters, self.buttons, strict=True):
            side, is_lent = button.width, lesson is not None and booster is lesson.booster
            if is_lent and booster is not chosen:
                pulse = 0 if MOTION.reduced else math.sin(time * 6)
                canvas.draw_circle(button.center, side * (0.62 + 0.04 * pulse), with_opacity(skin().accent, 0.55))
            rim = Stroke(skin().text, side / 14) if booster is focused else Stroke(skin().frame, side / 24)
            canvas.draw_circle(button.center, side / 2, skin().accent if booster is chosen else skin().button, rim)
            is_offered = level.may_choose(booster)
            with SpriteBatch(canvas, side * 0.78) as batch:
                batch.draw(booster_image(art, booster, batch.side), *button.center, 1, 1 if is_offered else 0.3)
            count = level.boosters.count(booster.id)
            if count or not is_lent:
                _paint_count(canvas, button, count, PINK if is_offered else LAVENDER)


def _paint_count(canvas: Canvas, button: Rect, count: int, color: str) -> None:
    side = button.width
    width = max(side * 0.4, hud.label_width(str(count), side * 0.28) + side * 0.12)
    badge = Rect.around(button.center + Vec2(0.37, 0.35) * side, width, side * 0.4)
    canvas.draw_rect(badge, color, Stroke(INK, side / 30), radius=side * 0.2)
    draw_line(canvas, badge, str(count), bold(side * 0.28), INK)
