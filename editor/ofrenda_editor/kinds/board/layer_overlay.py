"""Drawing a board's layers as they are painted, and the way that its pieces flow."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from ofrenda.board import layers
from ofrenda.board.layers import Layer
from ofrenda.i18n import tr
from ofrenda.scene.grids import Cell
from ofrenda.view import art
from ofrenda.view.board.pieces import CELL, PORTAL_COLORS, centre, spawner_pixmap, square
from ofrenda.view.drawing import INK, Stamper, outlined_text, shade
from ofrenda_editor.analysis.board_flow import Flow
from ofrenda_editor.kinds.board.brushes import mark_picture, token_picture
from ofrenda_editor.viewport.marks import ABOVE, Tags
from ofrenda_editor.widgets import theme

OVER_PIECES = (layers.BlockerLayer, layers.LockLayer, layers.ExitLayer, layers.PortalLayer, layers.Spawner)
"""From the lowest up."""
_REFILLS_SHOWN = 3
_REFILL = CELL * 0.42


def paint_marks(painter: QPainter, layer: Layer) -> None:
    kind = type(layer)
    with Stamper(painter, CELL) as stamper:
        for (x, y), mark in layer.marked().items():
            if isinstance(layer, layers.Spawner):
                picture, down = spawner_pixmap(layer.piece, stamper.side), 0.0
            else:
                edge = {layers.ExitLayer: 1, layers.PortalLayer: int(mark.isupper())}
                picture, down = mark_picture(kind, mark, stamper.side), edge.get(kind, 0.5)
            stamper.stamp(picture, (x + 0.5) * CELL, (y + down) * CELL)


def paint_step(painter: QPainter, step: layers.TutorialStep, number: int, tags: Tags) -> None:
    paint_marks(painter, step)
    if cells := list(step.marked()):
        tags.add(tr("Step {n}", n=number), theme.NODE, (centre(cells[0]) - QPointF(0, CELL / 2), ABOVE))


def _waiting(scripts: Sequence[layers.Refills]) -> dict[int, list[str]]:
    columns: dict[int, list[str]] = defaultdict(list)
    for script in scripts:
        columns[script.column] += script.pieces.split()
    return columns


def refills_height(scripts: Sequence[layers.Refills]) -> float:
    """How far above the board `paint_refills` draws."""
    return _REFILL * min(max(map(len, _waiting(scripts).values()), default=0), _REFILLS_SHOWN + 1)


def paint_refills(painter: QPainter, scripts: Sequence[layers.Refills]) -> None:
    """Above each column, the pieces that wait to enter it: the first is lowest."""
    for column, tokens in _waiting(scripts).items():
        x, shown = (column + 0.5) * CELL, len(tokens) if len(tokens) <= _REFILLS_SHOWN + 1 else _REFILLS_SHOWN
        with Stamper(painter, _REFILL) as stamper:
            for index, token in enumerate(tokens[:shown]):
                stamper.stamp(token_picture(token, stamper.side), x, -_REFILL * (index + 0.5))
        if more := len(tokens) - shown:
            outlined_text(painter, QPointF(x, -_REFILL * (shown + 0.5)), f"+{more}", _REFILL * 0.7, theme.TEXT)


@lru_cache(maxsize=32)
def _arrow(side: int, color: str, degrees: int) -> QPixmap:
    picture = art.blank(side, side)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(side / 36, side / 36)
        painter.rotate(degrees)
        painter.setPen(QPen(QColor(INK), 2.5))
        painter.setBrush(QColor(color))
        half = [(3.5, -13), (3.5, 1), (10, 1)]
        corners = [*half, (0, 14), *((-x, y) for x, y in reversed(half))]
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    return picture


def hatch(painter: QPainter, cells: Sequence[Cell], color: str) -> None:
    for cell in cells:
        painter.fillRect(square(cell), shade(color, 0.25))
        painter.fillRect(square(cell), QBrush(QColor(color), Qt.BrushStyle.BDiagPattern))


def paint_dry(painter: QPainter, cells: Sequence[Cell], tags: Tags) -> None:
    hatch(painter, cells, theme.ERROR)
    if cells:
        tags.add(tr("Never fills"), theme.ERROR, (centre(cells[0]), ABOVE))


def paint_flow(painter: QPainter, flow: Flow, tags: Tags) -> None:
    hatch(painter, flow.waiting, theme.WARNING)
    for index, (entrance, exit) in enumerate(flow.portals):
        start, end = centre(entrance) + QPointF(0, CELL / 2), centre(exit) - QPointF(0, CELL / 2)
        pull = QPointF(0, CELL * min(1.5, 0.3 * math.dist(entrance, exit) + 0.4))
        curve = QPainterPath(start)
        curve.cubicTo(start + pull, end - pull, end)
        painter.strokePath(curve, QPen(shade(INK, 0.8), 6))
        painter.strokePath(curve, QPen(QColor(PORTAL_COLORS[index % len(PORTAL_COLORS)]), 3, Qt.PenStyle.DashLine))
    arrows = [(float(x), y + 0.5, theme.NODE, 0) for x, y in flow.falls]
    arrows += [(x, y - 0.5, theme.GOOD, 0) for x, y in flow.sources]
    arrows += [((x + to[0]) / 2, y + 0.5, theme.WARNING, 45 * (x - to[0])) for (x, y), to in flow.slides]
    with Stamper(painter, CELL * 0.45) as stamper:
        for across, down, color, degrees in arrows:
            stamper.stamp(_arrow(stamper.side, color, degrees), (across + 0.5) * CELL, (down + 0.5) * CELL)
    if flow.waiting:
        tags.add(tr("Fills once a blocker or a lock is gone"), theme.WARNING, (centre(flow.waiting[0]), ABOVE))
