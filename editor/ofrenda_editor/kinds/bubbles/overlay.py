"""Drawing a field as it is painted: its clusters, what hangs from nothing, and the gems' zone."""

import math
from collections.abc import Set

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ofrenda.bubbles.field import Field, in_reading_order
from ofrenda.bubbles.tokens import EMPTY, RANDOM, gem_of
from ofrenda.i18n import tr, trn
from ofrenda.scene.grids import Cell
from ofrenda.view.bubbles.pieces import BUBBLE, GOLD, ring, stamp_gem, to_scene
from ofrenda.view.drawing import PAINTS, Stamper, shade
from ofrenda_editor.kinds.bubbles.brushes import token_picture
from ofrenda_editor.viewport.marks import ABOVE, BEFORE, BELOW, Tags, screen_pen
from ofrenda_editor.widgets import theme

_CORNER = BUBBLE / math.sqrt(3)
_CORNERS = [QPointF(_CORNER * math.sin(n * math.pi / 3), -_CORNER * math.cos(n * math.pi / 3)) for n in range(7)]
_STEPS = ((0.5, -1), (1, 0), (0.5, 1), (-0.5, 1), (-1, 0), (-0.5, -1))
"""To the neighbour beyond each side of a cell's hexagon, clockwise from the upper right."""


def paint_zone(painter: QPainter, area: QRectF) -> None:
    band = area.adjusted(-BUBBLE * 0.25, 0, BUBBLE * 0.25, 0)
    painter.setPen(screen_pen(shade(GOLD, 0.5)))
    painter.setBrush(shade(GOLD, 0.13))
    painter.drawRect(band)


def name_zone(area: QRectF, tags: Tags) -> None:
    tags.add(tr("Gem zone"), GOLD, (area.topLeft() + QPointF(-BUBBLE * 0.3, BUBBLE / 2), BEFORE))


def paint_cells(painter: QPainter, painted: Field, dealt: Field) -> None:
    with Stamper(painter, BUBBLE) as stamper:
        for cell in ((x, y) for y in range(painted.depth) for x in range(painted.row_length(y))):
            token, at = painted.bubbles.get(cell, EMPTY)[0], to_scene(painted.centre(cell))
            picture = token_picture(token, stamper.side, dealt.bubbles[cell] if token == RANDOM else "")
            stamper.stamp(picture, at.x(), at.y())
        for cell, token in painted.bubbles.items():
            if gem_of(token):
                stamp_gem(stamper, token, to_scene(painted.centre(cell)), 0)


def outline_cluster(painter: QPainter, field: Field, cluster: Set[Cell]) -> None:
    places = {(field.centre(cell)[0], cell[1]): to_scene(field.centre(cell)) for cell in cluster}
    sides = [
        QLineF(at + _CORNERS[side], at + _CORNERS[side + 1])
        for (x, row), at in places.items()
        for side, (dx, dy) in enumerate(_STEPS)
        if (x + dx, row + dy) not in places
    ]
    pen = QPen(QColor(PAINTS[field.bubbles[next(iter(cluster))][0]]).lighter(145), 3)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawLines(sides)


def flag_loose(painter: QPainter, field: Field, loose: Set[Cell], tags: Tags) -> None:
    centres = [to_scene(field.centre(cell)) for cell in in_reading_order(loose)]
    if centres:
        ring(painter, centres, theme.ERROR, Qt.PenStyle.DashLine)
        text = trn("{n} bubble hangs from nothing", "{n} bubbles hang from nothing", len(loose))
        half = QPointF(0, BUBBLE / 2)
        tags.add(text, theme.ERROR, (centres[-1] + half, BELOW), (centres[0] - half, ABOVE))
