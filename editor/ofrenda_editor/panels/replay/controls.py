"""The bar of the Replay panel, and the line under it that gives the verdict."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolBar, QToolButton, QVBoxLayout, QWidget

from ofrenda.diagnostics import printable
from ofrenda.i18n import tr
from ofrenda.platforms.qt.storage import latest_replays
from ofrenda.rules.labels import OUTCOME
from ofrenda.rules.level import format_ticks
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import ElidedLabel, caption, label, toolbar, tooltip


class ReplayControls(QWidget):
    """The toolbar and status line of the Replay panel, which connects its actions."""

    file_chosen = Signal(object)

    def __init__(
        self,
        playback_view: PlaybackView,
        panel: Panel,
        *,
        project_actions: Sequence[QAction],
        expect_here: QAction,
        clip_actions: Sequence[QAction],
    ) -> None:
        """The bar's groups are for opening, testing the project, editing the replay, cutting it, and viewing."""
        super().__init__()
        self._playback_view = playback_view
        self._clip_actions = clip_actions
        self.browse, latest, self.take_over, self.expect, self.save_as = (
            make_action(f"replay.{name}", panel, lambda: None)
            for name in ("open", "latest", "take_over", "expect", "save_as")
        )
        self.recorded = make_action("replay.recorded", panel, lambda: None, checked=False)
        self._map: QAction = make_action(
            "replay.whole_map", panel, lambda: playback_view.show_all(self._map.isChecked()), checked=False
        )
        self.latest = QMenu(self)
        self.latest.aboutToShow.connect(self._list_latest)
        latest.setMenu(self.latest)
        editing = (self.take_over, expect_here, self.expect, self.save_as)
        viewing = (self.recorded, self._map, make_action("replay.enlarge", panel, panel.enlarge))
        bar = toolbar(self.browse, latest, None, *project_actions, None, *editing, None, *clip_actions, None, *viewing)
        for action in (latest, self.take_over):
            _button_of(bar, action).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for action in (latest, expect_here):
            _button_of(bar, action).setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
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

    def enable(self, session: ReplaySession | None) -> None:
        self.take_over.setEnabled(session is not None)
        for action in (self.save_as, *self._clip_actions):
            action.setEnabled(bool(session and session.is_complete))
        self.expect.setEnabled(bool(session and session.result))
        self.recorded.setEnabled(self.recorded.isChecked() or bool(session and session.replay and session.replay.copy))
        self._map.setEnabled(bool(session and self._playback_view.now.trail.paths))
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
        words = [tr(OUTCOME.values[session.now.recorder.run.outcome])]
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

    def _list_latest(self) -> None:
        self.latest.clear()
        for file in latest_replays():
            with suppress(OSError):
                self.latest.addAction(caption(_describe(file)), partial(self.file_chosen.emit, file))
        if self.latest.isEmpty():
            self.latest.addAction(tr("Nothing has been played yet")).setEnabled(False)


def _button_of(bar: QToolBar, action: QAction) -> QToolButton:
    button = bar.widgetForAction(action)
    assert isinstance(button, QToolButton)
    return button


def _describe(file: Path) -> str:
    with file.open(encoding="utf-8", errors="replace") as text:
        scene = text.read(400).partition('start = "')[2].partition('"')[0]
    report = tr("bug report") if file.parent.name == "reports" else ""
    when = f"{datetime.fromtimestamp(file.stat().st_mtime):%Y-%m-%d %H:%M:%S}"
    return printable(" · ".join(filter(None, (when, scene, report))))
