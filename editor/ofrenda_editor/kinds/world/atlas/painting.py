"""Drawing the World Map's worlds, the edges that join them, and its arrows. Marks keep their size on screen."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPixmap, QPolygonF

from ofrenda.kinds.world.model.obstacles import Box
from ofrenda.kinds.world.nodes.passages import Crossing
from ofrenda_editor.kinds.world.atlas.chart import MapWorld
from ofrenda_editor.viewport.marks import outline, screen_pen
from ofrenda_editor.widgets import theme

MARK_RADIUS = 9

_HEAD = 13
_NARROWEST_LABEL = 40
_SHADOW = theme.translucent(theme.WINDOW, 0.75)


def area_of(box: Box) -> QRectF:
    return QRectF(QPointF(box.left, box.top), QPointF(box.right, box.bottom))


def paint_world(painter: QPainter, world: MapWorld, picture: QPixmap | None) -> None:
    area = area_of(world.box)
    painter.fillRect(area, QColor(theme.FIELD))
    if picture:
        is_reduced = painter.deviceTransform().mapRect(area).width() < picture.width()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_reduced)
        painter.drawPixmap(area, picture, QRectF(picture.rect()))
    paint_outline(painter, world, theme.ERROR if world.is_broken else theme.DISABLED if world.is_placed else theme.TEXT)


def paint_outline(painter: QPainter, world: MapWorld, color: str, width: float = 1) -> None:
    """It is dashed round a world that has no place yet."""
    painter.setPen(screen_pen(color, width, Qt.PenStyle.SolidLine if world.is_placed else Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(area_of(world.box))


def paint_name(painter: QPainter, world: MapWorld, color: str) -> None:
    """In the corner of the part of it that is in sight, if there is room."""
    area = painter.worldTransform().mapRect(area_of(world.box)) & QRectF(painter.viewport())
    metrics = painter.fontMetrics()
    if area.width() < _NARROWEST_LABEL or area.height() < 1.5 * metrics.height():
        return
    text = metrics.elidedText(world.name, Qt.TextElideMode.ElideLeft, int(area.width()) - 12)
    tag = QRectF(area.left() + 1, area.top() + 1, metrics.horizontalAdvance(text) + 10, metrics.height() + 2)
    painter.save()
    painter.resetTransform()
    painter.fillRect(tag, _SHADOW)
    painter.setPen(QColor(color))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def paint_overlaps(painter: QPainter, worlds: Sequence[MapWorld]) -> None:
    hatching = QBrush(QColor(theme.ERROR), Qt.BrushStyle.BDiagPattern)
    hatching.setTransform(painter.worldTransform().inverted()[0])
    for index, world in enumerate(worlds):
        for other in worlds[:index]:
            if world.box.overlaps(other.box):
                shared = area_of(world.box) & area_of(other.box)
                painter.fillRect(shared, theme.translucent(theme.ERROR, 0.25))
                painter.fillRect(shared, hatching)
                outline(painter, shared, theme.ERROR)


def paint_crossings(painter: QPainter, crossings: Iterable[tuple[Box, Crossing]], width: float = 3) -> None:
    """The stretches of edge that the hero can walk across, each with where its world lies."""
    lines = []
    for box, crossing in crossings:
        side = crossing.neighbour.border.side
        ends = (side.point(box, box[side.axis] + along) for along in (crossing.low, crossing.high))
        lines.append(QLineF(*(QPointF(*end) for end in ends)))
    for color, more in ((_SHADOW, 2), (QColor(theme.GOOD), 0)):
        pen = screen_pen(color, width + more)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        painter.drawLines(lines)


def paint_arrow(painter: QPainter, line: QLineF, color: str, *, is_two_way: bool, is_faint: bool = False) -> None:
    """A two-way one is straight and solid, with two heads. A one-way one is bent and dashed, and starts at a dot."""
    line = painter.worldTransform().map(line)
    start, end = line.p1(), line.p2()
    bend = line.center() + QPointF(line.dy(), -line.dx()) * (0 if is_two_way else 0.15)
    curve = QPainterPath(start)
    curve.quadTo(bend, end)
    if not curve.controlPointRect().adjusted(-_HEAD, -_HEAD, _HEAD, _HEAD).intersects(QRectF(painter.viewport())):
        return
    painter.save()
    painter.resetTransform()
    if is_faint:
        painter.setOpacity(0.45)
    else:
        painter.strokePath(curve, screen_pen(_SHADOW, 4.5))
    style = Qt.PenStyle.SolidLine if is_two_way else Qt.PenStyle.DashLine
    painter.strokePath(curve, screen_pen(color, 1 if is_faint else 2, style))
    painter.setPen(screen_pen(_SHADOW, 1.5))
    painter.setBrush(QColor(color))
    if not is_two_way:
        painter.drawEllipse(start, 4, 4)
    tips = (start, end) if is_two_way else (end,)
    for tip in tips:
        if length := QLineF(tip, bend).length():
            back = (bend - tip) * min(_HEAD / length, 1)
            side = QPointF(back.y(), -back.x()) * 0.45
            painter.drawPolygon(QPolygonF([tip - back * 0.2, tip + back + side, tip + back - side]))
    painter.restore()


def paint_mark(painter: QPainter, point: QPointF, icon: str, color: str) -> None:
    """An icon on a disc, for an exit whose other end is not to be seen."""
    centre = painter.worldTransform().map(point)
    disc = QRectF(centre, centre).adjusted(-MARK_RADIUS, -MARK_RADIUS, MARK_RADIUS, MARK_RADIUS)
    painter.save()
    painter.resetTransform()
    painter.setPen(screen_pen(color, 1.5))
    painter.setBrush(QColor(theme.WINDOW))
    painter.drawEllipse(disc)
    theme.icon(icon, color).paint(painter, disc.adjusted(2, 2, -2, -2).toRect())
    painter.restore()
