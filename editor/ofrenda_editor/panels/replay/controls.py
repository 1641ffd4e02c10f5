"""The bar of the Replay panel, and the line under it that gives the verdict."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QToolButton, QVBoxLayout, QWidget

from ofrenda.diagnostics import printable
from ofrenda.i18n import tr
from ofrenda.platforms.qt.storage import latest_replays
from ofrenda.replay.suite import OUTCOMES
from ofrenda.rules.level import format_ticks
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import claim_keys, make_action
from ofrenda_editor.widgets.plain import ElidedLabel, caption, label, toolbar, tooltip

Needs = Literal["nothing", "project", "replay"]
"""What an action cannot do without: an open project, or a replay that has been played through."""

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16)


class ReplayControls(QWidget):
    """The toolbar and status line of the Replay panel.

    It drives the playback view itself; `panel` connects the other actions. Its keys work while `panel` has the focus.
    """

    file_chosen = Signal(object)

    def __init__(self, playback_view: PlaybackView, panel: Panel) -> None:
        super().__init__()
        self._playback_view = playback_view
        self._added: list[tuple[QAction, Needs]] = []
        self.browse, latest, self.run_suite, self.take_over, self.expect, self.save_as = (
            make_action(f"replay.{name}", panel, lambda: None)
            for name in ("open", "latest", "suite", "take_over", "expect", "save_as")
        )
        self.recorded = make_action("replay.recorded", panel, lambda: None, checked=False)
        self._map: QAction = make_action(
            "replay.whole_map", panel, lambda: playback_view.show_all(self._map.isChecked()), checked=False
        )
        self._play = make_action("replay.play", panel, playback_view.toggle)
        self._transport = [
            make_action("replay.previous_move", panel, partial(playback_view.step_move, -1)),
            make_action("replay.back", panel, partial(playback_view.step, -1)),
            self._play,
            make_action("replay.step", panel, partial(playback_view.step, 1)),
            make_action("replay.next_move", panel, partial(playback_view.step_move, 1)),
        ]
        claim_keys(panel, self._transport)
        self.speed = QComboBox()
        self.speed.setToolTip(tr("Speed"))
        self.speed.addItems([f"{speed:g}×" for speed in _SPEEDS])
        self.speed.setCurrentIndex(_SPEEDS.index(1))
        self.speed.currentIndexChanged.connect(self._change_speed)
        self.latest = QMenu(self)
        self.latest.aboutToShow.connect(self._list_latest)
        latest.setMenu(self.latest)
        editing = (self.take_over, self.expect, self.save_as)
        viewing = (self.recorded, self._map, make_action("replay.enlarge", panel, panel.enlarge))
        self._bar = bar = toolbar(
            self.browse, latest, self.run_suite, None, *self._transport, self.speed, None, *editing, None, *viewing
        )
        self._last_separator = [each for each in bar.actions() if each.isSeparator()][-1]
        for action in (latest, self.take_over):
            self._button_of(action).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._button_of(latest).setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.verdict, self.time = ElidedLabel(), label("", "muted")
        line = QHBoxLayout()
        line.setContentsMargins(8, 0, 8, 4)
        line.setSpacing(16)
        line.addWidget(self.verdict, 1)
        line.addWidget(self.time)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(bar)
        column.addLayout(line)
        self.setFixedHeight(self.sizeHint().height())
        playback_view.moved.connect(self._show_time)
        playback_view.playing_changed.connect(self._show_playing)

    def add_actions(self, *actions: QAction, needs: Needs) -> None:
        """After those that write replays."""
        self._bar.insertActions(self._last_separator, actions)
        self._added += ((action, needs) for action in actions)

    def add_toggles(self, *toggles: QAction) -> None:
        """After the button that runs the suite."""
        self._bar.insertActions(next(each for each in self._bar.actions() if each.isSeparator()), toggles)

    def add_menu_button(self, action: QAction, *, before: QAction) -> None:
        """Its owner enables it."""
        self._bar.insertAction(before, action)
        self._button_of(action).setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _button_of(self, action: QAction) -> QToolButton:
        button = self._bar.widgetForAction(action)
        assert isinstance(button, QToolButton)
        return button

    def enable(self, session: ReplaySession | None, *, has_project: bool) -> None:
        for each in (*self._transport, self.take_over):
            each.setEnabled(session is not None)
        is_met = {"nothing": True, "project": has_project, "replay": bool(session and session.is_complete)}
        for action, needs in self._added:
            action.setEnabled(is_met[needs])
        self.save_as.setEnabled(is_met["replay"])
        self.expect.setEnabled(bool(session and session.result))
        self.recorded.setEnabled(self.recorded.isChecked() or bool(session and session.replay and session.replay.copy))
        self._map.setEnabled(bool(session and self._playback_view.now.trail.paths))
        self.run_suite.setEnabled(has_project)
        if not session:
            self.time.clear()

    def say(self, text: str, color: str = theme.TEXT) -> None:
        self.verdict.setText(printable(text))
        self.verdict.setToolTip(tooltip(text))
        if (style := f"ElidedLabel {{ color: {color}; }}") != self.verdict.styleSheet():
            self.verdict.setStyleSheet(style)

    def show_verdict(self, session: ReplaySession) -> None:
        if problems := sorted(session.problems, key=lambda problem: not problem.is_error):
            self.say(f"{session.title}: {problems[0].message}", theme.ERROR if problems[0].is_error else theme.WARNING)
            return
        words = [tr(OUTCOMES[session.now.recorder.run.outcome])]
        if replay := session.replay:
            if replay.expect or replay.replay_data.input_log.assertions:
                words.append(tr("as expected"))
            if replay.replay_data.input_log.hashes:
                words.append(tr("as recorded"))
            if replay.is_against_copy:
                words.append(tr("on its own copy"))
        self.say(f"{session.title}: {', '.join(words)}", theme.GOOD if len(words) > 1 else theme.TEXT)

    def show_progress(self, session: ReplaySession) -> None:
        now = session.now
        text = tr("Playing it through… {percent} %", percent=100 * now.length // max(1, now.expected_length))
        self.say(f"{session.title}: {tr('Comparing it with the recording…') if now.is_complete else text}", theme.MUTED)

    def _show_time(self, ticks: int) -> None:
        length = self._playback_view.now.playback.expected_length
        self.time.setText(f"{tr('tick {tick}', tick=ticks)} · {format_ticks(ticks)} / {format_ticks(length)}")

    def _show_playing(self) -> None:
        self._play.setIcon(theme.icon("pause" if self._playback_view.is_playing else "play"))

    def _change_speed(self, index: int) -> None:
        self._playback_view.speed = _SPEEDS[index]

    def _list_latest(self) -> None:
        self.latest.clear()
        for file in latest_replays():
            with suppress(OSError):
                self.latest.addAction(caption(_describe(file)), partial(self.file_chosen.emit, file))
        if self.latest.isEmpty():
            self.latest.addAction(tr("Nothing has been played yet")).setEnabled(False)


def _describe(file: Path) -> str:
    with file.open(encoding="utf-8", errors="replace") as text:
        scene = text.read(400).partition('start = "')[2].partition('"')[0]
    report = tr("bug report") if file.parent.name == "reports" else ""
    when = f"{datetime.fromtimestamp(file.stat().st_mtime):%Y-%m-%d %H:%M:%S}"
    return printable(" · ".join(filter(None, (when, scene, report))))
