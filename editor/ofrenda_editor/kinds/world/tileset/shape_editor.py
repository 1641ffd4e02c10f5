"""One tile, enlarged, on which the rectangles of its collision shape are drawn."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.world.tiles.tilesets import MOST_RECTANGLES, Area
from ofrenda_editor.viewport.marks import outline, screen_pen
from ofrenda_editor.widgets import theme

_WIDTH, _MARGIN, _CAPTION = 270, 10, 20
_GRIP = 5
"""An edge can be taken from this many pixels of the screen away."""
_SMALLEST_GRID = 6
_ALL_EDGES = (0, 1, 2, 3)
_CURSORS: dict[tuple[int, ...], Qt.CursorShape] = {
    (): Qt.CursorShape.CrossCursor,
    _ALL_EDGES: Qt.CursorShape.SizeAllCursor,
    **dict.fromkeys([(0,), (2,)], Qt.CursorShape.SizeHorCursor),
    **dict.fromkeys([(1,), (3,)], Qt.CursorShape.SizeVerCursor),
    **dict.fromkeys([(0, 1), (2, 3)], Qt.CursorShape.SizeFDiagCursor),
    **dict.fromkeys([(2, 1), (0, 3)], Qt.CursorShape.SizeBDiagCursor),
}


def on_picture(rectangle: Area, size: tuple[int, int], picture: QRectF) -> QRectF:
    """Where a rectangle of a tile is, when the tile's `size` pixels are shown in `picture`."""
    (left, top, width, height), across, down = rectangle, picture.width() / size[0], picture.height() / size[1]
    return QRectF(picture.left() + left * across, picture.top() + top * down, width * across, height * down)


def paint_blocked(painter: QPainter, area: QRectF) -> None:
    outline(painter, area, theme.ERROR, 1.5, fill=theme.translucent(theme.ERROR, 0.4))


class _Drag(NamedTuple):
    """Some edges of one rectangle, which follow the pointer."""

    place: int
    edges: tuple[int, ...]
    """0 to 3: left, top, right, bottom."""
    before: Area
    start: QPointF


class ShapeEditor(QWidget):
    """The editor of one tile's collision shape.

    A drag draws a rectangle, or moves one, or moves its edge. The right button deletes one.
    """

    edited = Signal(object)
    """The rectangles, once a gesture has changed them."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(_WIDTH)
        self.setMouseTracking(True)
        self.setToolTip(tr("Drag a rectangle or its edge. Shift+drag draws over one; the right button deletes."))
        self.show_tile(QImage(), (1, 1), ())

    def show_tile(self, image: QImage, size: tuple[int, int], rectangles: tuple[Area, ...]) -> None:
        """A null `image` if no tile is chosen."""
        self._image, self._size, self._saved = image, size, rectangles
        self._rectangles = list(rectangles)
        self._drag: _Drag | None = None
        self._pointed: int | None = None
        self.update()

    @property
    def picture(self) -> QRectF:
        """Where the tile is shown."""
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _CAPTION)
        area = QRectF(QPointF(), QSizeF(*self._size).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        area.moveCenter(room.center())
        return area

    def _in_tile(self, at: QPointF) -> QPointF:
        return (at - self.picture.topLeft()) * (self._size[0] / max(self.picture.width(), 1))

    def _grip_at(self, at: QPointF) -> tuple[int | None, tuple[int, ...]]:
        """Which rectangle is there, and which of its edges a drag would move."""
        for place, rectangle in reversed(list(enumerate(self._rectangles))):
            area = on_picture(rectangle, self._size, self.picture)
            if area.adjusted(-_GRIP, -_GRIP, _GRIP, _GRIP).contains(at):
                across = _edge_near(at.x(), area.left(), area.right())
                down = [edge + 1 for edge in _edge_near(at.y(), area.top(), area.bottom())]
                return place, (*across, *down) or _ALL_EDGES
        return None, ()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._image.isNull() or self._drag:
            return
        start, (place, edges) = self._in_tile(event.position()), self._grip_at(event.position())
        if event.button() == Qt.MouseButton.RightButton and place is not None:
            del self._rectangles[place]
            self._finish()
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif place is not None and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._drag = _Drag(place, edges, self._rectangles[place], start)
        elif len(self._rectangles) < MOST_RECTANGLES:
            corner = start.toPoint()
            self._rectangles.append((corner.x(), corner.y(), 0, 0))
            self._drag = _Drag(len(self._rectangles) - 1, (2, 3), self._rectangles[-1], QPointF(corner))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            self._pointed = drag.place
            self._rectangles[drag.place] = self._dragged(drag, (self._in_tile(event.position()) - drag.start).toPoint())
        elif not self._image.isNull():
            self._pointed, edges = self._grip_at(event.position())
            self.setCursor(_CURSORS[edges])
        self.update()

    def _dragged(self, drag: _Drag, by: QPoint) -> Area:
        """It stays on the tile."""
        spans = []
        for axis, shift in enumerate((by.x(), by.y())):
            low, length, side = drag.before[axis], drag.before[axis + 2], self._size[axis]
            if drag.edges == _ALL_EDGES:
                shift = max(min(shift, side - low - length), -low)
            edges = {axis: low, axis + 2: low + length}
            ends = (at + shift if edge in drag.edges else at for edge, at in edges.items())
            spans.append(sorted(min(max(end, 0), side) for end in ends))
        (left, right), (top, bottom) = spans
        return left, top, right - left, bottom - top

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.button() == Qt.MouseButton.LeftButton:
            self._finish()

    def _finish(self) -> None:
        rectangles = tuple(rectangle for rectangle in self._rectangles if all(rectangle[2:]))
        is_changed = rectangles != self._saved
        self.show_tile(self._image, self._size, rectangles)
        if is_changed:
            self.edited.emit(rectangles)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.PANEL))
            painter.setPen(QColor(theme.MUTED))
            if self._image.isNull():
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Choose a tile."))
                return
            below = QRectF(0, self.picture.bottom() + 4, self.width(), _CAPTION)
            painter.drawText(below, Qt.AlignmentFlag.AlignCenter, self._caption())
            painter.fillRect(self.picture, QColor(theme.FIELD))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._image.width() > self.picture.width())
            painter.drawImage(self.picture, self._image)
            self._paint_pixels(painter)
            for rectangle in self._rectangles:
                paint_blocked(painter, on_picture(rectangle, self._size, self.picture))

    def _caption(self) -> str:
        if self._pointed is None:
            return "" if self._rectangles else tr("Drag to draw a rectangle")
        x, y, width, height = self._rectangles[self._pointed]
        return tr("{width} × {height} px at {x}, {y}", width=width, height=height, x=x, y=y)

    def _paint_pixels(self, painter: QPainter) -> None:
        area = self.picture
        if (pixel := area.width() / self._size[0]) >= _SMALLEST_GRID:
            xs = (area.left() + n * pixel for n in range(self._size[0] + 1))
            ys = (area.top() + n * pixel for n in range(self._size[1] + 1))
            painter.setPen(screen_pen(theme.translucent(theme.MUTED, 0.3)))
            painter.drawLines([QLineF(x, area.top(), x, area.bottom()) for x in xs])
            painter.drawLines([QLineF(area.left(), y, area.right(), y) for y in ys])


def _edge_near(at: float, low: float, high: float) -> list[int]:
    """[0] for the low edge, [2] for the high one, or neither. The middle of even a thin rectangle moves it."""
    inside = min(_GRIP, (high - low) / 3)
    return [0] if at < low + inside else [2] if at > high - inside else []
