"""Conditions and other expressions, with names completed and mistakes flagged as they are typed."""

import re
from collections.abc import Callable, Mapping

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QBoxLayout, QCompleter, QLineEdit

from ofrenda.diagnostics import excerpt, printable
from ofrenda.i18n import tr
from ofrenda.scene.expressions.properties import Assignments, Condition
from ofrenda.scene.expressions.vocabulary import GAME, VARIABLE_TABLE, Vocabulary
from ofrenda.scene.project import Project
from ofrenda.scene.tables import TABLES
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import MIXED, Field, FieldContext, FieldMaker
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.widgets.plain import icon_button, label

_WORD = Qt.ItemDataRole.UserRole
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)


class ExpressionBox(QLineEdit):
    """A text box that offers the words which fit at its cursor. Down offers them before anything is typed."""

    def __init__(self, language: Callable[[], tuple[Vocabulary, Project]]) -> None:
        super().__init__()
        self._language = language
        self._start = 0
        self._words = QStandardItemModel(self)
        self.offers = QCompleter(self._words, self)
        self.offers.setWidget(self)
        self.offers.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.offers.activated[QModelIndex].connect(self._complete)  # type: ignore[index]
        self.textEdited.connect(lambda: self._offer(is_asked=False))

    @property
    def _is_offering(self) -> bool:
        return bool((popup := self.offers.popup()) and popup.isVisible())

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab takes the word on offer, and stays."""
        return not self._is_offering and super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _POPUP_KEYS and self._is_offering:
            event.ignore()  # the list takes it
        elif event.key() == Qt.Key.Key_Down:
            self._offer(is_asked=True)
        else:
            super().keyPressEvent(event)

    def _offer(self, *, is_asked: bool) -> None:
        before, popup = self.text()[: self.cursorPosition()], self.offers.popup()
        assert popup
        vocabulary, project = self._language()
        self._start, words = vocabulary.completions(before, project)
        is_wanted = is_asked or self._start < len(before) or before.endswith("(")
        if not (words and is_wanted) or before[self._start :] in words:
            popup.hide()
            return
        self._words.clear()
        for word, meaning in words.items():
            item = QStandardItem(word if meaning in ("", word) else f"{word}   {printable(excerpt(meaning, 50))}")
            item.setData(word, _WORD)
            self._words.appendRow(item)
        area = self.rect()
        area.setWidth(max(area.width(), popup.sizeHintForColumn(0) + 24))
        self.offers.complete(area)
        popup.setCurrentIndex(self.offers.completionModel().index(0, 0))

    def _complete(self, index: QModelIndex) -> None:
        word, rest = index.data(_WORD), re.match(r"\w*", self.text()[self.cursorPosition() :])
        end = self.cursorPosition() + (rest.end() if rest else 0)
        is_argument = self._language()[0].function_before(self.text()[: self._start]) is not None
        closing = ")" if is_argument and not self.text()[end:].lstrip().startswith(")") else ""
        self.setSelection(self._start, end - self._start)
        self.insert(word + closing)


class ExpressionField(Field):
    """An expression, and below it its first mistake. A text with a mistake is kept, so that no typing is lost."""

    is_wide = True

    def __init__(self, vocabulary: Vocabulary, project: Project, when_empty: str = "") -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._vocabulary, self._project, self._when_empty = vocabulary, project, when_empty
        self._value = ""
        self.box = ExpressionBox(lambda: (vocabulary, project))
        self.box.setPlaceholderText(when_empty)
        self.mistake = label(style="error", wrap=True)
        self.mistake.hide()
        self.box.textChanged.connect(self._check)
        self.box.editingFinished.connect(self._emit)
        self.hold(self.box)
        self.row.addWidget(self.mistake)

    @property
    def text(self) -> str:
        return self.box.text().strip()

    def show_value(self, value: str) -> None:
        self._value = value
        self.box.setText(value)
        self.box.setPlaceholderText(self._when_empty)
        self.box.setCursorPosition(0)
        self._check()

    def show_mixed(self) -> None:
        self.show_value("")
        self.box.setPlaceholderText(MIXED)

    def _check(self) -> None:
        error = self._vocabulary.check(self.text, self._project) if self.text else None
        self.mistake.setText(printable(error.message) if error else "")
        self.mistake.setVisible(error is not None)

    def _emit(self) -> None:
        if self.text != self._value:
            self.edited.emit(self.text)


class _Assignment(Field):
    def __init__(self, variable: str, project: Project) -> None:
        super().__init__()
        self.value = ExpressionField(GAME, project)
        name = label(f"{printable(excerpt(variable, 16))} =")
        name.setMinimumHeight(26)
        self.row.addWidget(name, alignment=Qt.AlignmentFlag.AlignTop)
        self.row.addWidget(self.value, 1)


class AssignmentsField(Field):
    """A line for each variable that is set, and below them a list that adds another."""

    is_wide = True

    def __init__(self, declared: Assignments, context: FieldContext) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._project = context.project
        self._values: Mapping[str, str] = {}
        self._is_mixed = False
        """Then it shows no lines, and what is added joins what each record has."""
        self.lines: dict[str, _Assignment] = {}
        self.adder = ChoiceField([])
        self.adder.edited.connect(lambda id: self._set(id, f"{id} + 1"))
        self.row.addWidget(self.adder)

    def show_value(self, value: Mapping[str, str]) -> None:
        self._values, self._is_mixed = value, False
        for id in [id for id in self.lines if id not in value]:
            line = self.lines.pop(id)
            line.hide()
            line.deleteLater()
        for id, text in value.items():
            if id not in self.lines:
                self.lines[id] = self._make_line(id)
                self.row.insertWidget(self.row.indexOf(self.adder), self.lines[id])
            self.lines[id].value.show_value(text)
        table = TABLES[VARIABLE_TABLE]
        rows = table.load(self._project).rows
        self.adder.offer(
            (id, row.title, row_icon(table, row, self._project)) for id, row in rows.items() if id not in value
        )
        self.adder.box.setPlaceholderText(tr("Add…") if rows else tr("Add variables in the Data panel"))
        self.adder.box.setCurrentIndex(-1)
        self.adder.setEnabled(bool(rows))
        self.adder.setVisible(not rows or self.adder.box.count() > 0)

    def show_mixed(self) -> None:
        self.show_value({})
        self._is_mixed = True
        self.adder.box.setPlaceholderText(MIXED)

    def combine(self, old: Mapping[str, str], new: Mapping[str, str]) -> Mapping[str, str]:
        return {**new, **old} if self._is_mixed else new

    def _make_line(self, id: str) -> _Assignment:
        line = _Assignment(id, self._project)
        remove = icon_button("close", tr("Remove"), lambda: self._remove(id))
        line.row.addWidget(remove, alignment=Qt.AlignmentFlag.AlignTop)
        line.value.edited.connect(lambda text: self._set(id, text))
        return line

    def _set(self, id: str, text: str) -> None:
        self.edited.emit({**self._values, id: text})

    def _remove(self, id: str) -> None:
        self.edited.emit({other: text for other, text in self._values.items() if other != id})


EXPRESSION_FIELDS: dict[type, FieldMaker] = {
    Condition: lambda declared, context: ExpressionField(GAME, context.project, tr("Always")),
    Assignments: AssignmentsField,
}
