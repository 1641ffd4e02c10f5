"""The handles on a level's four edges, which add and remove rows and columns."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, outline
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

    def handles(self) -> list[QRectF]:
        """By edge."""
        pixel = 1 / self._zoom()
        gap, length, thickness = _GAP * pixel, _LENGTH * pixel, _THICKNESS * pixel
        around = self._level_editor.bounds.adjusted(-gap, -gap, gap, gap)
        x, y = around.center().x(), around.center().y()
        return [
            _centred(around.left(), y, thickness, length),
            _centred(x, around.top(), length, thickness),
            _centred(around.right(), y, thickness, length),
            _centred(x, around.bottom(), length, thickness),
        ]

    def edge_at(self, point: QPointF) -> int | None:
        slack = _SLACK / self._zoom()
        near = _centred(point.x(), point.y(), 2 * slack, 2 * slack)
        return next((edge for edge, handle in enumerate(self.handles()) if handle.intersects(near)), None)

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
            outline(painter, area, theme.ACCENT, is_dashed=True, fill=theme.translucent(theme.ACCENT, 0.12))
            CaptionPainter(QtCanvas(painter)).add(
                f"{right - left} × {bottom - top}", theme.ACCENT, (from_qpoint(area.center()), ABOVE)
            )

    def paint_handles(self, painter: QPainter, pointer: QPointF | None) -> None:
        hovered = None if pointer is None else self.edge_at(pointer)
        radius = _THICKNESS / 2 / self._zoom()
        painter.setPen(Qt.PenStyle.NoPen)
        for edge, handle in enumerate(self.handles()):
            painter.setBrush(QColor(theme.ACCENT if edge == hovered else theme.DISABLED))
            painter.drawRoundedRect(handle, radius, radius)


def _centred(x: float, y: float, width: float, height: float) -> QRectF:
    return QRectF(x - width / 2, y - height / 2, width, height)
