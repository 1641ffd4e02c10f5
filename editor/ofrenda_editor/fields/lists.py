"""Lists of any property, and the designer's own named values."""

import tomllib
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QPushButton

from ofrenda.i18n import tr, trn
from ofrenda.scene import properties as kinds
from ofrenda.scene.toml_writer import to_toml
from ofrenda_editor.fields.basic import TextField
from ofrenda_editor.fields.choices import ChoiceField
from ofrenda_editor.fields.field import MIXED, Field, FieldContext, FieldMaker
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import icon_button, label

_MOST_SHOWN = 48


class _RowsField(Field):
    """A row for each entry, and below them something that adds one."""

    def __init__(self) -> None:
        super().__init__(QBoxLayout.Direction.TopToBottom)
        self.entries: list[Field] = []
        self._is_mixed = False
        """Then it shows no rows, and what is added joins what each record has."""
        self._empty_words = ""
        self._note = label(style="muted", wrap=True)
        self._note.hide()
        self.row.addWidget(self._note)

    def name_empty(self, words: str) -> None:
        self._empty_words = words

    def _make_rows(self, count: int, make: Callable[[int], Field]) -> None:
        self._is_mixed = False
        more = trn("…and {n} more", "…and {n} more", count - _MOST_SHOWN) if count > _MOST_SHOWN else ""
        self._note.setText(more if count else self._empty_words)
        self._note.setVisible(bool(self._note.text()))
        while len(self.entries) > min(count, _MOST_SHOWN):
            entry = self.entries.pop()
            entry.hide()
            entry.deleteLater()
        while (index := len(self.entries)) < min(count, _MOST_SHOWN):
            self.entries.append(make(index))
            self.row.insertWidget(index, self.entries[-1])

    def _add_button(self, add: Callable[[], object]) -> QPushButton:
        button = QPushButton(theme.icon("plus", theme.MUTED), tr("Add"), autoDefault=False)
        button.setObjectName("quiet")
        button.clicked.connect(lambda: add())
        self.row.addWidget(button)
        return button

    def show_mixed(self) -> None:
        self.show_value(())
        self._is_mixed = True
        self._note.setText(MIXED)
        self._note.show()


class ListField(_RowsField):
    """A list, with a field for each entry."""

    def __init__(self, declared: kinds.ListOf[Any], make_entry: Callable[[], Field], first: Any = None) -> None:
        """`first` is what the Add button puts in an empty list, if not the default."""
        super().__init__()
        self._declared = declared
        self._make_entry = make_entry
        self._values: tuple[Any, ...] = ()
        self.adder: ChoiceField | QPushButton
        chooser = make_entry()
        self.is_wide |= chooser.is_wide
        if isinstance(chooser, ChoiceField):
            self.adder = chooser
            chooser.box.removeItem(chooser.box.findData(""))
            chooser.box.setPlaceholderText(tr("Add…"))
            chooser.box.setCurrentIndex(-1)
            chooser.edited.connect(self._add)
            self.row.addWidget(chooser)
        else:
            self.adder = self._add_button(
                lambda: self._add(self._values[-1] if self._values else first or declared.item.default)
            )

    def show_value(self, value: tuple[Any, ...]) -> None:
        self._values = value
        self._make_rows(len(value), self._entry)
        self.adder.setVisible(len(value) < self._declared.most)
        for entry, item in zip(self.entries, value, strict=False):
            entry.show_value(item)

    def combine(self, old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, ...]:
        return (*old, *new)[: self._declared.most] if self._is_mixed else new

    def words(self, value: tuple[Any, ...]) -> str | None:
        if isinstance(self.adder, ChoiceField):
            return ", ".join(self.adder.words(item) or str(item) for item in value)
        return None

    def _entry(self, index: int) -> Field:
        entry = self._make_entry()
        if isinstance(entry, ChoiceField):
            entry.box.removeItem(entry.box.findData(""))
        entry.edited.connect(partial(self._edit, entry, index))
        entry.row.addWidget(icon_button("close", tr("Remove"), partial(self._replace, index)))
        return entry

    def _edit(self, entry: Field, index: int, value: Any) -> None:
        self.gesture = entry.gesture
        self.is_changing = entry.is_changing
        self._replace(index, value)
        self.gesture = None
        self.is_changing = False

    def _add(self, value: Any) -> None:
        if isinstance(self.adder, ChoiceField):
            self.adder.box.setCurrentIndex(-1)
        self._replace(len(self._values), value)

    def _replace(self, index: int, *values: Any) -> None:
        self.edited.emit((*self._values[:index], *values, *self._values[index + 1 :]))


def _typed(text: str) -> Any:
    """A number, `true`, a list or a table as TOML spells it; anything else is a text."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text


class _KeyValueField(Field):
    def __init__(self) -> None:
        super().__init__()
        self.key = TextField()
        self.value = TextField()
        self.row.addWidget(self.key, 1)
        self.row.addWidget(self.value, 1)

    def show_value(self, value: tuple[str, Any]) -> None:
        key, item = value
        self.key.show_value(key)
        self.value.show_value(item if isinstance(item, str) and _typed(item) == item else to_toml(item))


class DataField(_RowsField):
    """A table of custom names and values."""

    is_wide = True

    def __init__(self) -> None:
        super().__init__()
        self._values: dict[str, Any] = {}
        self.adder = self._add_button(self._add)

    def show_value(self, value: Any) -> None:
        self._values = dict(value)
        self._make_rows(len(value), self._entry)
        for entry, pair in zip(self.entries, self._values.items(), strict=False):
            entry.show_value(pair)

    def combine(self, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        return old | {key: item for key, item in new.items() if key not in old} if self._is_mixed else new

    def _entry(self, index: int) -> Field:
        pair = _KeyValueField()
        pair.key.edited.connect(partial(self._rename, index))
        pair.value.edited.connect(lambda text: self.edited.emit(self._values | {self._key(index): _typed(text)}))
        pair.row.addWidget(icon_button("close", tr("Remove"), partial(self._remove, index)))
        return pair

    def _key(self, index: int) -> str:
        return list(self._values)[index]

    def _add(self) -> None:
        names = (tr("property_{number}", number=n) for n in range(1, len(self._values) + 2))
        self.edited.emit(self._values | {next(name for name in names if name not in self._values): ""})

    def _rename(self, index: int, name: str) -> None:
        old = self._key(index)
        name = name.strip()
        if name and name not in self._values:
            self.edited.emit({name if key == old else key: item for key, item in self._values.items()})
        else:
            self.show_value(self._values)

    def _remove(self, index: int) -> None:
        self.edited.emit({key: item for key, item in self._values.items() if key != self._key(index)})


def list_field(declared: kinds.ListOf[Any], context: FieldContext, make_field: FieldMaker) -> Field | None:
    def make_entry() -> Field:
        entry = make_field(declared.item, context)
        assert entry
        return entry

    return ListField(declared, make_entry) if make_field(declared.item, context) else None
