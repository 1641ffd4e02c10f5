"""Drawing a board's cells and pieces."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from ofrenda.board.nodes import MatchBoard
from ofrenda.board.tokens import COLORS, HOLE, piece_of
from ofrenda.rules.chance import Chance
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.drawing import MARIGOLD, PAINTS, PaintedItem, Stamper
from ofrenda.view.presenter import Picture

CELL = 64
"""The side of a cell in the scene."""

Rows = Sequence[Sequence[str]]


class Sprite(NamedTuple):
    """A piece on screen; `x` and `y` count cells."""

    token: str
    x: float
    y: float
    scale: float = 1
    opacity: float = 1
    angle: float = 0


def paint_of(token: str) -> str:
    return PAINTS.get(token[0], MARIGOLD)


def centre(cell: tuple[float, float]) -> QPointF:
    return QPointF((cell[0] + 0.5) * CELL, (cell[1] + 0.5) * CELL)


def square(cell: Cell) -> QRectF:
    return QRectF(cell[0] * CELL, cell[1] * CELL, CELL, CELL)


def cell_at(point: QPointF) -> Cell:
    return int(point.x() // CELL), int(point.y() // CELL)


def board_area(rows: Rows) -> QRectF:
    return QRectF(0, 0, len(rows[0]) * CELL, len(rows) * CELL)


def pieces_in(rows: Rows) -> dict[Cell, str]:
    return {(x, y): token for y, row in enumerate(rows) for x, token in enumerate(row) if piece_of(token)}


@lru_cache(maxsize=256)
def piece_pixmap(token: str, side: int) -> QPixmap:
    picture = art.blank(side, side)
    piece = piece_of(token)
    if piece is None:
        return picture
    letter = "" if piece.color is None else COLORS[piece.color]
    with QPainter(picture) as painter:
        painter.scale(side / 100, side / 100)
        area = QRectF(5, 5, 90, 90)
        if piece.special:
            # A project's own special has no art yet, and borrows the bomb's.
            name = f"specials/{piece.special}"
            special = art.renderer(name if name in art.names() else "specials/bomb", PAINTS.get(letter, ""))
            special.render(painter, QRectF(0, 0, 100, 100))
            area = special.boundsOnElement("emblem") if letter else area
        if letter:
            art.renderer(f"pieces/{letter}").render(painter, area)
    return picture


@lru_cache(maxsize=16)
def cell_pixmap(side: int, is_dark: bool) -> QPixmap:
    picture = art.blank(side, side)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#2f1d49" if is_dark else "#3b2659"))
        painter.drawRoundedRect(QRectF(0.02 * side, 0.02 * side, 0.96 * side, 0.96 * side), side / 8, side / 8)
    return picture


def paint_board(painter: QPainter, rows: Rows, sprites: Iterable[Sprite]) -> None:
    """The cells of `rows`, which matter only for their holes, and `sprites` on top."""
    with Stamper(painter, CELL) as stamper:
        cells = (cell_pixmap(stamper.side, False), cell_pixmap(stamper.side, True))
        for y, row in enumerate(rows):
            for x, token in enumerate(row):
                if token != HOLE:
                    stamper.stamp(cells[(x + y) % 2], (x + 0.5) * CELL, (y + 0.5) * CELL)
    paint_sprites(painter, sprites)


def paint_sprites(painter: QPainter, sprites: Iterable[Sprite]) -> None:
    with Stamper(painter, CELL) as stamper:
        for token, x, y, scale, opacity, angle in sprites:
            if scale > 0 and opacity > 0:
                sprite = piece_pixmap(token, stamper.side)
                stamper.stamp(sprite, (x + 0.5) * CELL, (y + 0.5) * CELL, scale, opacity, angle)


def plate_item(rows: Rows) -> PaintedItem:
    """A gold-rimmed plate in the shape of the board, to set it off from a backdrop."""
    shape = QPainterPath()
    for y, row in enumerate(rows):
        for x, token in enumerate(row):
            if token != HOLE:
                shape.addRect(square((x, y)))
    shape = shape.simplified()

    def paint(painter: QPainter, exposed: QRectF) -> None:
        for color, width in (("#b8741f", 15), ("#170b28", 10)):
            pen = QPen(QColor(color), width)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(shape, pen)
        painter.fillPath(shape, QColor("#170b28"))

    item = PaintedItem(paint, board_area(rows).adjusted(-10, -10, 10, 10))
    item.setCacheMode(PaintedItem.CacheMode.DeviceCoordinateCache)
    return item


def board_picture(node: MatchBoard, project: Project) -> Picture:
    """Random cells show the deal of seed 0."""
    rows = node.rules(project).deal(Chance(0)).tokens()
    sprites = [Sprite(token, *cell) for cell, token in pieces_in(rows).items()]
    return Picture(
        [PaintedItem(lambda painter, _: paint_board(painter, rows, sprites), board_area(rows))], board_area(rows)
    )
