"""Working the table of levels as a designer does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.editor.driver import LEFT, NO_KEYS


def column_of(table, heading):
    return [column.heading for column in table.levels.columns].index(heading)


def shown(table, heading):
    return [table.levels.index(row, column_of(table, heading)).data() for row in range(table.levels.rowCount())]


def click_cells(table, heading, rows):
    table.setFocus()
    for number, row in enumerate(rows):
        table.scrollTo(index := table.levels.index(row, column_of(table, heading)))
        keys = Qt.KeyboardModifier.ControlModifier if number else NO_KEYS
        QTest.mouseClick(table.viewport(), LEFT, keys, table.visualRect(index).center())


def type_text(text):
    for letter in text:
        QTest.keyClick(QApplication.focusWidget(), letter)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()


def type_in(table, heading, rows, text):
    click_cells(table, heading, rows)
    type_text(text)
