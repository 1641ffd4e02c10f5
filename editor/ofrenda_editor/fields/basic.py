"""The editors of the common classes of property."""

import re
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPixmap, QValidator
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QCheckBox,
    QColorDialog,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPushButton,
    QToolButton,
)

from ofrenda.i18n import language, localize, tr
from ofrenda.problems import excerpt
from ofrenda.scene import properties as kinds
from ofrenda.scene.properties import Property
from ofrenda.scene.references import BUILTIN, FilePath, RowId
from ofrenda.scene.storage import relative
from ofrenda.scene.toml_writer import spell
from ofrenda.view import art
from ofrenda_editor.fields.field import FIELDS, Context, Field
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import label

Option = tuple[str, str, str]
"""A value, its words, and the name of its art or nothing."""


class _SpinBox(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return f"{value:.{self.decimals()}f}".rstrip("0").rstrip(".") if self.decimals() else f"{value:.0f}"

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """A number out of range may be typed, and is then refused whole. Qt would keep its first digits."""
        verdict = super().validate(text, position)
        digits = re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", text.removeprefix(self.prefix()).removesuffix(self.suffix()))
        refused = verdict[0] == QValidator.State.Invalid and digits
        return (QValidator.State.Intermediate, text, position) if refused else verdict

    def keyPressEvent(self, event: QKeyEvent) -> None:
        comma = event.text() == ","  # what the numeric keypad gives in Spanish
        super().keyPressEvent(QKeyEvent(event.type(), Qt.Key.Key_Period, event.modifiers(), ".") if comma else event)


class NumberField(Field):
    """One number, or with `prefixes` a tuple of them."""

    def __init__(self, low: float, high: float, whole: bool, unit: str = "", prefixes: tuple[str, ...] = ("",)) -> None:
        super().__init__()
        self._whole = whole
        self._values: list[float] = []
        self.boxes = [_SpinBox(decimals=0 if whole else 4, minimum=low, maximum=high, prefix=p) for p in prefixes]
        for box in self.boxes:
            box.setLocale(QLocale.c())
            box.setSuffix(f" {tr(unit)}" if unit and len(prefixes) == 1 else "")
            box.setSingleStep(0.1 if high - low <= 1 else 1)
            box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._emit)
            box.editingFinished.connect(self._end_gesture)
            self.hold(box)
        self._end_gesture()

    def show_value(self, value: Any) -> None:
        self._values = list(value) if len(self.boxes) > 1 else [value]
        for box, number in zip(self.boxes, self._values, strict=True):
            box.blockSignals(True)
            box.setValue(number)
            box.blockSignals(False)

    def _emit(self, number: float) -> None:
        # Only the box that changed is read back: the other may be showing its value rounded.
        index = next(index for index, box in enumerate(self.boxes) if box is self.sender())
        self._values[index] = round(number) if self._whole else number
        self.edited.emit(tuple(self._values) if len(self.boxes) > 1 else self._values[0])

    def _end_gesture(self) -> None:
        self.gesture = object()


def size_field(low: int, high: int) -> NumberField:
    return NumberField(low, high, True, prefixes=("↔ ", "↕ "))


class FlagField(Field):
    def __init__(self) -> None:
        super().__init__()
        self.box = QCheckBox(tr("On"))
        self.box.clicked.connect(self._emit)
        self.hold(self.box)

    def _emit(self) -> None:
        self.edited.emit(self.box.isChecked())

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class TextField(Field):
    """Of a text in several languages, it edits the editor's own and keeps the others."""

    def __init__(self) -> None:
        super().__init__()
        self._value: Any = ""
        self.box = QLineEdit()
        self.box.editingFinished.connect(self._emit)
        self.hold(self.box)

    def show_value(self, value: Any) -> None:
        self._value = value
        self.box.setText(localize(value))
        self.box.setCursorPosition(0)

    def _emit(self) -> None:
        if (text := self.box.text()) != localize(self._value):
            self.edited.emit(text if isinstance(self._value, str) else {**self._value, language(): text})


class ChoiceField(Field):
    def __init__(self, options: Iterable[Option]) -> None:
        super().__init__()
        self.box = QComboBox()
        for value, words, picture in options:
            self.box.addItem(QIcon(art.frame(picture, 64)) if picture in art.names() else QIcon(), words, value)
        self.box.view().setMinimumWidth(self.box.view().sizeHintForColumn(0) + 24)
        self.box.activated.connect(self._emit)
        self.hold(self.box)

    def show_value(self, value: str) -> None:
        if self.box.findData(value) < 0:
            self.box.addItem(theme.severity_icon(True), value, value)
        self.box.setCurrentIndex(self.box.findData(value))

    def _emit(self) -> None:
        self.edited.emit(self.box.currentData())


