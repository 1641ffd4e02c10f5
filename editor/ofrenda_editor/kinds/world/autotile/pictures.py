"""Small pictures of values, patterns and stamps."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

from ofrenda.kinds.world.autotile.patterns import ANYTHING, CellTest, Pattern, Stamp
from ofrenda.kinds.world.autotile.rule_sets import RuleSet
from ofrenda.kinds.world.view.tile_art import TileArt
from ofrenda.platforms.qt.graphics import to_qpixmap
from ofrenda.scene.grids import Cell, Grid
from ofrenda_editor.widgets import theme

_SMALLEST_MARKED = 14
"""A smaller cell has no room for a sign."""


def tiles_pixmap(art: TileArt, codes: Grid | Stamp, side: int) -> QPixmap:
    """At `side` pixels a tile."""
    image = art.mosaic(np.asarray(codes, np.uint32), side)
    return to_qpixmap(image) if image else QPixmap()


def paint_stamp(painter: QPainter, art: TileArt, stamp: Stamp, area: QRectF) -> None:
    """As large as fits, in the middle."""
    columns, rows = len(stamp[0]), len(stamp)
    side = min(area.width() / columns, area.height() / rows)
    target = QRectF(0, 0, columns * side, rows * side)
    target.moveCenter(area.center())
    pixmap = tiles_pixmap(art, stamp, max(round(side * painter.device().devicePixelRatioF()), 1))
    painter.drawPixmap(target, pixmap, QRectF(pixmap.rect()))


def paint_test(painter: QPainter, rule_set: RuleSet, test: CellTest | None, area: QRectF) -> None:
    """A stripe of colour for each value; crossed out, if the cell must not hold them."""
    painter.fillRect(area, QColor(theme.FIELD))
    if test is None:
        return
    is_marked = area.width() >= _SMALLEST_MARKED
    if test == ANYTHING:
        painter.fillRect(area, QColor(theme.MUTED))
        if is_marked:
            theme.icon("asterisk", theme.FIELD).paint(painter, area.toRect(), Qt.AlignmentFlag.AlignCenter)
        return
    width = area.width() / len(test.values)
    for index, number in enumerate(sorted(test.values)):
        stripe = QRectF(area.left() + index * width, area.top(), width, area.height())
        if number:
            value = rule_set.value(number)
            color = value.color if value else theme.ERROR
            painter.fillRect(stripe, theme.translucent(color, 0.35 if test.is_negated else 1))
        else:
            painter.setPen(QPen(QColor(theme.TEXT), 1.5 if is_marked else 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(stripe.center(), width / 4, width / 4)
    if test.is_negated:
        painter.setPen(QPen(QColor(theme.ERROR), max(area.width() / 12, 1)))
        reach = area.width() / 4
        for slope in (QPointF(reach, reach), QPointF(reach, -reach)):
            painter.drawLine(area.center() - slope, area.center() + slope)


def cell_areas(pattern: Pattern, area: QRectF) -> dict[Cell, QRectF]:
    """Of each of the pattern's cells by its step from the middle, when it fills `area`."""
    side, radius = area.width() / pattern.size, pattern.radius
    gap = 1 if side >= _SMALLEST_MARKED else 0.25
    return {
        (x - radius, y - radius): QRectF(area.left() + x * side, area.top() + y * side, side, side).adjusted(
            gap, gap, -gap, -gap
        )
        for x in range(pattern.size)
        for y in range(pattern.size)
    }


def paint_pattern(painter: QPainter, rule_set: RuleSet, pattern: Pattern, area: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for step, cell in cell_areas(pattern, area).items():
        paint_test(painter, rule_set, pattern.at(step), cell)


def icon_of(rule_set: RuleSet, test: CellTest) -> QIcon:
    pixmap = QPixmap(32, 32)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_test(painter, rule_set, test, QRectF(pixmap.rect()))
    return QIcon(pixmap)
