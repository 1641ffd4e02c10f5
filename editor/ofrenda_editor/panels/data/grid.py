"""A table's rows side by side, for comparing and choosing them."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTreeWidget, QTreeWidgetItem

from ofrenda.diagnostics import Diagnostic, excerpt, printable
from ofrenda.i18n import localize, tr
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Property, Translated
from ofrenda.scene.tables import Row, Table
from ofrenda_editor.document.commands import values_equal
from ofrenda_editor.fields.field import Field
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_ID = Qt.ItemDataRole.UserRole


def _words(declared: Property[Any], field: Field | None, value: Any) -> str:
    if isinstance(declared, Translated):
        return localize(value)
    if field and (words := field.words(value)) is not None:
        return words
    if isinstance(value, bool):
        return "✓" if value else ""
    written = declared.write(value)
    return ", ".join(map(str, written)) if isinstance(written, list | tuple) else " / ".join(str(written).splitlines())


class RowGrid(QTreeWidget):
    """A data table's rows, with a column for each property."""

    def __init__(self) -> None:
        super().__init__()
        self.items_by_id: dict[str, QTreeWidgetItem] = {}
        self.ensurePolished()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The row that the form shows stays in sight."""
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            across = self.horizontalScrollBar().value()
            self.scrollTo(self.currentIndex())
            self.horizontalScrollBar().setValue(across)

    @property
    def chosen(self) -> list[str]:
        return [item.data(0, _ID) for item in self.selectedItems()]

    def show_rows(
        self,
        table: Table[Any],
        rows: Mapping[str, Row],
        diagnostics: Mapping[str, Sequence[Diagnostic]],
        chosen: list[str],
        project: Project,
    ) -> None:
        """Their ids; `show_cells` fills in the rest."""
        properties = table.row_type.properties
        scrolled = [(bar, bar.value()) for bar in (self.horizontalScrollBar(), self.verticalScrollBar())]
        self.blockSignals(True)
        self.clear()
        self.setColumnCount(len(properties) + 1)
        for column in range(self.columnCount()):
            self.showColumn(column)
        self.setHeaderLabels([tr("Id"), *(tr(declared.label) for declared in properties.values())])
        self.items_by_id = {id: self._item(table, row, project, diagnostics[id]) for id, row in rows.items()}
        for id in [id for id in chosen if id in rows] or list(rows)[:1]:
            flags = QItemSelectionModel.SelectionFlag
            self.setCurrentItem(self.items_by_id[id], 0, flags.Select | flags.Rows)
        for bar, value in scrolled:
            bar.setValue(value)
        self.blockSignals(False)

    def _item(
        self, table: Table[Any], row: Row, project: Project, diagnostics: Sequence[Diagnostic]
    ) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [printable(excerpt(row.id, 28))])
        item.setData(0, _ID, row.id)
        if diagnostics:
            item.setIcon(0, theme.severity_icon(any(diagnostic.severity == "error" for diagnostic in diagnostics)))
            item.setToolTip(0, tooltip("\n".join(diagnostic.message for diagnostic in diagnostics)))
        else:
            item.setIcon(0, row_icon(table, row, project))
        item.setForeground(0, QColor(theme.ACCENT if row.builtin is None else theme.MUTED))
        return item

    def show_cells(self, rows: Mapping[str, Row], fields: Mapping[str, Field]) -> None:
        """In the words of the form's `fields`. What the project has changed of a built-in row is marked."""
        for id, row in rows.items():
            for column, (key, declared) in enumerate(row.properties.items(), 1):
                words = _words(declared, fields.get(key), getattr(row, key)) if declared.applies_to(row) else ""
                self.items_by_id[id].setText(column, printable(excerpt(words, 28)))
                if row.builtin is not None and not values_equal(getattr(row, key), row.fallback(key)):
                    self.items_by_id[id].setForeground(column, QColor(theme.ACCENT))
        if rows:
            for column, declared in enumerate(next(iter(rows.values())).properties.values(), 1):
                self.setColumnHidden(column, not any(map(declared.applies_to, rows.values())))
        for column in range(self.columnCount()):
            self.resizeColumnToContents(column)
