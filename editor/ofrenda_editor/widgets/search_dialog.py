"""A list to choose from by typing a few letters."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QWidget

from ofrenda.i18n import N_, tr
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.availability import Need, enable_if
from ofrenda_editor.widgets.form import Chooser, FormDialog
from ofrenda_editor.widgets.search import filter_box, folded, matches, rank

_MOST_LISTED = 300


class SearchEntry(NamedTuple):
    """One item of a `SearchList`."""

    icon: QIcon
    title: str
    detail: str
    value: Any
    alias: str = ""
    """Another name by which it is found, and that is not shown."""
    refusal: str = ""
    """Why it cannot be chosen now. It is then listed last, with this below it."""


class SearchList(QObject):
    """A search box, and the list that it filters."""

    def __init__(self, entries: Sequence[SearchEntry], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._entries = entries
        self._listed: list[SearchEntry] = []
        self.box = filter_box(tr("Type to search"), self._apply_filter)
        self.chooser = Chooser([], 24 if any(entry.detail for entry in entries) else 18)
        self.chooser.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.chooser.steer_from(self.box)
        self._apply_filter("")

    def _apply_filter(self, text: str) -> None:
        def order(entry: SearchEntry) -> int | None:
            found = 0 if folded(text) == folded(entry.alias) else rank(text, entry.title)
            return 500 if (found is None or found > 500) and matches(text, f"{entry.detail} {entry.alias}") else found

        ranked = [(n, entry) for entry in self._entries if (n := order(entry) if text.strip() else 0) is not None]
        ranked.sort(key=lambda pair: (bool(pair[1].refusal), pair[0]))
        self._listed = [entry for _, entry in ranked[:_MOST_LISTED]]
        self.chooser.offer(
            (entry.icon, "\n".join(filter(None, (entry.title, entry.refusal or entry.detail))), entry.value)
            for entry in self._listed
        )
        for row, entry in enumerate(self._listed):
            if entry.refusal:
                self.chooser.item(row).setForeground(QColor(theme.MUTED))

    @property
    def can_choose(self) -> bool:
        return bool(self._listed) and not self._listed[max(self.chooser.currentRow(), 0)].refusal


class SearchDialog(FormDialog):
    """A dialog in which one item is chosen from a `SearchList`.

    `chosen` runs once the dialog has closed, so that it may open another.
    """

    def __init__(
        self, parent: QWidget, title: str, entries: Sequence[SearchEntry], verb: str, chosen: Callable[[Any], object]
    ) -> None:
        self.search = search = SearchList(entries)
        super().__init__(parent, title, [("", search.box), ("", search.chooser)], verb, tuple)
        self._chosen = chosen
        search.setParent(self)
        search.chooser.setMinimumHeight(300)
        search.chooser.itemDoubleClicked.connect(self.accept)
        search.chooser.currentRowChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        enable_if(self.accept_button, Need(self.search.can_choose, N_("Nothing that can be used is selected.")))

    def accept(self) -> None:
        if self.search.can_choose:
            value = self.search.chooser.value
            super().accept()
            self._chosen(value)
