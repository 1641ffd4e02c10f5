"""The Calibrate page: a bot is fitted to people's results, and its rates are shown beside theirs."""

from pathlib import Path

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QPushButton, QTreeWidgetItem, QVBoxLayout, QWidget

from ofrenda.diagnostics import Diagnostic, OfrendaError, excerpt, printable
from ofrenda.i18n import tr
from ofrenda.rules.bots import CALIBRATED
from ofrenda.scene.scene import scene_stem
from ofrenda_editor.analysis.playtest.calibration import Calibration, CalibrationPlan, Comparison, settings_to_keep
from ofrenda_editor.analysis.playtest.calibration_text import summary_text, warning_text
from ofrenda_editor.analysis.playtest.results import percent
from ofrenda_editor.analysis.playtest.study import StudyRun
from ofrenda_editor.background import BackgroundTask
from ofrenda_editor.exchange.player_rates.reading import plan_from
from ofrenda_editor.panels.playtest.charts import new_plot, show_percentages
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.studies import StudyQueue
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import enable_if
from ofrenda_editor.widgets.dialogs import tell_error
from ofrenda_editor.widgets.plain import ElidedLabel, label, tooltip
from ofrenda_editor.widgets.study_bar import StudyBar, fill_row, new_list

_PREDICTED = 3
_FAR_OFF = 0.15
_MOST_PROBLEMS = 200


