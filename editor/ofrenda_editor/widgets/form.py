"""A small dialog that asks for a few things, and stays open until they can be used."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from ofrenda.diagnostics import OfrendaError
from ofrenda.i18n import tr
from ofrenda_editor.widgets.plain import label, tooltip

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)

_NARROWEST, _WIDEST, _PADDING = 480, 860, 48
"""Of a `Chooser`. The padding includes its scroll bar."""


class FormDialog(QDialog):
    """A dialog of labelled rows, with a confirm button.

    `act` runs when the form is confirmed. If it raises `OfrendaError`, the form shows why and stays open.
    """

    def __init__(
        self, parent: QWidget, title: str, rows: Sequence[tuple[str, QWidget]], verb: str, act: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self._act = act
        self.error = label(style="error", wrap=True)
        form = QFormLayout(self)
        form.setContentsMargins(16, 16, 16, 14)
        form.setSpacing(10)
        for text, widget in rows:
            if text:
                form.addRow(text, widget)
            else:
                form.addRow(widget)
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        self.accept_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.accept_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form.addRow(self.error)
        form.addRow(buttons)
        rows[0][1].setFocus()

    def accept(self) -> None:
        try:
            self._act()
        except OfrendaError as error:
            self.error.setText(error.summary)
            self.adjustSize()
            return
        super().accept()


class _ArrowKeyForwarder(QObject):
    def __init__(self, chooser: QListWidget) -> None:
        super().__init__(chooser)
        self._chooser = chooser

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_for_list = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS
        )
        return is_for_list and QApplication.sendEvent(self._chooser, event)


class Chooser(QListWidget):
    """A list of (icon, text, value) from which one is chosen."""

    def __init__(self, entries: Iterable[tuple[QIcon, str, Any]], icon_size: int = 28) -> None:
        super().__init__()
        self.setIconSize(QSize(icon_size, icon_size))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._values: list[Any] = []
        self.offer(entries)

    def offer(self, entries: Iterable[tuple[QIcon, str, Any]]) -> None:
        self._values = []
        with QSignalBlocker(self):
            self.clear()
        for icon, text, value in entries:
            item = QListWidgetItem(icon, text, self)
            item.setToolTip(tooltip(text) if "\n" in text else "")
            lines = text.count("\n") + 1
            item.setSizeHint(QSize(0, max(self.iconSize().height(), self.fontMetrics().height() * lines) + 12))
            self._values.append(value)
        self.setCurrentRow(0)
        if not self._values:
            self.currentRowChanged.emit(-1)

    def steer_from(self, box: QWidget) -> None:
        """While `box` is typed in, the arrows move through this list."""
        box.installEventFilter(_ArrowKeyForwarder(self))

    @property
    def value(self) -> Any:
        return self._values[max(self.currentRow(), 0)]

    def sizeHint(self) -> QSize:
        """Wide enough for its longest line, within reason."""
        lines = (line for row in range(self.count()) for line in self.item(row).text().splitlines())
        longest = max(map(self.fontMetrics().horizontalAdvance, lines), default=0)
        width = min(max(longest + self.iconSize().width() + _PADDING, _NARROWEST), _WIDEST)
        return QSize(width, min(self.sizeHintForRow(0) * self.count() + 6, 380))
