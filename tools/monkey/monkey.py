"""The monkey, and all that it can do to the editor."""

import faulthandler
import random
from collections import Counter

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenu, QWidget
from shiboken6 import isValid

from ofrenda_editor.commands import COMMANDS
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.window import MainWindow
from ofrenda_editor.widgets.dragging import paths_mime_data
from ofrenda_editor.widgets.search_dialog import SearchDialog
from tools.monkey import widgets
from tools.monkey.dialogs import DialogAnswerer
from tools.monkey.widgets import LEFT, MODIFIERS, NO_BUTTON, NO_KEYS, RIGHT

_HANG_SECONDS = 120
_KEYS = ("Left", "Right", "Up", "Down", "Escape", "Space", "Return")
_CELL_COMMANDS = (
    *("stamp.left", "stamp.right", "stamp.across", "stamp.down", "cells.all_layers"),
    *("node.cut", "node.copy", "node.paste", "edit.undo"),
)


class Monkey:
    """A random tester of the main window. Each public method without arguments is a move, made through `step`."""

    def __init__(self, seed, sandbox, faults):
        self.rng, self.sandbox, self.faults = random.Random(seed), sandbox, faults
        self.commands = sorted(COMMANDS)
        self.fired = Counter()
        self.steps = 0
        self._dialog_answerer = DialogAnswerer(self.rng, sandbox, faults.recent_steps.append)
        self._open_window()

    @property
    def tabs(self):
        return self.window.tabs

    @property
    def page(self):
        return self.window.tabs.page

    def note(self, what):
        self.faults.recent_steps.append(f"{self.steps} [{self.page.document.path if self.page else 'no scene'}] {what}")

    def step(self, move, *arguments):
        """Make a move, answer what it asks, and check what it leaves."""
        self.steps += 1
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        for part in (lambda: move(*arguments), self.settle, self._check):
            try:
                part()
            except Exception as error:
                self.faults.add_exception(error)

    def settle(self):
        QApplication.processEvents()
        self._dialog_answerer.answer_all()
        if not self.window.isVisible():  # it has quit
            self.window.deleteLater()
            self._open_window()
            self.window.open(self.sandbox.project)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.window.isActiveWindow():
            self.window.windowHandle().requestActivate()
            QApplication.processEvents()

    def _check(self):
        self.faults.check_saved_scenes(self.sandbox.work_folder)
        if self.page and self.page.document.is_modified and self.steps % 4 == 0:
            self.faults.check_unsaved_scene(self.page.document)

    def _open_window(self):
        self.window = MainWindow(Preferences())
        self.window.games.runner.failed.connect(self._game_failed)
        self.window.resize(1280, 800)
        self.window.show()

    def _game_failed(self, output):
        if "Traceback" in output or "Error" in output:
            self.faults.add(f"The game: {output.splitlines()[-1]}", output)

    def start_over(self):
        """With a new copy of the project, in the same window."""
        self.note("start over")
        self.end_game()
        for page in self.tabs.pages():
            self.tabs.workspace.close(page.document)
        self.window.open(self._blank_project())
        self.settle()
        self.sandbox.restore()
        self.faults.trust_scenes(self.sandbox.work_folder)
        self.window.open(self.sandbox.project)
        self.window.docks.reset()

    def _blank_project(self):
        folder = self.sandbox.home / "blank"
        folder.mkdir(exist_ok=True)
        (folder / "project.toml").write_text("format = 1\n")
        return folder

    def end_game(self):
        """At once: Stop would wait for a game that is still starting."""
        if process := self.window.games.runner.process:
            process.kill()
            process.waitForFinished()

    def quit(self):
        self.end_game()
        for page in self.tabs.pages():
            self.tabs.workspace.close(page.document)
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.clipboard().clear()  # the offscreen clipboard outlives Python, and crashes freeing its data
        faulthandler.cancel_dump_traceback_later()

    # Commands

    def available_action(self, name):
        """The command's action, if the palette, a menu, a button or a key would run it now."""
        return next(
            (a for a in self.window.findChildren(QAction, name) if a.isEnabled() and self._is_reachable(a)), None
        )

    def _is_reachable(self, action):
        if action in self.window.files.actions.values():
            return True
        if self.page and action in self.page.findChildren(QAction, action.objectName()):
            return True
        holders = [holder for holder in action.associatedObjects() if isinstance(holder, QWidget)]
        return any(widgets.is_on_screen(h.parentWidget() if isinstance(h, QMenu) else h) for h in holders)

    def fire(self, name, way="button"):
        if not (action := self.available_action(name)):
            return
        self.note(f"{name} by {way}")
        action.triggered.connect(count := lambda: self.fired.update([name]))
        try:
            if way == "keys" and action.shortcuts():
                QTest.keySequence(self.window.windowHandle(), self.rng.choice(action.shortcuts()))
            elif way == "palette":
                self._run_from_palette(action)
            else:
                action.trigger()
        finally:
            if isValid(action):
                action.triggered.disconnect(count)

    def _run_from_palette(self, action):
        self.available_action("editor.palette").trigger()
        palette = QApplication.activeModalWidget()
        assert isinstance(palette, SearchDialog)
        chooser = palette.search.chooser
        for row in range(chooser.count()):
            chooser.setCurrentRow(row)
            if chooser.value is action:
                palette.accept()
                return
        palette.reject()

    def fire_any(self):
        for name in self.rng.sample(self.commands, len(self.commands)):
            is_slow = name.startswith(
                (
                    "run.",
                    "project.",
                    "editor.quit",
                    "replay.suite",
                    "replay.coverage",
                    "replay.players",
                    "replay.explore",
                )
            )
            if self.available_action(name) and not (is_slow and self.rng.random() < 0.7):
                self.fire(name, self.rng.choice(("button", "button", "keys", "palette")))
                return

    def undo_or_redo(self):
        for _ in range(self.rng.choice((1, 1, 2, 6))):
            self.fire(self.rng.choice(("edit.undo", "edit.undo", "edit.redo")))

    def save(self):
        self.fire(self.rng.choice(("scene.save", "scene.save_all")))

    # The viewport

    def select_nodes(self):
        if self.page:
            nodes = list(self.page.document.scene.top.walk())
            chosen = self.rng.sample(nodes, min(self.rng.choice((1, 1, 1, 2, 4)), len(nodes)))
            self.note(f"select {[f'{node.type_name} {node.name}' for node in chosen]}")
            self.page.document.select(chosen)

    def paint(self, tool=None, brush=None):
        if self.page:
            toolbox = self.page.toolbox
            if brush := brush or (toolbox.brushes and self.rng.choice(toolbox.brushes)):
                self.note(f"brush {brush.value!r}")
                toolbox.use_brush(brush)
            self.fire(f"tool.{tool or self.rng.choice(sorted(toolbox.tools))}")
            self.stroke(plain=bool(tool))

    def stroke(self, plain=False):
        """A click or a drag with whatever is in hand. Now and then something else happens in the middle of it."""
        if not (self.page and widgets.is_on_screen(self.page.view)):
            return
        rng, view, surface = self.rng, self.page.view, self.page.view.viewport()
        pixels, reach = [self._random_pixel()], rng.choice((20, 60, 200))
        for _ in range(rng.choice((0, 1, 1, 3))):
            pixels.append(pixels[-1] + QPoint(rng.randint(-reach, reach), rng.randint(-reach, reach)))
        button = LEFT if plain else rng.choice((LEFT, LEFT, LEFT, LEFT, RIGHT, Qt.MouseButton.MiddleButton))
        modifiers = NO_KEYS if plain else rng.choice(MODIFIERS)
        self.note(f"{self.page.toolbox.tool}: {button.name} {modifiers.name} {[p.toTuple() for p in pixels]}")
        view.setFocus()
        widgets.send_mouse(surface, QEvent.Type.MouseMove, pixels[0], NO_BUTTON)
        widgets.drag(surface, pixels, button, modifiers, double=rng.random() < 0.1, release=False)
        if not plain and rng.random() < 0.15:
            self.fire(rng.choice([name for name in self.commands if COMMANDS[name].keys]), "keys")
            self.settle()
            widgets.send_mouse(surface, QEvent.Type.MouseMove, pixels[0], button, modifiers)
        widgets.send_mouse(surface, QEvent.Type.MouseButtonRelease, pixels[-1], button, modifiers)

    def _random_pixel(self):
        """Mostly within the level; else on a node, on an edge's handle, or anywhere."""
        rng, view, area = self.rng, self.page.view, self.page.level_editor.lattice.area
        (place,) = rng.choices(("level", "node", "edge", "anywhere"), (12, 5, 1, 2))
        if place == "node":
            return view.mapFromScene(QPointF(*rng.choice(list(self.page.document.nodes.values())).origin))
        if place == "edge":
            return view.mapFromScene(QPointF(area.right(), area.center().y())) + QPoint(rng.randint(0, 20), 0)
        if place == "level":
            return self._pixel_in(area)
        return widgets.random_pixel(rng, view)

    def _pixel_in(self, area):
        offset = QPointF(area.width() * self.rng.random(), area.height() * self.rng.random())
        return self.page.view.mapFromScene(area.topLeft() + offset)

    def move_cells(self):
        """Select a block, and then work on it, which random strokes and commands would seldom do in that order."""
        if not (self.page and self.page.cells and widgets.is_on_screen(self.page.view)):
            return
        self.fire("tool.region")
        page, area = self.page, self.page.level_editor.lattice.area
        first, last, target = (self._pixel_in(area) for _ in range(3))
        self.note(f"select cells {first.toTuple()} {last.toTuple()}, and drag them to {target.toTuple()}")
        page.view.setFocus()
        for pixels in ([first, last], [first, last, target]):
            widgets.drag(page.view.viewport(), pixels, LEFT, NO_KEYS)
        for name in self.rng.sample(_CELL_COMMANDS, 3):
            self.fire(name)
            self.settle()

    def use_goal_strip(self):
        if self.page and self.page.goal_strip and (controls := widgets.controls_in(self.page.goal_strip)):
            self.note(f"goal strip: {widgets.use_at_random(self.rng, self.rng.choice(controls))}")

    def press_key(self):
        if self.page:
            key = self.rng.choice(_KEYS)
            self.note(f"key {key}")
            QTest.keyClick(self.page.view, Qt.Key[f"Key_{key}"], self.rng.choice(MODIFIERS))

    def turn_wheel(self):
        if self.page:
            at, turn = QPointF(self._random_pixel()), QPoint(0, 120 * self.rng.randint(-4, 4))
            self.note(f"wheel {turn.y()}")
            event = QWheelEvent(at, at, QPoint(), turn, NO_BUTTON, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False)
            QApplication.sendEvent(self.page.view.viewport(), event)

    def drop_files(self):
        if self.page and (paths := self._random_paths(self.rng.choice(("", ".scene.toml", ".svg")))):
            self.note(f"drop {paths}")
            data, at = paths_mime_data(paths), self._random_pixel()
            for kind in (QDragEnterEvent, QDropEvent):
                event = kind(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS)
                QApplication.sendEvent(self.page.view.viewport(), event)

    # Files and docks

    def _random_paths(self, suffix):
        paths = [path for path in sorted(self.window.docks.files.items_by_path) if path.endswith(suffix)]
        return self.rng.sample(paths, min(self.rng.choice((1, 1, 3)), len(paths)))

    def choose_file(self):
        for path in self._random_paths("")[:1]:
            self.note(f"choose {path}")
            self.window.docks.files.choose(path)

    def open_file(self):
        for path in self._random_paths(".toml")[:1]:
            self.note(f"open {path}")
            self.window.files.open(path)

    def switch_dock(self):
        dock = self.rng.choice(self.window.docks.all)
        self.note(f"show {dock.objectName()}")
        dock.reveal_action.trigger()

    def use_dock(self, dock=None):
        docks = [dock for dock in self.window.docks.all if widgets.is_on_screen(dock)]
        parent = dock or self.rng.choice([*docks, *docks[-1:] * 2, self.tabs])
        if controls := widgets.controls_in(parent.widget() if parent in self.window.docks.all else parent):
            control = self.rng.choice(controls)
            self.note(f"{parent.objectName()}: {type(control).__name__} in {type(control.parent()).__name__}")
            self.faults.recent_steps.append(f"  {widgets.use_at_random(self.rng, control)}")

    def select_row(self, dock):
        if lists := [each for each in widgets.controls_in(dock.widget()) if isinstance(each, QAbstractItemView)]:
            view = self.rng.choice(lists)
            widgets.drag(view.viewport(), [widgets.random_row(self.rng, view)])

    def use_inspector(self):
        self.window.docks.inspector.reveal()
        self.use_dock(self.window.docks.inspector)

    def wait(self):
        """For the checks that start once the edits pause, and for animations."""
        self.note("wait")
        QTest.qWait(200)
