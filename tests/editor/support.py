"""Dragging files, and choosing from the dialogs that search."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from ofrenda.game.opening import open_path
from tests.editor.driver import LEFT, NO_KEYS


def drop(editor, path, widget, at):
    """Drag a file's row from FileSystem on to `widget`."""
    editor.window.tabs.workspace.refresh()
    files = editor.window.docks.files
    data = files.mimeData([files.items_by_path[path]])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(at), actions, data, LEFT, NO_KEYS))
    QApplication.sendEvent(widget, QDropEvent(QPointF(at), actions, data, LEFT, NO_KEYS))


def drop_on_scene(editor, path, cell):
    drop(editor, path, editor.page.view.viewport(), editor.pixel(cell))


def answer(editor, text):
    """Type into the open dialog's first box, and press Enter."""
    dialog = editor.dialog
    box = dialog.findChild(QLineEdit)
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(dialog, Qt.Key.Key_Return)


def choose_file(editor, path):
    editor.window.tabs.workspace.refresh()
    files = editor.window.docks.files
    editor.click_item(files, files.items_by_path[path])


def on_disk(file):
    project, path = open_path(file)
    return project.load_scene(path)


def drop_on_window(editor, file):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file))])
    at, handle = editor.page.view.mapTo(editor.window, QPoint(50, 50)), editor.window.windowHandle()
    QApplication.sendEvent(handle, QDragEnterEvent(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
    QApplication.sendEvent(handle, QDropEvent(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, NO_KEYS))
    QApplication.processEvents()


def click_cell(grid, cell, button=LEFT):
    QTest.mouseClick(grid, button, NO_KEYS, grid.area(cell).center())
