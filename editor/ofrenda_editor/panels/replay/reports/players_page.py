"""The Players page: a folder of players' replays, summed up."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from ofrenda.diagnostics import printable
from ofrenda.i18n import tr
from ofrenda.replay.steps import Steps
from ofrenda_editor.analysis.playtest.job import all_bots
from ofrenda_editor.analysis.replays.funnel import DEFAULT_RUNS, Funnel, read_funnel
from ofrenda_editor.analysis.replays.survey import SurveyOptions
from ofrenda_editor.exchange.reports import players as report
from ofrenda_editor.exchange.reports.page import BarCell, cell_text
from ofrenda_editor.exchange.spreadsheet import to_csv
from ofrenda_editor.panels.replay.reports.page import ReportPage
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label, tooltip
from ofrenda_editor.widgets.study_bar import fill_row, new_list

_FILE, _SHARE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_LEVEL_WIDTH = 130


class PlayersPage(ReportPage[Funnel]):
    """The funnel with the chosen level's map, the players' notes, and the files that were left out."""

    file_stem = "players"
    replay_wanted = Signal(object)
    """A replay's path."""

    def __init__(self, tabs: SceneTabs) -> None:
        self.funnel = new_list([tr("Level")], 0)
        self.notes = new_list([tr("Note"), tr("Level"), tr("Replay")], 0)
        self.left_out = new_list([tr("File"), tr("What"), tr("Why")], 2)
        self.lists = QTabWidget(documentMode=True)
        super().__init__(tabs, self.lists, tr("Choose a Folder…"))
        self._folder: Path | None = None
        for tree, title in ((self.funnel, tr("Funnel")), (self.notes, tr("Notes")), (self.left_out, tr("Left out"))):
            self.lists.addTab(tree, title)
        for tree, column in ((self.funnel, 0), (self.notes, 2), (self.left_out, 0)):
            tree.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
            tree.setColumnWidth(column, _LEVEL_WIDTH)
        self.funnel.header().setResizeContentsPrecision(-1)
        self.funnel.setItemDelegate(_BarDelegate(self))
        self._add_options()
        self.funnel.currentItemChanged.connect(self._show_map)
        self.funnel.itemActivated.connect(self._open_level)
        for tree in (self.notes, self.left_out):
            tree.itemActivated.connect(self._open_replay)
        self.forget()

    def _add_options(self) -> None:
        self.by_folder = QCheckBox(tr("A folder for each player"))
        self.any_version = QCheckBox(tr("Count levels that have changed since"))
        self.bot = QComboBox()
        for id, title in all_bots().items():
            self.bot.addItem(title, id)
        self.bot.setCurrentIndex(self.bot.findData("greedy"))
        row = QHBoxLayout()
        row.setSpacing(12)
        for widget in (self.by_folder, self.any_version, label(tr("Bot"), "muted"), self.bot):
            row.addWidget(widget)
        row.addStretch()
        column = self.layout()
        assert isinstance(column, QVBoxLayout)
        column.insertLayout(0, row)
        for changed in (self.by_folder.toggled, self.any_version.toggled, self.bot.currentIndexChanged):
            changed.connect(self._read_again)

    def begin(self) -> None:
        assert self.tabs.workspace
        start = self._folder or self.tabs.workspace.folder.root.parent
        if chosen := QFileDialog.getExistingDirectory(self, tr("Players' Replays"), str(start)):
            self._folder = Path(chosen)
            self._read_again()

    def forget(self) -> None:
        self._folder = None
        super().forget()

    def _read_again(self) -> None:
        if self._folder and self.tabs.workspace:
            project = self.tabs.workspace.as_edited()
            options = SurveyOptions(self.by_folder.isChecked(), self.any_version.isChecked())
            self.read(partial(read_funnel, self._folder, project, options, self.bot.currentData(), DEFAULT_RUNS))

    def to_csv(self, result: Funnel) -> bytes:
        return to_csv(report.COLUMNS, (report.level_row(result, level) for level in result.levels))

    def to_page(self, result: Funnel) -> Steps[bytes]:
        return report.players_page(result)

    def fill(self, result: Funnel | None) -> None:
        for tree in (self.funnel, self.notes, self.left_out):
            tree.clear()
        problems = report.problems(result) if result else []
        self.lists.setTabVisible(1, bool(result and result.survey.notes))
        self.lists.setTabVisible(2, bool(problems))
        if not result:
            self.summary.setText(tr("Choose a folder of replays that players have sent. Nothing is sent anywhere."))
            return
        survey = result.survey
        self.summary.setText(" ".join(report.summary(survey)))
        self.funnel.setHeaderLabels(report.headings(result))
        self.funnel.header().setToolTip(tooltip("\n".join(report.definitions(survey))))
        for level in result.levels:
            _add_row(self.funnel, report.level_cells(result, level), level.path)
        for note in survey.notes:
            _add_row(self.notes, [*report.note_cells(survey, note)], str(note.file))
        for sort, problem in problems:
            _add_row(self.left_out, [report.short_name(survey, problem.file), sort, problem.message], problem.file)
        self.lists.setTabText(1, report.notes_title(survey))
        self.lists.setTabText(2, f"{tr('Left out')} ({len(problems)})")
        self.funnel.header().resizeSections()
        self.widen_lists(self.funnel.header().length() + self.funnel.verticalScrollBar().sizeHint().width() + 4)
        walked = (index for index, level in enumerate(result.levels) if report.is_walked(level))
        if first := self.funnel.topLevelItem(next(walked, 0)):
            self.funnel.setCurrentItem(first)

    def _show_map(self, row: QTreeWidgetItem | None) -> None:
        if row and self.result:
            self.map.show_map(report.level_map(self.result, self.result.levels[self.funnel.indexOfTopLevelItem(row)]))

    def _open_level(self, row: QTreeWidgetItem) -> None:
        self.tabs.open_scene(row.data(0, _FILE))

    def _open_replay(self, row: QTreeWidgetItem) -> None:
        self.replay_wanted.emit(Path(row.data(0, _FILE)))


def _add_row(tree: QTreeWidget, cells: list[str | BarCell], file: str) -> None:
    row = QTreeWidgetItem(tree)
    fill_row(row, *(printable(cell_text(cell)) for cell in cells))
    row.setData(0, _FILE, file)
    for column, cell in enumerate(cells):
        if isinstance(cell, BarCell):
            row.setData(column, _SHARE, cell.share)


class _BarDelegate(QStyledItemDelegate):
    """Draws a bar over each cell that has a share."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        if share := index.data(_SHARE):
            bar = option.rect.adjusted(0, 2, -4, -2)
            bar.setWidth(round(bar.width() * share))
            painter.fillRect(bar, theme.translucent(theme.NODE, 0.28))
