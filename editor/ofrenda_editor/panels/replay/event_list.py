"""Everything that happened in a replay, to filter and to jump to."""

from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QHeaderView, QLineEdit, QTableView, QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.panels.replay.timeline_entries import CATEGORIES, TimelineEntry
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip
from ofrenda_editor.widgets.search import matches

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class _EventModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.moments: list[TimelineEntry] = []

    def rowCount(self, parent: _Index = _TOP) -> int:
        return len(self.moments)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 3

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        moment, column = self.moments[index.row()], index.column()
        if role == _Role.DisplayRole:
            return moment.details if column == 2 else (str(moment.tick), moment.title)[column]
        if role == _Role.ToolTipRole:
            return tooltip(f"{moment.title} ({moment.type})\n{moment.details}".strip())
        if role == _Role.ForegroundRole and column < 2:
            return QColor(moment.mark.color if column and moment.mark else theme.MUTED)
        return None


class EventList(QWidget):
    chosen = Signal(object)
    """A `TimelineEntry`."""

    def __init__(self) -> None:
        super().__init__()
        self._all: list[TimelineEntry] = []
        self._rows = _EventModel(self)
        self._following = False
        self.kind = QComboBox()
        self.kind.addItems([tr("All events"), *(tr(mark.label) for mark in CATEGORIES)])
        for index, mark in enumerate(CATEGORIES, 1):
            self.kind.setItemIcon(index, theme.icon("circle-medium", mark.color))
        self.words = QLineEdit(placeholderText=tr("Filter"), clearButtonEnabled=True)
        self.table = table = QTableView(showGrid=False, wordWrap=False)
        table.setTabKeyNavigation(False)
        table.setModel(self._rows)
        table.setFrameShape(QTableView.Shape.NoFrame)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.horizontalHeader().hide()
        table.horizontalHeader().setStretchLastSection(True)
        table.verticalHeader().hide()
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        for column, widest in enumerate(("0000000", tr("Bubbles popped"))):
            table.setColumnWidth(column, self.fontMetrics().horizontalAdvance(widest) + 14)
        filters = QHBoxLayout()
        filters.addWidget(self.kind)
        filters.addWidget(self.words, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(filters)
        layout.addWidget(table)
        self.kind.currentIndexChanged.connect(self._filter)
        self.words.textChanged.connect(self._filter)
        table.selectionModel().currentRowChanged.connect(self._choose)
        table.clicked.connect(self._choose)

    @property
    def listed(self) -> list[TimelineEntry]:
        return self._rows.moments

    def show_moments(self, moments: list[TimelineEntry]) -> None:
        self._all = moments
        self._filter()

    def follow(self, ticks: int) -> None:
        """Select the latest that has happened, unless one of the same tick is selected already."""
        row, now = bisect_left(self.listed, ticks, key=lambda moment: moment.tick) - 1, self.table.currentIndex().row()
        if now < 0 or (self.listed[now].tick != ticks and (row < 0 or self.listed[now].tick != self.listed[row].tick)):
            self._following = True
            self.table.setCurrentIndex(self._rows.index(row, 0))
            self._following = False

    def _filter(self) -> None:
        kind, words = self.kind.currentIndex(), self.words.text().strip()
        found = [each for each in self._all if not kind or each.mark is CATEGORIES[kind - 1]]
        if words:
            found = [each for each in found if matches(words, f"{each.type} {each.title} {each.details}")]
        self._rows.beginResetModel()
        self._rows.moments = found
        self._rows.endResetModel()

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self.chosen.emit(self.listed[index.row()])
