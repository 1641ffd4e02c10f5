"""The eight handles that resize a node that has a `size`."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from ofrenda.i18n import tr
from ofrenda.scene.node import Change, Placed, outermost
from ofrenda.scene.properties import MAX_COORDINATE, Size
from ofrenda_editor.document import edits
from ofrenda_editor.viewport.level_editor import LevelEditor, is_hidden_or_locked
from ofrenda_editor.viewport.marks import screen_pen, screen_pixel
from ofrenda_editor.widgets import theme

_SIDES = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_RADIUS = 4.5  # pixels on screen; the handles stand outside the node, so that a small one can still be dragged


class ResizeHandles:
    """The handles that resize the selected node."""

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self._side: tuple[int, int] | None = None
        self._area = QRectF()
        self._from = QPointF()
        self._before: list[Change] = []
        self._gesture = object()

    @property
    def _node(self) -> Placed | None:
        node, *others = self._level_editor.document.selection
        if others or not isinstance(node, Placed) or "size" not in node.properties or is_hidden_or_locked(node):
            return None
        return node

    def places(self) -> dict[tuple[int, int], QPointF]:
        if not (node := self._node):
            return {}
        area = self._level_editor.box_of(node)
        out = _RADIUS * screen_pixel(self._level_editor.canvas)
        across, down = area.width() / 2 + out, area.height() / 2 + out
        return {(x, y): area.center() + QPointF(x * across, y * down) for x, y in _SIDES}

    def _side_at(self, point: QPointF) -> tuple[int, int] | None:
        reach = 1.8 * _RADIUS * screen_pixel(self._level_editor.canvas)
        return next((side for side, at in self.places().items() if (at - point).manhattanLength() <= reach), None)

    def grab(self, point: QPointF) -> bool:
        self._side, node = self._side_at(point), self._node
        if self._side and node:
            self._area = self._level_editor.box_of(node)
            self._from = point
            self._gesture = object()
            below = outermost(placed for child in node.children for placed in child.find_all(Placed))
            self._before = [Change(node, "size", node.values.get("size", node.fallback("size")))]
            self._before += [Change(placed, "position", placed.position) for placed in (node, *below)]
        return self._side is not None

    def drag(self, point: QPointF, unit: float) -> None:
        if not self._side:
            return
        (node, _, _), (_, _, (x, y)), *below = self._before
        declared = node.properties["size"]
        moved = point - self._from
        largest = declared.high if isinstance(declared, Size) else MAX_COORDINATE
        old = (self._area.width(), self._area.height())
        new = [
            round(min(max(length + side * round(travel / unit) * unit, min(unit, length)), largest)) if side else length
            for length, side, travel in zip(old, self._side, (moved.x(), moved.y()), strict=True)
        ]
        dx, dy = (side * (after - before) / 2 for side, after, before in zip(self._side, new, old, strict=True))
        changes = [Change(node, "size", declared.read(new)), Change(node, "position", (x + dx, y + dy))]
        changes += [Change(placed, "position", (at[0] - dx, at[1] - dy)) for placed, _, at in below]
        self._apply(self._before if tuple(new) == old else changes)

    def release(self) -> None:
        self._side = None

    def cancel(self) -> None:
        if self._side:
            self._apply(self._before)
        self.release()

    def _apply(self, changes: list[Change]) -> None:
        edits.change(self._level_editor.document, changes, tr("Resize"), self._gesture)

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        if places := self.places():
            hovered = self._side or (pointer and self._side_at(pointer))
            radius = _RADIUS * screen_pixel(self._level_editor.canvas)
            painter.setPen(screen_pen(theme.WINDOW, 1.5))
            for side, at in places.items():
                painter.setBrush(QColor(theme.TEXT if side == hovered else theme.ACCENT))
                painter.drawEllipse(at, radius, radius)
