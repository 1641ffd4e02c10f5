"""The bar that scrubs a replay, with a mark for each moment worth finding."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda_editor.panels.replay.timeline_entries import CATEGORIES, NOTES, TimelineEntry
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_MARGIN = 10
_RULER_HEIGHT = 14
_HOVER_DISTANCE = 4
_RULER_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)


class SeekBar(QAbstractSlider):
    """Its value is the number of ticks played."""

    def __init__(self) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal, pageStep=TICKS_PER_SECOND, maximum=0)
        self.setFixedHeight(44)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.marked: list[TimelineEntry] = []
        self._divergence_tick: int | None = None
        self._background: QPixmap | None = None

    def show_entries(self, length: int, entries: list[TimelineEntry], divergence_tick: int | None) -> None:
        self.marked = [entry for entry in entries if entry.category]
        self._divergence_tick = divergence_tick
        self._background = None
        self.setRange(0, length)
        self.update()

    def x_of(self, ticks: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * ticks / max(1, self.maximum())

    def _ticks_at(self, x: float) -> int:
        return round((x - _MARGIN) / max(1, self.width() - 2 * _MARGIN) * self.maximum())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(self._ticks_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            first, last = (
                bisect_left(self.marked, self._ticks_at(event.x() + side), key=lambda entry: entry.tick)
                for side in (-_HOVER_DISTANCE, _HOVER_DISTANCE)
            )
            near = sorted(self.marked[first:last], key=lambda entry: entry.category is not NOTES)[:6]
            text = "\n".join(f"{each.tick}  {each.title}  {each.details[:80]}" for each in near)
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._background is None or self._background.size() != self.size() * ratio:
            self._background = QPixmap(self.size() * ratio)
            self._background.setDevicePixelRatio(ratio)
            self._background.fill(QColor(theme.FIELD))
            with QPainter(self._background) as painter:
                self._paint_ruler(painter)
                self._paint_marks(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._background)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            x = self.x_of(self.value())
            painter.setPen(QPen(QColor(theme.ACCENT), 2))
            painter.setBrush(QColor(theme.ACCENT))
            painter.drawLine(QLineF(x, 0, x, self.height()))
            painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, 6)])

    def _paint_ruler(self, painter: QPainter) -> None:
        font = self.font()
        font.setPixelSize(10)
        painter.setFont(font)
        fitting = (each for each in _RULER_SECONDS if self.x_of(each * TICKS_PER_SECOND) - _MARGIN > 60)
        for ticks in range(0, self.maximum() + 1, next(fitting, _RULER_SECONDS[-1]) * TICKS_PER_SECOND):
            x = self.x_of(ticks)
            painter.fillRect(QRectF(x, 0, 1, self.height()), QColor(theme.PANEL))
            painter.setPen(QColor(theme.MUTED))
            if x + 36 < self.width():
                painter.drawText(QPointF(x + 4, 11), format_ticks(ticks))
        if self._divergence_tick is not None:
            x = self.x_of(self._divergence_tick)
            painter.fillRect(
                QRectF(x, 0, self.width() - _MARGIN - x, self.height()), theme.translucent(theme.ERROR, 0.16)
            )
            painter.fillRect(QRectF(x, 0, 2, self.height()), QColor(theme.ERROR))

    def _paint_marks(self, painter: QPainter) -> None:
        """A lane for each kind that the replay has, so that frequent marks do not bury rare ones."""
        spots = {(entry.category, round(self.x_of(entry.tick))) for entry in self.marked}
        lanes = [category for category in CATEGORIES if any(each is category for each, _ in spots)]
        height = min(12, (self.height() - _RULER_HEIGHT - 2) / max(1, len(lanes)))
        for category, x in spots:
            assert category
            area = QRectF(
                x - 1, _RULER_HEIGHT + lanes.index(category) * height, 7 if category is NOTES else 3, height - 1
            )
            painter.fillRect(area, QColor(category.color))