class ColorField(Field):
    def __init__(self) -> None:
        super().__init__()
        self.button = QPushButton()
        self.button.clicked.connect(self._choose)
        self.hold(self.button)

    def show_value(self, value: str) -> None:
        swatch = QPixmap(32, 32)
        swatch.fill(QColor(value))
        self.button.setIcon(swatch)
        self.button.setText(value)

    def _choose(self) -> None:
        if (color := QColorDialog.getColor(QColor(self.button.text()), self.window())).isValid():
            self.edited.emit(color.name())


class DataField(Field):
    """Shows what an import kept."""

    def __init__(self) -> None:
        super().__init__()
        self.words = label(style="muted", wrap=True)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.hold(self.words)

    def show_value(self, value: dict[str, Any]) -> None:
        self.words.setText("\n".join(excerpt(f"{key} = {spell(item)}", 120) for key, item in value.items()))


class ListField(Field):
    """Entries that are picked from a list, and a last row that adds one."""

    def __init__(self, options: list[Option]) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self._options = options
        self._values: tuple[str, ...] = ()
        self.entries: list[ChoiceField] = []
        self.adder = ChoiceField(options)
        self.adder.box.setPlaceholderText(tr("Add…"))
        self.adder.box.setCurrentIndex(-1)
        self.adder.edited.connect(self._add)
        self.row.addWidget(self.adder)

    def show_value(self, value: tuple[str, ...]) -> None:
        self._values = value
        while len(self.entries) > len(value):
            entry = self.entries.pop()
            entry.hide()
            entry.deleteLater()
        while len(self.entries) < len(value):
            self._add_row(len(self.entries))
        for entry, item in zip(self.entries, value, strict=True):
            entry.show_value(item)

    def _add_row(self, index: int) -> None:
        entry = ChoiceField(self._options)
        remove = QToolButton()
        remove.setIcon(theme.icon("close", theme.MUTED))
        remove.setToolTip(tr("Remove"))
        remove.clicked.connect(lambda: self._replace(index))
        entry.edited.connect(lambda value: self._replace(index, value))
        entry.row.addWidget(remove)
        self.entries.append(entry)
        self.row.insertWidget(index, entry)

    def _add(self, value: str) -> None:
        self.adder.box.setCurrentIndex(-1)
        self._replace(len(self._values), value)

    def _replace(self, index: int, *values: str) -> None:
        self.edited.emit((*self._values[:index], *values, *self._values[index + 1 :]))


def _options(declared: Property[Any], context: Context) -> list[Option]:
    if isinstance(declared, kinds.Choice):
        return [(value, tr(words), f"{declared.art}/{value}") for value, words in declared.options.items()]
    if isinstance(declared, RowId):
        rows = [(row.id, row.title, f"{declared.table.name}/{row.id}") for row in declared.choices(context.project)]
        return rows if declared.default else [("", tr("None"), ""), *rows]
    assert isinstance(declared, FilePath)
    project = context.project
    paths = [] if project.lone_scene else [p for p in project.files.paths() if p.lower().endswith(declared.suffix)]
    builtins = [(name, tr("Built in: {name}", name=name.removeprefix(BUILTIN)), "") for name in declared.builtins]
    return builtins + [(relative(context.referrer, path), path, "") for path in paths]


def _list_field(declared: kinds.ListOf[Any], context: Context) -> Field | None:
    return ListField(_options(declared.item, context)) if isinstance(declared.item, RowId | FilePath) else None


def _integer_field(declared: kinds.Integer, context: Context) -> Field:
    field = NumberField(declared.low, declared.high, True, declared.unit)
    field.boxes[0].setSpecialValueText(tr(declared.lowest) if declared.lowest else "")
    return field


FIELDS.update(
    {
        kinds.Flag: lambda declared, context: FlagField(),
        kinds.Integer: _integer_field,
        kinds.Number: lambda declared, context: NumberField(declared.low, declared.high, False, declared.unit),
        kinds.Point: lambda declared, context: NumberField(-kinds.FAR, kinds.FAR, False, prefixes=("x ", "y ")),
        kinds.Size: lambda declared, context: size_field(declared.low, declared.high),
        kinds.Text: lambda declared, context: TextField(),
        kinds.Translated: lambda declared, context: TextField(),
        kinds.Color: lambda declared, context: ColorField(),
        kinds.ListOf: _list_field,
        kinds.Data: lambda declared, context: DataField(),
        **dict.fromkeys(
            (kinds.Choice, RowId, FilePath), lambda declared, context: ChoiceField(_options(declared, context))
        ),
    }
)
