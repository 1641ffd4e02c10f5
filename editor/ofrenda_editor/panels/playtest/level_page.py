"""The level in front: it is played again whenever it has been edited."""

from contextlib import suppress

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QComboBox, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.scene.node import Change
from ofrenda_editor.analysis.playtest.adjustments import TuningLimits
from ofrenda_editor.analysis.playtest.findings import findings
from ofrenda_editor.analysis.playtest.job import PlaytestJob, simulator_for
from ofrenda_editor.analysis.playtest.order import read_ahead
from ofrenda_editor.analysis.playtest.pacing import curve_targets, target_of
from ofrenda_editor.analysis.playtest.results import Estimate, Results, percent
from ofrenda_editor.analysis.playtest.runner import Playtest
from ofrenda_editor.analysis.playtest.tuning import TuningResult
from ofrenda_editor.background import BackgroundTask, TaskSteps
from ofrenda_editor.document import edits
from ofrenda_editor.document.document import Document
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.playtest.charts import BarChart, LimitChart
from ofrenda_editor.panels.playtest.front import front_job, make_edit
from ofrenda_editor.panels.playtest.heat_map import HeatMap
from ofrenda_editor.panels.playtest.readout import WinRateReadout
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.tuner import Tuner
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.viewport.page import ScenePage
from ofrenda_editor.widgets.plain import label

_RESTART_DELAY_MS = 60
_REDRAW_MS = 500
"""The charts take their time from the same cores as the bots."""
_FIRST_FIGURE, _FIRST_ESTIMATE = 20, 200
"""The figure follows the runs from the first number on, and the charts are drawn as soon as the second is in."""
_MIN_RUNS_TO_COMPARE = 100
"""An estimate from fewer runs is not kept as the figure before an edit."""


