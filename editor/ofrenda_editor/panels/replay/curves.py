"""The numbers of a replay over time, with a cursor that is tied to the timeline."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda.replay.playback import Playback
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.panels.replay.timeline_entries import words_for
from ofrenda_editor.widgets import theme

_FIRST_KEYS = ("score", "health", "gems", "moves_left", "energy", "experience")


def curve(playback: Playback, key: str) -> tuple[list[float], list[float]]:
    """The seconds and values of a step line. A value is NaN wherever the level in play has no such key."""
    seconds: list[float] = []
    values: list[float] = []
    ends = [*(sample[0] for sample in playback.samples[1:]), playback.length]
    for (ticks, _, state), end in zip(playback.samples, ends, strict=True):
        value = float(state.get(key, "nan"))
        if values and values[-1] == value:
            seconds[-1] = end / TICKS_PER_SECOND
        else:
            seconds += (ticks / TICKS_PER_SECOND, end / TICKS_PER_SECOND)
            values += (value, value)
    return seconds, values


class CurveChart(QWidget):
    """A chart of one number of the game's state over the length of a replay."""

    seek_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._session: ReplaySession | None = None
        self._ticks = 0
        self.plot: Any = None
        self.line: Any = None
        self.key = QComboBox()
        self.key.activated.connect(self._draw)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(4, 4, 0, 0)
        self._column.setSpacing(4)
        self._column.addWidget(self.key)

    def show_run(self, session: ReplaySession) -> None:
        self._session = session
        chosen = self.key.currentData()
        keys = session.now.sampled_keys - {"position"}
        run = session.now.recorder.run
        words = words_for(run, run.scene)
        self.key.clear()
        for key in dict.fromkeys([*(key for key in _FIRST_KEYS if key in keys), *sorted(keys)]):
            self.key.addItem(words.key(key), key)
        self.key.setCurrentIndex(max(0, self.key.findData(chosen)))
        self._draw()

    def follow(self, ticks: int) -> None:
        self._ticks = ticks
        if self.line and not self.line.moving:
            self.line.setValue(ticks / TICKS_PER_SECOND)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.plot:
            self._build()
        self._draw()

    def _build(self) -> None:
        import pyqtgraph  # slow to load

        self.plot = pyqtgraph.PlotWidget(background=theme.FIELD, enableMenu=False)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.hideButtons()
        self.plot.showGrid(x=True, y=True, alpha=0.15)
        self.plot.setLabel("bottom", tr("Seconds"))
        self.plot.getPlotItem().layout.setContentsMargins(1, 1, 1, 6)  # or the label loses its descenders
        self.plot.addLegend(offset=(8, 4), labelTextColor=theme.TEXT)
        self.line = pyqtgraph.InfiniteLine(movable=True, pen=pyqtgraph.mkPen(theme.ACCENT, width=2))
        self._zero = pyqtgraph.InfiniteLine(0, angle=0, pen=theme.MUTED)  # keeps zero in view
        self.line.sigDragged.connect(self._dragged)
        self.plot.scene().sigMouseClicked.connect(self._clicked)
        self._column.addWidget(self.plot, 1)

    def _dragged(self) -> None:
        self.seek_requested.emit(round(self.line.value() * TICKS_PER_SECOND))

    def _clicked(self, click: Any) -> None:
        self.seek_requested.emit(round(self.plot.getViewBox().mapSceneToView(click.scenePos()).x() * TICKS_PER_SECOND))

    def _draw(self) -> None:
        session = self._session
        if not (self.plot and session and self.isVisible()):
            return
        self.plot.clear()
        runs = ((session.then, tr("Then"), theme.MUTED), (session.now, tr("Now"), theme.NODE))
        for playback, name, color in runs:
            if playback and self.key.count():
                pen = {"color": color, "width": 2}
                points = curve(playback, self.key.currentData())
                self.plot.plot(*points, pen=pen, connect="finite", name=name if session.then else None)
        self.plot.addItem(self._zero)
        self.plot.setXRange(0, session.now.expected_length / TICKS_PER_SECOND, padding=0.02)
        self.plot.addItem(self.line, ignoreBounds=True)
        self.line.setBounds((0, session.now.expected_length / TICKS_PER_SECOND))
        self.follow(self._ticks)
