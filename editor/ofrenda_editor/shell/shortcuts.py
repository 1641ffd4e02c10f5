"""The list of commands, in which their keys are changed; and the palette that runs one by name."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QKeySequenceEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ofrenda.i18n import N_, tr
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.systems import this_system
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import BINDINGS, apply_keys, keys_in_words, keys_of
from ofrenda_editor.widgets.availability import Need, enable_if, refusal
from ofrenda_editor.widgets.dialogs import ask
from ofrenda_editor.widgets.plain import label
from ofrenda_editor.widgets.search import filter_box, matches
from ofrenda_editor.widgets.search_dialog import SearchDialog, SearchEntry

_NAME = Qt.ItemDataRole.UserRole
_MOUSE = (
    (N_("Erase, with any painting tool"), N_("Right button")),
    (N_("Pick the brush under the pointer"), N_("Ctrl+click")),
    (N_("Pick a block of tiles as a stamp"), N_("Ctrl+drag")),
    (N_("Copy the selected cells"), N_("Ctrl+drag")),
    (N_("Move the selected cells by one"), N_("Arrows")),
    (N_("Pan"), N_("Middle button, or Space and drag")),
    (N_("Zoom"), N_("Wheel")),
    (N_("Add or remove rows and columns"), N_("Drag a handle at an edge")),
    (N_("Move a node off the grid"), N_("Ctrl+drag")),
    (N_("Nudge by a cell, or by a pixel"), N_("Arrows, Shift+arrows")),
    (N_("Select a node inside an instance"), N_("Double click")),
    (N_("Cancel a stroke, or leave Try mode"), N_("Esc")),
)


class ShortcutDialog(QDialog):
    """Lists the commands, and lets the designer change their keys."""

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = preferences
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Keyboard Shortcuts"))
        self.resize(680, 600)
        self.table = QTreeWidget(columnCount=2)
        self.table.ensurePolished()
        self.table.setHeaderHidden(True)
        self.table.setRootIsDecorated(False)
        ctrl = "⌘" if this_system() == "macos" else "Ctrl"
        for text, how in _MOUSE:
            row = QTreeWidgetItem(self.table, [tr(text), tr(how).replace("Ctrl", ctrl)])
            row.setIcon(0, theme.icon("mouse", theme.MUTED))
        self.rows = {name: QTreeWidgetItem(self.table, [tr(c.text).rstrip("…")]) for name, c in COMMANDS.items()}
        for name, row in self.rows.items():
            row.setIcon(0, theme.icon(COMMANDS[name].icon, theme.MUTED))
            row.setData(0, _NAME, name)
        self.table.setColumnWidth(0, 380)
        self.keys = QKeySequenceEdit(maximumSequenceLength=1)
        self.keys.editingFinished.connect(lambda: self._bind(self.keys.keySequence()))
        self.clear = QPushButton(tr("No Key"), autoDefault=False)
        self.reset = QPushButton(tr("Default"), autoDefault=False)
        self.clear.clicked.connect(lambda: self._bind(QKeySequence()))
        self.reset.clicked.connect(lambda: self._store({self._chosen: None}))
        self.table.currentItemChanged.connect(self._show)
        self.table.itemDoubleClicked.connect(lambda: self.keys.setFocus())
        column = QVBoxLayout(self)
        line = QHBoxLayout()
        for widget in (label(tr("Keys for the chosen command")), self.keys, self.clear, self.reset):
            line.addWidget(widget)
        column.addWidget(filter_box(tr("Type to search"), self._apply_filter))
        column.addWidget(self.table)
        column.addLayout(line)
        self._show()

    @property
    def _chosen(self) -> str:
        return (item.data(0, _NAME) or "") if (item := self.table.currentItem()) else ""

    def _apply_filter(self, text: str) -> None:
        for row in filter(None, map(self.table.topLevelItem, range(self.table.topLevelItemCount()))):
            row.setHidden(not matches(text, f"{row.text(0)} {row.text(1)}"))

    def _show(self) -> None:
        for name, row in self.rows.items():
            row.setText(1, keys_in_words(name))
            row.setData(1, Qt.ItemDataRole.ForegroundRole, QColor(theme.ACCENT) if name in BINDINGS else None)
        for widget in (self.keys, self.clear, self.reset):
            enable_if(widget, Need(self._chosen, N_("Select a command first.")))
        self.keys.setKeySequence(next(iter(keys_of(self._chosen) if self._chosen else []), QKeySequence()))

    def _bind(self, keys: QKeySequence) -> None:
        if not (name := self._chosen) or keys_of(name)[:1] == [keys]:
            return
        holders = [other for other in COMMANDS if other != name and keys in keys_of(other)]
        if holders:
            words = ", ".join(tr(COMMANDS[other].text).rstrip("…") for other in holders)
            text = tr(
                "{keys} belongs to: {commands}.", keys=keys.toString(keys.SequenceFormat.NativeText), commands=words
            )
            if ask(self, tr("Take the key?"), text, [tr("Take It"), tr("Cancel")]):
                self._show()
                return
        left = {other: [each.toString() for each in keys_of(other) if each != keys] for other in holders}
        self._store({**left, name: [] if keys.isEmpty() else [keys.toString()]})

    def _store(self, changes: dict[str, list[str] | None]) -> None:
        """None is the default."""
        for name, keys in changes.items():
            if keys is None:
                BINDINGS.pop(name, None)
            else:
                BINDINGS[name] = keys
        self._preferences.bindings = BINDINGS
        for action in self._window.findChildren(QAction):
            if action.objectName() in changes:
                apply_keys(action)
        self._show()


def show_palette(window: QWidget, actions: list[QAction]) -> None:
    def title(action: QAction) -> str:
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        return action.text().replace("&&", "&") + (f"   ({keys})" if keys else "")

    blank = theme.icon("dock-window", theme.MUTED)
    entries = [
        SearchEntry(blank if a.icon().isNull() else a.icon(), title(a), "", a, refusal=refusal(a)) for a in actions
    ]
    SearchDialog(window, tr("Command Palette"), entries, tr("Run"), QAction.trigger).open()
