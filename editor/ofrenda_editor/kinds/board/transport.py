"""The buttons and the slider of Try mode."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from ofrenda.audio.output import audio
from ofrenda.view.effects import MOTION
from ofrenda_editor.kinds.board.trial import BoardTrial
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import ElidedLabel, toolbar


class Transport(QWidget):
    """The playback controls of a board's Try mode."""

    def __init__(self, trial: BoardTrial, restart: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._trial = trial
        self._play = make_action("try.play", self, trial.toggle)
        self._mute = make_action("try.mute", self, self._apply_toggles, checked=False)
        self._reduce_motion = make_action("try.calm", self, self._apply_toggles, checked=False)
        self._restart = restart
        self._lend = make_action("try.boosters", self, self._lend_boosters, checked=False)
        self.commands = [
            make_action("try.restart", self, restart),
            make_action("try.rewind", self, trial.rewind),
            make_action("try.back", self, trial.step_back),
            self._play,
            make_action("try.step", self, trial.step),
            self._lend,
            self._mute,
            self._reduce_motion,
        ]
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setSingleStep(20)
        self.slider.setPageStep(250)
        self.slider.valueChanged.connect(self._scrub)
        self.caption = ElidedLabel()
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 0, 8, 0)
        row.setSpacing(10)
        row.addWidget(toolbar(*self.commands))
        row.addWidget(self.slider, stretch=2)
        row.addWidget(self.caption, stretch=3)
        trial.changed.connect(self._refresh)

    def _apply_toggles(self) -> None:
        audio().muted = self._mute.isChecked()
        MOTION.reduced = self._reduce_motion.isChecked()

    def _lend_boosters(self) -> None:
        self._trial.lends_boosters = self._lend.isChecked()
        self._restart()

    def _scrub(self, milliseconds: int) -> None:
        self._trial.seek(milliseconds / 1000)

    def _refresh(self) -> None:
        trial = self._trial
        self._play.setIcon(theme.icon("pause" if trial.is_playing else "play"))
        self._mute.setChecked(audio().muted)
        self._reduce_motion.setChecked(MOTION.reduced)
        self.caption.setText(trial.caption())
        self.slider.blockSignals(True)
        self.slider.setMaximum(round(trial.end * 1000))
        self.slider.setValue(round(trial.time * 1000))
        self.slider.blockSignals(False)
