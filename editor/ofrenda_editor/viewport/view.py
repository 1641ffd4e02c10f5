"""The viewport: it hands the pointer to the right tool, and lets the tools draw over the scene."""

from PySide6.QtCore import QEvent, QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ofrenda.player.keys import BUTTON_KEYS
from ofrenda_editor.document.edits import Refused
from ofrenda_editor.viewport.camera import CameraView
from ofrenda_editor.viewport.marks import screen_pen
from ofrenda_editor.viewport.painting import Eraser, Fill, Line, Pencil, Picker, Rectangle
from ofrenda_editor.viewport.resizing import EdgeHandles
from ofrenda_editor.viewport.stage import Tool
from ofrenda_editor.viewport.toolbox import Toolbox
from ofrenda_editor.widgets import theme


class Viewport(CameraView):
    pointed = Signal(str)
    """What is under the pointer."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox.stage)
        self._toolbox = toolbox
        toolbox.tools = self.tools = {
            **self.stage.tools(lambda: toolbox.brush),
            "pencil": Pencil(toolbox),
            "line": Line(toolbox),
            "rectangle": Rectangle(toolbox),
            "fill": Fill(toolbox),
            "eraser": Eraser(toolbox),
            "picker": Picker(toolbox),
        }
        self.handles = EdgeHandles(self.stage, lambda: self.zoom)
        self._busy: tuple[Tool, Qt.MouseButton] | None = None
        self._pointer: QPointF | None = None
        self.viewport().setMouseTracking(True)
        toolbox.changed.connect(self.viewport().update)

    def cancel_gesture(self) -> bool:
        busy, self._busy = self._busy, None
        if busy:
            busy[0].cancel()
            self.viewport().update()
        return busy is not None

    def _tool_for(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> Tool:
        if self.stage.takeover:
            return self.stage.takeover
        if self.handles.edge_at(point) is not None:
            return self.handles
        picking = modifiers & Qt.KeyboardModifier.ControlModifier and self._toolbox.tool != "select"
        return self.tools["picker" if picking else self._toolbox.tool]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._busy:
            return
        super().mousePressEvent(event)
        if not self.is_panning and event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            point = self.mapToScene(event.position().toPoint())
            tool = self._tool_for(point, event.modifiers())
            try:
                tool.press(point, secondary=event.button() == Qt.MouseButton.RightButton)
                self._busy = (tool, event.button())
            except Refused as refusal:
                self._toolbox.said.emit(str(refusal))
            self._point_at(point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        point = self.mapToScene(event.position().toPoint())
        if self._busy:
            self._busy[0].drag(point)
        elif not self.is_panning:
            edge = None if self.stage.takeover else self.handles.edge_at(point)
            sizing = (Qt.CursorShape.SizeHorCursor, Qt.CursorShape.SizeVerCursor)
            self.viewport().setCursor(Qt.CursorShape.ArrowCursor if edge is None else sizing[edge % 2])
        self._point_at(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._busy and self._busy[1] == event.button():
            tool, self._busy = self._busy[0], None
            tool.release()
            self._point_at(self._pointer)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._pass_to_takeover(event, True):
            return
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif not self.cancel_gesture():
            self.stage.end_takeover()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not self._pass_to_takeover(event, False):
            super().keyReleaseEvent(event)

    def _pass_to_takeover(self, event: QKeyEvent, down: bool) -> bool:
        tool, button = self.stage.takeover, BUTTON_KEYS.get(event.key())
        return bool(tool and button and (event.isAutoRepeat() or tool.button(button, down)))

    def _point_at(self, point: QPointF | None) -> None:
        self._pointer = point
        self.pointed.emit(self.stage.hover(point))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawBackground(painter, rect)
        if not self.stage.takeover:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.handles.paint_handles(painter, self._pointer)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.stage.takeover:
            self.stage.takeover.paint(painter, self._pointer)
            return
        area, middle = self.stage.lattice.area, self.stage.lattice.mirror_centre
        painter.setPen(screen_pen(theme.NODE, 1.5, Qt.PenStyle.DashLine))
        if self._toolbox.mirror_columns:
            painter.drawLine(QLineF(middle.x(), area.top(), middle.x(), area.bottom()))
        if self._toolbox.mirror_rows:
            painter.drawLine(QLineF(area.left(), middle.y(), area.right(), middle.y()))
        (self._busy[0] if self._busy else self.tools[self._toolbox.tool]).paint(painter, self._pointer)
