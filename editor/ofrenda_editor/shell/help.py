"""The Help menu's windows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from ofrenda import __version__
from ofrenda.i18n import N_, tr
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.actions import COMMANDS, keys_in_words
from ofrenda_editor.widgets.dialogs import ask

_MOUSE = (
    (N_("Erase, with any painting tool"), N_("Right button")),
    (N_("Pick the brush under the pointer"), N_("Ctrl+click")),
    (N_("Pan"), N_("Middle button, or Space and drag")),
    (N_("Zoom"), N_("Wheel")),
    (N_("Add or remove rows and columns"), N_("Drag a handle at an edge")),
    (N_("Move a node off the grid"), N_("Ctrl+drag")),
    (N_("Cancel a stroke, or leave Try mode"), N_("Esc")),
)


def show_keys(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(tr("Mouse and Keys"))
    dialog.resize(640, 600)
    table = QTreeWidget(columnCount=2)
    table.ensurePolished()
    table.setHeaderHidden(True)
    table.setRootIsDecorated(False)
    rows = [("mouse", text, tr(how)) for text, how in _MOUSE]
    rows += [(command.icon, command.text, keys_in_words(command)) for command in COMMANDS.values() if command.keys]
    for icon, text, how in rows:
        QTreeWidgetItem(table, [tr(text).rstrip("…"), how]).setIcon(0, theme.icon(icon, theme.MUTED))
    table.setColumnWidth(0, 340)
    QVBoxLayout(dialog).addWidget(table)
    dialog.open()


def show_about(parent: QWidget) -> None:
    text = tr("A scene editor and level designer for match-3 boards, bubble fields and adventure worlds.")
    ask(parent, f"Ofrenda {__version__}", text, [tr("OK")], "candle")
