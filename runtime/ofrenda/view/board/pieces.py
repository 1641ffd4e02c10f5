"""Drawing a board's cells and pieces."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QTransform

from ofrenda.board.bits import Bits, each
from ofrenda.board.board import Board
from ofrenda.board.cover import BLOCKERS
from ofrenda.board.nodes import MatchBoard
from ofrenda.board.rules import BoardRules
from ofrenda.board.supply import Spawn
from ofrenda.board.tokens import COLORS, HOLE, RANDOM, piece_of
from ofrenda.scene.grids import Cell
from ofrenda.scene.project import Project
from ofrenda.view import art
from ofrenda.view.drawing import CREAM, MARIGOLD, PAINTS, PaintedItem, Stamper, outlined_text
from ofrenda.view.presenter import Picture

CELL = 64
"""The side of a cell in the scene."""

PORTAL_COLORS = ("#2fd5c8", "#ff5c9a", "#ffd93d", "#b15cff", "#7be495", "#ff8c1a")
_ANY_SPECIAL = "specials/any"

Rows = Sequence[Sequence[str]]
Layers = dict[tuple[str, Cell], int]
"""How many layers of each kind of cover each cell has."""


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


def layers_of(board: Board) -> Layers:
    return {(kind, board.geometry.cell(bit)): count for kind, bit, count in board.cover.layers()} if board.cover else {}


def element(name: str, id: str) -> QRectF | None:
    """Where the element `id` is in a drawing, in hundredths of its sides."""
    drawing = art.renderer(name)
    if not drawing.elementExists(id):
        return None
    box = drawing.viewBoxF()
    scale = QTransform.fromScale(100 / box.width(), 100 / box.height())
    return scale.mapRect(drawing.boundsOnElement(id).translated(-box.topLeft()))


def special_art(id: str) -> str:
    return f"specials/{id}" if f"specials/{id}" in art.names() else _ANY_SPECIAL


@art.cached(256)
def piece_pixmap(token: str, side: int) -> QPixmap:
    """A special wears its colour's piece in its `emblem` element, or else in a corner."""
    picture = art.blank(side, side)
    piece = piece_of(token)
    if piece is None:
        return picture
    letter = "" if piece.color is None else COLORS[piece.color]
    with QPainter(picture) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(side / 100, side / 100)
        area = QRectF(5, 5, 90, 90)
        if piece.special:
            name = special_art(piece.special)
            art.renderer(name, PAINTS.get(letter, "")).render(painter, QRectF(0, 0, 100, 100))
            area = element(name, "emblem") or QRectF(56, 56, 42, 42)
        if letter or not piece.special:
            art.renderer(f"pieces/{letter or 'offering'}").render(painter, area)
        if piece.special and special_art(piece.special) == _ANY_SPECIAL:  # it tells a project's own specials apart
            outlined_text(painter, QPointF(80, 80), piece.special[0].upper(), 30, CREAM)
    return picture


def cell_pixmap(side: int, is_dark: bool) -> QPixmap:
    return art.pixmap("cover/cell_dark" if is_dark else "cover/cell", side)


def paint_board(painter: QPainter, rows: Rows, sprites: Iterable[Sprite], layers: Layers | None = None) -> None:
    """The cells of `rows`, which matter only for their holes, and `sprites` among the `layers`."""
    with Stamper(painter, CELL) as stamper:
        cells = (cell_pixmap(stamper.side, False), cell_pixmap(stamper.side, True))
        for y, row in enumerate(rows):
            for x, token in enumerate(row):
                if token != HOLE:
                    stamper.stamp(cells[(x + y) % 2], (x + 0.5) * CELL, (y + 0.5) * CELL)
    paint_layers(painter, layers or {}, ("underlay",))
    paint_sprites(painter, sprites)
    paint_layers(painter, layers or {}, (*BLOCKERS, "lock"))


def paint_layers(painter: QPainter, layers: Layers, kinds: Sequence[str]) -> None:
    with Stamper(painter, CELL) as stamper:
        for (kind, (x, y)), count in sorted(layers.items()):
            if kind in kinds:
                stamper.stamp(art.pixmap(f"cover/{kind}{count}", stamper.side), (x + 0.5) * CELL, (y + 0.5) * CELL)


@art.cached(32)
def spawner_pixmap(token: str, side: int) -> QPixmap:
    picture = art.pixmap("cover/spawner", side).copy()
    area = element("cover/spawner", "emblem") or QRectF(37, 25, 26, 26)
    with QPainter(picture) as painter:
        emblem = piece_pixmap(token, max(1, round(area.width() * side / 100)))
        painter.drawPixmap(area.topLeft() * side / 100, emblem)
    return picture


def paint_fixtures(painter: QPainter, rules: BoardRules) -> None:
    """Exits, portals and spawners, each on the edge of its cell."""
    geometry = rules.painted.geometry
    spawned = {bit: f.piece.token for f in rules.feeders if isinstance(f, Spawn) for bit in each(f.sources)}
    with Stamper(painter, CELL) as stamper:

        def stamp(picture: QPixmap, bit: Bits, *, below: bool) -> None:
            x, y = geometry.cell(bit)
            stamper.stamp(picture, (x + 0.5) * CELL, (y + below) * CELL)

        for bit in each(rules.exits):
            stamp(art.pixmap("cover/exit", stamper.side), bit, below=True)
        for (entrance, exit), color in zip(rules.gravity.portals.items(), cycle(PORTAL_COLORS)):
            stamp(art.pixmap("cover/portal_in", stamper.side, color), entrance, below=True)
            stamp(art.pixmap("cover/portal_out", stamper.side, color), exit, below=False)
        for bit in each(rules.spawners):
            stamp(spawner_pixmap(spawned.get(bit, RANDOM), stamper.side), bit, below=False)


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
    """Random cells show the deal of the board's seed, or of seed 0."""
    rules = node.rules(project)
    board = rules.deal(rules.chance(0))
    rows = board.tokens()

    def paint(painter: QPainter, exposed: QRectF) -> None:
        paint_board(painter, rows, [Sprite(token, *cell) for cell, token in pieces_in(rows).items()], layers_of(board))
        paint_fixtures(painter, rules)

    return Picture([PaintedItem(paint, board_area(rows))], board_area(rows))
