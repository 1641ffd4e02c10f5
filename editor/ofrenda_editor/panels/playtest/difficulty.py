"""The project's difficulty curve: each level's win rate in order, against the target."""

from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ofrenda.graphics.geometry import Rect
from ofrenda.i18n import N_, tr, trn
from ofrenda.platforms.qt.graphics import QtCanvas
from ofrenda_editor.analysis.playtest.pacing import TOLERANCE
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.panels.playtest.charts import GRADE_COLORS, new_notice, new_plot, show_percentages
from ofrenda_editor.panels.playtest.curve_editor import CurveEditor
from ofrenda_editor.panels.playtest.overview import LevelEntry, ProjectOverview
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.items import PaintedItem
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel

VERDICTS = {"spike": N_("Spike"), "dip": N_("Too easy"), "": ""}
VERDICT_COLORS = {"spike": theme.ERROR, "dip": theme.NODE, "": theme.TEXT}

_STRIP_HEIGHT = 78
"""The height of the row of thumbnails, which stands in for the bottom axis."""
_MIN_THUMBNAIL_WIDTH = 26
_NAMES_HEIGHT = 24
_ROOM_TO_DRAW = 240
"""In a lower chart, the thumbnails make way while the curve is drawn by hand."""


class DifficultyChart(QWidget):
    """The chart of every level's win rate against the target, above a row of thumbnails."""

    def __init__(self, tabs: SceneTabs, overview: ProjectOverview) -> None:
        super().__init__()
        self._tabs, self._overview = tabs, overview
        self._count = -1
        self.plot = plot = new_plot()
        show_percentages(plot)
        plot.setMouseEnabled(x=True, y=False)
        plot.setYRange(-0.12, 1.13, padding=0)
        plot.getAxis("bottom").setTicks([])
        plot.getAxis("bottom").setHeight(_STRIP_HEIGHT)
        self._low, self._high = pyqtgraph.PlotCurveItem(), pyqtgraph.PlotCurveItem()
        dashed = pyqtgraph.mkPen(theme.ACCENT, width=2, style=Qt.PenStyle.DashLine)
        self.target = pyqtgraph.PlotCurveItem(pen=dashed, antialias=True)
        self.curve = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(theme.MUTED, width=2), antialias=True)
        self._intervals = pyqtgraph.ErrorBarItem(pen=pyqtgraph.mkPen(theme.TEXT))
        self._points, self.flags = pyqtgraph.ScatterPlotItem(size=11, pen=None), pyqtgraph.ScatterPlotItem(size=20)
        band = pyqtgraph.FillBetweenItem(self._low, self._high, brush=theme.translucent(theme.ACCENT, 0.09))
        for item in (band, self.target, self.curve, self._intervals, self._points, self.flags):
            plot.addItem(item)
        self._strip = PaintedItem(self._paint_strip, z=10)
        plot.scene().addItem(self._strip)

        self.summary = ElidedLabel()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.editor = CurveEditor(tabs, plot)
        self.notice = new_notice(plot)
        footer = QHBoxLayout()
        footer.addWidget(self.editor)
        footer.addWidget(self.summary, stretch=1)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 5)
        column.addWidget(plot, stretch=1)
        column.addLayout(footer)

        overview.changed.connect(self._draw)
        for signal in (plot.getViewBox().sigResized, plot.getViewBox().sigXRangeChanged):
            signal.connect(self._place_strip)
        plot.scene().sigMouseMoved.connect(self._hover)
        plot.scene().sigMouseClicked.connect(self._click)

    def showEvent(self, event: QShowEvent) -> None:
        self._overview.watch(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._overview.watch(self, False)

    def _draw(self) -> None:
        if not self.isVisible():
            return
        entries = self._overview.entries
        if len(entries) != self._count:
            self._count = len(entries)
            self.plot.setLimits(xMin=-0.5, xMax=max(self._count, 1) - 0.5, minXRange=1)
            self.plot.setXRange(-0.5, max(self._count, 1) - 0.5, padding=0)
        targets = np.array([entry.target for entry in entries])
        for curve, offset in ((self.target, 0), (self._low, -TOLERANCE), (self._high, TOLERANCE)):
            curve.setData(np.arange(len(entries)), np.clip(targets + offset, 0, 1))
        played = {index: entry.estimate for index, entry in enumerate(entries) if entry.estimate.runs}
        x, rates = np.array(list(played), float), np.array([estimate.rate for estimate in played.values()])
        low, high = np.array([estimate.interval for estimate in played.values()]).reshape(-1, 2).T
        self.curve.setData(x, rates)
        self._intervals.setData(x=x, y=rates, top=high - rates, bottom=rates - low)
        self._points.setData(x, rates, brush=[GRADE_COLORS[estimate.grade] for estimate in played.values()])
        flagged = [index for index in played if entries[index].verdict]
        pens = [pyqtgraph.mkPen(VERDICT_COLORS[entries[index].verdict], width=2) for index in flagged]
        self.flags.setData(flagged, [played[index].rate for index in flagged], pen=pens, brush=None)
        self.editor.show_settings(self._overview.settings, len(entries))
        has_levels = entries or self._overview.is_listing
        empty = tr("No runs yet") if has_levels else tr("The project has no boards or bubble fields yet.")
        self.notice.setText("" if played else empty)
        self._summarise(None)
        self._place_strip()

    def _summarise(self, entry: LevelEntry | None) -> None:
        entries = self._overview.entries
        if entry:
            rate = tr("{rate}, against {target}", rate=percent(entry.estimate.rate), target=percent(entry.target))
            parts = [entry.title, entry.problem or rate, tr(VERDICTS[entry.verdict])]
        else:
            spikes, dips = (sum(each.verdict == verdict for each in entries) for verdict in ("spike", "dip"))
            parts = [trn("{n} level", "{n} levels", len(entries)), trn("{n} spike", "{n} spikes", spikes)]
            if dips:
                parts.append(trn("{n} too easy", "{n} too easy", dips))
        self.summary.setText(" · ".join(filter(None, parts)))

    def _place_strip(self) -> None:
        height = _NAMES_HEIGHT if self.editor.is_drawing and self.plot.height() < _ROOM_TO_DRAW else _STRIP_HEIGHT
        self.plot.getAxis("bottom").setHeight(height)
        box = self.plot.getViewBox().sceneBoundingRect()
        self._strip.set_bounds(QRectF(box.left(), box.bottom() + 3, box.width(), height))
        self._strip.update()

    def _paint_strip(self, canvas: QtCanvas, visible: Rect) -> None:
        """Where levels are too close for a thumbnail each, every so many has one; the wheel zooms in."""
        painter, strip, box = canvas.painter, self._strip.boundingRect(), self.plot.getViewBox()
        start = box.mapViewToScene(QPointF(0, 0)).x()
        pitch = max(box.mapViewToScene(QPointF(1, 0)).x() - start, 1e-3)
        every = int(_MIN_THUMBNAIL_WIDTH // pitch) + 1
        width = pitch * every - 4
        side = min(width, strip.height() - _NAMES_HEIGHT)
        painter.setClipRect(strip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for index, entry in list(enumerate(self._overview.entries))[::every]:
            middle = start + index * pitch
            if strip.left() - width < middle < strip.right() + width:
                picture = theme.severity_icon(is_error=True).pixmap(64) if entry.problem else entry.picture
                if picture and side > 0:
                    painter.drawPixmap(QRectF(middle - side / 2, strip.top(), side, side), picture, picture.rect())
                text = f"{index + 1}. {entry.title}" if width > 56 else str(index + 1)
                painter.setPen(QColor(VERDICT_COLORS[entry.verdict]))
                painter.drawText(
                    QRectF(middle - width / 2, strip.top() + side + 1, width, 18),
                    Qt.AlignmentFlag.AlignCenter,
                    painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width)),
                )

    def _entry_at(self, position: QPointF) -> LevelEntry | None:
        index, entries = round(self.plot.getViewBox().mapSceneToView(position).x()), self._overview.entries
        return entries[index] if 0 <= index < len(entries) else None

    def _hover(self, position: QPointF) -> None:
        self._summarise(self._entry_at(position))

    def _click(self, event: Any) -> None:
        position = event.scenePos()
        if self.editor.is_drawing and self.plot.getViewBox().sceneBoundingRect().contains(position):
            self.editor.click(position, event.button())
        elif entry := self._entry_at(position):
            self._tabs.open_scene(entry.path)
