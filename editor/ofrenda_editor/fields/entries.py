"""A form within a form, for a property that holds a record."""

from typing import Any

from PySide6.QtWidgets import QFrame, QVBoxLayout

from ofrenda.scene.nested import Entry, EntryList, Nested
from ofrenda_editor.fields.field import Field, FieldContext
from ofrenda_editor.fields.form import FormEdit, RecordForm
from ofrenda_editor.fields.lists import ListField
from ofrenda_editor.widgets import theme


class EntryField(Field):
    """The form of one `Entry`. An edit is reported as a new entry."""

    def __init__(self, declared: Nested[Any], context: FieldContext, *, is_framed: bool = True) -> None:
        super().__init__()
        self._entry: Entry = declared.default
        self.form = RecordForm([self._entry], context._replace(owners=context.owners or context.records))
        self.form.add_properties(self.form.shared_properties())
        self.form.edited.connect(self._edit)
        self.form.revert_by_editing()
        frame = QFrame()
        frame.setObjectName("entry")
        margin = 4 if is_framed else 0
        if is_framed:
            frame.setStyleSheet(f"#entry {{ border: 1px solid {theme.HOVER}; border-radius: 4px; }}")
        column = QVBoxLayout(frame)
        column.setContentsMargins(margin, margin, margin, margin)
        column.addWidget(self.form)
        self.row.addWidget(frame, stretch=1)

    def show_value(self, value: Entry) -> None:
        self._entry = value
        self.form.show_records([value])

    def _edit(self, edit: FormEdit) -> None:
        self.gesture, self.is_changing = edit.gesture, edit.is_changing
        self.edited.emit(self._entry.replaced(**{edit.key: next(iter(edit.values.values()))}))


class EntryListField(ListField):
    """A list of entries, each with its form."""

    is_wide = True

    def __init__(self, declared: EntryList[Any], context: FieldContext) -> None:
        item = declared.item
        assert isinstance(item, Nested)
        super().__init__(declared, lambda: EntryField(item, context), item.first_value(context.project))

    def words(self, value: tuple[Entry, ...]) -> str:
        return str(len(value) or "")
