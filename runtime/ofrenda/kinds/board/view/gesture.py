"""Making a swap with the pointer: drag a piece onto its neighbour, or click one and then the other."""

from ofrenda.graphics.canvas import Canvas
from ofrenda.graphics.geometry import Vec2
from ofrenda.graphics.style import Stroke, with_opacity
from ofrenda.kinds.board.model.board import Board
from ofrenda.kinds.board.rules.inputs import Swap
from ofrenda.kinds.board.view.pieces import cell_at, centre, square
from ofrenda.scene.grids import Cell
from ofrenda.theme.palette import CREAM


class SwapGesture:
    """Turns clicks and drags into swaps."""

    def __init__(self) -> None:
        self.held: Cell | None = None

    def choose(self, cell: Cell, board: Board) -> Swap | None:
        held, self.held = self.held, None
        if not (board.geometry.contains(cell) and board.geometry.bit(cell) & board.filled) or cell == held:
            return None
        if held and abs(held[0] - cell[0]) + abs(held[1] - cell[1]) == 1:
            return Swap(held, cell)
        self.held = cell
        return None

    def drag(self, point: Vec2, board: Board) -> Swap | None:
        """Once the pointer leaves the held cell, the swap goes the way that it mostly went."""
        if self.held is None or cell_at(point) == self.held:
            return None
        x, y = self.held
        way = point - centre(self.held)
        if abs(way.x) > abs(way.y):
            return self.choose((x + (1 if way.x > 0 else -1), y), board)
        return self.choose((x, y + (1 if way.y > 0 else -1)), board)

    def paint(self, canvas: Canvas) -> None:
        if self.held:
            mark_cell(canvas, self.held, filled=True)


def mark_cell(canvas: Canvas, cell: Cell, *, filled: bool) -> None:
    canvas.draw_rect(square(cell).grown(-2), with_opacity(CREAM, 0.22) if filled else None, Stroke(CREAM, 3), radius=8)
