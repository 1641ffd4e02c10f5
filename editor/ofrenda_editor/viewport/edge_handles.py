"""The handles on a level's four edges, which add and remove rows and columns."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, screen_pen
from ofrenda_editor.widgets import theme

LEFT, TOP, RIGHT, BOTTOM = range(4)

_LENGTH, _THICKNESS, _GAP, _SLACK = 44, 7, 12, 6  # pixels on screen


class EdgeHandles(Tool):
    """The tool that resizes a level when a handle at its edge is dragged."""

    def __init__(self, level_editor: LevelEditor, zoom: Callable[[], float]) -> None:
        self._level_editor = level_editor
        self._zoom = zoom
        self._edge: int | None = None
        self._grabbed = QPointF()
        self._bounds = [0, 0, 0, 0]

    def handle(self, edge: int) -> QRectF:
        area = self._level_editor.bounds
        pixel = 1 / self._zoom()
        middle = area.center()
        around = area.adjusted(*(n * _GAP * pixel for n in (-1, -1, 1, 1)))
        x = {LEFT: around.left(), RIGHT: around.right()}.get(edge, middle.x())
        y = {TOP: around.top(), BOTTOM: around.bottom()}.get(edge, middle.y())
        width, height = (_THICKNESS, _LENGTH) if edge in (LEFT, RIGHT) else (_LENGTH, _THICKNESS)
        return QRectF(x - width * pixel / 2, y - height * pixel / 2, width * pixel, height * pixel)

    def edge_at(self, point: QPointF) -> int | None:
        slack = _SLACK / self._zoom()
        return next(
            (e for e in range(4) if self.handle(e).adjusted(-slack, -slack, slack, slack).contains(point)), None
        )

    def press(self, point: QPointF, *, secondary: bool) -> None:
        self._edge = self.edge_at(point)
        self._grabbed = point
        self._bounds = [0, 0, *self._level_editor.document.root.extent]

    def drag(self, point: QPointF) -> None:
        if self._edge is None:
            return
        root = self._level_editor.document.root
        axis = self._edge % 2
        lattice = self._level_editor.lattice
        moved = point - self._grabbed
        near_side = self._edge in (LEFT, TOP)
        size = root.extent[axis]
        step = lattice.top_step if self._edge == TOP else 1
        cells = moved.y() / lattice.row_height if axis else moved.x() / lattice.size
        smallest, largest = root.extent_limits
        steps = round((-cells if near_side else cells) / step)
        added = step * min(max(steps, -((size - smallest) // step)), (largest - size) // step)
        self._bounds[self._edge] = -added if near_side else size + added

    def release(self) -> None:
        if self._edge is not None:
            self._edge = None
            left, top, right, bottom = self._bounds
            edits.resize(self._level_editor.document, left, top, right - left, bottom - top)

    def cancel(self) -> None:
        self._edge = None

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if self._edge is not None:
            left, top, right, bottom = self._bounds
            area = self._level_editor.lattice.span(left, top, right, bottom)
            painter.setPen(screen_pen(theme.ACCENT, 2, Qt.PenStyle.DashLine))
            painter.setBrush(theme.translucent(theme.ACCENT, 0.12))
            painter.drawRect(area)
            CaptionPainter(QtCanvas(painter)).add(
                f"{right - left} × {bottom - top}", theme.ACCENT, (from_qpoint(area.center()), ABOVE)
            )

    def paint_handles(self, painter: QPainter, pointer: QPointF | None) -> None:
        hovered = None if pointer is None else self.edge_at(pointer)
        radius = _THICKNESS / 2 / self._zoom()
        painter.setPen(Qt.PenStyle.NoPen)
        for edge in range(4):
            painter.setBrush(QColor(theme.ACCENT if edge == hovered else theme.DISABLED))
            painter.drawRoundedRect(self.handle(edge), radius, radius)
