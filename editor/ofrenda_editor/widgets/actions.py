"""Every command of the editor: its stable name, its words, its icon and its keys. The keys follow Godot's."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from ofrenda.i18n import N_, tr
from ofrenda_editor.widgets.theme import icon


class Command(NamedTuple):
    text: str
    icon: str
    keys: tuple[str, ...] = ()


COMMANDS = {
    "scene.new": Command(N_("New Scene…"), "file-plus-outline", ("Ctrl+N",)),
    "scene.open": Command(N_("Open Scene…"), "folder-open-outline", ("Ctrl+O",)),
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
    "run.project": Command(N_("Play the Project"), "play", ("F5",)),
    "run.scene": Command(N_("Play This Scene"), "movie-open-play-outline", ("F6",)),
    "run.stop": Command(N_("Stop"), "stop", ("F8",)),
    "layout.reset": Command(N_("Reset the Layout"), "view-dashboard-outline"),
    "help.keys": Command(N_("Mouse and Keys"), "keyboard-outline", ("F1",)),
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


def keys_in_words(command: Command) -> str:
    return QKeySequence(command.keys[0]).toString(QKeySequence.SequenceFormat.NativeText) if command.keys else ""


def make_action(name: str, parent: QObject, run: Callable[[], object], *, checked: bool | None = None) -> QAction:
    """The action for a command. Give `checked` to make it a switch."""
    command = COMMANDS[name]
    action = QAction(icon(command.icon), tr(command.text), parent)
    action.setObjectName(name)
    action.setShortcuts([QKeySequence(keys) for keys in command.keys])
    if command.keys:
        action.setToolTip(f"{action.toolTip()} ({keys_in_words(command)})")
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: run())
    return action
