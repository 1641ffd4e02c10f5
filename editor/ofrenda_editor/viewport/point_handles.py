"""The handles that move, add and remove the points of a line."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from ofrenda.i18n import tr
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.scene.polyline import Corner, Polyline
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.level_editor import LevelEditor, is_hidden_or_locked
from ofrenda_editor.viewport.marks import ABOVE, CaptionPainter, screen_pen, screen_pixel
from ofrenda_editor.widgets import theme

_RADIUS = 6  # pixels on screen


class PointHandle(NamedTuple):
    """A handle on a corner; or one that inserts a corner, which gets that `number`."""

    number: int
    at: QPointF
    inserts: bool = False


class PointHandles:
    """The handles of the selected `Polyline`: one on each corner, and a + in each leg and beyond the end."""

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self._held: PointHandle | None = None
        self._before: list[Corner] = []
        self._gesture = object()

    @property
    def _node(self) -> Polyline | None:
        node, *others = self._level_editor.document.selection
        return node if isinstance(node, Polyline) and not (others or is_hidden_or_locked(node)) else None

    def handles(self) -> list[PointHandle]:
        if not (node := self._node):
            return []
        corners = [QPointF(*corner) for corner in node.corners]
        handles = [PointHandle(index, corner) for index, corner in enumerate(corners)]
        if len(node.points) >= Polyline.points.most:
            return handles
        legs = [QLineF(QPointF(*start), QPointF(*end)) for start, end in node.legs]
        handles += [PointHandle(index, leg.center(), True) for index, leg in enumerate(legs, 1)]
        if len(legs) < len(corners):
            onwards = legs[-1] if legs and legs[-1].length() else QLineF(0, 0, 1, 0)
            beyond = QPointF(onwards.dx(), onwards.dy()) / onwards.length() * self._level_editor.lattice.size
            handles.append(PointHandle(len(corners), corners[-1] + beyond, True))
        return handles

    def _handle_at(self, point: QPointF) -> PointHandle | None:
        reach = 1.6 * _RADIUS * screen_pixel(self._level_editor.canvas)
        return next((handle for handle in self.handles() if QLineF(handle.at, point).length() <= reach), None)

    def grab(self, point: QPointF) -> bool:
        self._held, node = self._handle_at(point), self._node
        if self._held and node:
            self._before, self._gesture = node.corners, object()
            if self._held.inserts:
                self._put(self._held, self._held.at)
        return self._held is not None

    def drag(self, point: QPointF, unit: float) -> None:
        """With a `unit` of a whole cell, the point goes to the middle of one."""
        if self._held:
            lattice = self._level_editor.lattice
            middle = lattice.cell_area(lattice.nearest_cell(point)).center()
            self._put(self._held, middle if unit > 1 else QPointF(point.toPoint()))

    def _put(self, handle: PointHandle, at: QPointF) -> None:
        following = self._before[handle.number if handle.inserts else handle.number + 1 :]
        self._reshape([*self._before[: handle.number], (at.x(), at.y()), *following])

    def _reshape(self, corners: list[Corner]) -> None:
        if node := self._node:
            edits.change(self._level_editor.document, node.reshaped(corners), tr("Edit the Points"), self._gesture)

    def remove_at(self, point: QPointF) -> bool:
        """False unless a corner is there that is not the only one."""
        handle, node = self._handle_at(point), self._node
        if not (handle and node and node.points) or handle.inserts:
            return False
        self._gesture = object()
        self._reshape([corner for index, corner in enumerate(node.corners) if index != handle.number])
        return True

    def release(self) -> None:
        self._held = None

    def cancel(self) -> None:
        if self._held:
            self._reshape(self._before)
        self.release()

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if not (handles := self.handles()):
            return
        hovered = None if self._held or pointer is None else self._handle_at(pointer)
        radius = _RADIUS * screen_pixel(self._level_editor.canvas)
        across, down = QPointF(radius * 0.5, 0), QPointF(0, radius * 0.5)
        for handle in reversed(handles):
            color = theme.TEXT if handle == hovered else theme.NODE if handle.inserts else theme.ACCENT
            painter.setPen(screen_pen(theme.WINDOW, 1.5))
            painter.setBrush(QColor(color))
            painter.drawEllipse(handle.at, radius, radius)
            if handle.inserts:
                painter.drawLines([QLineF(handle.at - arm, handle.at + arm) for arm in (across, down)])
        if hovered:
            hint = tr("Drag to add a point") if hovered.inserts else tr("Drag to move it, double-click to remove it")
            CaptionPainter(QtCanvas(painter)).add(hint, theme.NODE, (from_qpoint(hovered.at - down * 3), ABOVE))
