"""The viewport: it hands the pointer to the right tool, and lets the tools draw over the scene."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)

from ofrenda.platforms.qt.keys import from_qkey
from ofrenda.scene.node import Placed
from ofrenda.view.bindings import KEY_MAP
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.viewport.arrows import SignalArrows
from ofrenda_editor.viewport.camera import CameraView
from ofrenda_editor.viewport.cell_selection import CellSelection
from ofrenda_editor.viewport.edge_handles import EdgeHandles
from ofrenda_editor.viewport.file_drops import drop_on_node, is_one_picture
from ofrenda_editor.viewport.level_editor import Tool
from ofrenda_editor.viewport.marks import outline
from ofrenda_editor.viewport.paint_tools import EraserTool, FillTool, LineTool, PencilTool, PickerTool, RectangleTool
from ofrenda_editor.viewport.region_tool import RegionTool
from ofrenda_editor.viewport.select_tool import SelectTool, move, selected_nodes, step_of
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import ARROW_STEPS
from ofrenda_editor.widgets.dragging import dragged_paths

if TYPE_CHECKING:
    from ofrenda_editor.viewport.versions.overlay import ChangesOverlay


class Viewport(CameraView):
    """The view in which a scene is edited. It passes input to the current tool."""

    pointed = Signal(str)
    """What is under the pointer."""
    menu_wanted = Signal(QPoint)
    scene_wanted = Signal(str)

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox.level_editor)
        self._toolbox = toolbox
        kit = self.level_editor.cell_kit
        self.cell_selection = CellSelection(self.level_editor, kit) if kit else None
        painting = {
            "pencil": PencilTool,
            "line": LineTool,
            "rectangle": RectangleTool,
            "fill": FillTool,
            "eraser": EraserTool,
            "picker": PickerTool,
        }
        self.tools = dict(self.level_editor.tools(lambda: toolbox.brush))
        if self.cell_selection:
            self.tools["region"] = RegionTool(self.level_editor, self.cell_selection)
            self.cell_selection.changed.connect(self.viewport().update)
        for name, tool in painting.items():
            if self.level_editor.paints_cells or name in ("pencil", "eraser"):
                self.tools[name] = tool(toolbox)
        toolbox.tools, toolbox.cell_selection = self.tools, self.cell_selection
        self.handles = EdgeHandles(self.level_editor, lambda: self.zoom)
        self._active_gesture: tuple[Tool, Qt.MouseButton] | None = None
        self.arrows = SignalArrows(self.level_editor)
        self.changes: ChangesOverlay | None = None
        self.pointer: QPointF | None = None
        self._last_pointer: QPointF | None = None
        self._nudge_gesture = object()
        self.setAcceptDrops(True)
        self.viewport().setMouseTracking(True)
        toolbox.changed.connect(self.viewport().update)

    @property
    def here(self) -> QPointF:
        """Where the pointer is or last was, if that is in sight; else the middle."""
        return (
            self._last_pointer
            if self._last_pointer is not None and self.visible_area.contains(self._last_pointer)
            else self.middle
        )

    @property
    def selected_cells(self) -> CellSelection | None:
        """The selection of cells, if there is one and its tool is in hand."""
        selection, is_in_hand = self.cell_selection, self._toolbox.tool == "region" and not self.level_editor.takeover
        return selection if selection and is_in_hand and not selection.area.isEmpty() else None

    def cancel_gesture(self) -> bool:
        active = self._active_gesture
        self._active_gesture = None
        if active:
            active[0].cancel()
            self.viewport().update()
        return active is not None

    def _tool_for(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Tool:
        if self.level_editor.takeover:
            return self.level_editor.takeover
        if self.handles.edge_at(point) is not None:
            return self.handles
        tool = self._toolbox.tool_in_hand
        picking = modifiers & Qt.KeyboardModifier.ControlModifier and not tool.uses_ctrl
        return self.tools.get("picker", tool) if picking else tool

    def _attempt(self, edit: Callable[[], object]) -> bool:
        try:
            edit()
        except Refused as refusal:
            self._toolbox.refused.emit(str(refusal))
            return False
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._active_gesture:
            return
        super().mousePressEvent(event)
        if not self.is_panning and event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            point = self.mapToScene(event.position().toPoint())
            tool = self._tool_for(point, event.modifiers())
            press = tool.double_click if event.type() == QEvent.Type.MouseButtonDblClick else tool.press
            self.pointer = point
            if self._attempt(partial(press, point, secondary=event.button() == Qt.MouseButton.RightButton)):
                self._active_gesture = (tool, event.button())
                self._point_at(point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self.mapToScene(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and (path := self.level_editor.scene_beside(point)):
            self.scene_wanted.emit(path)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button belongs to the tools."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = self.mapToScene(event.position().toPoint())
        if self._active_gesture:
            self._active_gesture[0].drag(point)
        elif not self.is_panning:
            edge = None if self.level_editor.takeover else self.handles.edge_at(point)
            sizing = (Qt.CursorShape.SizeHorCursor, Qt.CursorShape.SizeVerCursor)
            self.viewport().setCursor(Qt.CursorShape.ArrowCursor if edge is None else sizing[edge % 2])
        self._point_at(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._active_gesture and self._active_gesture[1] == event.button():
            tool = self._active_gesture[0]
            self._active_gesture = None
            if self._attempt(tool.release):
                self._point_at(self.pointer)
            if isinstance(tool, SelectTool) and event.button() == Qt.MouseButton.RightButton:
                self.menu_wanted.emit(event.globalPosition().toPoint())
            self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(bool(dragged_paths(event.mimeData())) or is_one_picture(event.mimeData()))

    def dragLeaveEvent(self, event: QEvent) -> None:
        """The scene's items were never told of the drag."""

    def dropEvent(self, event: QDropEvent) -> None:
        """Files from outside that no node takes are the window's."""
        data, point = event.mimeData(), self.mapToScene(event.position().toPoint())
        if give := drop_on_node(self.level_editor, self.level_editor.node_at(point), data):
            self.setFocus()
            self._attempt(give)
        elif paths := dragged_paths(data):
            self.drop_paths(paths, point)
        else:
            self.window().dropEvent(event)

    def drop_paths(self, paths: list[str], point: QPointF) -> None:
        self.level_editor.end_takeover()
        self.setFocus()
        self._attempt(partial(self.level_editor.drop_files, paths, point))
        if isinstance(self.level_editor.document.selection[0], Placed) and "select" in self.tools:
            self._toolbox.use_tool("select")

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._pass_to_takeover(event, True):
            return
        if event.key() in ARROW_STEPS and not self._active_gesture:
            self._nudge(event)
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif not self.cancel_gesture():
            if self.cell_selection:
                self.cell_selection.select(QRect())
            self.viewport().update()
            self.level_editor.end_takeover()

    def _nudge(self, event: QKeyEvent) -> None:
        """The selected cells; or nodes, by a cell or with Shift by a pixel. A key held down moves them in one step."""
        across, down = ARROW_STEPS[event.key()]
        if (cells := self.selected_cells) is not None:
            self._attempt(partial(cells.nudge, across, down))
            return
        if not event.isAutoRepeat():
            self._nudge_gesture = object()
        step = 1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else step_of(self.level_editor)
        move(self.level_editor, selected_nodes(self.level_editor), across * step, down * step, self._nudge_gesture)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not self._pass_to_takeover(event, False):
            super().keyReleaseEvent(event)

    def _pass_to_takeover(self, event: QKeyEvent, down: bool) -> bool:
        tool = self.level_editor.takeover
        button = KEY_MAP.button_for(from_qkey(event.key()))
        return bool(tool and button and (event.isAutoRepeat() or tool.button(button, down)))

    def _point_at(self, point: QPointF | None) -> None:
        self.pointer = point
        if point is not None:
            self._last_pointer = point
        changes = self.changes.words_at(point) if self.changes and point is not None else ""
        self.pointed.emit("   ".join(filter(None, (self.level_editor.hover(point), changes))))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawBackground(painter, rect)
        self.level_editor.paint_surroundings(painter, QRectF(rect))
        if not self.level_editor.takeover:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.handles.paint_handles(painter, self.pointer)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.level_editor.takeover:
            self.level_editor.takeover.paint(painter, self.pointer)
            return
        if self.changes:
            self.changes.paint(painter, QRectF(rect))
        self.arrows.paint(painter, QRectF(rect))
        area = self.level_editor.lattice.area
        middle = self.level_editor.lattice.mirror_centre
        if self._toolbox.mirror_columns:
            outline(painter, QLineF(middle.x(), area.top(), middle.x(), area.bottom()), theme.NODE, 1.5, is_dashed=True)
        if self._toolbox.mirror_rows:
            outline(painter, QLineF(area.left(), middle.y(), area.right(), middle.y()), theme.NODE, 1.5, is_dashed=True)
        tool = self._active_gesture[0] if self._active_gesture else self._toolbox.tool_in_hand
        tool.paint(painter, self.pointer)
