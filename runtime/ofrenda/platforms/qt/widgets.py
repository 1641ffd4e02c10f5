"""Widgets that are drawn through a canvas."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QEventPoint,
    QFocusEvent,
    QInputDevice,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTouchEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from ofrenda.graphics.geometry import Vec2
from ofrenda.platforms.qt.clock import FrameClock
from ofrenda.platforms.qt.graphics import QtCanvas, from_qpoint
from ofrenda.platforms.qt.keys import from_qkey
from ofrenda.player.screen import KeyEvent, Modifier, Phase, PointerEvent, Screen

_MODIFIERS: dict[Modifier, Qt.KeyboardModifier] = {
    "ctrl": Qt.KeyboardModifier.ControlModifier,
    "shift": Qt.KeyboardModifier.ShiftModifier,
    "alt": Qt.KeyboardModifier.AltModifier,
    "meta": Qt.KeyboardModifier.MetaModifier,
}
_PHASES: dict[QEventPoint.State, Phase] = {
    QEventPoint.State.Pressed: "down",
    QEventPoint.State.Updated: "move",
    QEventPoint.State.Released: "up",
}
_PIXELS_PER_WHEEL_UNIT = 0.5
"""A notch of the wheel is 120 units."""


class CanvasWidget(QWidget):
    """A widget that `paint` covers entirely."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def canvas_size(self) -> Vec2:
        return Vec2(self.width(), self.height())

    def paint(self, canvas: QtCanvas) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(QtCanvas(painter))


class ScreenWidget(CanvasWidget):
    """Hosts a screen: gives it Qt's input and frames, and paints it when it changes."""

    def __init__(self, hosted: Screen | None = None) -> None:
        """Without a screen, call `host` before the widget is shown."""
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.mouse_is_finger = False
        """For trying the touch controls where there is no touch screen."""
        self._fingers: set[int] = set()
        self.clock = FrameClock(self)
        self.clock.frame.connect(self._advance)
        if hosted:
            self.host(hosted)

    def host(self, hosted: Screen) -> None:
        self._hosted = hosted
        hosted.on_change = self._refresh
        hosted.resize(self.canvas_size)
        self._refresh()

    def _refresh(self) -> None:
        self.update()
        if self._hosted.is_animating and not self.clock.is_running:
            self.clock.start()
        # Only while typing: an input method would keep a game's keys for itself.
        if self._hosted.wants_text != self.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self._hosted.wants_text)

    def _advance(self, seconds: float) -> None:
        if self._hosted.is_animating:
            self._hosted.advance(seconds)
        else:
            self.clock.stop()

    def paint(self, canvas: QtCanvas) -> None:
        self._hosted.paint(canvas)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._hosted.resize(self.canvas_size)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self._hosted.claims(_key_event(event)))
            return True
        if isinstance(event, QTouchEvent | QMouseEvent) and event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            if isinstance(event, QTouchEvent):  # Windows sends each touch again as a click
                self._touch(event)
            event.accept()
            return True
        return super().event(event)

    def _touch(self, event: QTouchEvent) -> None:
        if event.type() == QEvent.Type.TouchCancel:  # which lists no points
            for finger in self._fingers:
                self._hosted.pointer(PointerEvent("cancel", Vec2(), finger))
            self._fingers.clear()
            return
        self._fingers = {point.id() for point in event.points() if point.state() != QEventPoint.State.Released}
        for point in event.points():
            if phase := _PHASES.get(point.state()):
                self._hosted.pointer(PointerEvent(phase, from_qpoint(point.position()), point.id()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_typing = _key_event(event), self._hosted.wants_text
        self._hosted.key(key)
        if is_typing and not key.has_ctrl and event.text() and event.text().isprintable():
            self._hosted.text(event.text())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._hosted.key(_key_event(event))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self._hosted.text(event.commitString())

    def focusNextPrevChild(self, next: bool) -> bool:
        return False  # Tab is the screen's

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hosted.focus_lost()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._mouse("down", event)
        elif event.button() == Qt.MouseButton.RightButton and not self.mouse_is_finger:
            self._hosted.pointer(PointerEvent("down", from_qpoint(event.position()), is_secondary=True))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse("move", event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._mouse("up", event)

    def _mouse(self, phase: Phase, event: QMouseEvent) -> None:
        self._hosted.pointer(PointerEvent(phase, from_qpoint(event.position()), -1 if self.mouse_is_finger else None))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._hosted.wheel(-event.angleDelta().y() * _PIXELS_PER_WHEEL_UNIT)


def _key_event(event: QKeyEvent) -> KeyEvent:
    modifiers = frozenset(name for name, flag in _MODIFIERS.items() if event.modifiers() & flag)
    return KeyEvent(from_qkey(event.key()), event.type() != QEvent.Type.KeyRelease, modifiers, event.isAutoRepeat())
