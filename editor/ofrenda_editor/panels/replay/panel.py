"""The Replay panel. It only wires its parts together."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QVBoxLayout

from ofrenda.diagnostics import OfrendaError, printable
from ofrenda.game.input_log import InputLog
from ofrenda.i18n import tr
from ofrenda.replay.data import ReplayData
from ofrenda.rules.actions import Action
from ofrenda.scene.project import Project
from ofrenda_editor.panels.panel import Panel
from ofrenda_editor.panels.replay.assertion_list import AssertionList
from ofrenda_editor.panels.replay.clip.tools import ClipTools
from ofrenda_editor.panels.replay.controls import ReplayControls
from ofrenda_editor.panels.replay.curves import CurveChart
from ofrenda_editor.panels.replay.difference_list import DifferenceList
from ofrenda_editor.panels.replay.edit_watcher import EditWatcher
from ofrenda_editor.panels.replay.event_list import EventList
from ofrenda_editor.panels.replay.explore_tab import ExploreTab
from ofrenda_editor.panels.replay.inspection import Inspection
from ofrenda_editor.panels.replay.loader import ReplayLoader
from ofrenda_editor.panels.replay.outcome import OutcomeUpdater
from ofrenda_editor.panels.replay.playback_view import PlaybackView
from ofrenda_editor.panels.replay.reports.pages import ReportPages
from ofrenda_editor.panels.replay.seek_bar import SeekBar
from ofrenda_editor.panels.replay.session import ReplaySession
from ofrenda_editor.panels.replay.suite_list import SuiteList
from ofrenda_editor.panels.replay.takeover import Takeover, TakeoverStack
from ofrenda_editor.panels.replay.timeline_entries import TimelineEntry, event_entries, note_entries
from ofrenda_editor.panels.replay.transport import Transport
from ofrenda_editor.panels.replay.writing import choose_replay, save_as
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import make_action
from ofrenda_editor.widgets.plain import label, labelled_button, panel, toolbar


class ReplayPanel(Panel):
    """The panel that plays, scrubs, compares and updates replays.

    Each part follows the signals of `loader`, which holds the session, and of `playback_view`, which holds the tick.
    """

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__(tabs)
        self.loader = ReplayLoader(tabs, self)
        self.task = self.loader.task
        self.playback_view = PlaybackView()
        self.timeline = SeekBar()
        self.transport = Transport(self.playback_view, self.timeline, self)
        self.side = QTabWidget(documentMode=True, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.run_suite = make_action("replay.suite", self, self._run_suite)
        self._listed_events = self._opening_ticks = 0
        self._shown_faults: tuple[int | None, int | None] = (None, None)
        self._add_tabs()
        self._add_pages()
        self._add_controls()
        self._lay_out()
        self._connect()
        self._workspace_changed()

    @property
    def session(self) -> ReplaySession | None:
        return self.loader.session

    @property
    def takeover(self) -> Takeover | None:
        return self._takeovers.takeover

    def open_file(self, file: Path, ticks: int = 0) -> None:
        if self._takeovers.may_end():
            self._opening_ticks = ticks
            self.loader.open_file(file)

    def show_run(
        self, project: Project, scene: str, seed: int, inputs: Iterable[tuple[int, Action]], title: str
    ) -> None:
        """A run that is in no file, such as a bot's."""
        if self._takeovers.may_end():
            self._opening_ticks = 0
            self.loader.open_run(project, ReplayData(scene, seed, InputLog.of(inputs)), title)

    def shut_down(self) -> None:
        self.loader.close()
        self.suite.stop()
        self.reports.forget()
        self.explore.forget()
        self._takeovers.end()
        self.playback_view.load(None)

    # Parts

    def _add_tabs(self) -> None:
        self.events = EventList()
        self.curves = CurveChart()
        self.diagnostics = DifferenceList(self.tabs, self.playback_view)
        self.assertions = AssertionList(self.tabs, self.loader, self.playback_view)
        self.suite = SuiteList()
        self._suite_tab = panel(toolbar(labelled_button(self.run_suite)), self.suite)
        self.explore = ExploreTab(self.tabs)
        for page, title in (
            (self.events, tr("Events")),
            (self.curves, tr("Curves")),
            (self.assertions, tr("Assertions")),
            (self.diagnostics, tr("Differences")),
            (self._suite_tab, tr("Suite")),
            (self.explore, tr("Explore")),
        ):
            self.side.addTab(page, title)

    def _add_pages(self) -> None:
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
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(self._view_stack)
        split.addWidget(self.side)
        split.setStretchFactor(0, 1)
        split.setSizes([1, self.side.tabBar().sizeHint().width()])
        self.reports = ReportPages(self, panel(split, self.transport))

    def _add_controls(self) -> None:
        self.clips = ClipTools(self, self.loader, self.timeline)
        self.clips.open_wanted.connect(self.open_file)
        project_actions = (self.run_suite, self.explore.run, *self.reports.toggles.values())
        for action in project_actions:
            action.triggered.connect(self._make_room)
        self.controls = controls = ReplayControls(
            self.playback_view,
            self,
            project_actions=project_actions,
            expect_here=self.assertions.offer_action,
            clip_actions=self.clips.actions,
        )
        for action, slot in (
            (controls.browse, self._browse),
            (controls.take_over, self._take_over),
            (controls.expect, OutcomeUpdater(self.loader, self).run),
            (controls.save_as, self._save_shown),
            (controls.recorded, self._reload),
        ):
            action.triggered.connect(slot)

    def _lay_out(self) -> None:
        page = panel(self.controls, self.reports)
        self._edit_watcher = EditWatcher(self.tabs, page)
        self._inspection = Inspection(self.tabs, self.playback_view, page)
        self._takeovers = TakeoverStack(self.tabs, page)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._takeovers)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.timeline)

    def _connect(self) -> None:
        self.loader.started.connect(self._edit_watcher.forget)
        self.loader.replaced.connect(self._show_session)
        self.loader.grew.connect(self._show_growth)
        self.loader.completed.connect(self._show_verdict)
        self.loader.failed.connect(self._show_error)
        self.loader.progressed.connect(self.controls.show_progress)
        self.controls.file_chosen.connect(self.open_file)
        self.suite.chosen.connect(self.open_file)
        self.explore.chosen.connect(self.open_file)
        self.explore.started.connect(lambda: self.side.setCurrentWidget(self.explore))
        self.explore.started.connect(self.reports.show_replay)
        self.suite.finished.connect(self.controls.say)
        self.playback_view.moved.connect(self._moved)
        self.timeline.valueChanged.connect(self._scrubbed)
        self.curves.seek_requested.connect(self.playback_view.seek)
        self.events.chosen.connect(self._jump)
        self.assertions.offers.triggered.connect(lambda: self.side.setCurrentWidget(self.assertions))
        self._takeovers.saved.connect(self.open_file)
        self._takeovers.ended.connect(self.loader.resume)
        self._edit_watcher.reload_due.connect(self._reload)
        self.tabs.workspace_changed.connect(self._workspace_changed)

    # Following the loader

    def _show_session(self) -> None:
        session, ticks = self.session, self.playback_view.ticks if self.loader.is_reload else self._opening_ticks
        if not self.loader.is_reload:
            self._shown_faults = (None, None)
            self.reports.show_replay()
        self._listed_events = 0
        self.playback_view.load(session)
        self.timeline.show_run(session)
        notes = note_entries(session.now) if session else []
        self.timeline.add_entries(notes)
        self.events.show_entries(notes)
        self.diagnostics.clear_problems()
        self._update_actions()
        self.playback_view.seek(ticks)
        self._inspection.refresh()
        self._view_stack.setCurrentWidget(self.playback_view if session else self._hint)
        if session and not self.loader.is_reload:
            self.timeline.setFocus()

    def _show_growth(self) -> None:
        session = self.session
        assert session
        entries = event_entries(session.now, self._listed_events)
        self._listed_events += len(entries)
        self.timeline.add_entries(entries)
        self.events.add_entries(entries)
        self.curves.show_run(session)
        self.playback_view.follow_growth(session)
        self._update_actions()

    def _show_verdict(self) -> None:
        """Goes to the first fault, unless the designer has seen it already or is watching something else."""
        session, view = self.session, self.playback_view
        assert session
        self.diagnostics.show_problems(session.problems)
        self.controls.show_verdict(session)
        seen, self._shown_faults = self._shown_faults, (session.divergence_tick, session.first_failed_tick)
        if not self.loader.is_reload and (view.ticks or view.is_playing):
            return
        if session.divergence_tick not in (None, seen[0]):
            view.play_tick(session.divergence_tick or 0)
        elif session.first_failed_tick not in (None, seen[1]):
            view.seek(session.first_failed_tick or 0)
        if self.side.currentWidget() in (self.events, self.curves) and any(each.is_error for each in session.problems):
            self.side.setCurrentWidget(self.diagnostics)

    def _show_error(self, error: OfrendaError) -> None:
        self.diagnostics.show_problems(list(error.problems))
        self._hint.setText("\n".join(printable(f"{each.place}: {each.message}") for each in error.problems[:3]))
        self.controls.say(tr("The replay cannot be played."), theme.ERROR)

    def _update_actions(self) -> None:
        self.controls.enable(self.session)
        self.transport.enable(self.session is not None)
        self.run_suite.setEnabled(self.tabs.workspace is not None)

    def _workspace_changed(self) -> None:
        self.suite.forget()
        self._update_actions()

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

    # Actions

    def _make_room(self) -> None:
        self.dock.bring_up()

    def _browse(self) -> None:
        if file := choose_replay(self.tabs):
            self.open_file(file)

    def _reload(self) -> None:
        self.loader.uses_recorded_copy = self.controls.recorded.isChecked()
        self.loader.reload()

    def _run_suite(self) -> None:
        if current := self.loader.current_project():
            self.reports.show_replay()
            self.side.setCurrentWidget(self._suite_tab)
            self.suite.run(current)

    def _save_shown(self) -> None:
        if self.session and (file := save_as(self.tabs, self.session.now.recorder)):
            self.open_file(file)

    def _take_over(self) -> None:
        assert self.session
        self.loader.pause()
        self._takeovers.begin(self.session.now.branch_at(self.playback_view.ticks))
