"""Nested plain data as a tree that is updated in place, so that what is unfolded and selected stays so."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ofrenda.i18n import tr, trn
from ofrenda.problems import excerpt, printable
from ofrenda_editor.widgets import theme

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


def _words(value: object) -> str:
    if (branches := _branches(value)) is not None:
        return trn("{n} entry", "{n} entries", len(branches))
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value)) or "–"
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return f"{value:.6g}" if isinstance(value, float) else "–" if value is None else str(value)


class _Row(QTreeWidgetItem):
    key = ""
    value: object = None


class StateTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name_of: Callable[[str], str] = lambda key: key
        """What to show for a key; a node's name, say, for its id."""
        self.ensurePolished()
        self.setHeaderLabels([tr("Name"), tr("Value")])
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.header().resizeSection(0, 116)
        self.header().resizeSection(1, 60)
        self.itemExpanded.connect(self._unfold)

    def show_state(self, state: Mapping[str, object]) -> None:
        self._fill(self.invisibleRootItem(), dict(state))

    def _unfold(self, row: _Row) -> None:
        self._fill(row, _branches(row.value) or {})

    def _fill(self, parent: QTreeWidgetItem, values: dict[str, object]) -> None:
        """Only what is unfolded has rows. A value that has just changed is marked."""
        wanted = dict(list(values.items())[:_MOST_ROWS])
        rows = {row.key: row for n in range(parent.childCount()) if isinstance(row := parent.child(n), _Row)}
        for key in rows.keys() - wanted.keys():
            parent.removeChild(rows[key])
        policy = QTreeWidgetItem.ChildIndicatorPolicy
        for index, (key, value) in enumerate(wanted.items()):
            words, branches = printable(excerpt(_words(value), 120)), _branches(value)
            if not (row := rows.get(key)):
                row = _Row([printable(self.name_of(key)), words])
                parent.insertChild(min(index, parent.childCount()), row)
            row.key, row.value = key, value
            row.setForeground(
                1, QColor(theme.ACCENT if words != row.text(1) else theme.MUTED if branches else theme.TEXT)
            )
            row.setText(1, words)
            row.setChildIndicatorPolicy(policy.ShowIndicator if branches else policy.DontShowIndicator)
            if row.isExpanded():
                self._fill(row, branches or {})
