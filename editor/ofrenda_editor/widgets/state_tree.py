"""Nested plain data as a tree that is updated in place, so that what is unfolded and selected stays so."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ofrenda.diagnostics import excerpt, printable
from ofrenda.game.state_words import StateWords
from ofrenda.i18n import tr, trn
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import tooltip

_MAX_ROWS = 300
_MAX_INLINE_ITEMS = 24


def _branches(value: object) -> dict[str, object] | None:
    """None for what fits on one line."""
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if isinstance(value, list | tuple) and (len(value) > _MAX_INLINE_ITEMS or any(_is_nested(item) for item in value)):
        return {str(index): item for index, item in enumerate(value)}
    return None


def _is_nested(value: object) -> bool:
    return isinstance(value, Mapping | list | tuple)


def _value_text(key: str, value: object, words: StateWords) -> str:
    if (branches := _branches(value)) is not None:
        return trn("{n} entry", "{n} entries", len(branches))
    if isinstance(value, list | tuple):
        return ", ".join(_value_text(key, item, words) for item in value) or "–"
    return words.value(key, value)


class LiveState(NamedTuple):
    """A level's state at one moment, and the words to show it in."""

    values: Mapping[str, object]
    words: StateWords


class _Row(QTreeWidgetItem):
    key = ""
    value: object = None


class StateTree(QTreeWidget):
    """A tree that shows a level's state, and highlights the values that have just changed."""

    def __init__(self) -> None:
        super().__init__()
        self._words = StateWords()
        self.ensurePolished()
        self.setHeaderLabels([tr("Name"), tr("Value")])
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.header().resizeSection(1, 60)
        self.itemExpanded.connect(self._unfold)

    def show_state(self, state: LiveState) -> None:
        self._words = state.words
        self._fill(self.invisibleRootItem(), dict(state.values))

    def keys_of(self, row: QTreeWidgetItem | None) -> list[str]:
        """The way to a row's value, from the top of the state."""
        return [*self.keys_of(row.parent()), row.key] if isinstance(row, _Row) else []

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.header().resizeSection(0, self.viewport().width() * 3 // 5)

    def _unfold(self, row: _Row) -> None:
        self._fill(row, _branches(row.value) or {})

    def _fill(self, parent: QTreeWidgetItem, values: dict[str, object]) -> None:
        """Only what is unfolded has rows. A value that has just changed is marked."""
        wanted = dict(list(values.items())[:_MAX_ROWS])
        rows = {row.key: row for n in range(parent.childCount()) if isinstance(row := parent.child(n), _Row)}
        for key in rows.keys() - wanted.keys():
            parent.removeChild(rows[key])
        parent_key = parent.key if isinstance(parent, _Row) else ""
        policy = QTreeWidgetItem.ChildIndicatorPolicy
        for index, (key, value) in enumerate(wanted.items()):
            text = printable(excerpt(_value_text(key, value, self._words), 120))
            branches = _branches(value)
            if not (row := rows.get(key)):
                row = _Row([printable(self._words.entry(parent_key, key)), text])
                row.setToolTip(0, tooltip(f"{row.text(0)}\n{key}"))
                parent.insertChild(min(index, parent.childCount()), row)
            row.key, row.value = key, value
            row.setForeground(
                1, QColor(theme.ACCENT if text != row.text(1) else theme.MUTED if branches else theme.TEXT)
            )
            row.setText(1, text)
            row.setChildIndicatorPolicy(policy.ShowIndicator if branches else policy.DontShowIndicator)
            if row.isExpanded():
                self._fill(row, branches or {})