class LevelPage(QStackedWidget):
    """The Level page: the win rate, charts and tuner of the level that is being edited."""

    estimated = Signal(str)
    """The win rate in words; empty when there is none."""
    run_chosen = Signal(object, int)
    """A `PlaytestJob`, and the number of the run to be watched."""

    def __init__(self, tabs: SceneTabs, service: PlaytestService) -> None:
        super().__init__()
        self._tabs, self._service = tabs, service
        self._page: ScenePage | None = None
        self.test: Playtest | None = None
        self._is_stale = False
        self._before: Estimate | None = None
        self._curve_from: Results | None = None
        """Results that still hold for the curve, because only the limit and the stars have changed since."""
        self._restart_timer = QTimer(self, singleShot=True, interval=_RESTART_DELAY_MS)
        self._redraw_timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._aiming = BackgroundTask(self)
        self.readout, self.limits, self.bars = WinRateReadout(), LimitChart(), BarChart()
        self.heat, self.heat_chooser, self.tuner = HeatMap(), QComboBox(), Tuner(service)
        self.note, self.hint = label(wrap=True), label(style="muted", wrap=True)
        self._lay_out()

        self._restart_timer.timeout.connect(self._restart)
        self._redraw_timer.timeout.connect(self._draw)
        tabs.page_changed.connect(self._follow_page)
        tabs.workspace_changed.connect(self._follow_workspace)
        service.progressed.connect(self._progressed)
        service.choices_changed.connect(self._start_over)
        self.limits.dragged.connect(self._set_limit)
        self.bars.chosen.connect(self._watch)
        self.heat_chooser.activated.connect(self._draw)
        self.tuner.message_changed.connect(self._show_note)
        self.tuner.applied.connect(self._apply)
        if tabs.workspace:
            self._follow_workspace(tabs.workspace)

    def _lay_out(self) -> None:
        self.heat_chooser.addItems([tr("No heat map"), tr("Clears in a run"), tr("Goal cells left in losses")])
        self.heat_chooser.setFixedWidth(self.readout.width())
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        charts, footer = QHBoxLayout(), QHBoxLayout()
        for widget in (self.readout, self.limits, self.bars):
            charts.addWidget(widget, stretch=1)
        footer.addWidget(self.heat_chooser)
        footer.addStretch()
        footer.addWidget(self.tuner)
        figures = QWidget()
        column = QVBoxLayout(figures)
        column.setContentsMargins(6, 2, 6, 5)
        column.addLayout(charts, stretch=1)
        column.addWidget(self.note)
        column.addLayout(footer)
        self.addWidget(figures)
        self.addWidget(self.hint)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_page(self._tabs.page)
        self._restart_timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _follow_workspace(self, workspace: Workspace) -> None:
        workspace.refreshed.connect(self._tell_tuner)  # the curve or the limits may have changed

    def _follow_page(self, page: ScenePage | None) -> None:
        if page is self._page:
            return
        if old := self._page:
            old.document.edited.disconnect(self._edited)
            old.document.project_changed.disconnect(self._edited)
            old.document.problems_changed.disconnect(self._restart_timer.start)
        self._page = page
        if page:
            page.document.edited.connect(self._edited)
            page.document.project_changed.connect(self._edited)
            page.document.problems_changed.connect(self._restart_timer.start)
        self._start_over()

    def _start_over(self) -> None:
        self._stop()
        self.test = self._before = self._curve_from = None
        self.limits.clear()
        self.bars.show_histograms([])
        self._restart_timer.start()

    def _edited(self) -> None:
        self._stop()
        self._curve_from = None
        self._restart_timer.start()
        self._redraw_timer.stop()
        self.readout.fade()

    def _stop(self) -> None:
        if not self._is_stale:
            self._is_stale = True
            self._service.cancel(self.test)
            self._aiming.stop()
            self.tuner.follow(None)
            self.heat.hide()
            self.estimated.emit("")

    def _restart(self) -> None:
        if not self.isVisible():
            return
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:  # the stroke is not over
            self._restart_timer.start()
            return
        job = front_job(self._tabs, self._service)
        if isinstance(job, str):
            self._show_hint(job)
            self._stop()
            return
        self.setCurrentIndex(0)
        old = self.test
        if old and old.job == job and not self._is_stale:
            return
        self._stop()
        if old and old.job != job and old.results.runs >= _MIN_RUNS_TO_COMPARE:
            self._before = old.results.estimate
        self.test, self._is_stale = self._service.start(job, urgent=True), False
        self._tell_tuner()
        self._draw()

    def _tell_tuner(self) -> None:
        if self._page and self.test and not self._is_stale:
            self._aiming.start(self._aim_tuner(self._page.document, self.test.job))

    def _aim_tuner(self, document: Document, job: PlaytestJob) -> TaskSteps[None]:
        """Its place on the curve depends on all the other levels. Tune is not offered until that is known."""
        project = document.project
        yield from read_ahead(project)
        with suppress(OfrendaError):  # Problems reports broken settings
            self.tuner.aim_at(target_of(document.root, curve_targets(project)), TuningLimits.of(project.settings))
        if self.tuner.job is not job:
            self.tuner.follow(job)

    def _progressed(self, test: Playtest) -> None:
        if test is not self.test:
            return
        shown = self.readout.estimate.runs
        if test.is_done or shown < _FIRST_ESTIMATE <= test.results.runs:
            self._redraw_timer.stop()
            self._draw()
            return
        if shown < _FIRST_ESTIMATE and test.results.runs >= _FIRST_FIGURE:
            self.readout.show_estimate(test.results.estimate, self._before, test.job.runs, is_stale=False)
        if not self._redraw_timer.isActive():
            self._redraw_timer.start()

    def _draw(self) -> None:
        test, page = self.test, self._page
        if not test or not page or not (simulator := simulator_for(type(page.document.root))):
            return
        if test.failure:
            self._show_hint(test.failure)
            return
        results, limit, horizon = test.results, simulator.move_limits(page.document.root)[0], test.job.options.horizon
        reused = self._curve_from if self._curve_from and self._curve_from.runs >= results.runs else None
        curve = (reused or results).curve(horizon)
        estimate = curve[min(limit, horizon)] if reused else results.estimate
        before = results.estimate if reused and self._is_stale else self._before
        planned = 0 if test.is_done else test.job.runs
        self.readout.show_estimate(estimate, before, planned, is_stale=self._is_stale and not reused)
        self.limits.setVisible(bool(limit))
        if limit and (reused or results).runs:
            self.limits.show_curve(curve, limit, simulator.moves_in_words(limit))
        if results.runs and not self._is_stale:
            self.bars.show_histograms(test.job.simulator.histograms(results))
            self._show_heat(page, results)
            self.estimated.emit(percent(estimate.rate))
        self._show_note()

    def _show_hint(self, text: str) -> None:
        """In place of the figures."""
        self.hint.setText(text)
        self.setCurrentWidget(self.hint)

    def _show_heat(self, page: ScenePage, results: Results) -> None:
        losses = results.runs - results.estimate.wins
        if self.heat_chooser.currentIndex() == 1:
            self.heat.show(page.level_editor, {cell: n / results.runs for cell, n in results.cleared.items()}, ".1f")
        elif self.heat_chooser.currentIndex() == 2:
            self.heat.show(page.level_editor, {cell: n / losses for cell, n in results.standing.items()}, ".0%")
        else:
            self.heat.hide()

    def _show_note(self) -> None:
        test = None if self._is_stale else self.test
        found = [*findings(test.results), test.job.simulator.caveat] if test else []
        self.note.setText(self.tuner.message or " ".join(f"⚠ {finding}" for finding in found if finding))
        self.note.setVisible(bool(self.note.text()))

    def _set_limit(self, limit: int, gesture: object) -> None:
        """The limit does not change how a run goes, so the curve still holds."""
        assert self._page
        document = self._page.document
        simulator = simulator_for(type(document.root))
        assert simulator
        (tunable,) = simulator.tunables(document.root, document.project)["moves"]
        known = self._curve_from or (self.test.results if self.test and not self._is_stale else None)
        change = Change(tunable.node, tunable.key, limit * tunable.per_move)
        edits.change(document, [change], tr("Set {property}", property=tr("Moves")), gesture)
        if self.test and limit <= self.test.job.options.horizon:
            self._curve_from = known
        self._draw()

    def _apply(self, tuned: TuningResult) -> None:
        assert self._page
        make_edit(self._page.document, tuned.edit, tr("Tune"))

    def _watch(self, number: int) -> None:
        if self.test and not self._is_stale:
            self.run_chosen.emit(self.test.job, number)
