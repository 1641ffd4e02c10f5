"""The win rate, large, with its interval and the figure before the last edit."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import tr, trn
from ofrenda_editor.analysis.playtest.results import Estimate, percent
from ofrenda_editor.panels.playtest.charts import GRADE_COLORS
from ofrenda_editor.widgets import theme

_CENTRE = Qt.AlignmentFlag.AlignCenter
_HEIGHT = 172


class WinRateReadout(QWidget):
    """A widget that shows a win rate in large figures."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(196)
        self.setMinimumHeight(120)
        self.estimate = Estimate(0, 0)
        self.before: Estimate | None = None
        self.is_stale = False
        self._planned = 0

    def show_estimate(self, estimate: Estimate, before: Estimate | None, planned: int, *, is_stale: bool) -> None:
        self.estimate, self.before, self._planned, self.is_stale = estimate, before, planned, is_stale
        self.setAccessibleName(" · ".join(self.lines()))
        self.update()

    def fade(self) -> None:
        """The level has changed since."""
        if not self.is_stale:
            self.is_stale = True
            self.update()

    def lines(self) -> list[str]:
        estimate, before = self.estimate, self.before
        if not estimate.runs:
            return ["…", tr("Playing"), "", "", ""]
        change = ""
        if before:
            points = round(estimate.rate * 100) - round(before.rate * 100)
            arrow = "▲" if points > 0 else "▼" if points else "="
            change = tr("Before: {rate}", rate=percent(before.rate)) + f"  {arrow} {abs(points) or ''}"
        return [
            percent(estimate.rate),
            estimate.difficulty,
            tr("95 % interval: {interval}", interval=estimate.interval_text),
            change,
            trn("{n} run", "{n} runs", estimate.runs),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        rate, difficulty, interval, change, runs = self.lines()
        color = GRADE_COLORS[self.estimate.grade] if self.estimate.runs else theme.MUTED
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(theme.FIELD))
            if self.estimate.runs < self._planned:
                done = self.width() * self.estimate.runs / self._planned
                painter.fillRect(QRectF(0, self.height() - 3, done, 3), QColor(theme.ACCENT))
            scale = min(1, self.height() / _HEIGHT)
            painter.translate(self.width() * (1 - scale) / 2, (self.height() - _HEIGHT * scale) / 2)
            painter.scale(scale, scale)
            painter.setOpacity(0.4 if self.is_stale else 1)
            small = self._font(12, is_bold=False)
            for text, top, height, font, text_color in (
                (rate, 4, 52, self._font(44), color),
                (difficulty, 54, 24, self._font(17), color),
                (interval, 106, 18, small, theme.TEXT),
                (change, 127, 18, self._font(13), theme.TEXT),
                (runs, 148, 18, small, theme.MUTED),
            ):
                painter.setFont(font)
                painter.setPen(QColor(text_color))
                painter.drawText(QRectF(0, top, self.width(), height), _CENTRE, text)
            self._paint_interval(painter, QRectF(16, 89, self.width() - 32, 8), color)

    def _font(self, size: int, *, is_bold: bool = True) -> QFont:
        font = self.font()
        font.setPixelSize(size)
        font.setBold(is_bold)
        return font

    def _paint_interval(self, painter: QPainter, track: QRectF, color: str) -> None:
        low, high = self.estimate.interval
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.RAISED))
        painter.drawRoundedRect(track, 4, 4)
        painter.setBrush(theme.translucent(color, 0.9))
        painter.drawRoundedRect(track.adjusted(low * track.width() - 2, 0, (high - 1) * track.width() + 2, 0), 4, 4)
        if self.before:
            tip = QPointF(track.left() + self.before.rate * track.width(), track.top() - 1)
            painter.setBrush(QColor(theme.MUTED))
            painter.drawPolygon([tip, tip + QPointF(-4, -6), tip + QPointF(4, -6)])
