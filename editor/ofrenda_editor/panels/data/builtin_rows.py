"""Choosing which built-in rows a project keeps."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from ofrenda.i18n import tr
from ofrenda.scene.tables import TABLES, Table
from ofrenda_editor.document.tables import keep_builtin_rows
from ofrenda_editor.document.workspace import Workspace
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.widgets.form import FormDialog
from ofrenda_editor.widgets.plain import label, toolbar

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class BuiltinRowsDialog(FormDialog):
    """A tick for each built-in row, in every table that may drop them. The table `shown` is unfolded."""

    def __init__(self, parent: QWidget, workspace: Workspace, shown: Table[Any]) -> None:
        self._workspace = workspace
        self.tree = QTreeWidget()
        self.tree.ensurePolished()
        self.tree.setHeaderHidden(True)
        self.tree.setMinimumHeight(300)
        self.none = QPushButton(tr("Keep None"), autoDefault=False)
        self.all = QPushButton(tr("Keep All"), autoDefault=False)
        tables = sorted((table for table in TABLES.values() if table.fewest_rows is not None), key=lambda t: t.title)
        self.ticks = {table.name: self._list(table, is_unfolded=table is shown) for table in tables}
        self._kept_before = self._ticked()
        hint = label(tr("A row that is not ticked leaves the game, with your changes to it."), "muted", wrap=True)
        rows = [("", self.tree), ("", toolbar(self.none, self.all)), ("", hint)]
        super().__init__(parent, tr("Built-in Rows"), rows, tr("Apply"), self._keep)
        self.none.clicked.connect(lambda: self._tick_all(_UNTICKED))
        self.all.clicked.connect(lambda: self._tick_all(_TICKED))

    def _list(self, table: Table[Any], *, is_unfolded: bool) -> dict[str, QTreeWidgetItem]:
        project, heading = self._workspace.project, QTreeWidgetItem(self.tree, [table.title])
        heading.setFlags(heading.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        items = {}
        for id, row in table.rows(None).items():
            items[id] = item = QTreeWidgetItem(heading, [row.title])
            kept = project.table(table).get(id)
            item.setIcon(0, row_icon(table, row, project))
            item.setCheckState(0, _TICKED if kept and kept.builtin is not None else _UNTICKED)
        heading.setExpanded(is_unfolded)
        return items

    def _ticked(self) -> dict[str, list[str]]:
        return {
            name: [id for id, item in items.items() if item.checkState(0) == _TICKED]
            for name, items in self.ticks.items()
        }

    def _tick_all(self, state: Qt.CheckState) -> None:
        for items in self.ticks.values():
            for item in items.values():
                item.setCheckState(0, state)

    def _keep(self) -> None:
        changed = {TABLES[name]: ids for name, ids in self._ticked().items() if ids != self._kept_before[name]}
        keep_builtin_rows(self._workspace, changed)
