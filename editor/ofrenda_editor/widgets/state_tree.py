"""Nested plain data as a tree that is updated in place, so that what is unfolded and selected stays so."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ofrenda.diagnostics import excerpt, printable
from ofrenda.i18n import tr, trn
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip
from ofrenda_editor.widgets.state_words import Names, entry_words, value_words

_MOST_ROWS, _SHORT_LIST = 300, 24


def _branches(value: object) -> dict[str, object] | None:
    """None for what fits on one line."""
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, list | tuple) and (len(value) > _SHORT_LIST or any(_is_nested(item) for item in value)):
        return {str(index): item for index, item in enumerate(value)}
    return None


def _is_nested(value: object) -> bool:
    return isinstance(value, Mapping | list | tuple)


def _words(key: str, value: object, names: Names) -> str:
    if (branches := _branches(value)) is not None:
        return trn("{n} entry", "{n} entries", len(branches))
    if isinstance(value, list | tuple):
        return ", ".join(_words(key, item, names) for item in value) or "–"
    return value_words(key, value, names)


class LiveState(NamedTuple):
    values: Mapping[str, object]
    names: Names


class _Row(QTreeWidgetItem):
    key = ""
    value: object = None


class StateTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names: Names = {}
        self.ensurePolished()
        self.setHeaderLabels([tr("Name"), tr("Value")])
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.header().resizeSection(1, 60)
        self.itemExpanded.connect(self._unfold)

    def show_state(self, state: LiveState) -> None:
        self._names = state.names
        self._fill(self.invisibleRootItem(), dict(state.values))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.header().resizeSection(0, self.viewport().width() * 3 // 5)

    def _unfold(self, row: _Row) -> None:
        self._fill(row, _branches(row.value) or {})

    def _fill(self, parent: QTreeWidgetItem, values: dict[str, object]) -> None:
        """Only what is unfolded has rows. A value that has just changed is marked."""
        wanted = dict(list(values.items())[:_MOST_ROWS])
        rows = {row.key: row for n in range(parent.childCount()) if isinstance(row := parent.child(n), _Row)}
        for key in rows.keys() - wanted.keys():
            parent.removeChild(rows[key])
        under = parent.key if isinstance(parent, _Row) else ""
        policy = QTreeWidgetItem.ChildIndicatorPolicy
        for index, (key, value) in enumerate(wanted.items()):
            words, branches = printable(excerpt(_words(key, value, self._names), 120)), _branches(value)
            if not (row := rows.get(key)):
                row = _Row([printable(entry_words(under, key, self._names)), words])
                row.setToolTip(0, tooltip(f"{row.text(0)}\n{key}"))
                parent.insertChild(min(index, parent.childCount()), row)
            row.key, row.value = key, value
            row.setForeground(
                1, QColor(theme.ACCENT if words != row.text(1) else theme.MUTED if branches else theme.TEXT)
            )
            row.setText(1, words)
            row.setChildIndicatorPolicy(policy.ShowIndicator if branches else policy.DontShowIndicator)
            if row.isExpanded():
                self._fill(row, branches or {})
