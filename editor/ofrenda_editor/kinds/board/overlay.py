"""Drawing a board as it is painted, with its matches, its legal swaps and the reach of a special."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from ofrenda.board.tokens import EMPTY, HOLE, RANDOM
from ofrenda.scene.grids import Cell
from ofrenda.view.board.pieces import CELL, PAINTS, cell_pixmap, centre, piece_pixmap, square
from ofrenda.view.drawing import CREAM, INK, Stamper, outlined_text, shade
from ofrenda_editor.analysis.board_preview import BoardPreview, MatchPreview, Reach
from ofrenda_editor.kinds.board.brushes import cell_picture
from ofrenda_editor.viewport.marks import Tags
from ofrenda_editor.widgets import theme

_WAVE_COLORS = ("#ffb238", "#ff5c9a", "#4fd6ff")
_MOST_LONG_TAGS = 4


@lru_cache(maxsize=256)
def _cell(token: str, dealt: str, side: int, is_dark: bool) -> QPixmap:
    """A cell and what is in it, as one opaque picture. A dealt piece is faint, and wears a die."""
    picture = QPixmap(side, side)
    picture.fill(QColor(theme.CANVAS))
    with QPainter(picture) as painter:
        painter.drawPixmap(0, 0, cell_picture(HOLE, side) if token == HOLE else cell_pixmap(side, is_dark))
        if token == RANDOM:
            painter.setOpacity(0.3)
            painter.drawPixmap(0, 0, piece_pixmap(dealt, side))
            painter.setOpacity(0.7)
            theme.icon("dice-5", theme.MUTED).paint(painter, QRect(side // 20, side // 20, side // 4, side // 4))
        elif token not in (HOLE, EMPTY):
            painter.drawPixmap(0, 0, piece_pixmap(token, side))
    return picture


@lru_cache(maxsize=64)
def _ghost(token: str, side: int) -> QPixmap:
    picture = piece_pixmap(EMPTY, side).copy()
    with QPainter(picture) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(QPen(QColor(CREAM), max(1, side / 36), Qt.PenStyle.DotLine))
        painter.setBrush(shade(INK, 0.9))
        painter.drawEllipse(QPointF(side / 2, side / 2), side * 0.47, side * 0.47)
        painter.setOpacity(0.85)
        painter.drawPixmap(side // 8, side // 8, piece_pixmap(token, side * 3 // 4))
    return picture


def paint_cells(painter: QPainter, preview: BoardPreview) -> None:
    with Stamper(painter, CELL) as stamper:
        for y, row in enumerate(preview.painted):
            for x, token in enumerate(row):
                dealt = preview.token_at((x, y)) if token == RANDOM else token
                stamper.stamp(_cell(token, dealt, stamper.side, (x + y) % 2 == 1), (x + 0.5) * CELL, (y + 0.5) * CELL)


def _border(cells: Iterable[Cell]) -> list[QLineF]:
    inside = set(cells)
    lines = []
    for x, y in inside:
        area = square((x, y))
        sides = {
            (x - 1, y): (area.topLeft(), area.bottomLeft()),
            (x + 1, y): (area.topRight(), area.bottomRight()),
            (x, y - 1): (area.topLeft(), area.topRight()),
            (x, y + 1): (area.bottomLeft(), area.bottomRight()),
        }
        lines += [QLineF(*ends) for neighbour, ends in sides.items() if neighbour not in inside]
    return lines


def _outline(painter: QPainter, cells: Iterable[Cell], color: str) -> None:
    lines = _border(cells)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the lines are all upright or level
    for pen, width in ((color, 5), (CREAM, 1.5)):
        painter.setPen(QPen(QColor(pen), width))
        painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _top_of(cells: Iterable[Cell]) -> QPointF:
    """The middle of the upper edge of the highest cells."""
    top = min(y for _, y in cells)
    columns = [x for x, y in cells if y == top]
    return centre(((min(columns) + max(columns)) / 2, top - 0.5))


def paint_matches(painter: QPainter, matches: list[MatchPreview]) -> None:
    for found in matches:
        _outline(painter, found.match.cells, PAINTS[found.match.color])
    with Stamper(painter, CELL) as stamper:
        for found in matches:
            if found.ghost and found.match.at:
                stamper.stamp(_ghost(found.ghost, stamper.side), *((n + 0.5) * CELL for n in found.match.at))


def name_matches(matches: list[MatchPreview], tags: Tags) -> None:
    for found in matches:
        long = found.ghost_name and len(matches) <= _MOST_LONG_TAGS
        tags.add(
            _top_of(found.match.cells),
            f"{found.name} → {found.ghost_name}" if long else found.name,
            PAINTS[found.match.color],
        )


@lru_cache(maxsize=8)
def _arrow(side: int, upright: bool) -> QPixmap:
    picture = piece_pixmap(EMPTY, side).copy()
    half = [(-15, 0), (-5, -9), (-5, -3.5), (5, -3.5), (5, -9)]
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(side / 36, side / 36)
        painter.rotate(90 * upright)
        painter.setPen(QPen(QColor(INK), 2))
        painter.setBrush(QColor(theme.GOOD))
        painter.drawPolygon(QPolygonF([QPointF(x * sign, y * sign) for sign in (1, -1) for x, y in half]))
    return picture


def paint_swaps(painter: QPainter, swaps: Iterable[tuple[Cell, Cell]]) -> None:
    with Stamper(painter, CELL * 0.56) as stamper:
        for one, other in swaps:
            between = (centre(one) + centre(other)) / 2
            stamper.stamp(_arrow(stamper.side, one[0] == other[0]), between.x(), between.y())


def paint_reach(painter: QPainter, reach: Reach, tags: Tags) -> None:
    """Each wave has a colour, and each special in a chain the number of its wave."""
    for cell, wave in reach.waves.items():
        painter.fillRect(square(cell), shade(_WAVE_COLORS[wave % len(_WAVE_COLORS)], 0.36))
    _outline(painter, reach.waves, _WAVE_COLORS[0])
    for blast in reach.blasts if len(reach.blasts) > 1 else ():
        outlined_text(painter, square(blast.at).topLeft() + QPointF(13, 14), str(blast.wave + 1), 20, CREAM)
    tags.add(_top_of(reach.waves), reach.caption, _WAVE_COLORS[0])
