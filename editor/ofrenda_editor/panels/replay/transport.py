"""The buttons beside the Replay panel's timeline."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.seek_bar import SeekBar
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, make_action
from ofrenda_editor.widgets.plain import toolbar

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16)


class Transport(QWidget):
    """The row that moves in time: play, step, the speed and the timeline. Its keys work while `panel` has the focus."""

    def __init__(self, playback_view: PlaybackView, timeline: SeekBar, panel: Panel) -> None:
        super().__init__()
        self._playback_view = playback_view
        self._play = make_action("replay.play", panel, playback_view.toggle)
        self._actions = [
            make_action("replay.previous_move", panel, partial(playback_view.step_move, -1)),
            make_action("replay.back", panel, partial(playback_view.step, -1)),
            self._play,
            make_action("replay.step", panel, partial(playback_view.step, 1)),
            make_action("replay.next_move", panel, partial(playback_view.step_move, 1)),
        ]
        claim_keys(panel, self._actions)
        self.speed = QComboBox()
        self.speed.setToolTip(tr("Speed"))
        self.speed.addItems([f"{speed:g}×" for speed in _SPEEDS])
        self.speed.setCurrentIndex(_SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(self._change_speed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        row.addWidget(toolbar(*self._actions, self.speed))
        row.addWidget(timeline, stretch=1)
        self.setFixedHeight(self.sizeHint().height())
        playback_view.playing_changed.connect(self._show_playing)

    def enable(self, has_replay: bool) -> None:
        self.setEnabled(has_replay)
        for action in self._actions:
            action.setEnabled(has_replay)

    def _show_playing(self) -> None:
        self._play.setIcon(theme.icon("pause" if self._playback_view.is_playing else "play"))

    def _change_speed(self, index: int) -> None:
        self._playback_view.speed = _SPEEDS[index]
