"""A form for the properties of one record, or of several at once, laid out from their declarations."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QToolButton, QWidget

from ofrenda.i18n import tr
from ofrenda.scene.node import Node
from ofrenda.scene.properties import BadValue, Property
from ofrenda.scene.record import Record
from ofrenda.scene.toml_writer import as_read
from ofrenda_editor.document.commands import values_equal
from ofrenda_editor.fields.catalogue import make_field
from ofrenda_editor.fields.field import Field, FieldContext
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import icon_button, label, tooltip
from ofrenda_editor.widgets.search import matches

_WIDEST_LABEL = 118


class FormEdit(NamedTuple):
    """A change that the designer made to one property in a form."""

    key: str
    values: dict[Any, Any]
    """For each record."""
    gesture: object
    is_changing: bool
    """Whether more is about to follow, as in the middle of a drag."""


class _Row(NamedTuple):
    section: str
    words: str
    name: QLabel
    revert: QToolButton | None
    field: Field


class RecordForm(QWidget):
    """A form with a field for each property of one or more records."""

    edited = Signal(object)
    """A `FormEdit`."""
    reverted = Signal(str)
    _folded: ClassVar[set[str]] = set()
    """A section stays folded from one form to the next."""

    def __init__(self, records: Sequence[Record], context: FieldContext) -> None:
        super().__init__()
        self.records = records
        self._context = context._replace(records=lambda: self.records)
        self._rows: dict[str, _Row] = {}
        self._headings: dict[str, QPushButton] = {}
        self._filter = ""
        self.fields: dict[str, Field] = {}
        self.reverts: dict[str, QToolButton] = {}
        self.complaint = label(style="error", wrap=True)
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(1, 20)
        grid.addWidget(self.complaint, 0, 0, 1, 3)
        self.complaint.hide()

    def shared_properties(self) -> list[Property[Any]]:
        first, *others = dict.fromkeys(type(record) for record in self.records)
        return [p for key, p in first.properties.items() if all(other.properties.get(key) is p for other in others)]

    def add_properties(self, properties: Iterable[Property[Any]], last_section: dict[str, str] | None = None) -> None:
        """`last_section` puts some keys under headings of their own, at the end."""
        last = last_section or {}
        sections: dict[str, list[Property[Any]]] = {"": []}
        for declared in sorted(properties, key=lambda declared: declared.name in last):
            sections.setdefault(last.get(declared.name, declared.section), []).append(declared)
        for section, members in sections.items():
            for declared in members:
                if field := make_field(declared, self._context):
                    self._add_property(declared, field, section)
        self._grid.setRowStretch(self._grid.rowCount(), 1)
        self.show_values()

    def _add_property(self, declared: Property[Any], field: Field, section: str) -> None:
        key = declared.name
        unit = f" ({tr(declared.unit)})" if declared.unit else ""
        if section and section not in self._headings:
            self._headings[section] = heading = QPushButton(tr(section), autoDefault=False)
            heading.setObjectName("section")
            heading.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            heading.clicked.connect(partial(self._fold, section))
            self._grid.addWidget(heading, self._grid.rowCount(), 0, 1, 3)
        self.reverts[key] = revert = icon_button("backup-restore", "", partial(self.reverted.emit, key))
        self.add_row(key, tr(declared.label), f"{key}{unit}\n{tr(declared.help)}", field, section, revert)
        field.edited.connect(partial(self._edit, declared, field))

    def add_row(
        self, key: str, words: str, help: str, field: Field, section: str = "", revert: QToolButton | None = None
    ) -> None:
        """`key` is an attribute of the records."""
        name = label(words, wrap=True)
        row = self._grid.rowCount()
        top = Qt.AlignmentFlag.AlignTop
        name.setMinimumSize(min(name.fontMetrics().horizontalAdvance(words) + 2, _WIDEST_LABEL), 26)
        name.setMaximumWidth(_WIDEST_LABEL)
        for widget in (name, field):
            widget.setToolTip(tooltip(help))
        self._grid.addWidget(name, row, 0, top)
        if revert:
            self._grid.addWidget(revert, row, 1, top)
        self._grid.addWidget(field, *((row + 1, 0, 1, 3) if field.is_wide else (row, 2, 1, 1)))
        self.fields[key], self._rows[key] = field, _Row(section, f"{words} {key} {tr(section)}", name, revert, field)

    def _edit(self, declared: Property[Any], field: Field, value: Any) -> None:
        key = declared.name
        try:  # what a file could not hold is never set
            value = declared.read(as_read({key: declared.write(value)})[key])
        except BadValue as bad:
            self.complaint.setText(bad.message)
            self.complaint.show()
            self.show_values()
            return
        self.complaint.hide()
        values = {record: field.combine(getattr(record, key), value) for record in self.records}
        self.edited.emit(FormEdit(key, values, field.gesture, field.is_changing))

    def show_records(self, records: Sequence[Record]) -> None:
        """Others of the same types."""
        self.records = records
        self.complaint.hide()
        self.show_values()

    def show_values(self) -> None:
        for key, row in self._rows.items():
            row.field.show_values([getattr(record, key) for record in self.records])
            if row.revert:
                self._show_revert(key, row, row.revert)
        self._show_rows()

    def _show_revert(self, key: str, row: _Row, revert: QToolButton) -> None:
        overridden = any(isinstance(r, Node) and r.inheritance and r.is_stated(key) for r in self.records)
        revert.setEnabled(overridden or not all(values_equal(getattr(r, key), r.fallback(key)) for r in self.records))
        revert.setToolTip(tr("Back to the prefab's value") if overridden else tr("Back to the default"))
        revert.setIcon(theme.icon("backup-restore", theme.ACCENT if overridden else theme.MUTED))
        if overridden != bool(row.name.styleSheet()):  # a style sheet is slow to set, even an empty one
            row.name.setStyleSheet(f"QLabel {{ color: {theme.ACCENT}; }}" if overridden else "")

    def revert_by_editing(self) -> None:
        """For records that inherit nothing: a revert arrow is reported as an edit."""
        self.reverted.connect(
            lambda key: self.edited.emit(FormEdit(key, {r: r.fallback(key) for r in self.records}, None, False))
        )

    def set_filter(self, text: str) -> None:
        self._filter = text
        self._show_rows()

    def _fold(self, section: str) -> None:
        self._folded.symmetric_difference_update({section})
        self._show_rows()

    def _applies(self, key: str) -> bool:
        declared = self.records[0].properties.get(key)
        return declared is None or any(map(declared.applies_to, self.records))

    def _show_rows(self) -> None:
        """A key that applies to none of the records is hidden, unless the filter finds it. Then its label is dim."""
        unused = {key for key in self._rows if not self._applies(key)}
        found = {key for key, row in self._rows.items() if matches(self._filter, row.words)}
        if not self._filter:
            found -= unused
        for key, (section, _, name, revert, field) in self._rows.items():
            is_shown = key in found and bool(self._filter or section not in self._folded)
            name.setVisible(is_shown and name.text() != tr(section))
            name.setEnabled(key not in unused)
            field.setVisible(is_shown)
            if revert:
                revert.setVisible(is_shown and revert.isEnabled())
        for section, heading in self._headings.items():
            heading.setVisible(any(self._rows[key].section == section for key in found))
            heading.setIcon(
                theme.icon("chevron-right" if section in self._folded and not self._filter else "chevron-down")
            )


def direct_form(record: Record, context: FieldContext, left_out: tuple[str, ...] = ()) -> RecordForm:
    """For a dialog: it changes `record` itself, with no history."""
    form = RecordForm([record], context)

    def put(edit: FormEdit) -> None:
        record.put(edit.key, edit.values[record])
        form.show_values()

    form.add_properties(declared for declared in form.shared_properties() if declared.name not in left_out)
    form.edited.connect(put)
    form.revert_by_editing()
    return form
