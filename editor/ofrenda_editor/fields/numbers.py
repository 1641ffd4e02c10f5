"""Numbers, which are typed, or dragged sideways."""

import re
from typing import Any

from PySide6.QtCore import QEvent, QLocale, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox

from ofrenda.i18n import N_, tr
from ofrenda.scene import properties as kinds
from ofrenda_editor.fields.field import MIXED, Field, FieldContext, FieldMaker

_PIXELS_PER_STEP = 4
_SINGULAR_UNITS = {
    "tiles": N_("tile"),
    "cells": N_("cell"),
    "bubbles": N_("bubble"),
    "ticks": N_("tick"),
    "tiles/s": N_("tile/s"),
    "frames/s": N_("frame/s"),
}


class _SpinBox(QDoubleSpinBox):
    dragging = Signal(bool)

    def __init__(self, low: float, high: float, whole: bool, prefix: str) -> None:
        self.is_mixed = False
        super().__init__(decimals=0 if whole else 4, minimum=low, maximum=high, prefix=prefix)
        self._grabbed: tuple[float, float] | None = None  # the pointer's x, and the value
        self._is_dragged = False
        self.setLocale(QLocale.c())
        self.setSingleStep(1 if whole or high - low > 20 else 0.1 if high - low > 1 else 0.01)
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setKeyboardTracking(False)
        self.lineEdit().installEventFilter(self)
        self.lineEdit().setCursor(Qt.CursorShape.SizeHorCursor)

    def textFromValue(self, value: float) -> str:
        if self.is_mixed:
            return MIXED
        return f"{value:.{self.decimals()}f}".rstrip("0").rstrip(".") if self.decimals() else f"{value:.0f}"

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """A number out of range may be typed, and is then refused whole. Qt would keep its first digits."""
        verdict = super().validate(text, position)
        typed = self._typed(text)
        pending = typed == MIXED or re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", typed)
        return (
            (QValidator.State.Intermediate, text, position)
            if verdict[0] == QValidator.State.Invalid and pending
            else verdict
        )

    def _typed(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix())

    @property
    def holds_number(self) -> bool:
        return self.validate(self.text(), 0)[0] == QValidator.State.Acceptable

    def keyPressEvent(self, event: QKeyEvent) -> None:
        comma = event.text() == ","  # what the numeric keypad gives in Spanish
        super().keyPressEvent(QKeyEvent(event.type(), Qt.Key.Key_Period, event.modifiers(), ".") if comma else event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A drag changes the number, and a click selects it for typing."""
        if not isinstance(event, QMouseEvent) or (self.lineEdit().isModified() and not self._grabbed):
            return False
        if event.type() == QEvent.Type.MouseButtonPress and event.button() == Qt.MouseButton.LeftButton:
            self._grabbed = (event.globalPosition().x(), self.value())
        elif event.type() == QEvent.Type.MouseMove and self._grabbed:
            steps = int((event.globalPosition().x() - self._grabbed[0]) / _PIXELS_PER_STEP)
            if steps and not self._is_dragged:
                self._is_dragged = True
                self.dragging.emit(True)
            faster = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.setValue(self._grabbed[1] + steps * faster * self.singleStep())
        elif event.type() == QEvent.Type.MouseButtonRelease and self._grabbed:
            self._end_drag()
        else:
            return False
        return True

    def _end_drag(self) -> None:
        was_dragged = self._is_dragged
        self._is_dragged = False
        self._grabbed = None
        if was_dragged:
            self.dragging.emit(False)
            self.clearFocus()
        else:
            self.setFocus()
            self.selectAll()


class NumberField(Field):
    """Spin boxes for one number or, with `prefixes`, for a tuple of them."""

    def __init__(self, low: float, high: float, whole: bool, unit: str = "", prefixes: tuple[str, ...] = ("",)) -> None:
        super().__init__()
        self._whole = whole
        self._values: list[float] = []
        self._edited = 0
        self._unit = unit if len(prefixes) == 1 else ""
        self._lowest_words = ""
        self.boxes = [_SpinBox(low, high, whole, prefix) for prefix in prefixes]
        for box in self.boxes:
            self._show_unit(box)
            box.valueChanged.connect(self._emit)
            box.lineEdit().textEdited.connect(lambda text, box=box: self._note_typing(box))
            box.editingFinished.connect(self._finish_typing)
            box.dragging.connect(self._drag)
            self.hold(box)
        self._typed_over: _SpinBox | None = None
        self.gesture = object()

    def name_empty(self, words: str) -> None:
        """The empty value is the lowest."""
        self._lowest_words = words

    def _show_unit(self, box: _SpinBox) -> None:
        unit = _SINGULAR_UNITS.get(self._unit, self._unit) if box.value() == 1 else self._unit
        box.setSuffix(f" {tr(unit)}" if unit else "")

    def show_value(self, value: Any) -> None:
        self.show_values([value])

    def show_values(self, values: list[Any]) -> None:
        columns = list(zip(*values, strict=True)) if len(self.boxes) > 1 else [tuple(values)]
        self._values = [column[0] for column in columns]
        for box, column in zip(self.boxes, columns, strict=True):
            box.is_mixed = len(set(column)) > 1
            box.blockSignals(True)
            box.setValue(column[0])
            if self._lowest_words:
                box.setSpecialValueText("" if box.is_mixed else box.prefix() + self._lowest_words)
            self._show_unit(box)  # which also makes it spell the value again
            box.blockSignals(False)

    def combine(self, old: Any, new: Any) -> Any:
        return tuple(new[n] if n == self._edited else old[n] for n in range(len(old))) if len(self.boxes) > 1 else new

    def _emit(self) -> None:
        self._emit_from(next(box for box in self.boxes if box is self.sender()))

    def _emit_from(self, box: _SpinBox) -> None:
        # Only the box that changed is read back: the other may be showing its value rounded.
        self._edited = self.boxes.index(box)
        self._typed_over = None
        self._values[self._edited] = round(box.value()) if self._whole else box.value()
        self.edited.emit(tuple(self._values) if len(self.boxes) > 1 else self._values[0])

    def _note_typing(self, box: _SpinBox) -> None:
        self._typed_over = box if box.is_mixed and box.holds_number else None

    def _finish_typing(self) -> None:
        if self._typed_over:  # with the first node's own number, which Qt takes for no change
            self._emit_from(self._typed_over)
        self.gesture = object()

    def _drag(self, is_on: bool) -> None:
        self.is_changing = is_on
        if not is_on:
            self._emit()
        self.gesture = object()


def size_field(low: int, high: int) -> NumberField:
    return NumberField(low, high, True, prefixes=("↔ ", "↕ "))


def _integer_field(declared: kinds.Integer, context: FieldContext) -> Field:
    field = NumberField(declared.low, declared.high, True, declared.unit)
    field.name_empty(tr(declared.lowest))
    return field


NUMBER_FIELDS: dict[type, FieldMaker] = {
    kinds.Integer: _integer_field,
    kinds.Number: lambda declared, context: NumberField(declared.low, declared.high, False, declared.unit),
    kinds.Point: lambda declared, context: NumberField(
        -kinds.MAX_COORDINATE, kinds.MAX_COORDINATE, False, prefixes=("x ", "y ")
    ),
    kinds.Size: lambda declared, context: size_field(declared.low, declared.high),
}
