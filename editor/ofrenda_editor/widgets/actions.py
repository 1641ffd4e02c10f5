"""Every command of the editor: its stable name, its words, its icon and its keys. The keys follow Godot's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from ofrenda.i18n import N_, tr
from ofrenda.platforms.qt.application import application
from ofrenda_editor.widgets.theme import icon

ARROW_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Command(NamedTuple):
    text: str
    icon: str
    keys: tuple[str, ...] = ()


COMMANDS = {
    "scene.new": Command(N_("New Scene…"), "file-plus-outline", ("Ctrl+N",)),
    "scene.open": Command(N_("Open Scene…"), "folder-open-outline", ("Ctrl+O",)),
    "scene.quick_open": Command(N_("Quick Open…"), "magnify", ("Shift+Alt+O", "Ctrl+P")),
    "scene.next": Command(N_("Next Tab"), "chevron-right", ("Ctrl+Tab",)),
    "scene.previous": Command(N_("Previous Tab"), "chevron-left", ("Ctrl+Shift+Tab",)),
    "scene.save": Command(N_("Save Scene"), "content-save-outline", ("Ctrl+S",)),
    "scene.save_as": Command(N_("Save Scene As…"), "content-save-edit-outline", ("Ctrl+Shift+S",)),
    "scene.save_all": Command(N_("Save All Scenes"), "content-save-all-outline"),
    "scene.import": Command(N_("Import…"), "import", ("Ctrl+I",)),
    "scene.paste_cells": Command(N_("Import Cells from the Clipboard…"), "content-paste", ("Ctrl+Shift+V",)),
    "scene.export": Command(N_("Export for Another Tool…"), "file-export-outline"),
    "scene.close": Command(N_("Close Scene"), "close", ("Ctrl+W",)),
    "editor.quit": Command(N_("Quit"), "exit-to-app", ("Ctrl+Q",)),
    "edit.undo": Command(N_("Undo"), "undo", ("Ctrl+Z",)),
    "edit.redo": Command(N_("Redo"), "redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
    "node.add": Command(N_("Add Child Node…"), "plus", ("Ctrl+A",)),
    "node.cut": Command(N_("Cut"), "content-cut", ("Ctrl+X",)),
    "node.copy": Command(N_("Copy"), "content-copy", ("Ctrl+C",)),
    "node.paste": Command(N_("Paste"), "content-paste", ("Ctrl+V",)),
    "node.retype": Command(N_("Change the Type…"), "swap-horizontal"),
    "node.hide": Command(N_("Hide or Show"), "eye-outline", ("Ctrl+H",)),
    "node.lock": Command(N_("Lock or Unlock"), "lock-outline", ("Ctrl+L",)),
    "prefab.place": Command(N_("Place an Instance…"), "link-variant", ("Ctrl+Shift+A",)),
    "prefab.save": Command(N_("Save as a Prefab…"), "package-variant"),
    "prefab.open": Command(N_("Open the Prefab"), "movie-open-outline"),
    "prefab.revert": Command(N_("Revert All Overrides"), "backup-restore"),
    "prefab.scale": Command(N_("Scale to the World’s Tiles"), "resize"),
    "prefab.make_local": Command(N_("Make Local"), "link-variant-off"),
    "node.rename": Command(N_("Rename"), "form-textbox", ("F2",)),
    "node.duplicate": Command(N_("Duplicate"), "content-duplicate", ("Ctrl+D",)),
    "node.reparent": Command(N_("Reparent…"), "file-tree"),
    "node.up": Command(N_("Move Up"), "arrow-up", ("Ctrl+Up",)),
    "node.down": Command(N_("Move Down"), "arrow-down", ("Ctrl+Down",)),
    "node.delete": Command(N_("Delete"), "trash-can-outline", ("Del",)),
    "project.choose": Command(N_("Open or Create a Project…"), "home-outline", ("Ctrl+Shift+Q",)),
    "project.settings": Command(N_("Project Settings…"), "cog-outline"),
    "project.export": Command(N_("Export…"), "export-variant", ("Ctrl+E",)),
    "file.open": Command(N_("Open"), "open-in-app"),
    "file.make_main": Command(N_("Set as Main Scene"), "star-outline"),
    "file.make_tileset": Command(N_("Cut into a Tileset"), "view-grid-outline"),
    "file.users": Command(N_("Who Uses This…"), "file-find-outline"),
    "file.rename": Command(N_("Rename the File…"), "form-textbox", ("F2",)),
    "file.move": Command(N_("Move to a Folder…"), "folder-move-outline"),
    "file.duplicate": Command(N_("Duplicate the File…"), "content-duplicate", ("Ctrl+D",)),
    "file.delete": Command(N_("Move to Trash"), "trash-can-outline", ("Del",)),
    "file.new_scene": Command(N_("New Scene Here…"), "file-plus-outline"),
    "file.new_folder": Command(N_("New Folder…"), "folder-plus-outline"),
    "file.show": Command(N_("Show in the File Manager"), "folder-open-outline"),
    "run.project": Command(N_("Play the Project"), "play", ("F5",)),
    "run.scene": Command(N_("Play This Scene"), "movie-open-play-outline", ("F6",)),
    "run.here": Command(N_("Play from Here"), "map-marker-right-outline", ("Shift+F6",)),
    "run.here_with": Command(N_("Play from Here with Items…"), "bag-personal-outline", ("Ctrl+Shift+F6",)),
    "run.pause": Command(N_("Pause the Game"), "pause", ("F7",)),
    "run.step": Command(N_("Step the Game One Tick"), "debug-step-over", ("F10",)),
    "editor.palette": Command(N_("Command Palette…"), "console-line", ("Ctrl+Shift+P",)),
    "run.stop": Command(N_("Stop"), "stop", ("F8",)),
    "layout.reset": Command(N_("Reset the Layout"), "view-dashboard-outline"),
    "help.keys": Command(N_("Mouse and Keys"), "keyboard-outline", ("Shift+F1",)),
    "help.manual": Command(N_("Manual"), "book-open-page-variant-outline", ("F1",)),
    "help.about": Command(N_("About Ofrenda"), "information-outline"),
    "tool.select": Command(N_("Select and Move"), "cursor-default-outline", ("S",)),
    "tool.region": Command(N_("Select and Move Cells"), "selection-drag", ("M",)),
    "stamp.left": Command(N_("Turn Left"), "rotate-left", ("Z",)),
    "stamp.right": Command(N_("Turn Right"), "rotate-right", ("X",)),
    "stamp.across": Command(N_("Flip Left and Right"), "flip-horizontal", ("C",)),
    "stamp.down": Command(N_("Flip Top and Bottom"), "flip-vertical", ("Shift+C",)),
    "stamp.scatter": Command(N_("Scatter at Random"), "dice-5-outline", ("Shift+R",)),
    "view.frame": Command(N_("Frame the Selection"), "image-filter-center-focus", ("Shift+F",)),
    "view.snap": Command(N_("Snap to Cells"), "magnet", ("Shift+G",)),
    "view.minimap": Command(N_("Show the Minimap"), "map-outline"),
    "tool.aim": Command(N_("Aim a Shot"), "crosshairs", ("A",)),
    "tool.pencil": Command(N_("Pencil"), "pencil", ("D",)),
    "tool.line": Command(N_("Line"), "vector-line", ("L",)),
    "tool.rectangle": Command(N_("Rectangle"), "rectangle-outline", ("R",)),
    "tool.fill": Command(N_("Fill"), "format-color-fill", ("B",)),
    "tool.eraser": Command(N_("Eraser"), "eraser", ("E",)),
    "tool.picker": Command(N_("Picker"), "eyedropper", ("P",)),
    "mirror.columns": Command(N_("Mirror Left and Right"), "reflect-horizontal", ("H",)),
    "mirror.rows": Command(N_("Mirror Top and Bottom"), "reflect-vertical", ("V",)),
    "view.zoom_out": Command(N_("Zoom Out"), "magnify-minus-outline", ("Ctrl+-",)),
    "view.zoom_in": Command(N_("Zoom In"), "magnify-plus-outline", ("Ctrl++", "Ctrl+=")),
    "view.fit": Command(N_("Fit the Level"), "fit-to-screen-outline", ("F",)),
    "board.swaps": Command(N_("Show Legal Swaps"), "swap-horizontal-bold", ("W",)),
    "level.roll": Command(N_("Deal the Random Cells Again"), "dice-multiple-outline", ("N",)),
    "level.try": Command(N_("Try"), "gesture-tap", ("T",)),
    "bubbles.timeline": Command(N_("Show the Gem Timeline"), "chart-line", ("G",)),
    "try.restart": Command(N_("Start Again"), "restart"),
    "try.rewind": Command(N_("Rewind a Move"), "skip-backward", ("Home",)),
    "try.back": Command(N_("Step Back"), "step-backward", (",",)),
    "try.play": Command(N_("Play or Pause"), "play", ("K",)),
    "try.step": Command(N_("Step Forward"), "step-forward", (".",)),
    "world.walls": Command(N_("Show Walls"), "wall", ("W",)),
    "world.radii": Command(N_("Show Enemy Radii"), "radar"),
    "world.grid": Command(N_("Show the Grid"), "grid", ("G",)),
}


def declare_commands(commands: Mapping[str, Command]) -> None:
    """For a kind of level or a panel, which keeps its own commands beside its code."""
    COMMANDS.update(commands)


BINDINGS: dict[str, list[str]] = {}
"""The keys that the designer has chosen in place of a command's own."""


def keys_of(name: str) -> list[QKeySequence]:
    return [QKeySequence(keys) for keys in BINDINGS.get(name, COMMANDS[name].keys)]


def keys_in_words(name: str) -> str:
    return next((keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in keys_of(name)), "")


def apply_keys(action: QAction) -> None:
    name = action.objectName()
    action.setShortcuts(keys_of(name))
    action.setToolTip(f"{tr(COMMANDS[name].text).rstrip('…')} ({keys_in_words(name)})" if keys_of(name) else "")


def make_action(name: str, parent: QObject, run: Callable[[], object], *, checked: bool | None = None) -> QAction:
    """The action for a command. Give `checked` to make it a switch."""
    command = COMMANDS[name]
    action = QAction(icon(command.icon), tr(command.text), parent)
    action.setObjectName(name)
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


class _KeyClaim(QObject):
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
    widget.installEventFilter(_KeyClaim(widget, actions))


class _KeyRelief(QObject):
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
    _KeyRelief(action)
