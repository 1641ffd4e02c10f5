"""The tileset's picture, with its cuts and the marks of the mode in hand."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ofrenda.kinds.world.tiles.tilesets import Tileset
from ofrenda.platforms.qt.graphics import from_qrect
from ofrenda_editor.kinds.world.tileset.collection import has_tile, layout_of, picture_area
from ofrenda_editor.kinds.world.tileset.file import TilesetFile
from ofrenda_editor.kinds.world.tileset.modes import SheetMode, SheetSpot
from ofrenda_editor.viewport.marks import outline, screen_pen
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.wheel import zoomed_side

_USUAL_SIDE, _SIDES = 48, (12, 192)


class SheetCanvas(QWidget):
    """The widget that shows a tileset's picture, and reports drags over it."""

    dragged = Signal(list, bool, bool)
    """The trail so far, whether it erases, and whether it takes a block."""
    released = Signal()

    def __init__(self, mode: SheetMode) -> None:
        super().__init__()
        self.mode = mode
        self.file: TilesetFile | None = None
        self.chosen = 0
        self._image, self._size = QImage(), QSizeF()
        self._layout = Tileset()
        self._side = float(_USUAL_SIDE)
        self._trail: list[SheetSpot] = []
        self._last = QPointF()

    def show_sheet(self, file: TilesetFile | None, image: QImage, size: tuple[int, int]) -> None:
        """`image` may have more pixels than the `size` in which the tileset counts."""
        self.file, self._image, self._size = file, image, QSizeF(*size)
        self._layout = layout_of(file) if file else Tileset()
        self.setFixedSize((self._size * self._zoom).toSize())
        self.update()

    @property
    def _zoom(self) -> float:
        return self._side / max(self._layout.tile_size)

    def cut(self, number: int) -> QRectF:
        """A tile's part of the picture."""
        sheet, (width, height) = self._layout, self._layout.tile_size
        row, column = divmod(number - 1, sheet.size[0])
        return QRectF(
            sheet.margin + column * (width + sheet.spacing),
            sheet.margin + row * (height + sheet.spacing),
            width,
            height,
        )

    def area(self, number: int) -> QRectF:
        cut = self.cut(number)
        return QRectF(cut.topLeft() * self._zoom, cut.size() * self._zoom)

    def picture(self, number: int) -> QImage:
        assert self.file
        cut = QRectF(*picture_area(self.file, number, from_qrect(self.cut(number))))
        scale = self._image.width() / self._size.width()
        return self._image.copy(QRectF(cut.topLeft() * scale, cut.size() * scale).toRect())

    def _spot(self, at: QPointF) -> SheetSpot:
        sheet = self._layout
        places = zip((at.x(), at.y()), sheet.tile_size, sheet.size, strict=True)
        column, row = (
            min(max(int((n / self._zoom - sheet.margin) // (side + sheet.spacing)), 0), most - 1)
            for n, side, most in places
        )
        area = self.area(number := row * sheet.size[0] + column + 1)
        x, y = (
            min(max(int(n * 3), 0), 2) - 1
            for n in ((at.x() - area.x()) / area.width(), (at.y() - area.y()) / area.height())
        )
        return SheetSpot(number, column, row, (x, y))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.file and event.button() != Qt.MouseButton.MiddleButton:
            self._trail, self._last = [self._spot(event.position())], event.position()
            self.chosen = self._trail[0].number
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._trail:
            return
        travel = event.position() - self._last
        steps = int(travel.manhattanLength() / 2) + 1  # a quick hand skips spots
        for step in range(1, steps + 1):
            if (spot := self._spot(self._last + travel * step / steps)) != self._trail[-1]:
                self._trail.append(spot)
        self._last = event.position()
        erasing = bool(event.buttons() & Qt.MouseButton.RightButton)
        self.dragged.emit(self._trail, erasing, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._trail:
            self._trail = []
            self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if side := zoomed_side(event, self._side, _SIDES):
            self._side = side
            self.setFixedSize((self._size * self._zoom).toSize())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.file:
            return
        first, last = (self._spot(QPointF(corner)) for corner in (event.rect().topLeft(), event.rect().bottomRight()))
        columns = self._layout.size[0]
        numbers = [
            r * columns + c + 1 for r in range(first.row, last.row + 1) for c in range(first.column, last.column + 1)
        ]
        numbers = [number for number in numbers if has_tile(self.file, number)]
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.FIELD))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._image.width() > self.width())
            painter.drawImage(self.rect(), self._image)
            painter.setPen(screen_pen(theme.translucent(theme.TEXT, 0.45)))
            painter.drawRects([self.area(number) for number in numbers])
            for number in numbers:
                self.mode.paint(painter, self.file, number, self.area(number), self.chosen)
            if self.chosen:
                outline(painter, self.area(self.chosen), theme.ACCENT)
