"""The charts of one level, in the editor's colours. pyqtgraph is untyped, so it is held and not subclassed."""

from typing import Any

import pyqtgraph
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLabel, QVBoxLayout, QWidget

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import tr
from ofrenda_editor.analysis.playtest.histograms import Column, Histogram
from ofrenda_editor.analysis.playtest.results import Estimate, percent
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel, label

GRADE_COLORS = (theme.GOOD, theme.WARNING, "#ff9f5a", theme.ERROR)

_HEADING_HEIGHT = 28


def new_plot() -> Any:
    plot = pyqtgraph.PlotWidget(background=theme.FIELD, enableMenu=False)
    plot.setAntialiasing(True)
    plot.setMouseEnabled(x=False, y=False)
    plot.hideButtons()
    plot.setMinimumSize(150, 90)
    plot.getPlotItem().setContentsMargins(2, 8, 12, 2)
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(theme.RAISED)
        axis.setTextPen(theme.MUTED)
        axis.setStyle(tickLength=0, maxTickLevel=0, hideOverlappingLabels=False)
        axis.setZValue(-1)
    return plot


def new_notice(plot: Any) -> QLabel:
    """Words in the middle of a chart, for when it has nothing to show."""
    notice = label(style="muted")
    notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    notice.setStyleSheet(f"background: {theme.FIELD}")
    QVBoxLayout(plot).addWidget(notice, alignment=Qt.AlignmentFlag.AlignCenter)
    return notice


def show_percentages(plot: Any) -> None:
    plot.getAxis("left").setTicks([[(step / 4, percent(step / 4)) for step in range(5)]])
    plot.showGrid(y=True, alpha=0.6)


