"""Making a swap with the pointer: drag a piece onto its neighbour, or click one and then the other."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ofrenda.board.board import Board
from ofrenda.board.level import Swap
from ofrenda.scene.grids import Cell
from ofrenda.view.board.pieces import cell_at, centre, square
from ofrenda.view.drawing import CREAM, shade


class SwapGesture:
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

    def drag(self, point: QPointF, board: Board) -> Swap | None:
        """Once the pointer leaves the held cell, the swap goes the way that it mostly went."""
        if self.held is None or cell_at(point) == self.held:
            return None
        x, y = self.held
        way = point - centre(self.held)
        if abs(way.x()) > abs(way.y()):
            return self.choose((x + (1 if way.x() > 0 else -1), y), board)
        return self.choose((x, y + (1 if way.y() > 0 else -1)), board)

    def paint(self, painter: QPainter) -> None:
        if self.held:
            mark_cell(painter, self.held, filled=True)


def mark_cell(painter: QPainter, cell: Cell, *, filled: bool) -> None:
    painter.setPen(QPen(QColor(CREAM), 3))
    painter.setBrush(shade(CREAM, 0.22) if filled else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(square(cell).adjusted(2, 2, -2, -2), 8, 8)