class CalibratePage(QWidget):
    """Fits the bot in the background. Keep the Bot stores it in the project, as one undo step."""

    def __init__(self, tabs: SceneTabs, service: PlaytestService) -> None:
        super().__init__()
        self._tabs, self._service = tabs, service
        self.calibrations: list[Calibration] = []
        self._games: dict[str, int] = {}
        self._total_games = 0
        self._source = Path()
        self._reader, self.queue = BackgroundTask(self), StudyQueue(service, self)
        self.list = new_list([tr("Level"), tr("Attempts"), tr("People"), tr("Predicted"), tr("Casual")], 0)
        self.chart = _ScatterChart()
        self.summary, self.warning = label(style="muted", wrap=True), label(style="error", wrap=True)
        self.replays, self.keep = QPushButton(tr("From Replays…")), QPushButton(tr("Keep the Bot"), default=True)
        self.bar = StudyBar(tr("From a CSV…"), self.replays, self.keep)
        row = QHBoxLayout()
        row.addWidget(self.list, stretch=5)
        row.addWidget(self.chart, stretch=3)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 5)
        column.setSpacing(4)
        column.addLayout(row, stretch=1)
        for widget in (self.summary, self.warning, self.bar):
            column.addWidget(widget)

        self.bar.start.clicked.connect(self._choose_sheet)
        self.replays.clicked.connect(self._choose_replays)
        self.bar.cancel.clicked.connect(self.cancel)
        self.keep.clicked.connect(self._keep)
        self.list.itemActivated.connect(self._open)
        self.queue.progressed.connect(self._progressed)
        self.queue.finished.connect(self._summarise)
        tabs.workspace_changed.connect(self._clear)
        self._clear()

    def cancel(self) -> None:
        if self._reader.is_busy or self.queue.is_busy:
            self._clear()
            self.bar.show_idle(tr("Cancelled"))

    def _clear(self) -> None:
        self._reader.stop()
        self.queue.cancel()
        self.calibrations, self._games = [], {}
        self.list.clear()
        self._summarise()
        for button in (self.bar.start, self.replays):
            enable_if(button, self._tabs.needs_workspace)

    def _choose_sheet(self) -> None:
        kinds = f"{tr('Spreadsheets')} (*.csv *.tsv *.txt)"
        self._begin(QFileDialog.getOpenFileName(self, tr("People's Results"), self._starting_folder(), kinds)[0])

    def _choose_replays(self) -> None:
        self._begin(QFileDialog.getExistingDirectory(self, tr("People's Results"), self._starting_folder()))

    def _starting_folder(self) -> str:
        assert self._tabs.workspace
        return str(self._source.parent if self._source.name else self._tabs.workspace.folder.root)

    def _begin(self, source: str) -> None:
        if not (source and self._tabs.workspace):
            return
        self._clear()
        self._source, service = Path(source), self._service
        steps = plan_from(
            self._source, self._tabs.workspace.as_edited(), 0, service.runs, extra_moves=service.extra_moves
        )
        self._reader.start(steps, self._play, self._refuse)
        self.replays.hide()
        self.bar.show_busy(tr("Reading {file}", file=self._source.name))

    def _refuse(self, error: OfrendaError) -> None:
        self._summarise()
        tell_error(self, tr("That cannot be opened"), error)

    def _play(self, planned: tuple[list[CalibrationPlan], list[Diagnostic]]) -> None:
        plans, problems = planned
        for problem in problems[:_MOST_PROBLEMS]:
            self._list_problem(problem)
        self._total_games = sum(plan.games for plan in plans)
        self.queue.start({plan.kind_name: plan.study() for plan in plans})

    def _list_problem(self, problem: Diagnostic) -> None:
        item = QTreeWidgetItem(self.list, [printable(f"{Path(problem.place).name}: {problem.message}")])
        item.setIcon(0, theme.severity_icon(is_error=problem.is_error))
        item.setToolTip(0, tooltip(printable(f"{problem.place}\n{problem.message}")))
        item.setFirstColumnSpanned(True)

    def _progressed(self, kind: str, run: StudyRun[Calibration]) -> None:
        self._games[kind] = run.games
        self.bar.show_busy(run.purpose, 1000 * sum(self._games.values()) // self._total_games, 1000)
        if run.failure:
            self._list_problem(Diagnostic.in_file(str(self._source), run.failure))
        elif run.answer:
            self.calibrations.append(run.answer)
            self.list.addTopLevelItems(list(map(_row, run.answer.levels)))

    def _summarise(self) -> None:
        workspace, calibrations = self._tabs.workspace, self.calibrations
        hint = tr(
            "Calibrate fits the casual bot to your players. Give it a CSV with the columns level, attempts and wins, "
            "or a folder of their replays."
        )
        self.summary.setText("\n".join(map(summary_text, calibrations)) or hint)
        self.warning.setText(
            "\n".join(f"{tr(each.kind_name)}: {text}" for each in calibrations if (text := warning_text(each)))
        )
        self.warning.setVisible(bool(self.warning.text()))
        self.chart.show_levels([level for each in calibrations for level in each.levels])
        self.bar.show_idle(self._source.name if self.list.topLevelItemCount() else "")
        self.replays.show()
        self.keep.setVisible(bool(workspace and not workspace.is_lone_scene and settings_to_keep(calibrations)))

    def _keep(self) -> None:
        assert self._tabs.workspace
        try:
            self._tabs.workspace.edits.change_settings(tr("Calibrate"), **settings_to_keep(self.calibrations))
        except OfrendaError as error:
            tell_error(self, tr("The file was not changed"), error)
            return
        self._service.choose(CALIBRATED, self._service.runs, extra_moves=self._service.extra_moves)
        self.bar.show_idle(tr("The project keeps the bot, and the panel now plays with it."))

    def _open(self, item: QTreeWidgetItem) -> None:
        if path := item.data(0, Qt.ItemDataRole.UserRole):
            self._tabs.open_scene(path)


def _row(level: Comparison) -> QTreeWidgetItem:
    item, people = QTreeWidgetItem(), level.people
    rates = (percent(each.rate) for each in (people, level.calibrated, level.casual))
    fill_row(item, excerpt(scene_stem(level.path)), str(people.runs), *rates)
    item.setData(0, Qt.ItemDataRole.UserRole, level.path)
    item.setToolTip(0, tooltip(level.path))
    low, high = people.interval
    if not low - _FAR_OFF <= level.calibrated.rate <= high + _FAR_OFF:
        item.setForeground(_PREDICTED, QColor(theme.ERROR))
    return item


class _ScatterChart(QWidget):
    """Each level's predicted rate against its real one. A perfect bot's would lie on the diagonal."""

    def __init__(self) -> None:
        super().__init__()
        self.plot = plot = new_plot()
        show_percentages(plot)
        plot.getAxis("bottom").setTicks([[(step / 2, percent(step / 2)) for step in range(3)]])
        plot.setRange(xRange=(-0.1, 1.1), yRange=(-0.08, 1.08), padding=0)
        plot.addItem(pyqtgraph.PlotCurveItem([0, 1], [0, 1], pen=pyqtgraph.mkPen(theme.MUTED)))
        self._casual = pyqtgraph.ScatterPlotItem(size=5, pen=None, brush=theme.translucent(theme.MUTED, 0.6))
        self.points = pyqtgraph.ScatterPlotItem(size=8, pen=None, brush=theme.ACCENT)
        for item in (self._casual, self.points):
            plot.addItem(item)
        self.caption = ElidedLabel(style="muted")
        self.setToolTip(tr("Up: the fitted bot, with the casual bot in grey. Across: people."))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self.caption)
        column.addWidget(plot, stretch=1)

    def show_levels(self, levels: list[Comparison]) -> None:
        self.caption.setText(tr("Predicted, against people's rates") if levels else tr("No results to compare yet"))
        real = [level.people.rate for level in levels]
        self._casual.setData(real, [level.casual.rate for level in levels])
        self.points.setData(real, [level.calibrated.rate for level in levels])
