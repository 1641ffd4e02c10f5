"""The view in which a level plays: it runs the ticks, and passes the mouse and keys to the presenter."""

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from ofrenda.i18n import tr
from ofrenda.player.keys import Keyboard
from ofrenda.rules.level import Level
from ofrenda.sound.speaker import speaker
from ofrenda.view import hud
from ofrenda.view.clock import FrameClock
from ofrenda.view.presenter import Presenter, hud_scale

_PAUSE_BEFORE_END = 0.6


class Screen(QGraphicsView):
    ended = Signal()
    """The level is won or lost, and has been seen to be."""

    def __init__(self, level: Level, presenter: Presenter, parent: QWidget) -> None:
        super().__init__(parent)
        self.level = level
        self.presenter = presenter
        self._keyboard = Keyboard()
        self._since_end = 0.0
        canvas = QGraphicsScene(self)
        canvas.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        for item in presenter.items:
            canvas.addItem(item)
        self.setScene(canvas)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.viewport().setMouseTracking(True)
        self._clock = FrameClock(self)
        self._clock.frame.connect(self.advance)

    def resume(self) -> None:
        self._clock.start()
        speaker().loop(self.presenter.ambience)
        self.setFocus()

    def pause(self) -> None:
        self._clock.stop()
        speaker().loop(None)

    def advance(self, seconds: float) -> None:
        for _ in range(self._clock.ticks_in(seconds)):
            if events := self.level.tick(self.presenter.take_inputs()):
                self.presenter.show(events)
        self.presenter.advance(seconds)
        self._aim()
        self.viewport().update()
        if self.level.outcome != "playing" and self.presenter.is_settled:
            self._since_end += seconds
            if self._since_end >= _PAUSE_BEFORE_END:
                self.ended.emit()

    def _aim(self) -> None:
        camera = self.presenter.camera(QSizeF(self.viewport().size()))
        self.setTransform(camera.fromScale(camera.m11(), camera.m22()))
        self.setSceneRect(camera.inverted()[0].mapRect(QRectF(self.viewport().rect())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._aim()

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.save()
        painter.resetTransform()
        self.presenter.paint_backdrop(painter, QRectF(self.viewport().rect()))
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        size = QSizeF(self.viewport().size())
        scale = hud_scale(size)
        area = QRectF(0, 0, size.width() / scale, size.height() / scale)
        painter.save()
        painter.resetTransform()
        painter.scale(scale, scale)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.presenter.paint_hud(painter, area)
        text = f"{self.presenter.controls()} · {tr('Esc: menu')}"
        width = min(hud.text_width(text, 13) + 32, area.width())
        strip = QRectF((area.width() - width) / 2, area.height() - 40, width, 28)
        hud.panel(painter, strip)
        hud.label(painter, strip, text, 13, hud.FAINT)
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            secondary = event.button() == Qt.MouseButton.RightButton
            self.presenter.pointer_down(self.mapToScene(event.position().toPoint()), secondary=secondary)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dragging = bool(event.buttons() & Qt.MouseButton.LeftButton)
        self.presenter.pointer_moved(self.mapToScene(event.position().toPoint()), dragging=dragging)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._key(event, True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._key(event, False)

    def focusNextPrevChild(self, next: bool) -> bool:
        return False  # Tab is a button

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Another window will get the releases, and the hero would walk on for ever.
        for button in self._keyboard.release_all():
            self.presenter.button(button, False)

    def _key(self, event: QKeyEvent, down: bool) -> None:
        in_menu = self.presenter.shows_menu
        if not event.isAutoRepeat() and (button := self._keyboard.change(event.key(), down, in_menu=in_menu)):
            self.presenter.button(button, down)
