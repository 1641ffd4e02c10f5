"""Choosing which of a table's built-in rows a project keeps."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QWidget

from ofrenda.i18n import tr
from ofrenda.scene.project import Project
from ofrenda.scene.tables import Table
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label, toolbar


class BuiltinRowsDialog(FormDialog):
    """A tick for each built-in row. `keep` gets the ids that are ticked."""

    def __init__(
        self, parent: QWidget, table: Table[Any], project: Project, keep: Callable[[list[str]], object]
    ) -> None:
        self.rows = QListWidget()
        self.none, self.all = (
            QPushButton(tr("Keep None"), autoDefault=False),
            QPushButton(tr("Keep All"), autoDefault=False),
        )
        self._items: dict[str, QListWidgetItem] = {}
        for id, row in table.rows(None).items():
            self._items[id] = item = QListWidgetItem(row_icon(table, row, project), row.title, self.rows)
            kept = project.table(table).get(id)
            item.setCheckState(Qt.CheckState.Checked if kept and kept.builtin is not None else Qt.CheckState.Unchecked)
        hint = label(tr("A row that is not ticked leaves the game, with your changes to it."), "muted", wrap=True)
        rows = [("", self.rows), ("", toolbar(self.none, self.all)), ("", hint)]
        super().__init__(parent, tr("Built-in Rows"), rows, tr("Apply"), lambda: keep(self._ticked()))
        self.none.clicked.connect(lambda: self._tick_all(Qt.CheckState.Unchecked))
        self.all.clicked.connect(lambda: self._tick_all(Qt.CheckState.Checked))

    def _ticked(self) -> list[str]:
        return [id for id, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]

    def _tick_all(self, state: Qt.CheckState) -> None:
        for item in self._items.values():
            item.setCheckState(state)