def round_ticks(low: float, high: float, max_count: int) -> list[list[tuple[float, str]]]:
    """Round numbers from `low` to `high`, as an axis takes them."""
    steps = (digit * 10**power for power in range(30) for digit in (1, 2, 5))
    step = next((step for step in steps if high - low <= step * max_count), 10**30)
    return [[(n, str(n)) for n in range(-(-int(low) // step) * step, int(high) + 1, step)]]


class _Chart(QWidget):
    def __init__(self, heading: QWidget) -> None:
        super().__init__()
        self.plot = new_plot()
        self.notice = new_notice(self.plot)
        heading.setFixedHeight(_HEADING_HEIGHT)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addWidget(heading)
        column.addWidget(self.plot, stretch=1)


class LimitChart(_Chart):
    """The chart of win rate against move limit, with a line that drags the limit."""

    dragged = Signal(int, object)
    """The limit, and the gesture that is setting it."""

    def __init__(self) -> None:
        super().__init__(ElidedLabel(tr("Win rate by limit: drag the line"), "muted"))
        plot = self.plot
        show_percentages(plot)
        plot.setYRange(-0.07, 1.08, padding=0)
        self._low, self._high = pyqtgraph.PlotCurveItem(), pyqtgraph.PlotCurveItem()
        self.curve = pyqtgraph.PlotCurveItem(pen=pyqtgraph.mkPen(theme.NODE, width=2), antialias=True)
        self.line = pyqtgraph.InfiniteLine(
            movable=True, pen=pyqtgraph.mkPen(theme.ACCENT, width=3), hoverPen=pyqtgraph.mkPen(theme.TEXT, width=5)
        )
        self.line.addMarker("<|>", 0.5, 11)
        self.line.setCursor(Qt.CursorShape.SizeHorCursor)
        self._tag = pyqtgraph.TextItem(color=theme.ACCENT, anchor=(0, 1), fill=theme.FIELD)
        band = pyqtgraph.FillBetweenItem(self._low, self._high, brush=theme.translucent(theme.NODE, 0.25))
        for item in (band, self.curve, self.line, self._tag):
            plot.addItem(item)
        self._gesture = object()
        self._horizon = 1
        self.line.sigDragged.connect(self._drag)
        self.line.sigPositionChangeFinished.connect(self._drop)
        self.clear()

    def clear(self) -> None:
        self._show_items(False)
        self.plot.getAxis("bottom").setTicks([])

    def _show_items(self, has_data: bool) -> None:
        self.notice.setText("" if has_data else tr("No runs yet"))
        for item in self.plot.getPlotItem().items:
            item.setVisible(has_data)

    def show_curve(self, curve: list[Estimate], limit: int, limit_in_words: str) -> None:
        limits, intervals = list(range(len(curve))), [each.interval for each in curve]
        self._show_items(True)
        self.curve.setData(limits, [each.rate for each in curve])
        self._low.setData(limits, [low for low, _ in intervals])
        self._high.setData(limits, [high for _, high in intervals])
        if not self.line.moving:
            self._horizon = horizon = limits[-1]
            self.line.setBounds((1, horizon))
            self.line.setValue(limit)
            self.plot.setXRange(0, horizon, padding=0)
            self.plot.getAxis("bottom").setTicks(round_ticks(0, horizon, 7))
        self._tag.setText(limit_in_words)
        self._tag.setAnchor((limit > self._horizon * 0.7, 1))
        self._tag.setPos(min(limit, self._horizon), 0)

    def _drag(self) -> None:
        limit = round(self.line.value())
        self.line.setValue(limit)
        self.dragged.emit(limit, self._gesture)

    def _drop(self) -> None:
        self._gesture = object()


class BarChart(_Chart):
    """A chart that shows one of a playtest's histograms."""

    chosen = Signal(int)
    """The number of a run that the clicked bar counts."""

    def __init__(self) -> None:
        self.chooser = QComboBox(minimumContentsLength=8)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        super().__init__(self.chooser)
        self._histograms: list[Histogram] = []
        self.bars = pyqtgraph.BarGraphItem(x=[0], height=[0], width=1)
        self._hovered: Column | None = None
        self.plot.addItem(self.bars)
        self.plot.setToolTip(tr("Click a bar to watch one of its runs"))
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.plot.scene().sigMouseMoved.connect(self._hover)
        self.chooser.activated.connect(self._draw)
        self.show_histograms([])

    @property
    def histogram(self) -> Histogram:
        return self._histograms[self.chooser.currentIndex()] if self._histograms else Histogram("", [])

    def show_histograms(self, histograms: list[Histogram]) -> None:
        titles = [histogram.title for histogram in histograms]
        if titles and titles != list(map(self.chooser.itemText, range(self.chooser.count()))):
            self.chooser.clear()
            self.chooser.addItems(titles)
        self._histograms = histograms
        self.chooser.setEnabled(bool(histograms))
        self._draw()

    def _draw(self) -> None:
        _, columns, width = self.histogram
        plot, left, bottom = self.plot, self.plot.getAxis("left"), self.plot.getAxis("bottom")
        self.bars.setVisible(bool(columns))
        self.notice.setText("" if columns else tr("No such runs") if self._histograms else tr("No runs yet"))
        plot.invertY(bool(columns and columns[0].name))
        if not columns:
            plot.setRange(xRange=(0, 1), yRange=(0, 1))
            left.setTicks([])
            bottom.setTicks([])
            return
        middles = [column.place + (width - 1) / 2 for column in columns]
        starts, ends = ([middle + side * 0.43 * width for middle in middles] for side in (-1, 1))
        zeros, heights = [0] * len(columns), [column.height for column in columns]
        across, up = (middles[0] - width, middles[-1] + width), (0, max(heights) * 1.05)
        brushes = [theme.ACCENT if c.place == (self._hovered and self._hovered.place) else theme.NODE for c in columns]
        style = {"x": None, "width": None, "height": None, "pen": pyqtgraph.mkPen(None), "brushes": brushes}
        if columns[0].name:  # names are easier to read beside bars that lie down
            self.bars.setOpts(x0=zeros, x1=heights, y0=starts, y1=ends, **style)
            plot.setRange(xRange=up, yRange=across, padding=0)
            left.setTicks([[(column.place, excerpt(column.name, 28)) for column in columns]])
            bottom.setTicks(None)
        else:
            self.bars.setOpts(x0=starts, x1=ends, y0=zeros, y1=heights, **style)
            plot.setRange(xRange=across, yRange=up, padding=0)
            left.setTicks(round_ticks(*up, 5))
            bottom.setTicks(round_ticks(max(across[0], columns[0].place), across[1] - 1, 5 if width > 1 else 10))

    def _column_at(self, position: QPointF) -> Column | None:
        """Anywhere along a bar's line counts, since the rarest runs have the shortest bars."""
        _, columns, width = self.histogram
        box = self.plot.getViewBox()
        if not columns or not box.sceneBoundingRect().contains(position):
            return None
        point = box.mapSceneToView(position)
        value = (point.y() if columns[0].name else point.x()) + 0.5
        return next((column for column in columns if column.place <= value < column.place + width), None)

    def _hover(self, position: QPointF) -> None:
        if (column := self._column_at(position)) != self._hovered:
            self._hovered = column
            self.plot.viewport().setCursor(Qt.CursorShape.PointingHandCursor if column else Qt.CursorShape.ArrowCursor)
            self._draw()

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (column := self._column_at(event.scenePos())):
            self.chosen.emit(column.example)
