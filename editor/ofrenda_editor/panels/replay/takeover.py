"""Playing on from any tick of a replay."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QToolBar, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.game.run import Leave, Retry
from ofrenda.i18n import tr
from ofrenda.platforms.qt.widgets import ScreenWidget
from ofrenda.player.run_screen import RunScreen
from ofrenda.replay.recording import Recorder
from ofrenda_editor.panels.replay.writing import save_as
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.dialogs import ask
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
        column.addWidget(bar)
        column.addWidget(self.widget, stretch=1)
        column.addWidget(self._status)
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


class TakeoverStack(QStackedWidget):
    """Shows `page`, or in its place a takeover."""

    ended = Signal()
    saved = Signal(object)
    """The new replay's `Path`."""

    def __init__(self, tabs: SceneTabs, page: QWidget) -> None:
        super().__init__()
        self.takeover: Takeover | None = None
        self._tabs = tabs
        self.addWidget(page)

    def begin(self, recorder: Recorder) -> None:
        self.takeover = takeover = Takeover(recorder)
        takeover.save_wanted.connect(self._save)
        takeover.discarded.connect(self.end)
        self.setCurrentIndex(self.addWidget(takeover))

    def may_end(self) -> bool:
        """Ends any takeover, unless the designer would rather go on."""
        text = tr("What you have played since taking over is not saved.")
        if self.takeover and ask(self, tr("Stop playing?"), text, [tr("Discard"), tr("Cancel")], default=1):
            return False
        self.end()
        return True

    def end(self) -> None:
        takeover, self.takeover = self.takeover, None
        if takeover:
            takeover.game.pause()
            self.removeWidget(takeover)
            takeover.deleteLater()
            self.ended.emit()

    def _save(self) -> None:
        assert self.takeover
        game = self.takeover.game
        game.pause()
        if file := save_as(self._tabs, game.recorder):
            self.end()
            self.saved.emit(file)
        else:
            self.takeover.resume()
