"""The Qt action of each command, and the keys that run it."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from ofrenda.i18n import tr
from ofrenda.platforms.qt.application import application
from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.systems import this_system
from ofrenda_editor.widgets.availability import refusal
from ofrenda_editor.widgets.theme import icon

ARROW_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}

_MENU_ROLES = {"editor.quit": QAction.MenuRole.QuitRole, "help.about": QAction.MenuRole.AboutRole}
"""What macOS moves to the program's own menu. Qt would guess from the words, which differ with the language."""

BINDINGS: dict[str, list[str]] = {}
"""The keys that the designer has chosen in place of a command's own."""


def keys_of(name: str) -> list[QKeySequence]:
    return [QKeySequence(keys) for keys in BINDINGS.get(name, COMMANDS[name].keys_on(this_system()))]


def keys_in_words(name: str) -> str:
    return next((keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in keys_of(name)), "")


def apply_keys(action: QAction) -> None:
    name = action.objectName()
    action.setShortcuts(keys_of(name))
    usual = tr(COMMANDS[name].text).rstrip("…") + (f" ({keys_in_words(name)})" if keys_of(name) else "")
    action.setToolTip(f"{usual}\n{refusal(action)}".strip("\n") if keys_of(name) or refusal(action) else "")


def make_action(name: str, parent: QObject, run: Callable[[], object], *, checked: bool | None = None) -> QAction:
    """The action for a command. Give `checked` to make it a switch."""
    command = COMMANDS[name]
    action = QAction(icon(command.icon), tr(command.text), parent)
    action.setObjectName(name)
    action.setMenuRole(_MENU_ROLES.get(name, QAction.MenuRole.NoRole))
    apply_keys(action)
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: run())
    return action


def fill_menu(menu: QMenu, actions: Iterable[QAction | None]) -> QMenu:
    """None is a separator."""
    for action in actions:
        if action:
            menu.addAction(action)
        else:
            menu.addSeparator()
    return menu


def popup(parent: QWidget, at: QPoint, actions: Iterable[QAction | None]) -> None:
    menu = fill_menu(QMenu(parent), actions)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


class _KeyOverride(QObject):
    def __init__(self, widget: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__(widget)
        self._actions = actions

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        claimed = [action for action in self._actions if QKeySequence(event.keyCombination()) in action.shortcuts()]
        if claimed:
            event.accept()
            if event.type() == QEvent.Type.KeyPress and claimed[0].isEnabled():
                claimed[0].trigger()
        return bool(claimed)


def claim_keys(widget: QWidget, actions: Sequence[QAction]) -> None:
    """While `widget` has the focus, and only then, the keys of `actions` are theirs and not the window's."""
    for action in actions:
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    widget.installEventFilter(_KeyOverride(widget, actions))


class _TextBoxKeyGuard(QObject):
    def __init__(self, action: QAction) -> None:
        super().__init__(action)
        self._action = action
        application().focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QAbstractSpinBox | QPlainTextEdit):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and Qt.KeyboardModifier.ControlModifier in event.modifiers()
            and QKeySequence(event.keyCombination()) in self._action.shortcuts()
        )


def keep_from_text_boxes(action: QAction) -> None:
    """Under X11 a text box takes Ctrl+E and a few more for itself, as Emacs does. Those of `action` stay its own."""
    _TextBoxKeyGuard(action)
