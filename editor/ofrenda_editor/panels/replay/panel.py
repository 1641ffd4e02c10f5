"""The Replay panel. It wires its parts together, and keeps the replay in step with the designer's edits."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QSplitter, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from ofrenda.diagnostics import Diagnostic, OfrendaError, printable
from ofrenda.game.input_log import InputLog
from ofrenda.game.opening import REPLAY_SUFFIX
from ofrenda.i18n import tr
from ofrenda.platforms.qt.application import application
from ofrenda.replay.checking import CurrentProject, Replay, ReplayResult
from ofrenda.replay.data import ReplayData
from ofrenda.replay.expectations import default_expectations
from ofrenda.replay.updating import loses_a_win, update_steps
from ofrenda.rules.actions import Action
from ofrenda.scene.project import Project
from ofrenda.scene.scene import SCENE_SUFFIX
from ofrenda_editor.background import BackgroundTask
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.controls import ReplayControls
from ofrenda_editor.panels.replay.curves import CurveChart
from ofrenda_editor.panels.replay.difference_list import DifferenceList
from ofrenda_editor.panels.replay.edit_watcher import EditWatcher
from ofrenda_editor.panels.replay.event_list import EventList
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.seek_bar import SeekBar
from ofrenda_editor.panels.replay.session import ReplaySession, load_file, load_run
from ofrenda_editor.panels.replay.suite_list import SuiteList
from ofrenda_editor.panels.replay.takeover import Takeover
from ofrenda_editor.panels.replay.timeline_entries import TimelineEntry, timeline_entries, words_for
from ofrenda_editor.panels.replay.writing import replays_folder, rewrite, save_as
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.dialogs import ask
from ofrenda_editor.widgets.plain import label, panel
from ofrenda_editor.widgets.state_tree import LiveState, StateTree


class ReplayPanel(Panel):
    """The panel that plays, scrubs, compares and updates replays."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self.session: ReplaySession | None = None
        self.takeover: Takeover | None = None
        self.task = BackgroundTask(self)
        self._file: Path | None = None
        self._is_inspected = False
        self.playback_view = PlaybackView()
        self.timeline = SeekBar()
        self.events = EventList()
        self.curves = CurveChart()
        self.diagnostics = DifferenceList()
        self.suite = SuiteList()
        self.controls = ReplayControls(self.playback_view, self)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._lay_out()
        self.setFocusProxy(self.timeline)
        self._edits = EditWatcher(tabs, self._playback_page)
        self._connect()
        self._workspace_changed()

    def _lay_out(self) -> None:
        hint = tr(
            "Every run is recorded. Choose one of the latest from the bar above, open a replay in FileSystem, "
            "or drop one on the window."
        )
        self._hint = label(hint, "muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint.setMargin(16)
        self._view_stack = QStackedWidget()
        self._view_stack.addWidget(self._hint)
        self._view_stack.addWidget(self.playback_view)
        self.side = QTabWidget(documentMode=True)
        for page, title in (
            (self.events, tr("Events")),
            (self.curves, tr("Curves")),
            (self.diagnostics, tr("Differences")),
            (self.suite, tr("Suite")),
        ):
            self.side.addTab(page, title)
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self._view_stack)
        split.addWidget(self.side)
        split.setStretchFactor(0, 1)
        split.setSizes([600, 330])
        self._playback_page = panel(self.controls, split, self.timeline)
        self._modes = QStackedWidget()
        self._modes.addWidget(self._playback_page)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._modes)

    def _connect(self) -> None:
        controls = self.controls
        for action, slot in (
            (controls.browse, self._browse),
            (controls.run_suite, self._run_suite),
            (controls.take_over, self._take_over),
            (controls.expect, self._expect),
            (controls.save_as, self._save_shown),
            (controls.recorded, self._reload),
        ):
            action.triggered.connect(slot)
        controls.file_chosen.connect(self.open_file)
        self.suite.chosen.connect(self.open_file)
        self.suite.finished.connect(controls.say)
        self.playback_view.moved.connect(self._moved)
        self.timeline.valueChanged.connect(self._scrubbed)
        self.curves.seek_requested.connect(self.playback_view.seek)
        self.events.chosen.connect(self._jump)
        self.diagnostics.chosen.connect(self._reveal)
        application().focusChanged.connect(self._focus_moved)
        self.side.currentChanged.connect(self._show_details)
        self.task.progressed.connect(controls.show_progress)
        self._edits.reload_due.connect(self._reload)
        self.suite.run_wanted.connect(self.controls.run_suite.trigger)
        self.tabs.workspace_changed.connect(self._workspace_changed)

    def open_file(self, file: Path) -> None:
        if self._may_end_takeover():
            self._file = file.absolute()
            self._load(None)

    def show_run(
        self, project: Project, scene: str, seed: int, inputs: Iterable[tuple[int, Action]], title: str
    ) -> None:
        """A run that is in no file, such as a bot's."""
        if self._may_end_takeover():
            self._file = None
            replay_data = ReplayData(scene, seed, InputLog.of(inputs))
            self.controls.expect_steps(replay_data.length)
            self.task.start(load_run(project, replay_data, title), partial(self._show, None), self._show_error)

    def shut_down(self) -> None:
        self.task.stop()
        self.suite.stop()
        self._file = None
        self._end_takeover()
        self.playback_view.load(None)

    # Loading

    def _current_project(self) -> CurrentProject | None:
        workspace = self.tabs.workspace
        return CurrentProject(workspace.as_edited(), workspace.folder.root) if workspace else None

    def _load(self, ticks: int | None) -> None:
        assert self._file
        self._edits.is_stale = False
        steps = load_file(
            self._file, self._current_project(), self.controls.recorded.isChecked(), self.controls.expect_steps
        )
        self.task.start(steps, partial(self._show, ticks), self._show_error)

    def _reload(self) -> None:
        self._edits.is_stale = False
        if self._file:
            self._load(self.playback_view.ticks)

    def _show(self, ticks: int | None, session: ReplaySession) -> None:
        """`ticks` is where to stay, unless the run now diverges from its recording at another place."""
        previous = self.session
        self.session = session
        divergence_tick = session.divergence_tick
        entries = timeline_entries(session.now)
        self.playback_view.load(session)
        self.timeline.blockSignals(True)
        self.timeline.show_entries(session.now.length, entries, divergence_tick)
        self.timeline.blockSignals(False)
        self.events.show_entries(entries)
        self.curves.show_run(session)
        self.diagnostics.show_problems(session.problems)
        self.controls.show_verdict(session)
        self._view_stack.setCurrentWidget(self.playback_view)
        self._update_actions()
        if ticks is None:
            self.timeline.setFocus()
        if divergence_tick is not None and (
            ticks is None or not previous or divergence_tick != previous.divergence_tick
        ):
            self.playback_view.play_tick(divergence_tick)
        else:
            self.playback_view.seek(ticks or 0)
        if self.side.currentWidget() is not self.suite and any(each.is_error for each in session.problems):
            self.side.setCurrentWidget(self.diagnostics)

    def _show_error(self, error: OfrendaError) -> None:
        self.session = None
        self.tabs.live_state.emit("", None)
        self.playback_view.load(None)
        self.timeline.show_entries(0, [], None)
        self.events.show_entries([])
        self.diagnostics.show_problems(list(error.problems))
        self._hint.setText("\n".join(printable(f"{each.place}: {each.message}") for each in error.problems[:3]))
        self._view_stack.setCurrentWidget(self._hint)
        self.controls.say(tr("The replay cannot be played."), theme.ERROR)
        self._update_actions()

    def _update_actions(self) -> None:
        self.controls.enable(self.session, has_project=self.tabs.workspace is not None)
        self.timeline.setEnabled(self.session is not None)

    def _browse(self) -> None:
        start = replays_folder(self.tabs)
        kinds = f"{tr('Replays')} (*{REPLAY_SUFFIX})"
        if chosen := QFileDialog.getOpenFileName(self, tr("Open a Replay"), str(start), kinds)[0]:
            self.open_file(Path(chosen))

    def _workspace_changed(self) -> None:
        self.suite.forget()
        self._update_actions()

    def _run_suite(self) -> None:
        if current := self._current_project():
            self.side.setCurrentWidget(self.suite)
            self.suite.run(current)

    # Time

    def _scrubbed(self, ticks: int) -> None:
        if ticks != self.playback_view.ticks:
            self.playback_view.seek(ticks)

    def _jump(self, entry: TimelineEntry) -> None:
        if isinstance(entry.what, str):
            self.playback_view.seek(entry.tick)
        else:
            self.playback_view.play_tick(entry.tick)

    def _moved(self, ticks: int) -> None:
        self.timeline.setValue(ticks)
        self.curves.follow(ticks)
        self.events.follow(ticks)
        self._show_details()

    def _show_details(self) -> None:
        screens = self.playback_view.screens
        if screens and self._is_inspected:
            run = screens[-1].run
            title = f"{run.node.display_title} · {tr('tick {tick}', tick=self.playback_view.ticks)}"
            self.tabs.live_state.emit(title, LiveState(run.level.full_state(), words_for(run, run.scene)))
        if len(screens) == 2 and self.side.currentWidget() is self.diagnostics:
            self.diagnostics.compare(screens[0].run, screens[1].run, self.playback_view.ticks)

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        """The Inspector is the replay's while the designer works here, or reads the state there."""
        if new is None or isinstance(new, StateTree) or self._playback_page.isAncestorOf(new) == self._is_inspected:
            return
        self._is_inspected = not self._is_inspected
        if self._is_inspected:
            self._show_details()
        else:
            self.tabs.live_state.emit("", None)

    def _reveal(self, problem: Diagnostic) -> None:
        workspace = self.tabs.workspace
        if workspace and problem.file.lower().endswith(SCENE_SUFFIX):
            with suppress(ValueError):  # a file of the replay's own copy
                path = Path(problem.file).relative_to(workspace.folder.root).as_posix()
                if workspace.folder.exists(path):
                    self.tabs.open_scene(path, problem.node or "")

    # Writing replays

    def _expect(self) -> None:
        session = self.session
        if session and session.replay and session.result:
            replay, result = session.replay, session.result
            self.task.start(loses_a_win(replay, result), partial(self._accept, replay, result), self._show_error)

    def _accept(self, replay: Replay, result: ReplayResult, is_win_lost: bool) -> None:
        if is_win_lost:
            text = tr("It no longer wins what it used to. From now on it would expect what happens today.")
        else:
            text = tr("It no longer plays as it was recorded. From now on it would expect what happens today.")
        if (is_win_lost or result.divergence) and ask(
            self, tr("Accept the new behaviour?"), text, [tr("Accept"), tr("Cancel")], default=1
        ):
            return
        self.task.start(
            update_steps(replay, result, default_expectations(result.final_run)),
            partial(self._rewrite, replay.path),
            self._show_error,
        )

    def _rewrite(self, file: Path, data: bytes) -> None:
        rewrite(self.tabs, file, data, tr("Expect This Outcome"))
        self._reload()

    def _save_shown(self) -> None:
        if self.session and (file := save_as(self.tabs, self.session.now.recorder)):
            self.open_file(file)

    def _take_over(self) -> None:
        assert self.session
        self.task.stop()
        self.takeover = takeover = Takeover(self.session.now.branch_at(self.playback_view.ticks))
        takeover.save_wanted.connect(self._save_takeover)
        takeover.discarded.connect(self._end_takeover)
        self._modes.setCurrentIndex(self._modes.addWidget(takeover))

    def _save_takeover(self) -> None:
        assert self.takeover
        game = self.takeover.game
        game.pause()
        if file := save_as(self.tabs, game.recorder):
            self._end_takeover()
            self.open_file(file)
        else:
            self.takeover.resume()

    def _may_end_takeover(self) -> bool:
        text = tr("What you have played since taking over is not saved.")
        if self.takeover and ask(self, tr("Stop playing?"), text, [tr("Discard"), tr("Cancel")], default=1):
            return False
        self._end_takeover()
        return True

    def _end_takeover(self) -> None:
        takeover, self.takeover = self.takeover, None
        if takeover:
            takeover.game.pause()
            self._modes.removeWidget(takeover)
            takeover.deleteLater()
