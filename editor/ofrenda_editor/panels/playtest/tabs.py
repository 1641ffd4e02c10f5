"""The panel's bar, and its pages."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from ofrenda.i18n import tr, trn
from ofrenda_editor.analysis.playtest.job import all_bots, simulator_for
from ofrenda_editor.panels.playtest.calibrate_page import CalibratePage
from ofrenda_editor.panels.playtest.difficulty import DifficultyChart
from ofrenda_editor.panels.playtest.explain_page import ExplainPage
from ofrenda_editor.panels.playtest.level_page import LevelPage
from ofrenda_editor.panels.playtest.overview import ProjectOverview
from ofrenda_editor.panels.playtest.service import PlaytestService
from ofrenda_editor.panels.playtest.table.page import TablePage
from ofrenda_editor.panels.playtest.tune_all import TuneAllPage
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedLabel

_RUNS = (200, 1000, 5000, 20_000)


class PlaytestTabs(QWidget):
    """The panel's pages, under the choice of bot and number of runs."""

    def __init__(self, tabs: SceneTabs) -> None:
        super().__init__()
        self._tabs = tabs
        self.service = service = PlaytestService(self)
        self.overview = ProjectOverview(tabs, service, self)
        self.level = LevelPage(tabs, service)
        self.curve, self.table = DifficultyChart(tabs, self.overview), TablePage(tabs, self.overview)
        self.pages = QTabBar(expanding=False, usesScrollButtons=False)
        self.pages.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._stack = QStackedWidget()
        self.tune_all, self.explain = TuneAllPage(tabs, service), ExplainPage(tabs, service)
        self.calibrate = CalibratePage(tabs, service)
        for title, page in (
            (tr("Level"), self.level),
            (tr("Project"), self.curve),
            (tr("Table"), self.table),
            (tr("Tune All"), self.tune_all),
            (tr("Explain"), self.explain),
            (tr("Calibrate"), self.calibrate),
        ):
            self.pages.addTab(title)
            self._stack.addWidget(page)
        self.pages.currentChanged.connect(self._stack.setCurrentIndex)

        self.bot, self.runs = QComboBox(), QComboBox()
        self.bot.setToolTip(tr("The bot that plays"))
        for id, title in all_bots().items():
            self.bot.addItem(theme.icon("robot-outline", theme.NODE), title, id)
        for runs in _RUNS:
            self.runs.addItem(trn("{n} run", "{n} runs", runs), runs)
        bar = QHBoxLayout()
        bar.setContentsMargins(0, 0, 8, 0)
        bar.addWidget(self.pages)
        self._show_choices()
        service.choices_changed.connect(self._show_choices)
        for chooser in (self.bot, self.runs):
            chooser.activated.connect(self._choose)
            bar.addWidget(chooser)
        self.extra_moves = QCheckBox(tr("Extra moves"))
        self.extra_moves.setToolTip(tr("When their moves run out, bots use the extra moves that the board grants"))
        self.extra_moves.clicked.connect(self._choose)
        bar.addWidget(self.extra_moves)
        self.caveat = ElidedLabel(tr("Bots, not people"), "muted")
        self.caveat.setToolTip(tr("These are bots' figures, not people's."))
        self.caveat.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        bar.addWidget(self.caveat, stretch=1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.setSpacing(2)
        column.addLayout(bar)
        column.addWidget(self._stack, stretch=1)
        for signal in (tabs.page_changed, self.pages.currentChanged):
            signal.connect(self._offer_extra_moves)
        self._offer_extra_moves()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # the dock is closed; a window that is minimised works on
            self.tune_all.cancel()
            self.explain.cancel()
            self.calibrate.cancel()

    def show_curve(self) -> None:
        self.pages.setCurrentIndex(self._stack.indexOf(self.curve))

    def shut_down(self) -> None:
        self.service.shut_down()

    def _show_choices(self) -> None:
        for chooser, chosen in ((self.bot, self.service.bot), (self.runs, self.service.runs)):
            if (index := chooser.findData(chosen)) >= 0:
                chooser.setCurrentIndex(index)

    def _offer_extra_moves(self) -> None:
        """Not beside the figures of a level whose kind has none."""
        page = self._tabs.page if self._stack.currentWidget() in (self.level, self.explain) else None
        simulator = simulator_for(type(page.document.root)) if page else None
        self.extra_moves.setVisible(not simulator or simulator.has_extra_moves)

    def _choose(self) -> None:
        self.service.choose(self.bot.currentData(), self.runs.currentData(), extra_moves=self.extra_moves.isChecked())
