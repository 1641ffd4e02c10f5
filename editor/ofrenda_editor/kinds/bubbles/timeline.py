"""The chart beside a field: when gems appear, and when their value can reach the target."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda.kinds.bubbles.view.pieces import GOLD
from ofrenda_editor.kinds.bubbles.gem_forecast import GemForecast
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label

_BEST, _MEAN = theme.GOOD, theme.NODE


class GemTimeline(QWidget):
    """A side panel that charts a `GemForecast`."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedWidth(290)
        self._forecast: GemForecast | None = None
        self.chart: Any = None
        self.earliest, self.expected = label(wrap=True), label(wrap=True)
        self.earliest.setStyleSheet(f"color: {_BEST}")
        self.expected.setStyleSheet(f"color: {_MEAN}")
        note = tr(
            "Each star is a gem appearing. The times hold if every gem is collected at once; pops stop this clock."
        )
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(8, 2, 8, 6)
        self._column.setSpacing(4)
        for widget in (
            label(tr("Gem timeline"), "section"),
            self.earliest,
            self.expected,
            label(note, "muted", wrap=True),
        ):
            self._column.addWidget(widget)

    def show_forecast(self, forecast: GemForecast) -> None:
        if forecast == self._forecast:
            return
        self._forecast = forecast
        if forecast.earliest is None or forecast.expected is None:
            self.earliest.setText(tr("No target: clearing the field wins"))
        else:
            self.earliest.setText(tr("Earliest win: {seconds} s", seconds=round(forecast.earliest)))
            self.expected.setText(tr("Expected win: {seconds} s", seconds=round(forecast.expected)))
        self.expected.setVisible(forecast.expected is not None)
        if self.chart:
            self._plot(forecast)

    def show_now(self, seconds: float | None) -> None:
        """A cursor, during Try mode. It moves by whole seconds, so that the chart is seldom redrawn."""
        if self.chart:
            self.lines["now"].setVisible(seconds is not None)
            self.lines["now"].setValue(int(seconds or 0))

    def showEvent(self, event: QShowEvent) -> None:
        if not self.chart:
            self._make_chart()
            if self._forecast:
                self._plot(self._forecast)

    def _make_chart(self) -> None:
        import pyqtgraph  # it takes 0.4 s, which a designer with no bubble field never pays

        self.chart = chart = pyqtgraph.PlotWidget(background=theme.FIELD, enableMenu=False)
        chart.setMouseEnabled(x=False, y=False)
        chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        chart.setMinimumHeight(110)
        chart.hideButtons()
        for side, text in (("bottom", tr("Seconds")), ("left", tr("Gem value"))):
            chart.setLabel(side, text, color=theme.MUTED)
            chart.getAxis(side).setTextPen(theme.MUTED)
            chart.getAxis(side).setPen(theme.MUTED)
            chart.getAxis(side).enableAutoSIPrefix(False)
        self._curves = [
            chart.plot(stepMode="right", pen=pyqtgraph.mkPen(color, width=width))
            for color, width in ((_BEST, 4), (_MEAN, 2))
        ]
        self.stars = chart.plot(
            pen=None, symbol="star", symbolSize=11, symbolBrush=GOLD, symbolPen=None, antialias=True
        )
        self.lines: dict[str, Any] = {}
        for name, color in (("earliest", _BEST), ("expected", _MEAN), ("now", theme.TEXT), ("target", GOLD)):
            pen = pyqtgraph.mkPen(color, style=Qt.PenStyle.SolidLine if name == "now" else Qt.PenStyle.DashLine)
            self.lines[name] = pyqtgraph.InfiniteLine(angle=0 if name == "target" else 90, pen=pen)
            chart.addItem(self.lines[name])
        self.lines["now"].hide()
        self._column.insertWidget(1, chart, stretch=1)

    def _plot(self, forecast: GemForecast) -> None:
        times = [0, *forecast.times]
        for curve, gain in zip(self._curves, (forecast.best_gain, forecast.mean_gain), strict=True):
            curve.setData(times, [forecast.painted + gain * count for count in range(len(times))])
        self.stars.setData(forecast.times, [0] * len(forecast.times))
        for name, value in (
            ("earliest", forecast.earliest),
            ("expected", forecast.expected),
            ("target", forecast.target or None),
        ):
            self.lines[name].setVisible(value is not None)
            self.lines[name].setValue(value or 0)
        top = forecast.target if forecast.expected else forecast.painted + forecast.mean_gain * len(times)
        self.chart.setRange(xRange=(0, max(times[-1], 1)), yRange=(0, top * 1.15), padding=0.05)
