"""The name of a combination, or of a turn of events, announced across the board."""

from dataclasses import dataclass

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Rect, Vec2
from ofrenda.graphics.style import LinearGradient, with_opacity
from ofrenda.kinds.board.view.pieces import CELL
from ofrenda.theme.art import Art
from ofrenda.theme.palette import INK, MARIGOLD
from ofrenda.view.effects import Effect, FloatingText

_SECONDS = 1.5


@dataclass
class _Ribbon(Effect):
    """Orange words would be lost among the marigolds without it."""

    area: Rect

    def paint(self, canvas: Canvas, art: Art, progress: float) -> None:
        ink = with_opacity(INK, 0.85 * min(1, 10 * progress, 4 * (1 - progress)))
        stops = ((0, with_opacity(INK, 0)), (0.15, ink), (0.85, ink), (1, with_opacity(INK, 0)))
        canvas.set_antialiasing(False)
        canvas.draw_rect(self.area, LinearGradient(Vec2(self.area.x, 0), Vec2(self.area.right, 0), stops))


def banner(text: str, time: float, board: Rect) -> list[Effect]:
    size, middle = min(CELL * 0.62, 1.4 * board.width / len(text)), Vec2(board.center.x, CELL * 0.9)
    area = Rect(board.x, middle.y - size * 0.9, board.width, size * 1.8)
    return [_Ribbon(time, _SECONDS, area), FloatingText(time, _SECONDS, middle, text, size, MARIGOLD, rises=False)]
