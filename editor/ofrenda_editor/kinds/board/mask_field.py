"""The small grid on which a pattern or a power's area is drawn."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.board.tables import LARGEST_MASK, mask_cells
from ofrenda.kinds.board.view.pieces import cell_image
from ofrenda.platforms.qt.graphics import QtCanvas, from_qrect
from ofrenda.scene.grids import Cell
from ofrenda.theme.art import Art
from ofrenda_editor.fields.field import Field
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import ARROW_STEPS
from ofrenda_editor.widgets.plain import label

_SIDE = 22
_MIDDLE = LARGEST_MASK // 2


class MaskGrid(QWidget):
    """A small grid on which a mask is drawn, with the mouse or the keyboard."""

    drawn = Signal()

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art = art
        self.anchor: Cell = (_MIDDLE, _MIDDLE)
        self.cells: set[Cell] = set()
        self._cursor = self.anchor
        self._adding = True
        self.setFixedSize(_SIDE * LARGEST_MASK, _SIDE * LARGEST_MASK)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def text(self) -> str:
        if not self.cells:
            return ""
        xs, ys = zip(self.anchor, *self.cells, strict=True)
        marks = dict.fromkeys(self.cells, "x") | {self.anchor: "X"}
        rows = ([marks.get((x, y), ".") for x in range(min(xs), max(xs) + 1)] for y in range(min(ys), max(ys) + 1))
        return "\n".join(map(" ".join, rows))

    def show_text(self, mask: str) -> None:
        """The anchor goes as near the middle as the shape allows. What is being drawn stays where it is."""
        if mask != self.text():
            cells = mask_cells(mask) or [(0, 0)]
            dx, dy = (
                max(-min(ns), min(_MIDDLE - ns[0], LARGEST_MASK - 1 - max(ns))) for ns in zip(*cells, strict=True)
            )
            self.anchor, *others = [(x + dx, y + dy) for x, y in cells]
            self.cells = set(others)
            self.update()

    def cell_area(self, cell: Cell) -> QRectF:
        return QRectF(cell[0] * _SIDE, cell[1] * _SIDE, _SIDE, _SIDE)

    def _move_cursor(self, cell: Cell) -> bool:
        inside = min(cell) >= 0 and max(cell) < LARGEST_MASK
        if inside:
            self._cursor = cell
        self.update()
        return inside

    def _move_cursor_to(self, point: QPointF) -> bool:
        return self._move_cursor((int(point.x() // _SIDE), int(point.y() // _SIDE)))

    def _draw(self) -> None:
        self.cells = (self.cells | {self._cursor} if self._adding else self.cells - {self._cursor}) - {self.anchor}
        self.update()

    def _move_anchor(self) -> None:
        """Move the anchor to the cursor. If one of the shape's cells is there, the two change places."""
        if self._cursor in self.cells:
            self.cells = self.cells - {self._cursor} | {self.anchor}
        self.anchor = self._cursor
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._move_cursor_to(event.position())
        self._adding = self._cursor not in self.cells
        if event.button() == Qt.MouseButton.RightButton:
            self._move_anchor()
        else:
            self._draw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._move_cursor_to(event.position()):
            self._draw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.drawn.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROW_STEPS.get(event.key()):
            self._move_cursor((self._cursor[0] + step[0], self._cursor[1] + step[1]))
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._adding = self._cursor not in self.cells
            if event.key() == Qt.Key.Key_Space:
                self._draw()
            else:
                self._move_anchor()
            self.drawn.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        art, side = self._art, round(_SIDE * self.devicePixelRatioF())
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            for cell in ((x, y) for x in range(LARGEST_MASK) for y in range(LARGEST_MASK)):
                canvas.draw_image(cell_image(art, side, sum(cell) % 2 == 1), from_qrect(self.cell_area(cell)))
            for cell in self.cells:
                canvas.draw_image(art.image("particles/marigold", side), from_qrect(self.cell_area(cell)))
            painter.setOpacity(1 if self.cells else 0.45)
            canvas.draw_image(art.image("hud/star", side), from_qrect(self.cell_area(self.anchor)))
            if self.hasFocus():
                canvas.set_antialiasing(False)
                outline(painter, self.cell_area(self._cursor).adjusted(0, 0, -1, -1), theme.TEXT, 1)


class MaskField(Field):
    """An Inspector field that edits a mask on a `MaskGrid`."""

    is_wide = True

    def __init__(self, art: Art) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._value = ""
        self.grid = MaskGrid(art)
        self.grid.drawn.connect(self._emit)
        self.row.addWidget(self.grid)
        self.row.addWidget(
            label(tr("Click to draw. Right-click moves the star: the special's cell."), "muted", wrap=True)
        )

    def show_value(self, value: str) -> None:
        self._value = value
        self.grid.show_text(value)

    def _emit(self) -> None:
        if self.grid.text() != self._value:
            self.edited.emit(self.grid.text())
