"""Everything that happened in a replay, to filter and to jump to."""

from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QHeaderView, QLineEdit, QTableView, QVBoxLayout, QWidget

from ofrenda.i18n import tr
from ofrenda_editor.panels.replay.timeline_entries import CATEGORIES, TimelineEntry, merged
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip
from ofrenda_editor.widgets.search import matches

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class _EventModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.entries: list[TimelineEntry] = []

    def rowCount(self, parent: _Index = _TOP) -> int:
        return len(self.entries)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 3

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        entry, column = self.entries[index.row()], index.column()
        if role == _Role.DisplayRole:
            return entry.details if column == 2 else (str(entry.tick), entry.title)[column]
        if role == _Role.ToolTipRole:
            return tooltip(f"{entry.title} ({entry.type})\n{entry.details}".strip())
        if role == _Role.ForegroundRole and column < 2:
            return QColor(entry.category.color if column and entry.category else theme.MUTED)
        return None


class EventList(QWidget):
    """The Events tab: a table of a replay's events and notes, with filters."""

    chosen = Signal(object)
    """A `TimelineEntry`."""

    def __init__(self) -> None:
        super().__init__()
        self._all: list[TimelineEntry] = []
        self._rows = _EventModel(self)
        self._following = False
        self.kind = QComboBox()
        self.kind.addItems([tr("All events"), *(tr(category.label) for category in CATEGORIES)])
        for index, category in enumerate(CATEGORIES, 1):
            self.kind.setItemIcon(index, theme.icon("circle-medium", category.color))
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
        return self._rows.entries

    def show_entries(self, entries: list[TimelineEntry]) -> None:
        self._all = entries
        self._filter()

    def add_entries(self, entries: list[TimelineEntry]) -> None:
        """Later than every event so far, so that the rows in sight stay where they are."""
        self._all = merged(self._all, entries)
        if found := self._matching(entries):
            count = len(self.listed)
            self._rows.beginInsertRows(_TOP, count, count + len(found) - 1)
            self._rows.entries = merged(self.listed, found)
            self._rows.endInsertRows()
            self.table.viewport().update()  # a note further on has moved down

    def follow(self, ticks: int) -> None:
        """Select the latest that has happened, unless one of the same tick is selected already."""
        row, now = bisect_left(self.listed, ticks, key=lambda entry: entry.tick) - 1, self.table.currentIndex().row()
        if now < 0 or (self.listed[now].tick != ticks and (row < 0 or self.listed[now].tick != self.listed[row].tick)):
            self._following = True
            self.table.setCurrentIndex(self._rows.index(row, 0))
            self._following = False

    def _matching(self, entries: list[TimelineEntry]) -> list[TimelineEntry]:
        kind, words = self.kind.currentIndex(), self.words.text().strip()
        found = [each for each in entries if not kind or each.category is CATEGORIES[kind - 1]]
        if words:
            found = [each for each in found if matches(words, f"{each.type} {each.title} {each.details}")]
        return found

    def _filter(self) -> None:
        self._rows.beginResetModel()
        self._rows.entries = self._matching(self._all)
        self._rows.endResetModel()

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self.chosen.emit(self.listed[index.row()])
