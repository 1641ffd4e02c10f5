"""Playing on from any tick of a replay."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QToolBar, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.game.run import Leave, Retry
from ofrenda.i18n import tr
from ofrenda.platforms.qt.widgets import ScreenWidget
from ofrenda.player.run_screen import RunScreen
from ofrenda.replay.recording import Recorder
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import ElidedLabel, toolbar


class Takeover(QWidget):
    """A run that the designer plays, with a toolbar to keep or discard it."""

    save_wanted = Signal()
    discarded = Signal()

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.game = game = RunScreen(recorder)
        self.widget = ScreenWidget(game)
        self._leave = make_action("takeover.leave", self, lambda: game.tick([Leave()]))
        self._status = ElidedLabel(tr("You are playing, from tick {tick}.", tick=recorder.ticks), "muted")
        bar: QToolBar = toolbar(
            make_action("takeover.save", self, self.save_wanted.emit),
            make_action("takeover.discard", self, self.discarded.emit),
            None,
            make_action("takeover.retry", self, lambda: game.tick([Retry()])),
            self._leave,
        )
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        self._status.setMargin(4)
        for widget in (bar, self.widget, self._status):
            column.addWidget(widget, widget is self.widget)
        game.on_level_changed = self._enable
        game.on_failed = self._stop
        game.release_recorded_buttons()
        self._enable()

    def resume(self) -> None:
        self.game.resume()
        self.widget.setFocus()

    def _enable(self) -> None:
        self._leave.setVisible(self.game.run.is_visiting)

    def _stop(self, error: OfrendaError) -> None:
        self.game.pause()
        self._status.setText(printable(str(error.problems[0])))

    def showEvent(self, event: QShowEvent) -> None:
        self.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self.game.pause()
