"""Marking a stretch on the seek bar."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ofrenda_editor.exchange.clips.stretch import Stretch
from ofrenda_editor.panels.replay.seek_bar import SeekBar
from ofrenda_editor.widgets import theme

_BRACKET = 6


class StretchMarker(QWidget):
    """The brackets over a seek bar. A drag with Shift marks a stretch, and a click with Shift clears it."""

    def __init__(self, bar: SeekBar) -> None:
        super().__init__()
        self._bar = bar
        self._anchor: int | None = None
        self.stretch: Stretch | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        cover = QVBoxLayout(bar)
        cover.setContentsMargins(0, 0, 0, 0)
        cover.addWidget(self)
        bar.installEventFilter(self)

    def mark(self, start: int, end: int) -> None:
        """An empty stretch clears the mark."""
        start, end = sorted(max(0, min(each, self._bar.maximum())) for each in (start, end))
        self.stretch = Stretch(start, end) if start < end else None
        self.update()

    def begin_at_cursor(self) -> None:
        cursor = self._bar.value()
        self.mark(cursor, self.stretch.end if self.stretch and self.stretch.end > cursor else self._bar.maximum())

    def end_at_cursor(self) -> None:
        cursor = self._bar.value()
        self.mark(self.stretch.start if self.stretch and self.stretch.start < cursor else 0, cursor)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The bar gets the drag too, so that the screen shows where the stretch would end."""
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton and self._bar.isEnabled():
            ticks = self._bar.ticks_at(event.position().x())
            if event.type() != QEvent.Type.MouseMove:
                self._anchor = ticks if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
            if self._anchor is not None:
                self.mark(self._anchor, ticks)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.stretch:
            return
        left, right = map(self._bar.x_of, self.stretch)
        height, color = self.height(), QColor(theme.TEXT)
        with QPainter(self) as painter:
            painter.fillRect(QRectF(left, 0, right - left, height), theme.translucent(theme.TEXT, 0.16))
            for edge, tip in ((left - 2, left - 2), (right, right + 2 - _BRACKET)):
                painter.fillRect(QRectF(edge, 0, 2, height), color)
                painter.fillRect(QRectF(tip, 0, _BRACKET, 2), color)
                painter.fillRect(QRectF(tip, height - 2, _BRACKET, 2), color)
