"""The bar that scrubs a replay, with a mark for each moment worth finding."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from ofrenda.replay.assertions import AssertionResult
from ofrenda.rules.level import TICKS_PER_SECOND, format_ticks
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.panels.replay.timeline_entries import CATEGORIES, NOTES, TimelineEntry, merged
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_MARGIN = 10
_RULER_HEIGHT = 14
_HOVER_DISTANCE = 4
_MAX_TIP_LINES = 6
_RULER_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)


class SeekBar(QAbstractSlider):
    """The slider that scrubs a replay. Its value is the number of ticks played."""

    def __init__(self) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal, pageStep=TICKS_PER_SECOND, maximum=0)
        self.setFixedHeight(44)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.marked: list[TimelineEntry] = []
        self._session: ReplaySession | None = None
        self._background: QPixmap | None = None

    def show_run(self, session: ReplaySession | None) -> None:
        self._session = session
        self.marked = []
        self.redraw()

    def add_entries(self, entries: list[TimelineEntry]) -> None:
        self.marked = merged(self.marked, (entry for entry in entries if entry.category))
        self.redraw()

    def redraw(self) -> None:
        """The session has changed."""
        self._background = None
        with QSignalBlocker(self):
            self.setRange(0, self._session.now.expected_length if self._session else 0)
        self.update()

    def x_of(self, ticks: float) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * ticks / max(1, self.maximum())

    def ticks_at(self, x: float) -> int:
        return round((x - _MARGIN) / max(1, self.width() - 2 * _MARGIN) * self.maximum())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.setValue(self.ticks_at(event.position().x()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip("\n".join(self._lines_near(event.x()))), self)
            return True
        return super().event(event)

    def _lines_near(self, x: float) -> list[str]:
        """Assertions come first, and then notes."""
        start, end = self.ticks_at(x - _HOVER_DISTANCE), self.ticks_at(x + _HOVER_DISTANCE) + 1
        first, last = (bisect_left(self.marked, ticks, key=lambda entry: entry.tick) for ticks in (start, end))
        near = sorted(self.marked[first:last], key=lambda entry: entry.category is not NOTES)[:_MAX_TIP_LINES]
        lines = [str(each.assertion) for each in self._assertions() if start <= each.assertion.tick < end]
        return [*lines, *(f"{each.tick}  {each.title}  {each.details[:80]}" for each in near)][:_MAX_TIP_LINES]

    def _assertions(self) -> list[AssertionResult]:
        return self._session.now.assertion_results() if self._session else []

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._background is None or self._background.size() != self.size() * ratio:
            self._background = QPixmap(self.size() * ratio)
            self._background.setDevicePixelRatio(ratio)
            self._background.fill(QColor(theme.FIELD))
            with QPainter(self._background) as painter:
                self._paint_ruler(painter)
                if self._session:
                    self._paint_stretches(painter, self._session)
                self._paint_marks(painter)
                self._paint_assertions(painter)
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

    def _paint_stretches(self, painter: QPainter, session: ReplaySession) -> None:
        """What has not been played through yet, and what has parted from the recording."""
        if not session.now.is_complete:
            hatching = QBrush(theme.translucent(theme.MUTED, 0.35), Qt.BrushStyle.BDiagPattern)
            painter.fillRect(self._area_from(session.now.length).adjusted(0, _RULER_HEIGHT, 0, 0), hatching)
        if session.divergence_tick is not None:
            area = self._area_from(session.divergence_tick)
            painter.fillRect(area, theme.translucent(theme.ERROR, 0.16))
            painter.fillRect(QRectF(area.left(), 0, 2, self.height()), QColor(theme.ERROR))

    def _area_from(self, ticks: int) -> QRectF:
        return QRectF(QPointF(self.x_of(ticks), 0), QPointF(self.width() - _MARGIN, self.height()))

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

    def _paint_assertions(self, painter: QPainter) -> None:
        """A diamond on the foot of the bar for each, and those that fail on top."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.FIELD), 1.5))
        for result in sorted(self._assertions(), key=lambda each: not each.holds):
            centre = QPointF(self.x_of(min(result.assertion.tick, self.maximum())), self.height() - 8)
            painter.setBrush(QColor(theme.GOOD if result.holds else theme.ERROR))
            painter.drawPolygon([centre + QPointF(*corner) for corner in ((-7, 0), (0, -7), (7, 0), (0, 7))])
