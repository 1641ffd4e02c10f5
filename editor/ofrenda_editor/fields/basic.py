"""Switches, texts and colours."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QColorDialog, QLineEdit, QPushButton

from ofrenda.i18n import LANGUAGES, Words, language, localize, tr
from ofrenda.scene import properties as kinds
from ofrenda_editor.fields.field import MIXED, Field, FieldMaker
from ofrenda_editor.widgets import theme


class FlagField(Field):
    """A check box."""

    def __init__(self) -> None:
        super().__init__()
        self.box = QCheckBox(tr("On"))
        self.box.clicked.connect(self._emit)
        self.hold(self.box)

    def _emit(self) -> None:
        self.edited.emit(self.box.isChecked())

    def show_value(self, value: bool) -> None:
        self.box.setTristate(False)
        self.box.setChecked(value)

    def show_mixed(self) -> None:
        self.box.setCheckState(Qt.CheckState.PartiallyChecked)


class TextField(Field):
    """One line of text."""

    def __init__(self, direction: QBoxLayout.Direction = QBoxLayout.Direction.LeftToRight) -> None:
        super().__init__(direction)
        self._value = self._empty_words = ""
        self.box = QLineEdit()
        self.box.editingFinished.connect(self._emit)
        self.hold(self.box)

    def name_empty(self, words: str) -> None:
        self._empty_words = words

    def show_value(self, value: Any) -> None:
        self._value = value
        self.box.setText(value)
        self.box.setPlaceholderText(self._empty_words)
        self.box.setCursorPosition(0)

    def show_mixed(self) -> None:
        self.show_value("")
        self.box.setPlaceholderText(MIXED)

    def _emit(self) -> None:
        if self.box.text() != self._value:
            self.edited.emit(self._value_for(self.box.text()))

    def _value_for(self, text: str) -> Any:
        return text


class TranslatedField(TextField):
    """A text with a box for each language.

    The first box is for the editor's own language. A button unfolds the others.
    """

    def __init__(self) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._words: Words = ""
        self.others = {code: TextField() for code in LANGUAGES if code != language()}
        self.unfold = self.box.addAction(
            theme.icon("translate", theme.MUTED), QLineEdit.ActionPosition.TrailingPosition
        )
        self.unfold.setToolTip(tr("Other languages"))
        self.unfold.triggered.connect(self._toggle)
        for code, other in self.others.items():
            other.hide()
            other.edited.connect(lambda text, code=code: self.edited.emit(self._with(code, text)))
            self.row.addWidget(other)

    def _toggle(self) -> None:
        for other in self.others.values():
            other.setVisible(other.isHidden())

    def show_value(self, value: Words) -> None:
        self._words = value
        super().show_value(localize(value))
        for code, other in self.others.items():
            other.show_value("" if isinstance(value, str) else value.get(code, ""))
            other.box.setPlaceholderText(LANGUAGES[code])

    def _value_for(self, text: str) -> Words:
        return text if isinstance(self._words, str) else self._with(language(), text)

    def _with(self, code: str, text: str) -> Words:
        words = {language(): self._words} if isinstance(self._words, str) else dict(self._words)
        return {each: said for each, said in (words | {code: text}).items() if said} or ""


class ColorField(Field):
    """A button that shows a colour, and opens the colour dialog."""

    def __init__(self) -> None:
        super().__init__()
        self._empty_words = tr("None")
        self.button = QPushButton()
        self.button.setAutoDefault(False)
        self.button.clicked.connect(self._choose)
        self.hold(self.button)

    def name_empty(self, words: str) -> None:
        self._empty_words = words

    def show_value(self, value: str) -> None:
        swatch = QPixmap(32, 32)
        swatch.fill(QColor(value))
        self.button.setIcon(swatch if value else QIcon())
        self.button.setText(value or self._empty_words)

    def show_mixed(self) -> None:
        self.button.setIcon(QIcon())
        self.button.setText(MIXED)

    def _choose(self) -> None:
        if (color := QColorDialog.getColor(QColor(self.button.text()), self.window())).isValid():
            self.edited.emit(color.name())


BASIC_FIELDS: dict[type, FieldMaker] = {
    kinds.Flag: lambda declared, context: FlagField(),
    kinds.Text: lambda declared, context: TextField(),
    kinds.Translated: lambda declared, context: TranslatedField(),
    kinds.Color: lambda declared, context: ColorField(),
}
