"""Drawing a board as it is painted, with its matches, its legal swaps and the reach of a special."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from PySide6.QtCore import QLine, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from ofrenda.board.tokens import EMPTY, HOLE, RANDOM, piece_of
from ofrenda.scene.grids import Cell
from ofrenda.view import art
from ofrenda.view.board.pieces import CELL, cell_pixmap, centre, piece_pixmap
from ofrenda.view.drawing import CREAM, INK, PAINTS, Stamper, outlined_text, shade
from ofrenda_editor.analysis.board_preview import BoardPreview, MatchPreview, Reach
from ofrenda_editor.kinds.board.brushes import cell_picture
from ofrenda_editor.viewport.marks import ABOVE, BELOW, Tags
from ofrenda_editor.widgets import theme

_WAVE_COLORS = ("#ffb238", "#ff5c9a", "#4fd6ff")
_MOST_LONG_TAGS = 4
_SIDES = {(-1, 0): (0, 0, 0, 1), (1, 0): (1, 0, 1, 1), (0, -1): (0, 0, 1, 0), (0, 1): (0, 1, 1, 1)}
"""The corners of a cell's side, by the step to the neighbour beyond it."""


@art.cached(512)
def _cell(token: str, dealt: str, underlay: str, side: int, is_dark: bool) -> QPixmap:
    """A cell and what is in it, as one opaque picture. A dealt piece is faint, and wears a die."""
    picture = QPixmap(side, side)
    picture.fill(QColor(theme.CANVAS))
    with QPainter(picture) as painter:
        painter.drawPixmap(0, 0, cell_picture(HOLE, side) if token == HOLE else cell_pixmap(side, is_dark))
        if underlay and token != HOLE:
            painter.drawPixmap(0, 0, art.pixmap(f"cover/underlay{underlay}", side))
        if token == RANDOM and dealt != EMPTY:
            painter.setOpacity(0.3)
            painter.drawPixmap(0, 0, piece_pixmap(dealt, side))
            painter.setOpacity(0.7)
            theme.icon("dice-5", theme.MUTED).paint(painter, QRect(side // 20, side // 20, side // 4, side // 4))
        elif piece_of(dealt):
            painter.drawPixmap(0, 0, piece_pixmap(token, side))
    return picture


@art.cached(64)
def _ghost(token: str, side: int) -> QPixmap:
    picture = art.blank(side, side)
    with QPainter(picture) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(QPen(QColor(CREAM), max(1, side / 36), Qt.PenStyle.DotLine))
        painter.setBrush(shade(INK, 0.9))
        painter.drawEllipse(QPointF(side / 2, side / 2), side * 0.47, side * 0.47)
        painter.setOpacity(0.85)
        painter.drawPixmap(side // 8, side // 8, piece_pixmap(token, side * 3 // 4))
    return picture


def paint_cells(painter: QPainter, preview: BoardPreview, underlay: Mapping[Cell, str] | None = None) -> None:
    with Stamper(painter, CELL) as stamper:
        for y, row in enumerate(preview.painted):
            for x, token in enumerate(row):
                below = underlay.get((x, y), "") if underlay else ""
                stamper.stamp(
                    _cell(token, preview.token_at((x, y)), below, stamper.side, (x + y) % 2 == 1),
                    (x + 0.5) * CELL,
                    (y + 0.5) * CELL,
                )


def _border(cells: Iterable[Cell]) -> list[QLine]:
    inside = set(cells)
    return [
        QLine((x + x1) * CELL, (y + y1) * CELL, (x + x2) * CELL, (y + y2) * CELL)
        for x, y in inside
        for (dx, dy), (x1, y1, x2, y2) in _SIDES.items()
        if (x + dx, y + dy) not in inside
    ]


def _outline(painter: QPainter, cells: Iterable[Cell], color: str) -> None:
    lines = _border(cells)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the lines are all upright or level
    for pen, width in ((color, 5), (CREAM, 1.5)):
        painter.setPen(QPen(QColor(pen), width))
        painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _edge(cells: Iterable[Cell], side: int) -> tuple[QPointF, set[Cell]]:
    """The middle of the top (ABOVE) or the bottom (BELOW) of `cells`, and the cells that a tag there covers."""
    row = max(y * side for _, y in cells) * side
    columns = [x for x, y in cells if y == row]
    middle = (min(columns) + max(columns)) / 2
    return centre((middle, row + side / 2)), {(int(middle) + n, row + side) for n in (-1, 0, 1)}


def paint_matches(painter: QPainter, matches: list[MatchPreview]) -> None:
    for found in matches:
        _outline(painter, found.match.cells, PAINTS[found.match.color])
    with Stamper(painter, CELL) as stamper:
        for found in matches:
            if found.ghost and found.match.at:
                stamper.stamp(_ghost(found.ghost, stamper.side), *((n + 0.5) * CELL for n in found.match.at))


def name_matches(matches: list[MatchPreview], tags: Tags) -> None:
    """A name stands outside its match where it covers no other, and else inside."""
    taken = {cell for found in matches for cell in found.match.cells}
    for found in matches:
        edges = {side: _edge(found.match.cells, side) for side in (ABOVE, BELOW)}
        outside = [(point, side) for side, (point, covered) in edges.items() if not covered & taken]
        inside = [(point, -side) for side, (point, _) in edges.items()]
        long = found.ghost_name and len(matches) <= _MOST_LONG_TAGS
        text = f"{found.name} → {found.ghost_name}" if long else found.name
        tags.add(text, PAINTS[found.match.color], *outside, *inside)


@lru_cache(maxsize=8)
def _arrow(side: int, upright: bool) -> QPixmap:
    picture = art.blank(side, side)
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


@lru_cache(maxsize=64)
def _shading(wave: int, numbered: bool, side: int) -> QPixmap:
    picture = art.blank(side, side)
    picture.fill(shade(_WAVE_COLORS[wave % len(_WAVE_COLORS)], 0.36))
    if numbered:
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outlined_text(painter, QPointF(side * 0.22, side * 0.22), str(wave + 1), side * 0.3, CREAM)
    return picture


def shade_reach(painter: QPainter, reach: Reach) -> None:
    """Each wave has a colour, and each special in a chain the number of the wave in which it fires."""
    with Stamper(painter, CELL) as stamper:
        for (x, y), wave in reach.waves.items():
            numbered = len(reach.fired) > 1 and (x, y) in reach.fired
            stamper.stamp(_shading(wave, numbered, stamper.side), (x + 0.5) * CELL, (y + 0.5) * CELL)
    _outline(painter, reach.waves, _WAVE_COLORS[0])


def paint_reach(painter: QPainter, reach: Reach, tags: Tags) -> None:
    shade_reach(painter, reach)
    tags.add(reach.caption, _WAVE_COLORS[0], (_edge(reach.waves, ABOVE)[0], ABOVE))
