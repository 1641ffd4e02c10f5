"""The commands of the editor: a stable name, words, an icon and keys for each. The keys follow Godot's."""

from typing import NamedTuple

from ofrenda.i18n import N_
from ofrenda.registry import Registry


class Command(NamedTuple):
    """What a menu, a toolbar and the command palette show for a command."""

    text: str
    icon: str
    """A Material Design Icons name."""
    keys: tuple[str, ...] = ()

    def keys_on(self, system: str) -> list[str]:
        instead = _ON_MACOS if system == "macos" else {}
        return [each for keys in self.keys for each in instead.get(keys, (keys,))]


_ON_MACOS = {
    "Ctrl+Tab": ("Meta+Tab",),  # switches programs
    "Ctrl+Shift+Tab": ("Meta+Shift+Tab",),
    "Ctrl+H": ("Ctrl+Shift+H",),  # hides the program
    "Ctrl+Shift+Q": ("Ctrl+Alt+Q",),  # logs out
    "Del": ("Backspace", "Del"),  # a laptop has only the first
}
"""What takes the place of keys that macOS has other uses for. There Qt's Ctrl is ⌘, and its Meta is Control."""

COMMANDS: Registry[str, Command] = Registry(N_("Commands"))

CORE_COMMANDS = {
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
    "file.users": Command(N_("Who Uses This…"), "file-find-outline"),
    "file.rename": Command(N_("Rename the File…"), "form-textbox", ("F2",)),
    "file.move": Command(N_("Move to a Folder…"), "folder-move-outline"),
    "file.duplicate": Command(N_("Duplicate the File…"), "content-duplicate", ("Ctrl+D",)),
    "file.delete": Command(N_("Move to Trash"), "trash-can-outline", ("Del",)),
    "file.new_scene": Command(N_("New Scene Here…"), "file-plus-outline"),
    "file.new_folder": Command(N_("New Folder…"), "folder-plus-outline"),
    "file.show": Command(N_("Show in the File Manager"), "folder-open-outline"),
    "run.project": Command(N_("Play the Project"), "play", ("F5",)),
    "run.browser": Command(N_("Run in Browser"), "web"),
    "run.scene": Command(N_("Play This Scene"), "movie-open-play-outline", ("F6",)),
    "run.here": Command(N_("Play from Here"), "map-marker-right-outline", ("Shift+F6",)),
    "run.here_with": Command(N_("Play from Here with Items…"), "bag-personal-outline", ("Ctrl+Shift+F6",)),
    "run.upright": Command(N_("Play on an Upright Phone"), "cellphone"),
    "run.sideways": Command(N_("Play on a Sideways Phone"), "phone-rotate-landscape"),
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
    "cells.select_all": Command(N_("Select All Cells"), "select-all", ("Shift+M",)),
    "cells.all_layers": Command(N_("Select Cells on All Layers"), "layers-triple-outline", ("Shift+L",)),
    "cells.stamp": Command(N_("Use the Selected Cells as a Stamp"), "stamper", ("Shift+S",)),
    "brush.smaller": Command(N_("Smaller Brush"), "minus-box-outline", ("-",)),
    "brush.larger": Command(N_("Larger Brush"), "plus-box-outline", ("+", "=")),
    "stamp.left": Command(N_("Turn Left"), "rotate-left", ("Z",)),
    "stamp.right": Command(N_("Turn Right"), "rotate-right", ("X",)),
    "stamp.across": Command(N_("Flip Left and Right"), "flip-horizontal", ("C",)),
    "stamp.down": Command(N_("Flip Top and Bottom"), "flip-vertical", ("Shift+C",)),
    "stamp.scatter": Command(N_("Scatter at Random"), "dice-5-outline", ("Shift+R",)),
    "palette.search": Command(N_("Search Brushes"), "magnify", ("Ctrl+F",)),
    "palette.labels": Command(N_("Show Brush Labels"), "format-text"),
    "view.frame": Command(N_("Frame the Selection"), "image-filter-center-focus", ("Shift+F",)),
    "view.snap": Command(N_("Snap to Cells"), "magnet", ("Shift+G",)),
    "view.minimap": Command(N_("Show the Minimap"), "map-outline"),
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
    "level.roll": Command(N_("Deal the Random Cells Again"), "dice-multiple-outline", ("N",)),
    "goal.add": Command(N_("Add a Goal…"), "plus"),
    "level.try": Command(N_("Try"), "gesture-tap", ("T",)),
    "try.restart": Command(N_("Start Again"), "restart"),
    "try.rewind": Command(N_("Rewind a Move"), "skip-backward", ("Home",)),
    "try.back": Command(N_("Step Back"), "step-backward", (",",)),
    "try.play": Command(N_("Play or Pause"), "play", ("K",)),
    "try.step": Command(N_("Step Forward"), "step-forward", (".",)),
    "row.add": Command(N_("Add a Row…"), "plus"),
    "row.duplicate": Command(N_("Duplicate the Row…"), "content-duplicate", ("Ctrl+D",)),
    "row.rename": Command(N_("Change the Row’s Id…"), "rename-box", ("F2",)),
    "row.references": Command(N_("Find References…"), "text-search"),
    "row.builtin": Command(N_("Drop or Keep Built-in Rows…"), "playlist-remove"),
    "row.delete": Command(N_("Delete the Rows, or Reset Built-in Ones"), "trash-can-outline", ("Del",)),
    "replay.open": Command(N_("Open a Replay…"), "folder-open-outline"),
    "replay.latest": Command(N_("Latest Runs"), "history"),
    "replay.suite": Command(N_("Run All Replays"), "playlist-check"),
    "replay.coverage": Command(N_("Measure Coverage"), "map-check-outline"),
    "replay.players": Command(N_("Sum Up Players' Replays"), "account-group-outline"),
    "replay.previous_move": Command(N_("Back a Move"), "skip-previous", ("J",)),
    "replay.back": Command(N_("Back a Tick"), "step-backward", (",",)),
    "replay.play": Command(N_("Play or Pause the Replay"), "play", ("K",)),
    "replay.step": Command(N_("On a Tick"), "step-forward", (".",)),
    "replay.next_move": Command(N_("On a Move"), "skip-next", ("L",)),
    "replay.take_over": Command(N_("Take Over from Here"), "gamepad-variant-outline"),
    "replay.expect_here": Command(N_("Expect Here"), "check-decagram-outline"),
    "replay.remove_assertion": Command(N_("Remove the Assertion"), "trash-can-outline", ("Del",)),
    "replay.expect": Command(N_("Expect This Outcome"), "flag-checkered"),
    "replay.save_as": Command(N_("Save the Replay As…"), "content-save-edit-outline"),
    "replay.mark_start": Command(N_("Begin the Stretch Here"), "ray-start", ("I",)),
    "replay.mark_end": Command(N_("End the Stretch Here"), "ray-end", ("O",)),
    "replay.clip": Command(N_("Cut for a Ticket…"), "content-cut", ("T",)),
    "replay.recorded": Command(N_("Play Against the Recorded Copy"), "archive-clock-outline"),
    "replay.whole_map": Command(N_("Show the Whole Map"), "map-outline"),
    "replay.enlarge": Command(N_("Enlarge the Bottom Panel"), "arrow-expand-vertical"),
    "playtest.open": Command(N_("Open the Level"), "open-in-app"),
    "playtest.edit": Command(N_("Edit the Cells"), "pencil", ("F2",)),
    "playtest.select_column": Command(N_("Select the Whole Column"), "select-all", ("Ctrl+A",)),
    "playtest.copy": Command(N_("Copy"), "content-copy", ("Ctrl+C",)),
    "playtest.paste": Command(N_("Paste"), "content-paste", ("Ctrl+V",)),
    "playtest.clear": Command(N_("Reset the Cells"), "backup-restore", ("Del",)),
    "takeover.save": Command(N_("Save as a New Replay…"), "content-save-outline"),
    "takeover.discard": Command(N_("Discard"), "close"),
    "takeover.retry": Command(N_("Start Again"), "restart"),
    "takeover.leave": Command(N_("Leave This Level"), "exit-run"),
    "signal.connect": Command(N_("Connect…"), "access-point-plus"),
    "signal.edit": Command(N_("Change the Connection…"), "pencil", ("F2",)),
    "signal.disconnect": Command(N_("Disconnect"), "access-point-remove", ("Del",)),
    "panel.hide": Command(N_("Hide or Show the Bottom Panel"), "dock-bottom", ("Ctrl+J",)),
    "panel.enlarge": Command(N_("Enlarge the Bottom Panel"), "arrow-expand-vertical", ("Shift+F12",)),
}
"""Those that belong to no one kind of level."""
