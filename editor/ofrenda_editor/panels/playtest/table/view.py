"""The table itself. What is typed into one of the selected cells goes into all that are like it."""

import csv
import io
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QItemSelection, QItemSelectionRange, QModelIndex, QSize, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda.rules.level import STATUSES
from ofrenda_editor.panels.playtest.overview import LevelEntry, ProjectOverview
from ofrenda_editor.panels.playtest.table.columns import Status
from ofrenda_editor.panels.playtest.table.model import Cell, Index, LevelModel
from ofrenda_editor.panels.tabs import SceneTabs
from ofrenda_editor.widgets.actions import claim_keys, make_action, popup
from ofrenda_editor.widgets.dialogs import tell, tell_error

_PADDING = 16
_SORT_MARK = 22


class _CellDelegate(QStyledItemDelegate):
    """Makes the editors of cells. One that is closed unchanged does not fill the selection with its value."""

    def __init__(self, table: "LevelTable") -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._table.levels.columns[index.column()]
        if not isinstance(column, Status):
            line = QLineEdit(parent)
            line.setToolTip(column.hint)
            return line
        box = QComboBox(parent)
        box.addItems([tr(title) for title in STATUSES.values()])
        box.activated.connect(partial(self._choose, box, (index.row(), index.column())))
        return box

    def _choose(self, box: QComboBox, cell: Cell, _: int) -> None:
        self.closeEditor.emit(box)
        self._table.fill(cell, box.currentText())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)  # a message about the text takes the focus, which would commit it again
            self._table.fill((index.row(), index.column()), editor.text())


class LevelTable(QTableView):
    """A row for each level, with its win rate, its tunables and its notes."""

    def __init__(self, tabs: SceneTabs, overview: ProjectOverview) -> None:
        super().__init__()
        self._tabs, self._overview = tabs, overview
        self.levels = LevelModel(overview, self)
        self._current: tuple[LevelEntry, int] | None = None
        self._sized_columns = 0
        self.setModel(self.levels)
        self.setItemDelegate(_CellDelegate(self))
        self.setIconSize(QSize(26, 26))
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(30)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsMovable(True)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self._size_new_columns()
        self.commands = [
            make_action("playtest.open", self, self._open_current),
            make_action("playtest.edit", self, self._edit_current),
            make_action("playtest.select_column", self, self._select_columns),
            make_action("playtest.copy", self, self._copy),
            make_action("playtest.paste", self, self._paste),
            make_action("playtest.clear", self, lambda: self._type_into(dict.fromkeys(self.selected_cells(), ""))),
        ]
        self.addActions(self.commands)
        claim_keys(self, self.commands)
        self.levels.modelAboutToBeReset.connect(self._note_current)
        self.levels.modelReset.connect(self._after_arranging)
        self.doubleClicked.connect(self._open_unless_editable)
        overview.changed.connect(self._follow)

    def selected_cells(self) -> list[Cell]:
        return sorted(
            {
                (row, column)
                for block in self._selected_blocks()
                for row in range(block.top(), block.bottom() + 1)
                for column in range(block.left(), block.right() + 1)
            }
        )

    def _selected_blocks(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(number) for number in range(selection.count())]

    def fill(self, edited: Cell, text: str) -> None:
        """Type `text` into a cell, and into the selected ones that hold the same sort of thing."""
        columns, selected = self.levels.columns, self.selected_cells()
        alike = [cell for cell in selected if type(columns[cell[1]]) is type(columns[edited[1]])]
        self._type_into(dict.fromkeys(alike if edited in selected else [edited], text))

    def _type_into(self, texts: Mapping[Cell, str]) -> None:
        try:
            if workspace := self._tabs.workspace:
                self.levels.type_into(texts, workspace)
        except OfrendaError as error:
            tell_error(self, tr("That cannot be done"), error)
        self.viewport().update()

    def _follow(self) -> None:
        """Rows stay where they are while the designer works on them, unless a level has gone."""
        blocks = self._selected_blocks()
        is_in_use = self.state() == self.State.EditingState or sum(each.height() * each.width() for each in blocks) > 1
        if not is_in_use or not set(self._overview.entries).issuperset(self.levels.entries):
            self.levels.arrange()
        self.viewport().update()

    def _note_current(self) -> None:
        index = self.currentIndex()
        self._current = (self.levels.entries[index.row()], index.column()) if index.isValid() else None

    def _after_arranging(self) -> None:
        self._size_new_columns()
        if self._current and self._current[0] in self.levels.entries:
            self.setAutoScroll(False)
            self.setCurrentIndex(self.levels.index(self.levels.entries.index(self._current[0]), self._current[1]))
            self.setAutoScroll(True)

    def _size_new_columns(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        for number, column in list(enumerate(self.levels.columns))[self._sized_columns :]:
            self.setColumnWidth(
                number, _PADDING + max(advance("0" * column.width), advance(column.heading) + _SORT_MARK)
            )
        self._sized_columns = len(self.levels.columns)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        popup(self, event.globalPos(), self.commands)

    def _open_unless_editable(self, index: QModelIndex) -> None:
        if Qt.ItemFlag.ItemIsEditable not in index.flags():
            self._open_current()

    def _edit_current(self) -> None:
        if Qt.ItemFlag.ItemIsEditable in self.currentIndex().flags() and self.state() != self.State.EditingState:
            self.edit(self.currentIndex())

    def _open_current(self) -> None:
        if self.currentIndex().isValid():
            self._tabs.open_scene(self.levels.entries[self.currentIndex().row()].path)

    def _select_columns(self) -> None:
        whole, index, last = QItemSelection(), self.levels.index, self.levels.rowCount() - 1
        for column in {column for _, column in self.selected_cells()}:
            whole.select(index(0, column), index(last, column))
        self.selectionModel().select(whole, self.selectionModel().SelectionFlag.ClearAndSelect)

    def _copy(self) -> None:
        """As a spreadsheet does: the rows and columns that have a selected cell, with tabs between cells."""
        rows, columns = self._selected_rows_and_columns()
        text = io.StringIO()
        writer = csv.writer(text, "excel-tab", lineterminator="\n")
        for row in rows:
            writer.writerow(self.levels.columns[column].as_typed(self.levels.entries[row]) for column in columns)
        if rows:
            QApplication.clipboard().setText(text.getvalue())

    def _paste(self) -> None:
        """One value goes into every selected cell, and a block of them begins at the first."""
        try:
            block = list(csv.reader(io.StringIO(QApplication.clipboard().text(), newline=""), "excel-tab"))
        except csv.Error:
            tell(self, tr("That cannot be done"), tr("The copied cells cannot be read. Copy them again."))
            return
        rows, columns = self._selected_rows_and_columns()
        if not (rows and any(block)):
            return
        if len(block) == len(block[0]) == 1:
            self._type_into(dict.fromkeys(self.selected_cells(), block[0][0]))
            return
        header = self.horizontalHeader()
        onward = [header.logicalIndex(place) for place in range(header.visualIndex(columns[0]), header.count())]
        lines = zip(range(rows[0], self.levels.rowCount()), block, strict=False)
        self._type_into({(row, n): text for row, texts in lines for n, text in zip(onward, texts, strict=False)})

    def _selected_rows_and_columns(self) -> tuple[list[int], list[int]]:
        """In the order in which they are shown."""
        cells = self.selected_cells()
        columns = sorted({column for _, column in cells}, key=self.horizontalHeader().visualIndex)
        return sorted({row for row, _ in cells}), columns
