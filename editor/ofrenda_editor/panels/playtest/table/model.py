"""The levels that pass the filters, in the chosen order."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr, trn
from ofrenda.scene.node import Change
from ofrenda.scene.properties import BadValue
from ofrenda_editor.document.document import handle_of
from ofrenda_editor.document.scene_edits import SceneEdit
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.panels.playtest.overview import LevelEntry, ProjectOverview
from ofrenda_editor.panels.playtest.table.columns import Column, Role, columns_for

Index = QModelIndex | QPersistentModelIndex
Cell = tuple[int, int]
"""A row and a column."""

_ROOT = QModelIndex()
_LOOKS = (Role.DecorationRole, Role.ForegroundRole, Role.ToolTipRole)


class LevelModel(QAbstractTableModel):
    """A row for each level. Rows come, go and move only in `arrange`, so that none does so under an edit."""

    def __init__(self, overview: ProjectOverview, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[LevelEntry] = []
        self.columns: list[Column] = columns_for(())
        self.accepts: Callable[[LevelEntry], bool] = lambda entry: True
        self._overview = overview
        self._sorted_by, self._is_descending = 0, False

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by, self._is_descending = column, order == Qt.SortOrder.DescendingOrder
        self.arrange()

    def arrange(self) -> None:
        columns = columns_for(self._overview.entries)
        key = columns[self._sorted_by if self._sorted_by < len(columns) else 0].sort_key
        keys = {entry: key(entry) for entry in filter(self.accepts, self._overview.entries)}
        filled = [entry for entry in keys if keys[entry] is not None]
        entries = sorted(filled, key=keys.__getitem__, reverse=self._is_descending)
        entries += [entry for entry in keys if keys[entry] is None]
        if (entries, len(columns)) != (self.entries, len(self.columns)):
            self.beginResetModel()
            self.entries, self.columns = entries, columns
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        roles: dict[int, str] = {Role.DisplayRole: column.heading, Role.ToolTipRole: column.hint}
        return roles.get(role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        is_editable = index.isValid() and self.columns[index.column()].place(self.entries[index.row()])
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column, entry = self.columns[index.column()], self.entries[index.row()]
        if role == Role.DisplayRole:
            return column.text(entry)
        if role == Role.EditRole:
            return column.as_typed(entry)
        if role == Role.TextAlignmentRole and column.is_centred:
            return Qt.AlignmentFlag.AlignCenter
        return column.look(entry).get(role) if role in _LOOKS else None

    def type_into(self, texts: Mapping[Cell, str], workspace: Workspace) -> None:
        """Edits the levels' files, and their tabs, as one undo step. Cells that cannot be edited are passed over.

        Raises `OfrendaError`, and changes nothing, if a text does not fit its cell.
        """
        cells = [(self.entries[row], self.columns[number], text) for (row, number), text in texts.items()]
        for entry in workspace.counted({entry for entry, _, _ in cells}, tr("Reading the levels…")):
            self._overview.catch_up(entry)
        changes: dict[str, list[Change]] = defaultdict(list)
        for entry, column, text in cells:
            if not (place := column.place(entry)):
                continue
            try:
                value = column.value_of(text, entry)
            except BadValue as error:
                raise OfrendaError.at(f"{entry.path}, {column.heading}", error.message) from None
            if value != getattr(*place):
                changes[entry.path] += place[0].changes_for(place[1], value)
        if not changes:
            return
        edits = {
            path: SceneEdit([(handle_of(node), key, value) for node, key, value in listed])
            for path, listed in changes.items()
        }
        workspace.edits.edit_scenes(edits, trn("Edit {n} level", "Edit {n} levels", len(edits)))
        for listed in changes.values():
            for change in listed:
                setattr(*change)  # the overview's own copy, until it has read the level again
