"""Works the editor's window as a designer does: by pointer and keys."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox, QWidget

from ofrenda_editor.panels.scene_tree import SceneTree
from ofrenda_editor.shell.preferences import Preferences
from ofrenda_editor.shell.window import MainWindow
from ofrenda_editor.widgets.form import Chooser

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class Editor:
    """A driver for the main window. It answers message boxes and file dialogs from `answers`."""

    def __init__(self):
        self.window = MainWindow(Preferences())
        self.answers = []
        """What to say to the next questions: a button's text, or a file's path."""
        self.asked = []
        self.unexpected = []
        self._answerer = QTimer(self.window, interval=5, timeout=self._answer)
        self._answerer.start()
        self.window.resize(1500, 900)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.windowHandle().requestActivate()
        QApplication.processEvents()
        assert QTest.qWaitForWindowActive(self.window)

    def _answer(self):
        dialog = QApplication.activeModalWidget() if self.window.isVisible() else None
        if isinstance(dialog, QMessageBox):
            self.asked.append(f"{dialog.text()}\n{dialog.informativeText()}")
            buttons = {button.text(): button for button in dialog.buttons()}
            if not self.answers:
                self.unexpected.append(self.asked[-1])
            buttons.get(self.answers.pop(0) if self.answers else None, dialog.buttons()[0]).click()
        elif isinstance(dialog, QFileDialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.answers.pop(0)))
            dialog.accept()

    @property
    def page(self):
        return self.window.tabs.page

    @property
    def level_editor(self):
        return self.page.level_editor

    @property
    def document(self):
        return self.page.document

    @property
    def root(self):
        return self.document.root

    @property
    def grid(self):
        return [" ".join(row) for row in self.root.grid]

    @property
    def tree(self):
        return self.window.docks.scene.content.findChild(SceneTree)

    @property
    def fields(self):
        return self.window.docks.inspector.content.form.fields

    @property
    def dialog(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()][-1]

    def node(self, name):
        return next(node for node in self.root.walk() if node.name == name)

    def outline(self):
        return ["  " * len(list(node.ancestors())) + node.name for node in self.root.walk()][1:]

    def action(self, name):
        owners = [self.page, self.window] if self.page else [self.window]
        return next(filter(None, (owner.findChild(QAction, name) for owner in owners)))

    def run(self, name):
        assert self.action(name).isEnabled()
        self.action(name).trigger()

    def keys(self, *sequences):
        for sequence in sequences:
            QApplication.processEvents()
            self.activate()
            QTest.keySequence(self.window.windowHandle(), QKeySequence(sequence))

    def type(self, widget, text, confirm=True):
        self.activate()
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, text)
        if confirm:
            QTest.keyClick(widget, Qt.Key.Key_Return)

    def pick(self, combo, text):
        QApplication.processEvents()
        combo.showPopup()
        view = combo.view()
        index = combo.model().index(combo.findText(text), 0)
        assert index.isValid()
        view.setCurrentIndex(index)
        QTest.keyClick(view, Qt.Key.Key_Return)

    def confirm(self, choice=None):
        """Choose the entry of the open dialog's list that begins with `choice`, and press Enter."""
        if choice:
            chooser = self.dialog.findChild(Chooser)
            self.click_item(chooser, next(iter(chooser.findItems(choice, Qt.MatchFlag.MatchContains))))
        QTest.keyClick(self.dialog, Qt.Key.Key_Return)

    def click_item(self, view, item, modifiers=NO_KEYS, double=False):
        QApplication.processEvents()
        view.scrollToItem(item)
        at = (view.visualItemRect(item) & view.viewport().rect()).center()
        QTest.mouseClick(view.viewport(), LEFT, modifiers, at)
        if double:
            QTest.mouseDClick(view.viewport(), LEFT, modifiers, at)

    def select(self, *names):
        for index, name in enumerate(names):
            held = Qt.KeyboardModifier.ControlModifier if index else NO_KEYS
            self.click_item(self.tree, self.tree.items_by_node[self.node(name)], held)

    def swatch(self, value):
        """Scrolled into view."""
        palette = self.window.docks.palette.content
        palette.reveal(palette.swatches[value])
        return palette.swatches[value]

    def brush(self, value):
        """A swatch, or the tile of a sheet whose code is `value`."""
        palette = self.window.docks.palette.content
        if value in palette.swatches:
            QTest.mouseClick(self.swatch(value), LEFT)
        else:
            self.stamp(value, value)

    def stamp(self, first, last, modifiers=NO_KEYS):
        """Drag over the palette's sheet, from one tile to another."""
        sheets = self.window.docks.palette.content.sheets
        sheets.tabs.setCurrentIndex(next(n for n, sheet in enumerate(self.page.toolbox.sheets) if first in sheet.grid))
        sheet = sheets.view
        start, end = (sheet.cell_area(*np.argwhere(sheet.grid == code)[0][::-1]).center() for code in (first, last))
        QTest.mousePress(sheet, LEFT, modifiers, start)
        QApplication.sendEvent(sheet, QMouseEvent(QEvent.Type.MouseMove, end, end, LEFT, LEFT, modifiers))
        QTest.mouseRelease(sheet, LEFT, modifiers, end)

    def pixel(self, where):
        """Of a cell, or of a point of the scene."""
        QApplication.processEvents()
        return self.page.view.mapFromScene(
            where if isinstance(where, QPointF) else self.level_editor.lattice.cell_area(where).center()
        )

    def mouse(self, kind, pixel, button=LEFT, modifiers=NO_KEYS):
        view = self.page.view.viewport()
        changed = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else button
        held = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseButtonRelease else button
        QApplication.sendEvent(view, QMouseEvent(kind, pixel, view.mapToGlobal(pixel), changed, held, modifiers))

    def hover(self, where):
        self.mouse(QEvent.Type.MouseMove, self.pixel(where), Qt.MouseButton.NoButton)

    def drag(self, *path, button=LEFT, modifiers=NO_KEYS, release=True):
        pixels = [self.pixel(where) for where in path]
        self.page.view.setFocus()
        self.mouse(QEvent.Type.MouseButtonPress, pixels[0], button, modifiers)
        for pixel in pixels[1:]:
            self.mouse(QEvent.Type.MouseMove, pixel, button, modifiers)
        if release:
            self.mouse(QEvent.Type.MouseButtonRelease, pixels[-1], button, modifiers)

    def cell_image(self, cell):
        """The pixels of a cell, as they are on screen."""
        area = self.page.view.mapFromScene(self.level_editor.lattice.cell_area(cell)).boundingRect()
        return self.page.view.viewport().grab(area.adjusted(4, 4, -4, -4)).toImage()

    def problems(self):
        listed = self.window.docks.problem_list
        return [listed.topLevelItem(row).text(1) for row in range(listed.topLevelItemCount())]

    def finish(self):
        if QApplication.mouseButtons() & LEFT:  # QTest's double click never lets go, and a later playtest would wait
            QTest.mouseRelease(QWidget(), LEFT)
        self.answers = ["Don't Save"]
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
