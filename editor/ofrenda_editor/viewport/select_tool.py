"""Selecting nodes in the viewport, and dragging, nudging and resizing them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter

from ofrenda.i18n import tr
from ofrenda.scene.node import Node, Placed, outermost
from ofrenda_editor.document import edits
from ofrenda_editor.document.instances import instance_of
from ofrenda_editor.viewport.level_editor import LevelEditor, Tool, is_hidden_or_locked
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.viewport.point_handles import PointHandles
from ofrenda_editor.viewport.resize_handles import ResizeHandles
from ofrenda_editor.widgets import theme


def _held(modifier: Qt.KeyboardModifier) -> bool:
    return bool(QGuiApplication.keyboardModifiers() & modifier)


def step_of(level_editor: LevelEditor) -> float:
    """How far nodes move at a time. Ctrl toggles snapping."""
    return level_editor.lattice.size if level_editor.snaps != _held(Qt.KeyboardModifier.ControlModifier) else 1


def selected_nodes(level_editor: LevelEditor) -> list[Placed]:
    nodes = outermost(node for node in level_editor.document.selection if isinstance(node, Placed))
    return [node for node in nodes if not is_hidden_or_locked(node)]


def move(level_editor: LevelEditor, nodes: list[Placed], dx: float, dy: float, gesture: object) -> None:
    edits.change(level_editor.document, [node.moved_by(dx, dy) for node in nodes], tr("Move"), gesture)


class SelectTool(Tool):
    """Selects, moves and resizes nodes.

    Shift adds to the selection. A click takes a whole instance, and a double click the node inside it.
    """

    uses_ctrl = True

    def __init__(self, level_editor: LevelEditor) -> None:
        self._level_editor = level_editor
        self._handles = ResizeHandles(level_editor)
        self._points = PointHandles(level_editor)
        self._grabbed = QPointF()
        self._moved = QPointF()
        self._gesture: object = None
        self._band: QRectF | None = None
        self._clicked: Node | None = None
        self._has_moved = False
        self._nodes: list[Placed] = []

    def press(self, point: QPointF, *, secondary: bool) -> None:
        if secondary or not (self._handles.grab(point) or self._points.grab(point)):
            node = self._level_editor.node_at(point)
            selection = self._level_editor.document.selection
            self._select(node and (node if node in selection else instance_of(node) or node), point, secondary)

    def double_click(self, point: QPointF, *, secondary: bool) -> None:
        if not self._points.remove_at(point):
            self._select(self._level_editor.node_at(point), point, secondary)

    def _select(self, node: Node | None, point: QPointF, secondary: bool) -> None:
        document = self._level_editor.document
        adding = _held(Qt.KeyboardModifier.ShiftModifier)
        self._grabbed = point
        self._moved = QPointF()
        self._has_moved = False
        self._clicked = None if adding else node
        if node is None:
            self._band = None if secondary else QRectF(point, point)
            if not adding:
                document.select([document.root])
            return
        if adding:
            others = [other for other in document.selection if other not in (node, document.root)]
            document.select((others or [document.root]) if node in document.selection else [*others, node])
        elif node not in document.selection:
            document.select([node])
        self._gesture, self._nodes = None if secondary else object(), selected_nodes(self._level_editor)

    def drag(self, point: QPointF) -> None:
        unit = step_of(self._level_editor)
        if self._band is not None:
            self._band = QRectF(self._grabbed, point).normalized()
        elif self._gesture:
            self._move_to(QPointF(((point - self._grabbed) / unit).toPoint()) * unit)
        else:
            self._handles.drag(point, unit)
            self._points.drag(point, unit)

    def release(self) -> None:
        document = self._level_editor.document
        band = self._band
        if band is not None and not band.isEmpty():
            caught = (instance_of(node) or node for node in self._level_editor.nodes_in(band))
            kept = (node for node in document.selection if node is not document.root)
            document.select(list(dict.fromkeys([*kept, *caught])) or [document.root])
        elif self._gesture and self._clicked and not self._has_moved:
            document.select([self._clicked])
        self._gesture = self._band = None
        self._handles.release()
        self._points.release()

    def cancel(self) -> None:
        if self._gesture:
            self._move_to(QPointF())
        self._handles.cancel()
        self._points.cancel()
        self._gesture = self._band = None

    def _move_to(self, offset: QPointF) -> None:
        step = offset - self._moved
        self._moved = offset
        if not step.isNull():
            self._has_moved = True
            move(self._level_editor, self._nodes, step.x(), step.y(), self._gesture)

    def paint(self, painter: QPainter, pointer: QPointF | None) -> None:
        self._handles.paint(painter, pointer)
        self._points.paint(painter, pointer)
        if self._band is not None:
            outline(painter, self._band, theme.NODE, 1, fill=theme.translucent(theme.NODE, 0.15))
